"""Tests that bounced light matches a path tracer, never leaks, and depends on nothing but the scene."""

import math
import random
import zlib
from itertools import islice

import numpy as np
import pytest
from hypothesis import settings

from bamf.bench.scenes import SHAPES, house
from bamf.lighting import (
    Ambient,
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
    Sky,
    Solid,
    Sun,
    open_renderer,
    reference,
    solids_from_grid,
)
from bamf.lighting.bounce import linker, storage
from bamf.lighting.grid import SKIN
from bamf.lighting.probe import Probe

SIZE = 320, 200
BOUNCE = Bounce(250)
ROOMS = [
    *(Rect(0, 0, 140, 8), Rect(200, 0, 120, 8), Rect(0, 190, 320, 10), Rect(0, 0, 8, 200), Rect(313, 0, 7, 200)),
    Rect(210, 0, 5, 130),
]
LAMP = Lamp(70, 90, 250, 6, (1, 0.8, 0.6))
SCENES = {
    "bright": {"solids": ROOMS, "lights": [LAMP, Lamp(150, 150, 200, 0, (0.3, 0.5, 1)), Ambient(intensity=0.05)]},
    "dim": {"solids": ROOMS, "lights": [LAMP._replace(intensity=0.08, cone=60, direction=70)]},
    "daylight": {"solids": ROOMS, "lights": [Sun(-25, 4), Sky((0.4, 0.6, 1), 0.5)]},
    "shapes": {
        "solids": [
            *ROOMS,
            Solid(Circle(140, 150, 22), color=(1, 0.1, 0.1)),
            Solid(Polygon([(20, 195), (70, 140), (60, 175), (110, 195)]), lit=True, color=(0.1, 0.9, 0.1)),
            Segment(230, 60, 315, 100),
        ],
        "lights": [LAMP],
    },
    "optics": {
        "solids": ROOMS,
        "lights": [LAMP._replace(size=0), Sun(-10, 0, intensity=0.4)],
        "glass": [Glass(Rect(210, 130, 5, 60), (1, 0.3, 0.1)), Glass(Rect(140, 0, 60, 8), (0.2, 0.5, 1))],
        "mirrors": [Mirror(110, 150, 170, 185), Mirror(8, 40, 8, 150)],
    },
}
IS_THOROUGH = settings().max_examples > 500


@pytest.mark.parametrize("name", SCENES)
def test_bounced_light_matches_the_path_tracer(name):
    parts = SCENES[name]
    points = np.random.default_rng(0).uniform((8, 8), (313, 190), (1000 if IS_THOROUGH else 100, 2))
    # A sunbeam is narrow and sharp, so the path tracer needs more samples before its own noise is small.
    step, paths = (0.5, 4096) if IS_THOROUGH else (1, 3072) if name == "daylight" else (3, 512)
    expected = reference.PathTracer(**parts, bounce=BOUNCE, step=step).light_at(points, paths)
    errors = 255 * abs(Scene(**parts, bounce=BOUNCE).light_at(points) - expected)
    assert errors.mean() <= 0.3
    assert np.percentile(errors, 99) <= 3
    assert 255 * abs(Scene(**parts).light_at(points) - expected).mean() > 2


@pytest.mark.parametrize(
    ("name", "view"),
    [
        ("shapes", Rect(0, 0, *SIZE)),
        ("optics", Rect(100.33, 120.1, 64, 40)),
        ("bright", Rect(-1000.3, -50.1, 2240, 320)),
        ("shapes", Rect(-3000.3, -200.1, 6400, 900)),
        ("bright", Rect(250 - 100.5 * 1024, 100 - 9.5 * 1024, 224 * 1024, 32 * 1024)),
    ],
)
def test_a_picture_adds_what_the_probe_does_at_any_zoom(backend, name, view):
    parts, size = SCENES[name], (SIZE if view.w < 1000 else (224, 32))
    stride = 13 if view.w < 1000 else 1
    points = reference.texel_centres(view, size)[::stride]
    with open_renderer(backend, size) as renderer:
        direct, light = (
            renderer.render(Scene(**parts, bounce=bounce), view).to_array().reshape(-1, 3)[::stride]
            for bounce in (None, BOUNCE)
        )
    probed_direct, probed = (Scene(**parts, bounce=bounce).light_at(points) for bounce in (None, BOUNCE))
    is_comparable = abs(direct - probed_direct).max(axis=1) < 0.1 / 255
    assert is_comparable.mean() > 0.5
    assert abs(light - probed)[is_comparable].max() < 0.2 / 255
    assert (light - direct).max() > 0.02


