"""Sun and sky through glass, and the sun in mirrors, on both back ends and the probe."""

import random
from functools import cache

import numpy as np
import pytest
from hypothesis import settings

from bamf.bench.optics import church
from bamf.bench.scenes import SHAPES, VIEW
from bamf.lighting import (
    Circle,
    Glass,
    Mirror,
    Polygon,
    Rect,
    Scene,
    Segment,
    Sky,
    Solid,
    Sun,
    open_renderer,
    reference,
)
from bamf.lighting.daylight.points import add_daylight
from bamf.lighting.probe import Probe

SIZE = 160, 120
SEEDS = range(4 if settings().derandomize else 60)
RED, BLUE = (1, 0.25, 0), (0, 0.5, 1)


def random_parts(seed):
    """Return solids, lights, glass and mirrors that overlap at random, in and around the view."""
    rng = random.Random(seed)

    def box():
        return Rect(rng.uniform(-40, 180), rng.uniform(-40, 130), rng.uniform(4, 50), rng.uniform(4, 50))

    def shape():
        return rng.choice([*SHAPES.values()])(box(), rng)

    def color():
        return rng.random(), rng.choice([0, 1, 0.8]), rng.uniform(0.5, 1)

    solids = [Solid(shape(), lit=rng.random() < 0.3) if seed % 2 else box() for _ in range(5)]
    x, y, w, h = wall = box()
    mirrors = [Mirror(x, y, x + w, y, color()), Mirror(x, y + h, x, y), Mirror(x + w, y, x + w, y + h, color())]
    mirrors += [Mirror(*SHAPES["segments"](box(), rng), color()) for _ in range(4 * (seed % 2))]
    angle, spread = rng.choice([0, 90, rng.uniform(-180, 180), rng.uniform(-70, 70)]), rng.choice([0, 2, 6, 30])
    lights = [Sun(angle, spread, intensity=0.5), Sky(intensity=0.3)][: 1 + (seed % 3 == 0)]
    return [*solids, wall], lights, [Glass(shape(), color()) for _ in range(10)], mirrors


@cache
def random_case(seed):
    """Return a scene, a view, some of its texels that glass or a mirror affects, their centres and their true light."""
    solids, lights, glass, mirrors = parts = random_parts(seed)
    view = Rect(-7.3, 3.1, 200, 110) if seed % 4 == 3 else Rect(0, 0, *SIZE)
    scene, centres = Scene(*parts), reference.texel_centres(view, SIZE)
    texels = np.random.default_rng(seed).choice(len(centres), 400, replace=False)
    plain = Scene(scene.occluders, lights).light_at(centres[texels])
    expected = reference.light_at(solids, lights, centres[texels], glass, mirrors)
    is_affected = (abs(expected - plain) > 1 / 255).any(axis=1) | (scene.light_at(centres[texels]) != plain).any(axis=1)
    return scene, view, texels[is_affected], centres[texels[is_affected]], expected[is_affected]


def assert_accurate(errors):
    assert errors.size > 500
    assert 255 * errors.mean() <= 0.6
    assert 255 * np.percentile(errors, 99) <= 6


def test_pictures_match_the_reference_where_glass_and_mirrors_matter(renderer):
    errors = [
        abs(renderer.render(scene, view).to_array().reshape(-1, 3)[texels] - expected)
        for scene, view, texels, _, expected in map(random_case, SEEDS)
    ]
    assert_accurate(np.concatenate(errors))


def test_the_probe_matches_the_reference_where_glass_and_mirrors_matter():
    errors = [abs(scene.light_at(points) - expected) for scene, _, _, points, expected in map(random_case, SEEDS)]
    assert_accurate(np.concatenate(errors))


@pytest.mark.parametrize("light", [Sun(60, 4), Sky()], ids=["sun", "sky"])
def test_a_hundred_panes_in_full_light_are_as_accurate_as_a_few(light):
    nave, size = church(light), (47, 27)  # No texel is centred on the face of a pane.
    points = reference.texel_centres(VIEW, size)
    with open_renderer("cpu", size) as renderer:
        picture = renderer.render(nave.build(), VIEW).to_array().reshape(-1, 3)
    read = nave.build().light_at(points)
    tinted = np.flatnonzero(np.ptp(read, axis=1) > 0.002)[:200]
    assert_accurate(abs(read[tinted] - reference.light_at(nave.solids, [light], points[tinted], nave.glass)))
    assert 255 * abs(picture - read).mean() < 0.3


