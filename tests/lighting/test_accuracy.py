"""Tests of each back end against the brute-force reference, and against answers known on paper."""

from functools import cache

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

from bamf.bench.scenes import VIEW, house, rubble
from bamf.lighting import Ambient, Lamp, Rect, Scene, Sky, Sun, open_renderer, reference
from bamf.lighting.probe import Probe

SIZE = 1280, 720
HOUSE, RUBBLE = tuple(house().solids), tuple(rubble().solids)
TEXELS = np.random.default_rng(0).integers(SIZE, size=(6000, 2))


@pytest.fixture(scope="module")
def small_renderer(backend):
    with open_renderer(backend, (100, 100)) as opened:
        yield opened


@cache
def reference_light(solids, lights):
    """Return some texels in air, and the reference's light on them."""
    texels = TEXELS[reference.in_air(solids, TEXELS + 0.5)]
    return texels, reference.light_at(solids, lights, texels + 0.5)


def errors(renderer, solids, lights):
    """Return the errors in 255ths at each texel, and at whichever of it and its neighbours comes nearest."""
    texels, expected = reference_light(solids, lights)
    picture = np.pad(renderer.render(Scene(solids, lights), VIEW).to_array(), ((1, 1), (1, 1), (0, 0)), "edge")
    x, y = texels.T
    around = [255 * abs(picture[y + dy, x + dx] - expected) for dx in range(3) for dy in range(3)]
    return around[4], np.min([each.max(axis=1) for each in around], axis=0)


MIXED = (
    Ambient((0.5, 0.6, 1), 0.05),
    Sun(50, 6, (1, 0.9, 0.7), 0.5),
    Sky((0.5, 0.7, 0.9), 0.4),
    Lamp(500, 350, 400, 6, (1, 0.5, 0.2), falloff="square"),
    Lamp(760, 540, 300, 0, (0.2, 1, 0.4), 0.7, "banded"),
    Lamp(1000, 140, 500, 8, intensity=2, direction=-40, cone=70),
    Lamp(-60, 400, 400, 10, (0.3, 0.3, 1), direction=80, cone=250),
)


@pytest.mark.parametrize(
    ("solids", "lights"),
    [
        (HOUSE, tuple(house().lights)),
        (HOUSE, tuple(house(size=0).lights)),
        (RUBBLE, tuple(house().lights)),
        (HOUSE, MIXED),
    ],
    ids=["soft", "hard", "rubble", "mixed"],
)
def test_whole_scenes_match_the_reference(renderer, solids, lights):
    exact, nearest = errors(renderer, solids, lights)
    assert exact.mean() <= 0.6
    assert np.percentile(nearest, 99) <= 6


@pytest.mark.parametrize("solids", [HOUSE, RUBBLE], ids=["house", "rubble"])
def test_the_sky_matches_the_reference(renderer, solids):
    assert errors(renderer, solids, (Sky(),))[0].mean() <= 1.5


def evenly_lit(x, y, size):
    return Lamp(x, y, 3000, size, falloff="banded")


@pytest.mark.parametrize(
    ("solids", "light"),
    [
        (HOUSE, evenly_lit(500, 350, 6)),
        (RUBBLE, evenly_lit(640, 380, 6)),
        (RUBBLE, evenly_lit(640, 380, 30)),
        (HOUSE, evenly_lit(470, 304, 10)),
        (HOUSE, evenly_lit(500, 350, 60)),
        (HOUSE, Sun(50, 4)),
        (HOUSE, Sun(-75, 12)),
        (RUBBLE, Sun(90, 4)),
        (RUBBLE, Sun(170, 40)),
    ],
    ids=[
        "lamp",
        "rubble",
        "wider than the rubble",
        "cut by a corner",
        "cut by many",
        "sun",
        "low",
        "level",
        "from below",
    ],
)
def test_penumbras_match_the_reference(renderer, solids, light):
    expected = reference_light(solids, (light,))[1][:, 0]
    in_penumbra = (expected > 0.01) & (expected < expected.max() - 0.01)
    assert in_penumbra.sum() > 100
    assert errors(renderer, solids, (light,))[0][in_penumbra].mean() <= 6