def test_a_texture_holds_the_bounced_light_and_drops_it_when_the_scene_does(gl):
    from bamf.lighting.gl.context import headless_gpu

    gpu = headless_gpu(allow_software=True)

    def compare():
        with open_renderer("gl", SIZE, context=gpu.gl) as renderer:
            for bounce in (BOUNCE, None, BOUNCE):
                buffer = renderer.render(scene := Scene(ROOMS, [LAMP], bounce=bounce))
                texels = np.frombuffer(buffer.texture().read(), np.uint16).reshape(SIZE[1], SIZE[0], 4)
                assert texels[100, 250, :3] / 65535 == pytest.approx(scene.light_at((250.5, 100.5)), abs=1e-3)
                assert texels[100, 250, :3].any() == bool(bounce)

    gpu.call(compare)
    gpu.release()


def sealed_room(kind, rng):
    """Return the walls of a room, some of no thickness, and a test of whether points are inside it."""
    x, y = rng.choice([(128, 64), (100.5, 50.5), (rng.uniform(90, 130), rng.uniform(40, 70))])
    match kind:
        case 0:
            thin = rng.choice([0, 1e-9, 0.01, 1])
            walls = [Rect(0, y - thin, 320, thin), Rect(0, y + 64, 320, thin), Rect(x - thin, y, thin, 64)]
            corners = [(x, y), (x + 48, y), (x + 48, y + 64), (x, y + 64)]
            walls.append(Segment(*corners[1], *corners[2]))
        case 1:
            turns = [(corner + rng.random() * 0.4) * math.tau / 4 for corner in range(4)]
            corners = [(x + 30 + 55 * math.cos(turn), y + 30 + 55 * math.sin(turn)) for turn in turns]
            walls = []
            for (ax, ay), (bx, by) in zip(corners, corners[1:] + corners[:1], strict=True):
                more = rng.choice([0, 0.37])  # Then the next wall ends on this one's side.
                walls.append(Segment(ax, ay, bx + (bx - ax) * more, by + (by - ay) * more))
        case 2:  # a sharp wedge
            corners = [(x - 60, y + 20), (x + 120, y + 20), (x + 120, y + 20 + rng.uniform(2, 12))]
            walls = [Segment(*a, *b) for a, b in zip(corners, corners[1:] + corners[:1], strict=True)]
        case _:
            corners = [(x, y), (x + 60, y), (x + 60, y + 60), (x, y + 60)]
            walls = [Circle(*corner, 30) for corner in corners]

    def contains(points):
        starts = np.array(corners) @ (1, 1j)
        sides = np.roll(starts, -1) - starts
        depths = (((points @ (1, 1j))[:, None] - starts) * sides.conj() / abs(sides)).imag
        return (depths > 2 * SKIN).all(axis=1)  # A point any nearer is in the wall.

    return walls, contains


@pytest.mark.parametrize("seed", range(300) if IS_THOROUGH else [0, 2, 3, 4, 73])  # In 73 a patch ends at a wall.
def test_a_sealed_room_reads_exactly_zero(backend, seed):
    rng, points = random.Random(seed), reference.texel_centres((0, 0, *SIZE), SIZE)
    walls, contains = sealed_room(seed % 4, rng)
    places = [Rect(rng.uniform(60, 200), rng.uniform(20, 140), 25, 20) for _ in range(6)]
    clutter = [rng.choice([*SHAPES.values()])(place, rng) for place in places]
    lamps = [Lamp(x, y, 400, 2, intensity=8) for x in (20, 160, 300) for y in (5, 100, 195) if (x, y) != (160, 100)]
    lamps = [lamp for lamp in lamps if not contains(np.add(lamp[:2], [(-3, -3), (3, 3), (3, -3), (-3, 3)])).any()]
    scene, is_inside = (
        Scene([*walls, *clutter], [*lamps, Sky(), Sun(rng.uniform(-180, 180))], bounce=Bounce(250, (1, 1, 1), 2)),
        contains(points),
    )
    with open_renderer(backend, SIZE) as renderer:
        direct = renderer.render(Scene(scene.solids, scene.lights)).to_array().reshape(-1, 3)
        light = renderer.render(scene).to_array().reshape(-1, 3)
    assert light[~is_inside].mean() > 0.3
    assert (light[is_inside] == direct[is_inside]).all()
    assert not scene.light_at(points[is_inside][::3]).any()


