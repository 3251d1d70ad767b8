"""Tests of lamps among mirrors and stained glass, against the reference and on paper."""

import random
import zlib
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from bamf.lighting import (
    Bounce,
    Circle,
    Glass,
    Lamp,
    Mirror,
    Polygon,
    Rect,
    Scene,
    SceneError,
    Segment,
    Solid,
    open_renderer,
    reference,
)

SIZE = 160, 160
# This view keeps the texels' centres off the faces of the solids.
VIEW = Rect(0.137, 0.291, *SIZE)
CENTRES = reference.texel_centres(VIEW, SIZE)
RED, GREEN, BLUE, YELLOW = (1, 0.15, 0.1), (0.1, 1, 0.3), (0.2, 0.3, 1), (1, 0.9, 0.2)
NOTCHED = Polygon([(90, 40), (120, 50), (100, 70), (125, 100), (85, 110)])


def even(x, y, size=5, **more):
    return Lamp(x, y, 1e5, size, intensity=0.5, falloff="banded", **more)


SCENES = {
    "a mirror on a wall": Scene(
        [Rect(20, 130, 120, 20), Rect(60, 90, 10, 8), Circle(110, 95, 6)],
        [even(40, 40)],
        mirrors=[Mirror(40, 130, 110, 130, YELLOW)],
    ),
    "a fading spot in a slanted mirror": Scene(
        [Rect(70, 80, 4, 4), Polygon([(90, 30), (100, 40), (85, 45)])],
        [Lamp(30, 50, 260, 5, intensity=0.6, direction=60, cone=35)],
        mirrors=[Mirror(90, 130, 130, 60, GREEN)],
    ),
    "shapes that a mirror cuts": Scene(
        [Circle(80, 120, 12), Solid(Circle(40, 118, 9), lit=True), Solid(Rect(100, 105, 12, 30), tag="ghost")],
        [even(70, 40, ignore="ghost")],
        mirrors=[Mirror(10, 120, 150, 125)],
    ),
    "a lamp beside a mirror": Scene([], [even(80, 74.5, 6)], mirrors=[Mirror(60, 80, 120, 82)]),
    "a lamp in line with a mirror": Scene([], [even(30, 81, 8)], mirrors=[Mirror(60, 80, 120, 80)]),
    "a lamp that a mirror cuts": Scene([], [even(80, 78, 8)], mirrors=[Mirror(60, 80, 120, 82)]),
    "a lamp on a ceiling": Scene(
        [Rect(0, 0, 160, 20)], [even(50, 20, 8)], mirrors=[Mirror(60, 120, 120, 80), Mirror(10, 60, 10, 120)]
    ),
    "a window in a wall": Scene(
        [Rect(60, 0, 8, 50), Rect(60, 110, 8, 50)],
        [even(20, 75, 8)._replace(intensity=1)],
        [Glass(Rect(60, 50 + 15 * row, 8, 15), color) for row, color in enumerate((RED, GREEN, BLUE, YELLOW))],
    ),
    "panes in series": Scene(
        [Rect(75, 75, 4, 4)],
        [even(20, 75, 8)._replace(intensity=1)],
        [Glass(Circle(60, 70, 14), YELLOW), Glass(NOTCHED, (0.4, 0.9, 1)), Glass(Segment(40, 90, 70, 130), RED)],
    ),
    "a lamp that a pane cuts": Scene([], [even(62, 75, 8)], [Glass(Rect(60, 50, 30, 50), RED)]),
    "a lamp round a smaller pane": Scene([], [even(80, 75, 8)], [Glass(Circle(81, 75, 5), RED)]),
    "a lamp on a pane's corner": Scene([], [even(62, 53, 8)._replace(intensity=1)], [Glass(Rect(60, 50, 30, 50), RED)]),
    "panes on both legs": Scene(
        [Rect(20, 130, 120, 20)],
        [even(40, 40)],
        [Glass(Rect(70, 110, 20, 20), RED), Glass(Circle(45, 130, 12), GREEN), Glass(Rect(30, 30, 20, 20), YELLOW)],
        [Mirror(25, 130, 130, 130)],
    ),
}