@pytest.mark.parametrize(
    ("falloff", "near", "far"), [("linear", 0.75, 0.25), ("square", 0.5625, 0.0625), ("banded", 1, 0.4)]
)
def test_each_falloff_follows_its_formula(small_renderer, falloff, near, far):
    buffer = small_renderer.render(Scene([], [Lamp(0.5, 0.5, 40, 3, (1, 0.5, 0), falloff=falloff)]))
    expected = np.outer([near, far, 0], (1, 0.5, 0))
    assert buffer.sample([(10.5, 0.5), (0.5, 30.5), (45.5, 0.5)]) == approx(expected, abs=1e-3)


def test_a_straight_edge_through_a_lamps_centre_hides_half(small_renderer):
    buffer = small_renderer.render(Scene([Rect(0, 40, 50.5, 5)], [evenly_lit(50.5, 10, 8)]))
    assert buffer.sample([(50.5, 90.5)])[0] == approx(0.5, abs=0.003)


def test_the_floor_of_a_square_well_sees_a_known_share_of_the_sky(small_renderer):
    buffer = small_renderer.render(Scene([Rect(-50, 0.5, 50.5, 200), Rect(100.5, 0.5, 50, 200)], [Sky()]))
    assert buffer.sample([(50.5, 50.5)])[0] == approx(0.5, abs=0.006)


def test_walls_far_off_screen_still_cast_shadows(small_renderer):
    roof = Rect(-1e6, -5000, 2e6, 1)
    assert small_renderer.render(Scene([roof], [Sun(30, 10), Lamp(50, -6000, 9000, 5)])).to_array().max() == 0


def test_a_lamp_inside_a_solid_gives_no_light_and_one_on_its_face_does(small_renderer):
    block = [Rect(40, 40, 20, 20)]
    assert small_renderer.render(Scene(block, [Lamp(50, 50, 90, 6), Lamp(45, 45, 90, 0)])).to_array().max() == 0
    assert small_renderer.render(Scene(block, [evenly_lit(50, 40, 0)])).sample([(50, 10)])[0] == approx(1, abs=1e-3)


def test_no_light_vanishes_however_many_there_are(small_renderer):
    lamps = [Lamp(50.5, 50.5 + i / 1e6, 3000, 1, intensity=0.0003, falloff="banded") for i in range(3000)]
    assert small_renderer.render(Scene([], lamps)).sample([(20, 20)])[0] == approx(0.9, abs=0.02)


def test_a_tiny_unit_and_texels_that_are_not_square_match_the_reference(small_renderer):
    solids, lights = (
        [Rect(0.004, 0.001, 0.002, 0.0002)],
        [Lamp(0.005, 0.0002, 0.02, 0.0003, intensity=0.5), Sun(35, 9, intensity=0.5)],
    )
    view = Rect(0.00013, -0.0001, 0.01, 0.003)
    expected = reference.light_at(solids, lights, reference.texel_centres(view, (100, 100)))
    assert (
        abs(small_renderer.render(Scene(solids, lights), view).to_array().reshape(-1, 3) - expected).mean() * 255 <= 0.6
    )


def room_of_cells(corners):
    """Return a ring of blocks around (30, 30) to (70, 70). Without corner blocks its sides meet only at points."""
    ring = [(x, y) for x in range(20, 80, 10) for y in range(20, 80, 10) if {x, y} & {20, 70}]
    return [Rect(x, y, 10, 10) for x, y in ring if corners or not {x, y} <= {20, 70}]


outside = st.integers(-40, 280).map(lambda n: n / 2).filter(lambda n: not 18 <= n <= 82)
anywhere = st.integers(-40, 280).map(lambda n: n / 2)