def changing_scenes(seed, count):
    """Yield scenes and views in which lamps, doors, mirrors, glass, daylight and the settings change."""
    rng, view, bounce = random.Random(seed), Rect(300, 200, *SIZE), Bounce(120)
    solids, lamps = house(8, 90)[:2]
    doors, mirrors, glass, daylight = [], [], [], []
    for _ in range(count):
        x, y, lamp = view.x + rng.uniform(-100, 400), view.y + rng.uniform(-100, 300), rng.randrange(len(lamps))
        match rng.randrange(10):
            case 0:
                view = view._replace(x=view.x + rng.randint(-90, 90), y=view.y + rng.randint(-60, 60))
            case 1 | 2:
                lamps[lamp] = lamps[lamp]._replace(x=x, y=y)
            case 3:
                lamps = [*lamps[:lamp], *lamps[lamp + 1 :], Lamp(x, y, 200, 4, cone=50, ignore="door")]
            case 4 | 5:
                doors = [
                    *doors[-1:],
                    Solid(Rect(x, y, 6, 70), tag="door" if seed % 2 else None, color=(rng.random(), 0.5, 0.5)),
                ]
            case 6:
                mirrors = [Mirror(x, y, x + 40, y + 50)]
            case 7:
                glass = [Glass(Rect(250, 150, 500, 500), (rng.random(), 1, 1))]
            case 8:
                daylight = rng.choice([[], [Sun(rng.uniform(50, 80))], [Sky()]])
            case 9:
                bounce = rng.choice([None, Bounce(100), Bounce(120, strength=2), Bounce(120, (0.9, 0.2, 0.2))])
        yield Scene([*solids, *doors], [*lamps, *daylight], glass, mirrors, bounce), view


@pytest.mark.parametrize("seed", range(40 if IS_THOROUGH else 1))
def test_a_cached_picture_equals_a_fresh_one(backend, seed):
    with open_renderer(backend, SIZE) as cached, open_renderer(backend, SIZE) as fresh:
        for scene, view in changing_scenes(seed, 40 if IS_THOROUGH else 16):
            fresh.clear_cache()
            difference = abs(cached.render(scene, view).to_array() - fresh.render(scene, view).to_array())
            assert difference.max() <= (0 if backend == "cpu" else 1 / 255)


@pytest.mark.parametrize("seed", range(2, 40 if IS_THOROUGH else 3))
def test_renderers_and_a_probe_that_share_a_field_give_what_they_would_alone(seed):
    rng, probe = np.random.default_rng(seed), Probe(1)
    with open_renderer("cpu", SIZE) as large, open_renderer("cpu", (64, 64)) as small:
        small.bounce_cache = probe.bounce_cache = large.bounce_cache
        for scene, view in changing_scenes(seed, 14):
            corner = (rng.integers(-100, 300, 2) + view[:2]).tolist()
            for shared, area in ((large, view), (small, (*corner, 64, 64))):
                with open_renderer("cpu", shared.size) as alone:
                    assert (shared.render(scene, area).to_array() == alone.render(scene, area).to_array()).all()
                points = rng.uniform(view[:2], np.add(view[:2], 400), (5, 2))
                assert probe.light_at(scene, points).tobytes() == Probe(1).light_at(scene, points).tobytes()


@pytest.mark.parametrize("seed", range(4, 40 if IS_THOROUGH else 6))
def test_work_ahead_changes_no_picture_wherever_it_is_broken_off(seed, monkeypatch):
    monkeypatch.setattr(storage, "_WASTE", seed % 2)  # With 0, the tables are compacted whenever they can be.
    rng, steps = random.Random(seed), 0
    with open_renderer("cpu", SIZE) as cached, open_renderer("cpu", SIZE) as fresh:
        for scene, view in changing_scenes(seed, 16):
            fresh.clear_cache()
            assert (cached.render(scene, view).to_array() == fresh.render(scene, view).to_array()).all()
            area = Rect(0, 0, rng.choice([900, 900, 900, 1000]), 600)
            for step in islice(
                cached.bounce_cache.work_ahead(area, patches_only=rng.random() < 0.4), rng.randrange(12)
            ):
                step()
                steps += 1
    assert steps


def test_after_work_ahead_a_cut_to_anywhere_in_the_area_links_nothing(monkeypatch):
    solids, lamps = house(8, 90)[:2]
    scene = Scene(solids, [*lamps, Sky()], bounce=Bounce(120))
    with open_renderer("cpu", SIZE) as renderer:
        renderer.render(scene)
        for step in renderer.bounce_cache.work_ahead(area := Rect(0, 0, 1280, 720)):
            step()
        assert not list(renderer.bounce_cache.work_ahead(area))
        with monkeypatch.context() as patches:
            patches.setattr(linker, "link_sites", lambda *_: pytest.fail("a site was not linked ahead"))
            picture = renderer.render(scene, view := Rect(900, 500, *SIZE)).to_array()
        renderer.clear_cache()
        assert (picture == renderer.render(scene, view).to_array()).all()


