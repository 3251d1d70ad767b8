"""Sun and sky through the windows of a church. This saves stained-glass.png, and needs no window of its own."""

import pygame

from bamf.lighting import Ambient, Circle, Glass, Lamp, Polygon, Rect, Scene, Sky, Sun, open_renderer

SIZE = 1280, 720
RUBY, AMBER, GOLD, GREEN = (1, 0.1, 0.16), (1, 0.5, 0.08), (1, 0.86, 0.3), (0.15, 0.85, 0.45)
AZURE, BLUE, VIOLET = (0.2, 0.7, 1), (0.14, 0.28, 1), (0.62, 0.2, 1)


def window(x, top, colors, height):
    """Return touching panes, one below another. They are thin, so that a slanting ray seldom crosses two."""
    return [Glass(Rect(x, top + height * i, 1, height), color) for i, color in enumerate(colors)]


def outline(shape):
    x, y, w, h = (*shape[0][0], 0, 0) if isinstance(shape, Polygon) else shape
    return shape.points if isinstance(shape, Polygon) else [(x, y), (x + w, y), (x + w, y + h), (x, y + h)]


WALLS = [
    Polygon([(150, 110), (690, 10), (1230, 110), (1230, 132), (690, 36), (150, 132)]),
    *(Rect(180, top, 16, height) for top, height in ((120, 34), (294, 26), (460, 26), (586, 100))),
    Rect(1184, 120, 16, 566),
    Rect(-2000, 680, 5000, 40),
    *(Rect(900 + 40 * step, 666 - 14 * step, 290 - 40 * step, 14) for step in range(3)),
    Rect(1040, 596, 90, 42),
    *(Rect(x, 640, 6, 40) for x in range(400, 860, 80)),
    *(Rect(x, 660, 34, 5) for x in range(400, 860, 80)),
    Rect(760, 380, 8, 110),
    Rect(732, 406, 64, 8),
]
GLASS = [
    *window(188, 154, [BLUE, AZURE, GOLD, AMBER, RUBY, VIOLET, BLUE], 20),
    *window(188, 320, [RUBY, AMBER, GOLD, GREEN, AZURE, BLUE, VIOLET], 20),
    *window(188, 486, [AMBER, RUBY, VIOLET, BLUE, AZURE], 20),
    Glass(Circle(1085, 575, 9), AMBER),
]
LIGHTS = [
    Sun(angle=63, spread=2, color=(1, 0.95, 0.85), intensity=0.95),
    Sky(color=(0.6, 0.75, 1), intensity=0.8),
    Ambient(color=(0.6, 0.6, 1), intensity=0.13),
    Lamp(1085, 575, radius=230, size=3, falloff="square"),
]

picture = pygame.Surface(SIZE, 0, 32)
picture.fill((226, 218, 206))
for x in range(250, 1100, 180):
    pygame.draw.rect(
        picture, (192, 184, 178), (x, 200, 130, 480), border_top_left_radius=65, border_top_right_radius=65
    )
pygame.draw.polygon(
    picture,
    (120, 160, 225),
    [(0, 0), (1280, 0), (1280, 680), (1190, 680), (1190, 115), (690, 20), (188, 115), (188, 680), (0, 680)],
)

with open_renderer("auto", SIZE) as renderer:
    renderer.render(Scene(WALLS, LIGHTS, glass=GLASS)).apply(picture)

for (x, y, _, height), color in GLASS[:-1]:
    pygame.draw.rect(picture, [255 * channel for channel in color], (x - 4, y, 8, height))
for wall in WALLS:
    pygame.draw.polygon(picture, (22, 20, 34), outline(wall))
pygame.image.save(picture, "stained-glass.png")