@given(st.booleans(), outside, anywhere, st.booleans(), st.sampled_from([0, 0.3, 2, 9]), st.integers(-8, 8))
def test_a_sealed_room_gets_no_light(small_renderer, corners, a, b, swap, size, eighths):
    x, y = (b, a) if swap else (a, b)
    lights = [
        Lamp(x, y, 400, size, intensity=50),
        Sun(45 * eighths, 0),
        Sun(45 * eighths, 7, intensity=50),
        Sky(intensity=50),
    ]
    lights += [Lamp(10.5, 10.5, 400, 0), Lamp(89.5, 10.5, 400, size, intensity=50)]  # Dead in line with the corners.
    assert small_renderer.render(Scene(room_of_cells(corners), lights)).to_array()[30:70, 30:70].max() == 0


def test_no_light_passes_a_wall_behind_narrow_solids(small_renderer):
    rng = np.random.default_rng(0)
    for join, x, size, *lefts in rng.integers((30, 0, 2, 0, 0), (70, 100, 9, 100, 100), (20, 5)).tolist():
        solids = [Rect(join - 500, 50, 500, 1), Rect(join, 50, 500, 1), *(Rect(left, 30, 2, 1) for left in lefts)]
        assert small_renderer.render(Scene(solids, [Lamp(x, 4, 400, size)])).to_array()[50:].max() == 0


@pytest.mark.parametrize("seed", range(8))
def test_the_cpu_and_the_probe_agree_at_every_texel_among_many_small_solids(seed):
    rng = np.random.default_rng(seed)
    solids = np.c_[rng.uniform(0, 150, (120, 2)), rng.uniform(0.5, 5, (120, 2))]
    scene = Scene(solids, [Lamp(*rng.uniform(0, 150, 2), 300, size, intensity=0.3) for size in (1, 4, 9)])
    with open_renderer("cpu", (150, 150)) as renderer:
        picture = renderer.render(scene).to_array().reshape(-1, 3)
    read = Probe(1).light_at(scene, reference.texel_centres((0, 0, 150, 150), (150, 150)))
    assert (read > 0).mean() > 0.5
    assert 255 * abs(picture - read).max() <= 0.25


def test_the_cpu_matches_the_reference_among_solids_far_smaller_than_the_lamp():
    rng = np.random.default_rng(0)
    solids = [Rect(x, y, 2, 2) for x, y in rng.uniform(0, 150, (150, 2)) if max(abs(x - 74), abs(y - 74)) > 12]
    with open_renderer("cpu", (150, 150)) as renderer:
        picture = renderer.render(Scene(solids, [evenly_lit(75, 75, 9)])).to_array().reshape(-1, 3)[::11]
    points = reference.texel_centres((0, 0, 150, 150), (150, 150))[::11]
    assert 255 * abs(picture - reference.light_at(solids, [evenly_lit(75, 75, 9)], points)).mean() <= 0.6


coordinates = st.floats(-30, 130, width=32)
rects = st.builds(Rect, coordinates, coordinates, st.floats(0.5, 60), st.floats(0.5, 60))
plain = {"color": st.just((1, 1, 1)), "intensity": st.just(1)}
shapes = {"falloff": st.just("linear"), "direction": st.floats(-180, 180), "cone": st.sampled_from([360, 80])}
lamps = st.builds(
    Lamp, coordinates, coordinates, st.floats(5, 200), st.floats(0, 6), **plain, **shapes, ignore=st.just(())
)
suns = st.builds(Sun, st.floats(-360, 360), st.floats(1, 180), **plain)


@given(st.lists(rects, max_size=12), lamps | suns)
def test_random_scenes_match_the_reference(small_renderer, solids, light):
    grown = [(x - 0.01, y - 0.01, w + 0.02, h + 0.02) for x, y, w, h in solids]
    # The reference puts a point on a solid's face inside it, and the library outside.
    assume(not isinstance(light, Lamp) or light.size > 0.01 or reference.in_air(grown, np.array([light[:2]]))[0])
    points = reference.texel_centres((0, 0, 100, 100), (100, 100))[::7]
    air = reference.in_air(grown, points)
    picture = small_renderer.render(Scene(solids, [light])).to_array().reshape(-1, 3)[::7]
    assert (255 * abs(picture - reference.light_at(solids, [light], points)) * air[:, None]).mean() <= 1.5
