"""Tests of polygons, circles, segments, lit solids and ignored solids, against the reference and on paper."""

import math
import random
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx

from bamf.bench.scenes import SHAPES, VIEW, rubble, shaped_rubble
from bamf.lighting import Circle, Lamp, Polygon, Rect, Scene, Segment, Sky, Solid, Sun, reference

CENTRES = reference.texel_centres((0, 0, 100, 100), (100, 100))
SIZE = 100, 100


def evenly_lit(x, y, size, **more):
    return Lamp(x, y, 3000, size, falloff="banded", **more)


def errors(renderer, solids, lights, view=(0, 0, 100, 100), every=7):
    """Return the errors in 255ths on some texels, and the reference's light on them."""
    expected = reference.light_at(solids, lights, reference.texel_centres(view, (100, 100))[::every])
    picture = renderer.render(Scene(solids, lights), view).to_array().reshape(-1, 3)[::every]
    return 255 * abs(picture - expected), expected


def ring(count, radius, turn=0.0, centre=(50, 50)):
    angles = [turn + math.tau * corner / count for corner in range(count)]
    return [(centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles]


@pytest.mark.parametrize("is_lit", [False, True], ids=["dark", "lit"])
@pytest.mark.parametrize(
    ("lights", "bound"), [(rubble().lights, 0.6), (rubble(size=0).lights, 0.6), ([Sun(50, 4)], 0.6), ([Sky()], 1.5)]
)
def test_a_field_of_every_shape_matches_the_reference(renderer, lights, bound, is_lit):
    solids = [Solid(shape, is_lit) for shape in shaped_rubble(*SHAPES).solids]
    error, _ = errors(renderer, solids, lights, VIEW._replace(w=640, h=360), every=19)
    assert error.mean() <= bound
    assert np.percentile(error, 99) <= 6


EVERY_SHAPE = {
    "concave": Polygon([(30, 40), (70, 35), (75, 60), (60, 48), (40, 62)]),
    "many-sided": Polygon(ring(40, 14)[::-1]),
    "circle": Circle(50, 50, 14),
    "segment": Segment(35, 42, 62, 57),
}


@pytest.mark.parametrize("name", EVERY_SHAPE)
@pytest.mark.parametrize(
    ("others", "light"),
    [([], evenly_lit(20, 12, 8)), ([], evenly_lit(44, 38, 9)), ([Rect(0, 0, 100, 14)], evenly_lit(40, 12, 9))],
    ids=["clear", "cut by it", "cut by a wall"],
)
def test_each_shapes_penumbra_matches_the_reference(renderer, name, others, light):
    error, expected = errors(renderer, [EVERY_SHAPE[name], *others], [light])
    in_penumbra = (expected > 0.01) & (expected < expected.max() - 0.01)
    assert in_penumbra.sum() > 100
    assert error[in_penumbra].mean() <= 6


@pytest.mark.parametrize("light", [evenly_lit(20.2, 12.1, 7), Sun(30, 9), Sky()])
def test_a_rectangle_casts_the_same_shadow_as_a_polygon_in_either_winding(renderer, light):
    corners = [(30, 40), (70, 40), (70, 55), (30, 55)]
    box, *polygons = (
        renderer.render(Scene([solid], [light])).to_array()
        for solid in (Rect(30, 40, 40, 15), Polygon(corners), Polygon(corners[::-1]), Polygon(corners + corners[:1]))
    )
    assert box.min() == 0 and all((abs(polygon - box) > 1 / 255).mean() < 0.001 for polygon in polygons)


def test_a_circle_hides_a_known_share_of_the_sky(renderer):
    # From twice its radius away, a circle spans 60 degrees.
    scene = Scene([Circle(50.5, 30.5, 20)], [Sky()])
    assert renderer.render(scene).sample((50.5, 70.5)) == approx(2 / 3, abs=0.006)


@pytest.mark.parametrize("shape", [Rect(40, 40, 20, 20), Polygon(ring(5, 14)), Circle(50, 50, 12)])
@pytest.mark.parametrize("light", [evenly_lit(50, 5, 2), Sun(0, 4)])
def test_a_lit_solid_catches_light_casts_a_shadow_and_is_shaded_by_others(renderer, shape, light):
    def middle_and_behind(*solids):
        return renderer.render(Scene(solids, [light])).sample([(50, 50), (50, 80)])[:, 0]

    assert middle_and_behind(shape).tolist() == [0, 0]
    assert middle_and_behind(Solid(shape, lit=True)) == approx([1, 0], abs=1e-3)
    assert middle_and_behind(Solid(shape, lit=True), Segment(30, 25, 70, 25)).tolist() == [0, 0]


@pytest.mark.parametrize("body", [Rect(40, 40, 20, 20), Polygon(ring(5, 14)), Circle(50, 50, 12)])
def test_a_lamp_ignores_only_the_solids_that_it_names(renderer, body):
    solids = [Solid(body, tag="hero"), Solid(Segment(80, 0, 80, 100), tag=7)]

    def light(ignore):
        scene = Scene(solids, [evenly_lit(5, 50, 1, color=(0, 1, 0)), Sun(0, 0, (0, 0, 1))])
        scene = scene.with_lamps([evenly_lit(50, 50, 3, color=(1, 0, 0), ignore=ignore)])
        return renderer.render(scene).sample([(70, 50), (90, 50), (50, 90)]).round(2).tolist()

    assert light(()) == light("guard") == [[0, 0, 1], [0, 0, 1], [0, 1, 0]]
    assert light("hero") == [[1, 0, 1], [0, 0, 1], [1, 1, 0]]
    assert light(["hero", 7]) == [[1, 0, 1], [1, 0, 1], [1, 1, 0]]


def sealed_room(kind, sides, turn):
    """Return solids that seal in the middle of the view, and that meet only at points or along edges."""
    inner, outer = ring(sides, 26, turn), ring(sides, 30, turn)
    pairs = [(i, (i + 1) % sides) for i in range(sides)]
    if kind == "segments":
        return [Segment(*inner[i], *inner[j]) for i, j in pairs]
    if kind == "triangles":
        tips = ring(sides, 31, turn + math.pi / sides)
        return [Polygon([inner[i], tips[i], inner[j]]) for i, j in pairs]
    if kind == "circles":
        return [Circle(*centre, 26 * math.sin(math.pi / (sides + 6))) for centre in ring(sides + 6, 26, turn)]
    half = sides // 2  # These are two concave polygons.
    return [
        Polygon(inner[: half + 1] + outer[half::-1]),
        Polygon([*inner[half:], inner[0], outer[0], *outer[: half - 1 : -1]]),
    ]


@given(
    st.sampled_from(["segments", "triangles", "circles", "halves"]),
    st.sampled_from([4, 5, 8, 24, 60]),
    st.integers(0, 15),
    st.booleans(),
    st.sampled_from([0, 0.3, 2, 9]),
    st.floats(45, 120),
    st.integers(0, 99),
)
@example("halves", 4, 0, True, 2, 45, 0)  # Here a span that is kept for some texels lies just off the lamp for others.
def test_a_sealed_room_of_any_shapes_gets_no_light(renderer, kind, sides, sixteenths, is_lit, size, distance, seed):
    turn, rng = sixteenths * math.tau / 16, random.Random(seed)
    clutter = [Circle(x, y, rng.uniform(0.2, 2)) for x, y in rng.sample(ring(90, rng.uniform(33, 44)), seed % 9)]
    solids = [Solid(shape, is_lit) for shape in (*sealed_room(kind, sides, turn), *clutter)]
    # Some lights are dead in line with the joins.
    lights = [Lamp(x, y, 400, size, intensity=50) for x, y in ring(7, distance, turn)]
    lights += [Sun(22.5 * sixteenths, 0), Sun(22.5 * sixteenths, 7, intensity=50), Sky(intensity=50)]
    scene, room = Scene(solids, lights), np.hypot(*(CENTRES - 50).T) < 17
    picture = renderer.render(scene).to_array().reshape(-1, 3)
    assert (picture[room].max(), scene.light_at(CENTRES[room][::40]).max(), picture.max()) == (0, 0, 1)
    assert not any(scene.can_see(lamp[:2], (50, 50)) for lamp in lights[:7])


@pytest.mark.parametrize("size", [0, 3, 8])
def test_texels_exactly_on_the_far_edges_of_a_lit_polygon_are_all_dark(renderer, size):
    corners = np.array([(20, 50), (28, 42), (40, 30), (60, 30), (72, 42), (80, 50)])
    edges = [np.linspace(p, q, q[0] - p[0], endpoint=False, dtype=int) for p, q in pairwise(corners)]
    x, y = np.concatenate(edges)[1:].T
    solid = Solid(Polygon(np.array([*corners, (50, 60)]) + 0.5), lit=True)
    for lamp_x in range(30, 70, 7):
        scene = Scene([solid], [evenly_lit(lamp_x, 160, size)])
        picture = renderer.render(scene).to_array()
        assert picture[y + 1, x][5:-5].min() > 0.9
        assert picture[y, x].max() == scene.light_at(np.c_[x, y] + 0.5).max() == 0


@st.composite
def solids(draw):
    """Return a solid of any shape, which is off the grid of texels so that none is exactly on its face."""
    rng = random.Random(draw(st.integers(0, 9999)))
    rect = Rect(rng.uniform(-30, 110), rng.uniform(-30, 110), rng.uniform(0.5, 60), rng.uniform(0.5, 60))
    shape = SHAPES[draw(st.sampled_from(list(SHAPES)))](rect, rng)
    return Solid(shape, draw(st.booleans()), draw(st.sampled_from([None, None, "a", "b"])))


coordinates = st.floats(-30, 130, width=32)
plain = {"color": st.just((1, 1, 1)), "intensity": st.just(1)}
spots = {"falloff": st.just("linear"), "direction": st.floats(-180, 180), "cone": st.sampled_from([360, 80])}
ignores = st.sampled_from([(), "a"])
lamps = st.builds(Lamp, coordinates, coordinates, st.floats(5, 200), st.floats(0, 6), **plain, **spots, ignore=ignores)
suns = st.builds(Sun, st.floats(-360, 360), st.floats(1, 180), **plain)


@given(st.lists(solids(), max_size=12), lamps | suns)
def test_random_scenes_of_shapes_match_the_reference(renderer, solids, light):
    error, expected = errors(renderer, solids, [light], every=13)
    assert error.mean() <= 1.5
    assert 255 * abs(Scene(solids, [light]).light_at(CENTRES[::13]) - expected).mean() <= 1.5


def test_lamps_that_a_triangle_cuts_have_accurate_penumbras(renderer):
    rng, penumbras = random.Random(0), []
    blocks = [Rect(50 + 25 * math.cos(turn), 50 + 25 * math.sin(turn), 7, 7) for turn in range(6)]
    for _ in range(30):
        w, h = rng.uniform(2, 15), rng.uniform(2, 15)
        triangle = SHAPES["triangles"](Rect(51 - rng.uniform(0, w + 2), 51 - rng.uniform(0, h + 2), w, h), rng)
        error, expected = errors(renderer, [triangle, *blocks], [evenly_lit(50, 50, 3)], every=23)
        penumbras.extend(error[(expected > 0.01) & (expected < expected.max() - 0.01)])
    assert np.mean(penumbras) <= 3.2