@pytest.mark.parametrize("seed", range(120 if IS_THOROUGH else 2))
def test_a_reading_does_not_depend_on_earlier_readings_doors_or_work_ahead(seed, monkeypatch):
    monkeypatch.setattr(storage, "_WASTE", 3 * (seed % 2))
    rng, probe, shut, daylights, bounced = random.Random(seed), Probe(0.05), set(), [Sky(intensity=0.2)], 0
    towns = 0, rng.choice([330, 512])  # A chunk is 1 across, so towns 512 apart share their places in the table.

    def somewhere(town):
        return town + rng.randrange(40), rng.randrange(20)

    walls = [Rect(*somewhere(town), *rng.choice([(9, 1), (1, 5)])) for town in towns for _ in range(20)]
    doors = [Rect(*somewhere(town), 4, 0.25) for town in towns for _ in range(4)]
    lamps = [Lamp(*somewhere(town), 14) for town in towns for _ in range(3)]
    for _ in range(24):
        shut ^= {rng.choice(doors)} if rng.random() < 0.4 else set()
        daylights = rng.choice([daylights] * 6 + [[], [Sky(intensity=0.2)], [Sun(30, intensity=0.4)]])
        scene = Scene([*walls, *sorted(shut)], [*lamps, *daylights], bounce=Bounce(4))
        points = np.add(somewhere(rng.choice([0, 0, *towns])), [(0.3, 0.3), (1.6, 2.4), (-2.2, 1.5)])
        reading = probe.light_at(scene, points)
        assert reading.tobytes() == Probe(0.05).light_at(scene, points).tobytes()
        bounced += (reading != probe.direct_light_at(scene, points)).any()
        steps = probe.bounce_cache.work_ahead(Rect(0, 0, 560, 20), patches_only=rng.random() < 0.5)
        for step in islice(steps, rng.choice([0, 3, 20])):
            step()
    assert bounced


def test_work_ahead_for_a_probe_stops_early_in_the_largest_level():
    floors = [Rect(x, y, 12, 1) for x in range(0, 1024, 16) for y in range(3, 1024, 8)]
    probe = Probe(0.05)
    probe.light_at(Scene(floors, [Lamp(515, 513, 9)], bounce=Bounce(12)), [(515, 514)])
    for step in probe.bounce_cache.work_ahead(Rect(0, 0, 1024, 1024), patches_only=True):
        step()
    assert 10_000 < storage.size_of(probe.bounce_cache.field_for(12).tables) < 20_000


def test_a_wall_that_comes_within_reach_of_open_air_lights_it():
    probe, lamp, point = Probe(1), Lamp(0, 50, 900, direction=90, cone=20), [(400, 160)]
    far, near = (Scene([Rect(x, -300, 10, 700)], [lamp], bounce=Bounce(120)) for x in (800, 450))
    with open_renderer("cpu", SIZE) as renderer:
        probe.bounce_cache = renderer.bounce_cache
        for scene in (far, near, far):
            light = renderer.render(scene, (200, 0, *SIZE)).sample(point)
            assert (light.max() > 0.01) == (probe.light_at(scene, point).max() > 0.01) == (scene is near)


@pytest.mark.parametrize("texel", [3, 12])
def test_a_view_from_far_away_stays_right_as_it_scrolls_and_its_lamp_moves(texel):
    walls, size = [Rect(0, y, 200 * texel, 5) for y in (0, 20 * texel)], (128, 32)
    scenes = [Scene(walls, [Lamp(x * texel, 9 * texel, 150 * texel)], bounce=Bounce(75)) for x in (50, 120)]
    with open_renderer("cpu", size) as cached, open_renderer("cpu", size) as fresh:
        for scene, left in ((0, -64), (0, 30), (1, 30), (1, -64)):
            fresh.clear_cache()
            view = Rect(left * texel, 0, size[0] * texel, size[1] * texel)
            assert (cached.render(scenes[scene], view).to_array() == fresh.render(scenes[scene], view).to_array()).all()


def test_a_reading_has_the_same_bits_on_every_machine():
    points = [(x + 0.3, y + 0.7) for x in range(10, 310, 23) for y in range(10, 190, 31)]
    assert zlib.crc32(Scene(**SCENES["bright"], bounce=BOUNCE).light_at(points).astype("<f4").tobytes()) == 2716360572