@pytest.mark.parametrize("intensity", [1, 2])
@pytest.mark.parametrize(
    "optics",
    [{"mirrors": [Mirror(10, 10, 14, 18)]}, {"glass": [Glass(Rect(0, 2, 100, 1), (1, 0.9, 0.8))]}],
    ids=["mirror", "one end of a pane"],
)
def test_a_narrow_beam_of_full_sun_is_accurate_although_it_is_all_penumbra(renderer, optics, intensity):
    roof, sun = [Rect(-900, 0, 906, 1), Rect(10, 0, 900, 1)], [Sun(20, 4, intensity=intensity)]
    scene, centres = Scene(roof, sun, **optics), reference.texel_centres((0, 0, *SIZE), SIZE)
    picture = renderer.render(scene).to_array().reshape(-1, 3)
    texels = np.flatnonzero(
        abs(picture - renderer.render(Scene(scene.occluders, sun)).to_array().reshape(-1, 3)).max(axis=1) > 0.02
    )
    expected = reference.light_at(roof, sun, centres[texels], **optics)
    assert_accurate(abs(picture[texels] - expected))
    assert_accurate(abs(scene.light_at(centres[texels]) - expected))


@pytest.mark.parametrize("seed", [4, 5])
def test_a_level_sun_draws_no_streak_along_a_row(renderer, seed):
    """The shadows' edges are so flat that a GPU clips them, and a step that it then lost would darken a whole row."""
    rng = random.Random(seed)
    scene = Scene([Rect(rng.uniform(0, 160), 3 * row + rng.random(), 1, 1) for row in range(40)], [Sun(90, 2)])
    read = Probe(1).light_at(scene, reference.texel_centres((159, 0, 1, 120), (1, 120)))
    assert abs(renderer.render(scene).to_array()[:, -1] - read).max() < 1 / 255


def test_a_door_that_shades_a_window_changes_no_bit_of_the_sun_elsewhere():
    post, window, points = Rect(0, 0, 9, 9), [Glass(Rect(900, 0, 9, 1), RED)], [(x, 300) for x in range(90, 130)]
    opened, shut = (Scene([post, Rect(x, -9, 99, 1)], [Sun(20, 4)], window) for x in (2000, 850))
    assert np.array_equal(opened.light_at(points), shut.light_at(points))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_probe_reads_the_same_bits_whatever_else_it_is_asked(seed):
    scene, _, _, points, _ = random_case(seed)
    assert np.array_equal(scene.light_at(points)[::-9], [scene.light_at(point) for point in points[::-9]])


def test_daylight_on_surfaces_matches_the_reference():
    solids, lights, glass, mirrors = parts = random_parts(3)
    points = reference.texel_centres((0, 0, *SIZE), (15, 12))
    turns, light = np.arange(len(points)), np.zeros((len(points), 3))
    normals = np.stack([np.cos(turns), np.sin(turns)], axis=1)
    add_daylight(Scene(*parts), 1e-3, points, light, normals)
    assert_accurate(abs(light - reference.light_on_surfaces(solids, lights, points, normals, glass, mirrors)))


@pytest.mark.parametrize("sun", [Sun(0, 0), Sun(45, 0), Sun(-45, 0), Sun(20, 8)], ids=str)
@pytest.mark.parametrize("start", [0, 0.5, 0.1])
def test_a_window_of_touching_panes_and_a_floor_of_touching_mirrors_have_no_seams(renderer, sun, start):
    """The joins run through texels' centres, and no green gets through unless it slips past the glass."""
    sides = [start + 7 * i for i in range(-60, 80)]
    glass = [Glass(Rect(x, 0, 7, 0), (0.5, 0, 0.25)) for x in sides]
    scene = Scene([Rect(-900, 120, 1800, 9)], [sun], glass, [Mirror(x, 120, x + 7, 120, (0.5, 1, 1)) for x in sides])
    assert abs(renderer.render(scene).to_array() - (0.75, 0, 0.5)).max() < 0.001
    assert abs(scene.light_at(reference.texel_centres((0, 0, 40, 2), (40, 2))) - (0.75, 0, 0.5)).max() < 0.001


