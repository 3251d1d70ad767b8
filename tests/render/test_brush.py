"""The brush draws alike for both back ends."""

import pygame

from bamf.render.draw.brush import Brush
from bamf.render.draw.surfaces import opaque_surface
from bamf.render.view import View


def test_a_stroke_is_the_same_on_a_frame_as_on_a_transparent_layer_over_it():
    view, frame, under = View(0, 0, (40, 40), 10), opaque_surface((40, 40)), opaque_surface((40, 40))
    sheet = pygame.Surface((40, 40), pygame.SRCALPHA)
    sheet.fill((0, 0, 0, 1))
    for surface in frame, under:
        surface.fill((200, 90, 20))
    for brush in Brush(frame, view), Brush(sheet, view):
        brush.discs((0, 40, 255), [(2, 2), (-1, 9)], 1.5, 0.6, softness=0.5)
        brush.line((255, 255, 255), [(-3, 1), (2, 2), (9, 6)], [0.1, 0.5, 0], [0.2, 0.7, 1])
    assert frame.get_at((20, 26)) != under.get_at((20, 26))
    under.blit(sheet, special_flags=pygame.BLEND_PREMULTIPLIED)
    assert abs(pygame.surfarray.array3d(frame).astype(int) - pygame.surfarray.array3d(under)).max() <= 3