@pytest.mark.parametrize("seed", range(1, 40 if IS_THOROUGH else 2))
def test_a_reading_has_the_same_bits_whatever_was_read_before_or_with_it(seed, monkeypatch):
    # Tables this small must grow, and be compacted, on the way.
    for name, size in (("_FIRST_SITES", 64), ("_FIRST_LINKS", 256), ("_FEW_SITES", 64), ("_WASTE", 1)):
        monkeypatch.setattr(storage, name, size)
    probe, rng = Probe(1), np.random.default_rng(seed)
    for scene, view in changing_scenes(seed, 30):
        points = rng.uniform(view[:2], np.add(view[:2], 100), (5, 2))
        among_others = Probe(1).light_at(scene, [*points, (view.x + 300, view.y), (9000, 50)])[:5]
        assert probe.light_at(scene, points).tobytes() == among_others.tobytes()


def test_a_moving_roof_changes_the_daylight_of_patches_far_below_it():
    probe, points, readings = Probe(1), [(x, 180) for x in range(20, 300, 40)], set()
    for roof in ([], [Rect(100, -900, 700, 5)], [Rect(400, -900, 700, 5)], [Rect(140, 0, 30, 8)], []):
        scene = Scene([*ROOMS, *roof], SCENES["daylight"]["lights"], bounce=BOUNCE)
        readings.add(reading := probe.light_at(scene, points).tobytes())
        assert reading == Probe(1).light_at(scene, points).tobytes()
    assert len(readings) == 4


def test_patches_that_were_not_wanted_while_roofs_moved_catch_up_with_every_change():
    probe, rng, readings, shut = Probe(1), random.Random(0), set(), []
    roofs = [Rect(x, -900, 400, 5) for x in range(-200, 1400, 400)]
    rooms = [*ROOMS, *(each._replace(x=each.x + 2000) for each in ROOMS)]
    for turn in range(24):
        shut = [roof for roof in roofs if rng.random() < 0.5] if turn % 3 == 1 else shut
        scene = Scene([*rooms, *shut, Rect(1000 + turn, 900, 9, 9)], SCENES["daylight"]["lights"], bounce=BOUNCE)
        points = [(x + (2000 if turn % 3 else 0), 180) for x in (100, 250)]
        readings.add(reading := probe.light_at(scene, points).tobytes())
        assert reading == Probe(1).light_at(scene, points).tobytes()
    assert len(readings) > 4


def test_a_wall_tints_its_light_and_coloured_rectangles_stay_plain():
    walls = [Solid(solids_from_grid(["#", "#"], 100, (200, 0)), color=(1, 0.25, 0)), Rect(100, 80, 5, 40)]
    scene = Scene(walls, [Lamp(20, 100, 400, 0)], bounce=Bounce(250, color=(0, 0, 0)))
    red, green, blue = scene.light_at((150, 100))
    assert (red > 0.05, green / red, blue) == (True, pytest.approx(0.25, abs=0.01), 0)
    assert scene.solids.shape_table() is None
    assert Scene(list(scene.solids)).solids.same_as(scene.solids)
    assert not Scene([walls[0]._replace(color=(1, 1, 1)), walls[1]]).solids.same_as(scene.solids)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Scene(bounce=250), r"bounce is 250; give a Bounce\(reach\)"),
        (lambda: Scene(bounce=Bounce(0)), "the bounce has reach=0"),
        (lambda: Scene(bounce=Bounce(math.nan)), "the bounce has reach=nan"),
        (lambda: Scene(bounce=Bounce(9, strength=3)), "strength=3; give a number from 0 to 2"),
        (lambda: Scene(bounce=Bounce(9, (255, 0, 0))), r"the bounce has color=\(255, 0, 0\)"),
        (lambda: Scene([Rect(0, 0, 1, 1), Solid(Rect(0, 0, 1, 1), color="red")]), "solid 1 has color='red'"),
        (lambda: Scene([Rect(1e8, 0, 1, 1)], bounce=Bounce(1)).light_at((1e8, 0)), "reaches from the origin"),
        (
            lambda: Scene([Rect(3 * x, 0, 1, 1) for x in range(513)], bounce=Bounce(1e6)).light_at((0, 5)),
            "reach=1e.06, which puts over 2,048 edges in one square",
        ),
    ],
)
def test_bad_settings_are_refused_by_name(make, message):
    with pytest.raises(SceneError, match=message):
        make()
