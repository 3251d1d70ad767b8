"""Both back ends draw a list alike, and the card keeps its pictures."""

from contextlib import closing

import numpy as np
import pygame
import pytest
from helpers.frames import pixels_of

from bamf.lighting import BackendError
from bamf.render.draw.brush import Brush
from bamf.render.draw.chunks import ChunkCache
from bamf.render.draw.draw_list import DrawList
from bamf.render.screenshot import open_compositor
from bamf.render.view import View

SIZE = 320, 280
VIEW = View(-7, 13, SIZE, 26.67)
WHITE, TEAL = (255, 255, 255), (0, 200, 180)


def noise(size, seed=0, layout="BGRA"):
    """Return a picture whose colours and alphas are random."""
    return pygame.image.frombytes(np.random.default_rng(seed).bytes(4 * size[0] * size[1]), size, layout)


def shown(backend, *layers):
    """Draw each layer in turn with one compositor, and return the last picture."""
    with closing(open_compositor(backend, SIZE)) as compositor:
        for layer in layers:
            compositor.show_only(layer)
        return pixels_of(compositor.picture())


DRAWINGS = {
    "a picture": lambda brush: brush.layer.picture(noise((40, 23)), (-5, 9)),
    "a faded picture": lambda brush: brush.layer.picture(noise((40, 23)), (50, 9), 0.4),
    "a picture of several pages": lambda brush: brush.layer.picture(noise((600, 300)), (-230, -10)),
    "a stretched column": lambda brush: brush.layer.picture(noise((1, 270)), pygame.Rect(-4, 3, 200, 270)),
    "a rectangle": lambda brush: brush.layer.rectangle(TEAL, (300, -4, 50, 70), 0.6),
    "a tapered line": lambda brush: brush.line(WHITE, [(-3, 1), (2, 2.1), (9, 16)], [0.1, 0.5, 0], [0.2, 0.7, 1]),
    "a shaded hairline": lambda brush: brush.line(WHITE, [(1, 1.3), (7, 2), (7, 9)], shaded=True),
    "a soft, capped line": lambda brush: brush.line(TEAL, [(1, 4), (7, 2)], 0.8, capped=True, softness=0.7),
    "discs": lambda brush: brush.discs(TEAL, [(2, 2), (-1, 9), (3, 2)], 1.5, 0.6, softness=0.5),
    "a ring": lambda brush: brush.discs(WHITE, (5, 5), 3, hole=0.9),
    "a fan": lambda brush: brush.fan(TEAL, [(2, 5), (9, -3), (14, 4), (8, 8)], [0.9, 0, 0.3, 0]),
    "many discs": lambda brush: brush.discs(WHITE, np.mgrid[0:12:0.3, 0:12:0.3].T, 0.1),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_both_back_ends_draw_alike(gl, name):
    layer = DrawList(SIZE)
    layer.fill((200, 90, 20))
    DRAWINGS[name](Brush(layer, VIEW))
    on_cpu, on_gl = shown("cpu", layer), shown(gl, layer)
    assert (on_cpu != (200, 90, 20)).any(axis=2).sum() > 300
    # A card snaps a triangle's corners, so a pixel on its edge may fall either way.
    assert (abs(on_cpu - on_gl).max(axis=2) > 3).sum() <= (4 if name == "a fan" else 0)


def test_a_fans_triangles_leave_no_gap_and_do_not_overlap(backend):
    layer = DrawList(SIZE)
    rim = [(0, 0), (0.5, 0), (100, 0), (200, 0), (200, 99.5), (200, 200), (33.3, 200), (0, 200), (0, 0)]
    Brush(layer, View(-10, -10, SIZE, 1)).fan(WHITE, [(100.5, 100.5), *rim], 0.5)
    expected = np.zeros(SIZE[::-1])
    expected[10:210, 10:210] = 128
    assert abs(shown(backend, layer)[..., 0] - expected).max() <= 1


def test_a_fan_fades_evenly_between_its_corners(backend):
    layer = DrawList(SIZE)
    Brush(layer, View(0, 0, SIZE, 1)).fan(WHITE, [(0, 0), (255, 0), (255, 90), (0, 90)], [0, 1, 1, 0])
    assert abs(shown(backend, layer)[:90, :255, 0] - (np.arange(255) + 0.5)).max() <= 1.5


def test_a_picture_is_uploaded_once(gl, monkeypatch):
    import moderngl

    uploads, write = [], moderngl.Texture.write
    monkeypatch.setattr(moderngl.Texture, "write", lambda *a, **k: uploads.append(k["viewport"][2:]) or write(*a, **k))
    picture, layers = noise((40, 23)), [DrawList(SIZE) for _ in range(3)]
    for left, layer in enumerate(layers):
        layer.picture(picture, (left, 0))
    shown(gl, *layers)
    assert uploads == [(40, 23)]


def test_pictures_that_a_full_atlas_evicts_come_back(gl):
    chunks = ChunkCache(lambda area: area.surface.blit(noise((256, 256), abs(area.left + 3 * area.top))))
    first, crowded, again = DrawList(SIZE), DrawList(SIZE), DrawList(SIZE)
    for layer in (first, crowded, again):  # The later two reuse the rows of the first.
        chunks.draw(layer, VIEW._replace(left=-30))
    for seed in range(60):  # The atlas has 36 pages at this size.
        crowded.picture(noise((130, 130), seed, "RGBX"), (seed * 3, seed * 2))
    assert abs(shown(gl, first, crowded) - shown("cpu", crowded)).max() <= 3
    assert abs(shown(gl, first, crowded, again) - shown("cpu", again)).max() <= 3


def test_a_card_that_has_failed_is_still_released(gl):
    import moderngl

    compositor = open_compositor(gl, SIZE)
    gpu, texture = compositor._gpu, compositor._frame.texture
    gpu.call(gpu.gl.enable_direct, 0)  # No capability has this number, so GL flags an error.
    with pytest.raises(BackendError):
        compositor.close()
    assert isinstance(texture.mglo, moderngl.InvalidObject)
