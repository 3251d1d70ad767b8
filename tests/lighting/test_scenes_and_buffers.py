"""Tests of the scenes and buffers that a program gives to the library and gets back."""

import numpy as np
import pygame
import pytest
from pytest import approx

from bamf.bench.scenes import house
from bamf.lighting import (
    Ambient,
    BackendError,
    Circle,
    Lamp,
    Polygon,
    Rect,
    Scene,
    SceneError,
    Segment,
    Sky,
    Solid,
    Sun,
    open_renderer,
    reference,
)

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


def lit_white(buffer, size):
    """Return a white surface of that size with the buffer applied, as an array of its red, top row first."""
    surface = pygame.Surface(size, 0, 32)
    surface.fill("white")
    buffer.apply(surface)
    return pygame.surfarray.array_red(surface).T.astype(int)


DIAMOND = [(100.3, 20.1), (150.2, 64.7), (99.6, 110.4), (50.9, 65.2)]


@pytest.mark.parametrize(
    ("walls", "room"),
    [
        ([Segment(*DIAMOND[i - 1], *DIAMOND[i]) for i in range(4)], Polygon(DIAMOND)),
        ([(61, 30, 0.5, 70), (139, 30, 0.5, 70), (61, 30, 78, 0.5), (61, 99.5, 78, 0.5)], Rect(61, 30, 78.5, 70)),
        ([Circle(100, 65, 41.3)], Circle(100, 65, 41.3)),
    ],
    ids=["segments", "thin rectangles", "circle"],
)
@pytest.mark.parametrize("small", [(50, 26), (23, 17)])
def test_apply_scales_a_small_buffer_up_without_leaking(backend, walls, room, small):
    lights = [Lamp(x, y, 3000, 0, intensity=0.25) for x in (-300, 500) for y in (-300, 400)]
    scene = Scene(walls, [*lights, Sun(0, 0), Sun(90, 0), Sun(180, 0), Sun(270, 0)])
    with open_renderer(backend, small) as renderer:
        for view in (Rect(0, 0, *SIZE), Rect(1.7, -2.9, *SIZE)):
            light = lit_white(renderer.render(scene, view), SIZE).ravel()
            is_outside = reference.in_air([room], reference.texel_centres(view, SIZE))
            assert light[~is_outside].max() == 0
            assert (light[is_outside] < 250).mean() < 0.002


def test_a_scaled_buffer_is_smooth_and_in_place_while_scrolling():
    scene = Scene([Solid(Circle(150, 90, 21), lit=True)], [Lamp(60, 50, 180, 15)])
    with open_renderer("cpu", (50, 26)) as small, open_renderer("cpu", SIZE) as full:
        for left in (0, 2, 5):
            scaled, exact = (lit_white(each.render(scene, (left, 0, *SIZE)), SIZE) for each in (small, full))
            assert abs(scaled - exact).mean() < 0.6


def test_pygames_vectors_serve_as_sizes_corners_and_directions():
    corners = [(50, 40), (80, 45), (60, 70)]
    plain = Scene([Polygon(corners)], [Lamp(10, 50, 200, direction=90, cone=60), Sun(-45, intensity=0.3)])
    lights = [Lamp(10, 50, 200, direction=pygame.Vector2(3, 0), cone=60), Sun(pygame.Vector2(-1, 1), intensity=0.3)]
    vectors = Scene([Polygon([pygame.Vector2(corner) for corner in corners])], lights)
    with open_renderer("cpu", pygame.Vector2(SIZE)) as renderer:
        assert (
            renderer.render(vectors, pygame.FRect(0, 0, *SIZE)).to_array() == renderer.render(plain).to_array()
        ).all()


def test_a_scene_is_a_snapshot_of_its_shapes():
    corners = [(0, 0), (4, 0), (0, 3)]
    given = [Rect(1, 2, 3, 4), Segment(1, 2, 3, 4), Solid(Rect(0, 0, 1, 1), True), Solid(Circle(1, 2, 3), tag="a")]
    scene = Scene([*given, Polygon(corners)])
    corners[0] = 9, 9
    assert list(scene.solids) == [*given, Polygon([(0, 0), (4, 0), (0, 3)])]
    assert [type(solid) for solid in scene.solids] == [Rect, Segment, Solid, Solid, Polygon]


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
