"""Two lamps and the sun in a house, without bounced light and with it. This saves bounce.png, and needs no window."""

import pygame

from bamf.lighting import Ambient, Bounce, Circle, Lamp, Light, Rect, Scene, Solid, Sun, open_renderer

WIDTH, HEIGHT = 1280, 360
WALLS = [
    Rect(0, 0, 930, 20),
    Rect(1030, 0, 250, 20),
    Rect(0, 340, 880, 20),
    Rect(0, 0, 20, 360),
    Rect(1260, 0, 20, 360),
    Rect(330, 20, 14, 200),
    Rect(620, 120, 14, 220),
    Rect(866, 20, 14, 210),
    Rect(60, 270, 130, 10),
    Rect(118, 280, 14, 60),
    *(Rect(700, 260, 90, 1), Rect(700, 260, 1, 80), Rect(789, 260, 1, 80)),  # a sealed box with thin walls
]
CARPET, BALL = Rect(880, 340, 400, 20), Circle(490, 305, 35)
SOLIDS: list[Rect | Solid] = [*WALLS, Solid(CARPET, color=(0.95, 0.2, 0.15)), Solid(BALL, color=(0.2, 0.9, 0.3))]
LIGHTS: list[Light] = [
    Lamp(200, 150, radius=620, size=8, color=(1, 0.85, 0.6)),
    Lamp(850, 50, radius=420, size=3, color=(0.5, 0.7, 1), intensity=1.4, direction=-62, cone=14),
    Sun(angle=18, spread=2, color=(1, 0.97, 0.9), intensity=0.9),
    Ambient(intensity=0.04),
]

picture = pygame.Surface((WIDTH, 2 * HEIGHT), 0, 32)
picture.fill((240, 236, 230))
with open_renderer("auto", (WIDTH, HEIGHT)) as renderer:
    for top, bounce in ((0, None), (HEIGHT, Bounce(reach=380, color=(0.75, 0.75, 0.75), strength=1.4))):
        half = picture.subsurface(0, top, WIDTH, HEIGHT)
        renderer.render(Scene(SOLIDS, LIGHTS, bounce=bounce)).apply(half)
        for wall in WALLS:
            pygame.draw.rect(half, (52, 52, 66), wall)
        pygame.draw.rect(half, (150, 36, 30), CARPET)
        pygame.draw.aacircle(half, (36, 120, 56), BALL[:2], BALL.radius)
pygame.image.save(picture, "bounce.png")