@cache
def affected(name):
    """Return some of the texels whose light the mirrors and glass change, and the reference's light on them."""
    scene, texels = SCENES[name], np.arange(0, len(CENTRES), 13)
    without = Scene(scene.occluders, scene.lights).light_at(CENTRES[texels])
    texels = texels[abs(scene.light_at(CENTRES[texels]) - without).max(axis=1) > 1 / 255]
    texels = texels[:: max(len(texels) // 120, 1)]
    return texels, reference.light_at(scene.solids, scene.lights, CENTRES[texels], scene.glass, scene.mirrors)


@pytest.mark.parametrize("name", SCENES)
def test_reflected_and_tinted_light_matches_the_reference(renderer, name):
    texels, expected = affected(name)
    picture, read = renderer.render(SCENES[name], VIEW).to_array().reshape(-1, 3), SCENES[name].light_at(CENTRES)
    assert len(texels) > 80
    for light in (picture, read):
        error = 255 * abs(light[texels] - expected)
        assert error.mean() <= 0.6 and np.percentile(error, 99) <= 6
    assert abs(picture - read).max() < 1 / 255


@pytest.mark.parametrize("name", SCENES)
def test_no_reflection_or_tint_is_missed(name):
    """The test above looks only where the probe finds one."""
    scene, points = SCENES[name], CENTRES[::631]
    expected = reference.light_at(scene.solids, scene.lights, points, scene.glass, scene.mirrors)
    assert 255 * abs(scene.light_at(points) - expected).max() <= 6


def on_a_grid(seed, size):
    """Return a scene in which faces, panes and mirrors often coincide."""
    rng = random.Random(seed)

    def cells(low=0, high=10):
        return 16 * rng.randint(low, high)

    def shape():
        x, y = cells(), cells()
        notched = Polygon([(x, y), (x + 48, y), (x + 32, y + 16), (x + 48, y + 32), (x, y + 32)])
        box = Rect(x, y, cells(1, 2), cells(0, 2))
        return rng.choice([box, box, notched, Circle(x, y, 16), Segment(x, y, x + 32, y + cells(-2, 2))])

    def mirror():
        x, y = cells(), cells()
        return Mirror(x, y, x + cells(-4, 4), y + rng.choice([0, cells(-4, 4)]), (1, rng.random(), 1))

    solids = [Solid(shape(), rng.random() < 0.3, rng.choice("abc")) for _ in range(4)]
    glass = [Glass(shape(), (rng.random(), 1, rng.random())) for _ in range(4)]
    lamp = even(rng.uniform(0, 160), rng.uniform(0, 160), size, ignore="a")
    return Scene(solids, [lamp], glass, [mirror() for _ in range(4)])


@given(st.integers(0, 10**6))
def test_hard_light_follows_each_ray(renderer, seed):
    scene, texels = on_a_grid(seed, 0), slice(seed % 41, None, 41)
    expected = reference.light_at(scene.solids, scene.lights, CENTRES[texels], scene.glass, scene.mirrors)
    picture = renderer.render(scene, VIEW).to_array().reshape(-1, 3)[texels]
    # A texel can lie on the very edge of a shadow.
    assert (abs(picture - expected).max(axis=1) > 1 / 255).sum() <= 2


@pytest.mark.parametrize("size", [0, 4])
def test_mirrors_end_to_end_on_a_thin_wall_reflect_in_full_and_leak_nothing(renderer, size):
    mirrors = [Mirror(x, 100, x + 20, 100) for x in np.arange(-99.5, 260, 20)]
    walls = [Rect(-100, 100, 400, 1), Rect(120.5, -500, 0, 600)]
    light = renderer.render(Scene(walls, [even(60.5, 40.5, size)._replace(intensity=0.4)], (), mirrors)).to_array()
    assert light[:100, :120] == approx(0.8, abs=1 / 255)
    assert light[100:].max() == light[:, 121:].max() == 0


@given(st.integers(0, 10**6), st.sampled_from([0, 0.005, 2, 12]))
def test_no_reflection_enters_a_sealed_room(seed, size):
    """The lamp is on the same grid as the mirrors and panes, so it is often on one, or in line with one."""
    scene, (x, y) = on_a_grid(seed, size), divmod(seed % 33, 3)
    walls = [Rect(64, 64, 32, 0), Rect(64, 96, 32, 0), Rect(64, 64, 0, 32), Rect(96, 64, 0, 32)]
    lamp = even(16 * x, 16 * y, size)
    points = reference.texel_centres((0, 0, 160, 160), (20, 20))
    light = Scene([*scene.solids, *walls], [lamp], scene.glass, scene.mirrors).light_at(points)
    assert light.min() >= 0 and light[(abs(points - 80) < 16).all(axis=1)].max() == 0


def test_a_mirror_reflects_on_both_sides_and_only_once():
    mirrors = [Mirror(-99, 0, 99, 0, (1, 0.5, 0)), Mirror(-99, 20, 99, 20, (0, 0, 0.25))]
    between, above = even(0, 10, 1)._replace(intensity=0.2), even(0, -10, 1)._replace(intensity=0.1)
    light = Scene([], [between, above], mirrors=mirrors).light_at([(5, 10), (5, -10), (5, 30)])
    assert light == approx(np.array([(0.4, 0.3, 0.25), (0.2, 0.15, 0.1), (0, 0, 0)]), abs=1e-6)


@pytest.mark.parametrize("turn", [1, 1j, 0.6 + 0.8j, (1 - 1j) * 0.5**0.5])
def test_where_mirrors_overlap_only_the_first_reflects(turn):
    def at(x, y):
        return (turned := complex(x + 7, y + 3) * turn).real, turned.imag

    spans = (-10, 10, (1, 0, 0)), (30, -30, (0, 1, 0)), (20, 50, (0, 0, 1)), (-30, 30, (1, 1, 1))
    mirrors = [Mirror(*at(start, 0), *at(end, 0), color) for start, end, color in spans]
    scene = Scene([], [even(*at(0, -20), 1)], mirrors=mirrors)
    reflected = 2 * scene.light_at([at(2 * x, -20) for x in (-40, -20, 0, 15, 25, 40)]) - 1
    assert reflected == approx(np.array([(0, 0, 0), (0, 1, 0), (1, 0, 0), (0, 1, 0), (0, 1, 0), (0, 0, 1)]), abs=1e-5)


@pytest.mark.parametrize("mirror", [Mirror(900, 0, 950, 0), Mirror(900, 0, 950, 9)])
def test_a_mirror_leaves_the_walls_their_colours(mirror):
    parts = {"solids": [Solid(Rect(-50, 20, 100, 9), color=(1, 0, 0))], "lights": [even(0, 0)], "bounce": Bounce(64)}
    red, green, _ = light = Scene(**parts, mirrors=[mirror]).light_at((5, 15))
    assert red > green == 0.5 and light == approx(Scene(**parts).light_at((5, 15)), abs=1e-4)


def test_reflected_light_fades_by_the_whole_path():
    scene = Scene([Rect(-1, -50, 2, 30)], [Lamp(-30, -40, 200, 1)], mirrors=[Mirror(-9, 0, 9, 0)])
    assert scene.light_at((30, -40)) == approx(0.5)


def test_light_that_enters_a_lit_wall_is_not_reflected_inside_it():
    scene = Scene([Solid(Rect(0, -50, 20, 100), lit=True)], [even(-30, 0)], mirrors=[Mirror(20, -50, 20, 50)])
    assert scene.light_at((10, 3)) == approx(0.5)


def test_each_of_a_hundred_panes_multiplies_once(renderer):
    panes = [Glass(Rect(30 + step, -200, 0.5, 600), (0.99, 1, 0.98)) for step in range(100)]
    lantern = Glass(Circle(10, 80, 9), (1, 0.5, 1))
    light = renderer.render(Scene([], [even(10, 80)], [lantern, *panes])).sample((150, 60))
    assert light == approx(0.5 * np.array([0.99**100, 0.5, 0.98**100]), abs=1e-4)


def test_many_lamps_and_mirrors_all_add_up():
    lamps = [Lamp(index, -20, 1e4, 1, intensity=0.001, falloff="banded") for index in range(100)]
    mirrors = [Mirror(x, 0, x + 20, 0) for x in range(-100, 200, 20)]
    scene = Scene([], lamps, [Glass(Segment(-500, -10, 500, -10), (1, 0.5, 0))], mirrors)
    assert scene.light_at((50, -30)) == approx([0.2, 0.125, 0.1], abs=1e-4)


def test_a_cached_picture_equals_a_fresh_one_as_mirrors_and_panes_change(backend, renderer):
    rng, first = random.Random(1), on_a_grid(3, 3)
    parts = [list(each) for each in (first.solids, [*first.lights, even(90.2, 20.7)], first.glass, first.mirrors)]
    with open_renderer(backend, SIZE) as fresh:
        for turn in range(24):
            other, kind = on_a_grid(turn, 3), turn % 4
            index, new = rng.randrange(len(parts[kind])), [other.solids, other.lights, other.glass, other.mirrors][kind]
            recolours = kind and turn % 8 < 4
            old = parts[kind][index]
            parts[kind][index] = old._replace(color=(rng.random(), 1, 0.5)) if recolours else next(iter(new))
            fresh.clear_cache()
            difference = abs(renderer.render(Scene(*parts)).to_array() - fresh.render(Scene(*parts)).to_array())
            # A GPU places edges in 32 bits, so one may land a texel off.
            assert difference.max() == 0 if backend == "cpu" else (difference > 0.1 / 255).mean() < 0.001


def test_lamps_that_flicker_in_turn_among_changing_glass_equal_a_fresh_picture(backend, renderer):
    rng, strengths = random.Random(2), [0.2] * 3
    with open_renderer(backend, SIZE) as fresh:
        for turn in range(16):
            strengths[rng.randrange(3)] = rng.uniform(0, 0.3) * (turn % 5 > 0)
            lamps = [Lamp(40 + 35 * i, 60, 55, 4, intensity=strength) for i, strength in enumerate(strengths)]
            scene = Scene([Rect(70, 75, 9, 4)], lamps, [Glass(Rect(25, 70, 20, 4), RED if turn < 10 else BLUE)])
            fresh.clear_cache()
            difference = abs(renderer.render(scene).to_array() - fresh.render(scene).to_array())
            assert difference.max() == 0 if backend == "cpu" else (difference > 0.1 / 255).mean() < 0.001


def test_a_cached_picture_tells_one_pane_from_two_with_the_same_faces(renderer):
    near, far = [(50, -900), (52, -900), (52, 900), (50, 910)], [(62, -900), (60, -900), (60, 900), (62, 900)]
    joined = Polygon([*near[:3], far[2], far[1], far[0], (62, 910), (50, 910)])
    for shapes, green in (([joined], 0.25), ([Polygon(near), Polygon(far)], 0.125)):
        lamp = Lamp(20, 80, 200, 2, intensity=0.5, falloff="banded")
        scene = Scene([], [lamp], [Glass(shape, (1, 0.5, 1)) for shape in shapes])
        assert renderer.render(scene).sample((90, 80))[1] == approx(green, abs=1e-3)


def test_optics_that_a_lamp_does_not_reach_change_no_bit_of_its_light():
    solids, lights = [Rect(60, 60, 20, 5)], [Lamp(50, 30, 120, 5)]
    far = Scene(solids, [*lights, Lamp(900, 0, 99, 5)], [Glass(Circle(920, 0, 9), RED)], [Mirror(950, -9, 960, 9)])
    points = [*CENTRES[::7], (940, 0)]
    assert (far.light_at(points)[:-1] == Scene(solids, lights).light_at(points)[:-1]).all()


def test_a_reading_has_the_same_bits_on_every_machine_whatever_else_is_read():
    points = CENTRES[::997]
    readings = np.array([scene.light_at(points) for scene in SCENES.values()])
    assert (readings == [[scene.light_at(point) for point in points] for scene in SCENES.values()]).all()
    assert zlib.crc32(readings.tobytes()) == 125384955


def test_reflections_are_where_an_eye_sees_a_target_in_a_mirror():
    wall, post = Rect(-1, -15, 2, 10), Solid(Circle(5, -5, 1), tag="post")
    mirrors = [Mirror(-9, -40, 9, -40), Mirror(-9, 0, 0, 0), Mirror(0, 0, 9, 0), Mirror(3, 3, 3, 3)]
    scene = Scene([wall, post, Rect(-9, 0, 18, 5)], glass=[Glass(Rect(-20, -20, 40, 20), RED)], mirrors=mirrors)
    eye, target = (-10, -10), (10, -10)
    assert not scene.can_see(eye, target)
    assert scene.reflections(eye, target) == [(0, -40)]
    assert scene.reflections(eye, target, ignore="post") == [(0, 0), (0, -40)]
    assert scene.reflections(eye, (10, 10)) == Scene().reflections(eye, target) == []
    assert Scene(mirrors=[Mirror(0, 0, 3, 3)]).reflections((1, -5), (7, 1)) == [approx((1, 1))]
    with pytest.raises(SceneError, match="the target"):
        scene.reflections(eye, (1, float("nan")))
