"""Tests of the scenes and buffers that a program gives to the library and gets back."""

import numpy as np
import pygame
import pytest
from pytest import approx

from bamf.bench.scenes import house
from bamf.lighting import Ambient, BackendError, Lamp, Rect, Scene, SceneError, Sky, Sun, open_renderer

SIZE = 200, 130


def test_a_buffer_outlives_later_renders_but_not_its_renderer(backend):
    with open_renderer(backend, (4, 3)) as renderer:
        dim, bright = (renderer.render(Scene([], [Ambient((1, 0.5, 0), strength)])) for strength in (0.2, 3))
        array = dim.to_array()
        assert (array.shape, array.dtype, array[2, 3]) == ((3, 4, 3), np.float32, approx((0.2, 0.1, 0), abs=1e-4))
        assert bright.sample([(0, 0), (4, 3)]).tolist() == [[1, 1, 0]] * 2
    with pytest.raises(BackendError, match="closed"):
        dim.to_array()


@pytest.mark.parametrize("order", ["BGRA", "RGBA"])
def test_apply_multiplies_a_surface_or_part_of_one(backend, order):
    whole = pygame.image.frombuffer(bytearray(4 * 300 * 200), (300, 200), order)
    whole.fill((200, 100, 50, 77))
    with open_renderer(backend, SIZE) as renderer:
        buffer = renderer.render(house().build(), Rect(437, 301, *SIZE))
        buffer.apply(whole.subsurface((20, 10), SIZE))
        expected = np.full((200, 300, 3), (200.0, 100.0, 50.0))
        expected[10:140, 20:220] *= buffer.to_array()
    assert abs(pygame.surfarray.array3d(whole).swapaxes(0, 1) - expected).max() <= 0.51
    assert (pygame.surfarray.array_alpha(whole) == 77).all()


def test_solids_come_in_any_form():
    forms = [[Rect(1, 2, 3, 4)], [pygame.Rect(1, 2, 3, 4)], iter([[1, 2, 3, 4]]), np.array([[1, 2, 3, 4]], np.int16)]
    assert [list(Scene(form).solids) for form in forms] == [[(1, 2, 3, 4)]] * 4


@pytest.mark.parametrize("kind", [Ambient, Sky, Sun, lambda **rest: Lamp(2, 2, 1e6, **rest)])
def test_colours_are_pygames_or_multipliers(kind):
    with open_renderer("cpu", (4, 4)) as renderer:
        for light in (
            kind(color=pygame.Color(255, 153, 51)),
            kind(color=pygame.Color("#ff993380")),
            kind(color=(255, 153, 51), intensity=1 / 255),
            kind(color=(5, 3, 1), intensity=0.2),
            kind(color=(2, 0.6, 0.2)),
        ):
            assert renderer.render(Scene([], [light])).sample((1, 1)) == approx((1, 0.6, 0.2), abs=1e-3)
    with pytest.raises(SceneError, match=r"pygame.Color\(255, 153, 51\) or \(1.0, 0.6, 0.2\)"):
        Scene([], [kind(color=(255, 153, 51))])


def test_a_lamp_may_have_large_multipliers():
    with open_renderer("cpu", (4, 4)) as renderer:
        buffer = renderer.render(Scene([], [Lamp(0.5, 20.5, 20, color=(16, 10, 4))]))
        assert buffer.sample((0, 1)) == approx((0.8, 0.5, 0.2), abs=1e-3)


@pytest.mark.parametrize("light", [Lamp(70, 20, 200, 5), Lamp(70, 20, 200, 0), Lamp(100, 60, 200, 5), Sun(30), Sky()])
def test_a_solid_of_no_width_is_a_thin_wall(backend, light):
    def walls(thickness):
        return [Rect(100, 40, thickness, 50), Rect(20, 70, 50, thickness)]

    with open_renderer(backend, SIZE) as renderer:
        lines, thin, point, nothing = (
            renderer.render(Scene(solids, [light])).to_array()
            for solids in (walls(0), walls(1e-6), [Rect(60.5, 30.5, 0, 0)], [])
        )
    assert (nothing - lines)[75, 45, 0] > 0.4
    assert (abs(lines - thin) > 1 / 255).mean() < 0.001
    assert (point == nothing).all()


def test_sample_takes_one_point_or_many():
    with open_renderer("cpu", SIZE) as renderer:
        buffer = renderer.render(Scene([], [Lamp(0, 0, 100)]))
        light = buffer.to_array()[20, 10].tolist()
        for point in ((10, 20), [10.5, 20.5], pygame.Vector2(10, 20), np.array([10, 20])):
            assert (buffer.sample(point).tolist(), buffer.sample(iter([point] * 2)).tolist()) == (light, [light] * 2)
        assert buffer.sample([]).shape == (0, 3)
        for bad in (5, None, "xy", (1, 2, 3), [(1, 2, 3)], [(1, 2), 3], [()], [[(1, 2)]]):
            with pytest.raises(SceneError, match="give a point"):
                buffer.sample(bad)
