"""A scrolling top-down scene: a hero with a torch among huts, round trees and sliding crates. The arrow keys walk."""

import math
import random

import pygame
from pygame import Vector2

from bamf.lighting import Ambient, Circle, Lamp, Polygon, Scene, Solid, open_renderer, solids_from_mask, warm_up

SIZE = Vector2(960, 540)
MAP = ["#########.....", "#.......#.....", "#.......#..###", "#..........###", "#####..##....."]
WALLS = solids_from_mask(MAP, pixel_size=40, origin=(-420, -260), tolerance=0)
rng = random.Random(4)
TREES = [Circle(x + rng.uniform(0, 110), y + rng.uniform(0, 90), 26) for x in range(-900, 900, 170) for y in (90, 250)]
CRATE = [Vector2(20, 20).rotate(90 * turn) for turn in range(4)]

pygame.display.init()
screen = pygame.display.set_mode(SIZE)
clock, hero, camera, seconds = pygame.time.Clock(), Vector2(), -SIZE / 2, 0.0
warm_up(optics=False, bounce=False)

# The light is worked out at half the size, and `apply` scales it up.
with open_renderer("auto", SIZE / 2) as renderer:
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        elapsed, keys = min(clock.tick(60) / 1000, 0.05), pygame.key.get_pressed()
        seconds += elapsed
        slide = Vector2(220, 60 * math.sin(seconds) - 60)
        crates = [[slide + Vector2(70 * i, 0) + each.rotate(20 * i * seconds) for each in CRATE] for i in range(3)]

        # Lit solids catch the light themselves. The hero casts a shadow from the fire, but not from his own torch.
        solids = [Solid(shape, lit=True) for shape in [*WALLS, *map(Polygon, crates)]]
        solids += [Solid(tree, lit=True) for tree in TREES]
        solids.append(Solid(Circle(hero.x, hero.y, 12), lit=True, tag="hero"))
        torch = Lamp(hero.x + 8, hero.y, 420, 6, (1, 0.9, 0.7), ignore="hero")
        fire = Lamp(-230, -150, 380, 10, (1, 0.45, 0.15), intensity=rng.uniform(0.9, 1.1))
        scene = Scene(solids, [Ambient((0.5, 0.6, 1), 0.2), torch, fire])

        step = Vector2(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP])
        camera = camera.lerp(hero - SIZE / 2, 4 * elapsed)

        # Draw as if everything were fully lit.
        screen.fill("darkseagreen")
        for wall in WALLS:
            pygame.draw.polygon(screen, "gainsboro", [Vector2(*corner) - camera for corner in wall.points])
        for x, y, radius in TREES:
            pygame.draw.circle(screen, "forestgreen", Vector2(x, y) - camera, radius)
        for crate in crates:
            pygame.draw.polygon(screen, "peru", [corner - camera for corner in crate])
        pygame.draw.circle(screen, "royalblue", hero - camera, 12)
        renderer.render(scene, view=(*camera, *SIZE)).apply(screen)
        pygame.draw.circle(screen, "gold", Vector2(fire.x, fire.y) - camera, 8)
        pygame.display.flip()

        # The hero walks only where he can see a little way ahead.
        if scene.can_see(hero, hero + 24 * step, ignore="hero"):
            hero += 220 * elapsed * step
