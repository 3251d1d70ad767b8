"""The sun and a spot in mirrors, in a cellar. This saves mirrors.png, and needs no window."""

import pygame

from bamf.lighting import Ambient, Circle, Glass, Lamp, Light, Mirror, Rect, Scene, Sky, Sun, open_renderer

SIZE, INK = (1280, 720), (14, 12, 24)
GOLD, ROSE, AZURE = (1, 0.78, 0.3), (1, 0.35, 0.5), (0.25, 0.7, 1)
WALLS = [
    Rect(-2000, 60, 2130, 36),
    Rect(330, 60, 3000, 36),
    Rect(0, 96, 24, 624),
    Rect(1256, 96, 24, 624),
    Rect(0, 680, 1280, 40),
]
BALLS = [Circle(610, 395, 13), Circle(680, 585, 9)]
MIRRORS = [
    Mirror(200, 340, 300, 395),
    Mirror(315, 500, 395, 570, color=GOLD),
    Mirror(430, 680, 520, 680, color=ROSE),
    Mirror(900, 680, 1060, 680),
]
GLOBE = Circle(800, 200, 34)
LIGHTS: list[Light] = [
    Sun(angle=16, spread=1.5, color=(1, 0.96, 0.88), intensity=0.6),
    Sky(color=(0.5, 0.65, 1), intensity=0.35),
    Ambient(color=(0.62, 0.6, 0.95), intensity=0.22),
    Lamp(1180, 470, radius=900, size=4, color=(0.4, 1, 0.75), intensity=0.9, direction=-44, cone=16),
]

picture = pygame.Surface(SIZE, 0, 32)
picture.fill((212, 204, 196))
for row in range(2, 23):
    for x in range(-32 * (row % 2), 1280, 64):
        pygame.draw.rect(picture, (230, 222, 212), (x + 1, 30 * row + 1, 62, 28), border_radius=3)
picture.fill((130, 170, 235), (0, 0, 1280, 60))

with open_renderer("auto", SIZE) as renderer:
    renderer.render(Scene([*WALLS, *BALLS], LIGHTS, [Glass(GLOBE, AZURE)], MIRRORS)).apply(picture)

for wall in WALLS:
    pygame.draw.rect(picture, INK, wall)
for ball in BALLS:
    pygame.draw.aacircle(picture, INK, (ball.x, ball.y), ball.radius)
pygame.draw.aacircle(picture, pygame.Color.from_normalized(*AZURE, 1), (GLOBE.x, GLOBE.y), GLOBE.radius, 2)
for x1, y1, x2, y2, color in MIRRORS:
    pygame.draw.aaline(picture, pygame.Color.from_normalized(*color, 1), (x1, y1), (x2, y2), 4)
pygame.draw.aacircle(picture, (200, 255, 230), (1180, 470), 6)
pygame.image.save(picture, "mirrors.png")
