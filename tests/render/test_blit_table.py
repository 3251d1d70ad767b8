"""The blit table's kernel draws what pygame would, and touches nothing outside its boxes."""

import numpy as np
import pygame
import pytest

from bamf.art.vector import with_alpha
from bamf.render.draw.blit_kernel import blit_table, picture_row, premultiply
from bamf.render.draw.draw_list import Picture
from bamf.render.draw.surfaces import opaque_surface, pixel_rows


def noise(rng, size, layout):
    return pygame.image.frombytes(rng.bytes(size[0] * size[1] * len(layout)), size, layout)


def colors(surface):
    return pygame.surfarray.array3d(surface).astype(int)


@pytest.mark.parametrize("layout", ["BGRA", "RGBA", "RGBX", "RGB"])
def test_a_picture_is_blended_as_pygame_blends_it(layout):
    rng = np.random.default_rng(0)
    for _ in range(100):
        picture = noise(rng, (50, 40), layout).subsurface(*rng.integers(0, 9, 2), *rng.integers(1, 30, 2))
        zoom, opacity = int(rng.choice([1, 1, 2, 4])), float(rng.choice([1, 0.4]))
        place = pygame.Rect(*rng.integers(-20, 30, 2), zoom * picture.width, zoom * picture.height)
        clip = pygame.Rect(*rng.integers(-20, 20, 2), *rng.integers(0, 70, 2))  # It may pass the place and the target.
        drawn = opaque_surface((41, 33))
        drawn.blit(noise(rng, drawn.size, "RGB"))
        expected, stretched = drawn.copy(), pygame.transform.scale_by(with_alpha(picture), zoom)
        stretched.set_alpha(round(255 * opacity))
        expected.set_clip(clip)
        expected.blit(stretched, place)
        sources = []
        blit_table(pixel_rows(drawn), np.array([picture_row(Picture(picture, place, clip, opacity), sources)]))
        assert abs(colors(drawn) - colors(expected)).max() <= 3  # pygame rounds down, up to three times.


def test_premultiplying_keeps_alpha_and_scales_each_colour():
    channels = np.random.default_rng(0).integers(0, 256, (5000, 4), np.uint8)
    exact = channels * (channels[:, 3:] / 255)
    exact[:, 3] = channels[:, 3]
    premultiply(channels.view(np.uint32).reshape(-1))
    assert abs(channels - exact).max() <= 1 and np.array_equal(channels[:, 3], exact[:, 3])
