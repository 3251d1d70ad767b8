"""Light your own pygame surface, in your own window. The lamp follows the mouse."""

import pygame

from bamf.lighting import Ambient, Lamp, Rect, Scene, Sun, open_renderer

SIZE = 960, 540
WALLS = [Rect(0, 500, 960, 40), Rect(180, 140, 600, 24), Rect(300, 300, 40, 200), Rect(560, 340, 120, 30)]
DAYLIGHT = Ambient(intensity=0.08), Sun(angle=35, spread=5, color=(0.6, 0.7, 1), intensity=0.5)

pygame.display.init()
screen = pygame.display.set_mode(SIZE)
clock = pygame.time.Clock()

with open_renderer("auto", SIZE) as renderer:
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        # Draw as if everything were fully lit.
        screen.fill("wheat")
        pygame.draw.circle(screen, "tomato", (450, 450), 50)

        x, y = pygame.mouse.get_pos()
        torch = Lamp(x, y, radius=420, size=10, color=(1, 0.85, 0.6))
        renderer.render(Scene(WALLS, [*DAYLIGHT, torch])).apply(screen)

        # No light gets inside a solid, so draw the walls afterwards.
        for wall in WALLS:
            pygame.draw.rect(screen, "slategray", wall)
        pygame.display.flip()
        clock.tick(60)
