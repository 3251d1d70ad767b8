"""Sun and sky through the windows of a church. This saves stained-glass.png, and needs no window of its own."""

import pygame

from bamf.lighting import Ambient, Circle, Glass, Lamp, Light, Polygon, Rect, Scene, Sky, Sun, open_renderer

SIZE, INK = (1280, 720), (14, 12, 24)
RUBY, AMBER, GOLD, PEARL = (1, 0.12, 0.18), (1, 0.52, 0.1), (1, 0.84, 0.36), (1, 0.96, 0.8)
GREEN, AZURE, BLUE, VIOLET = (0.15, 0.75, 0.5), (0.2, 0.62, 1), (0.12, 0.24, 0.95), (0.55, 0.18, 0.9)
WINDOWS = {
    150: [BLUE, BLUE, AZURE, GOLD, PEARL, GOLD, AMBER, RUBY, VIOLET, BLUE],
    330: [VIOLET, RUBY, RUBY, AMBER, GOLD, AMBER, RUBY, VIOLET],
    486: [BLUE, AZURE, GREEN, GOLD, GREEN, AZURE, BLUE],
}
PANES = [(top + 12 * i, each) for top, colors in WINDOWS.items() for i, each in enumerate(colors)]
# These panes have no thickness, so a slanting ray never crosses two of them.
GLASS = [Glass(Rect(108, y, 0, 12), color) for y, color in PANES]
ROOF = [(70, 112), (660, 8), (1250, 112), (1250, 134), (660, 34), (70, 134)]
WALLS = [
    *(Rect(100, top, 16, bottom - top) for top, bottom in ((120, 150), (270, 330), (426, 486), (570, 680))),
    Rect(1204, 120, 16, 560),
    Rect(-2000, 680, 5000, 40),
    *(Rect(900 + 40 * step, 666 - 14 * step, 310 - 40 * step, 14) for step in range(3)),
    Rect(1050, 596, 100, 42),
    Rect(1097, 470, 6, 126),
    Rect(1072, 496, 56, 6),
    *(part for x in range(300, 860, 80) for part in (Rect(x, 640, 6, 40), Rect(x, 660, 34, 5))),
]
LIGHTS: list[Light] = [
    Sun(angle=67, spread=2.5, color=(1, 0.96, 0.88), intensity=0.85),
    Sky(color=(0.8, 0.85, 1), intensity=0.8),
    Ambient(color=(0.62, 0.58, 0.9), intensity=0.24),
    Lamp(1172, 420, radius=260, size=3, intensity=1.2, falloff="square"),
]
LANTERN = Glass(Circle(1172, 420, 8), AMBER)

picture = pygame.Surface(SIZE, 0, 32)
picture.fill((236, 230, 220))
for x in range(190, 1100, 200):
    for inset, shade in ((0, (212, 206, 200)), (12, (196, 190, 188))):
        pygame.draw.rect(picture, shade, (x + inset, 190 + inset, 140 - 2 * inset, 600), border_radius=70)

with open_renderer("auto", SIZE) as renderer:
    renderer.render(Scene([Polygon(ROOF), *WALLS], LIGHTS, glass=[*GLASS, LANTERN])).apply(picture)

outside = [(0, 0), (1280, 0), (1280, 680), (1210, 680), (1210, 115), (660, 20), (108, 115), (108, 680), (0, 680)]
pygame.draw.polygon(picture, (150, 178, 222), outside)
pygame.draw.polygon(picture, INK, ROOF)
pygame.draw.line(picture, INK, (1172, 120), (1172, 412))
pygame.draw.aacircle(picture, (255, 200, 110), (1172, 420), 8)
for wall in WALLS:
    pygame.draw.rect(picture, INK, wall)
for y, color in PANES:
    pygame.draw.rect(picture, pygame.Color.from_normalized(*color, 1), (104, y, 8, 12))
pygame.image.save(picture, "stained-glass.png")