@pytest.mark.parametrize("angle", [0, 30, 45, -45, -80])
def test_no_reflection_leaks_into_a_room_that_mirrors_touch_and_pierce(renderer, angle):
    corners = [(40, 30), (120, 20), (120, 90), (40, 90)]
    walls = [Segment(*one, *other) for one, other in zip(corners, corners[1:] + corners[:1], strict=True)]
    mirrors = [Mirror(0, 60, 40, 60), Mirror(100, 70, 160, 40), Mirror(0, 110, 160, 110), Mirror(*walls[0])]
    scene = Scene(walls, [Sun(angle, 20)], [Glass(Circle(40, 50, 20), RED)], mirrors)
    centres = reference.texel_centres((0, 0, *SIZE), SIZE)
    inside = ~reference.in_air([Polygon(corners)], centres)
    assert not renderer.render(scene).to_array().reshape(-1, 3)[inside].any()
    assert not scene.light_at(centres[inside][::7]).any()


def test_a_sun_brighter_than_white_is_tinted_before_it_is_clipped(renderer):
    scene = Scene([], [Sun(0, 0, intensity=3)], [Glass(Rect(0, 10, 50, 2), (0.5, 0.25, 0))])
    assert renderer.render(scene).sample([(20, 50), (60, 50)]) == pytest.approx(
        np.array([(1, 0.75, 0), (1, 1, 1)]), abs=1e-3
    )


def test_a_mirror_reflects_a_sun_as_wide_as_the_sky_but_not_the_sky(renderer):
    for light, expected in ((Sun(0, 180, intensity=0.5), 1), (Sky(intensity=0.5), 0.5)):
        scene = Scene([], [light], mirrors=[Mirror(-1e5, 100, 1e5, 100)])
        assert renderer.render(scene).sample((80, 90)) == pytest.approx([expected] * 3, abs=0.002)
        assert scene.light_at((80, 90)) == pytest.approx([expected] * 3, abs=0.002)


def test_glass_and_mirrors_out_of_a_moderate_light_change_no_bit(renderer):
    solids, lights = [Rect(-1e5, 100, 2e5, 5), Rect(30, 40, 50, 9)], [Sun(20, 9, RED, 0.5), Sky(BLUE, 0.6)]
    plain = Scene(solids, lights)
    buried = Scene(solids, lights, [Glass(Rect(x, 110, 2, 5), RED) for x in range(99)], [Mirror(70, 115, 90, 115)])
    assert np.array_equal(renderer.render(plain).to_array(), renderer.render(buried).to_array())
    points = reference.texel_centres((0, 0, *SIZE), (9, 9))
    assert np.array_equal(plain.light_at(points), buried.light_at(points))


@pytest.mark.parametrize("seed", SEEDS[1::4])
def test_a_cached_picture_equals_a_fresh_one_as_glass_and_mirrors_change(renderer, backend, seed):
    rng, (solids, lights, glass, mirrors), view = random.Random(seed), random_parts(seed), Rect(0, 0, *SIZE)
    with open_renderer(backend, SIZE) as fresh:
        for step in range(8):
            pane, mirror = rng.randrange(len(glass)), rng.randrange(len(mirrors))
            match step % 8:
                case 1:
                    glass[pane] = glass[pane]._replace(color=RED)
                case 3:
                    glass[pane] = glass[pane]._replace(shape=Rect(view.x + 50, view.y + 20, 30, 30))
                case 5:
                    mirrors[mirror] = mirrors[mirror]._replace(color=BLUE)
                case 7:
                    mirrors[mirror] = mirrors[mirror]._replace(x1=view.x + 80, y1=view.y + 60)
                case _:
                    view = view._replace(x=rng.randint(-70, 70), y=rng.randint(-70, 70))
            fresh.clear_cache()
            cached, expected = (
                each.render(Scene(solids, lights, glass, mirrors), view).to_array() for each in (renderer, fresh)
            )
            # A GPU places edges in 32 bits, so one may land a texel off.
            assert np.array_equal(cached, expected) or (
                backend == "gl" and (abs(cached - expected) > 0.1 / 255).mean() < 0.001
            )
