"""Properties of sight by mirror that hold in any level."""

import random

import numpy as np
from helpers.effort import is_thorough
from helpers.random_play import HEIGHT, WIDTH, RandomPlayer, mirror, random_rows, seeds, undying
from helpers.support import BRIGHT, runtime_of
from hypothesis import given, settings

from bamf.geometry import TILE
from bamf.lighting import Lamp, Scene
from bamf.sim.preview.reach import clear_bent_lines
from bamf.sim.step import first_state, step, unlit_first_state

sample = settings() if is_thorough() else settings(max_examples=6)


def hall_of_mirrors(seed, way=1):
    """Return a random level with mirror walls, reflectors and sentries, or with a `way` of -1 its mirror image."""
    rng = random.Random(seed)
    rows = [row.replace("Z", "F").replace("W", "m") for row in random_rows(rng, "." * 150 + "mmmmzzyy")]
    # No reflectors join, since a ragged block of them is cut into rectangles from the left.
    rows = [
        "".join(glyph.upper() if glyph in "zy" and (x + y) % 2 else glyph for x, glyph in enumerate(row))[::way]
        for y, row in enumerate(rows)
    ]
    left, right = ("left", "right")[::way]
    angles = {"z": 45, "Z": -45, "y": rng.randint(-90, 90), "Y": 0}
    legend = "; ".join(f"{glyph} = reflector angle={way * angle}" for glyph, angle in angles.items())
    legend += (
        f"; m = mirror; G = sentry facing={left} patrol=1,2; F = guard facing={right}; R = marksman facing={right};"
        "C = camera cone=120; B = bell; D = shutter; s = switch wires=D; 1 = marker; 2 = marker;"
        "3 = air; L = air; c = air"
    )
    return runtime_of("\n".join(rows), legend, BRIGHT)


def hall_and_points(seed, count):
    """Return a hall of mirrors, its terrain, and those of some random points that are in the open."""
    runtime, rng = hall_of_mirrors(seed), random.Random(seed)
    terrain = runtime.terrain(unlit_first_state(runtime).devices)
    points = ((rng.randrange(WIDTH * TILE), rng.randrange(HEIGHT * TILE)) for _ in range(count))
    return runtime, terrain, [(x, y) for x, y in points if (x // TILE, y // TILE) not in terrain.opaque]


@sample
@given(seeds)
def test_a_mirrored_hall_of_mirrors_plays_mirrored(seed):
    runtime, other, player = hall_of_mirrors(seed), hall_of_mirrors(seed, -1), RandomPlayer(seed)
    state, image = first_state(runtime), first_state(other)

    def summary(state, way):
        def place(point):
            return point and (point[0] if way > 0 else WIDTH * TILE - point[0], point[1])

        guards = sorted((place(each.centre), each.alert_state, each.detection.meter, each.aim) for each in state.guards)
        return place(state.thief.centre), guards, [place(trail.bend) for trail in state.trails], state.tally

    for _ in range(150):
        command = player.command(state)
        state, image = step(runtime, undying(state), command)[0], step(other, undying(image), mirror(command))[0]
        assert summary(state, 1) == summary(image, -1)


@sample
@given(seeds)
def test_the_quick_searches_for_bent_lines_miss_none(seed):
    _, terrain, (eye, *points) = hall_and_points(seed, 80)
    exact = [terrain.bent_line(terrain.barrier, eye, point) is not None for point in points]
    assert clear_bent_lines(terrain, eye, np.divide(points, TILE)).tolist() == exact
    for point in points:
        within_reach = [each for each in terrain.mirrors.reflections(eye, point) if each[0] <= (12 * TILE) ** 2]
        assert terrain.mirrors.reflections(eye, point, 12 * TILE) == within_reach


@sample
@given(seeds)
def test_an_eye_sees_just_what_a_point_lamp_there_would_light(seed):
    runtime, terrain, (eye, *points) = hall_and_points(seed, 150)
    lamp = Lamp(*np.divide(eye, TILE).tolist(), radius=1000, size=0)
    scene = Scene(terrain.walls, [lamp], mirrors=terrain.mirrors.for_lighting)
    lights = runtime.probe.light_at(scene, np.divide(points, TILE))[:, 0]
    for (x, y), is_lit in zip(points, (lights > 0.5).tolist(), strict=True):
        # The light is in single precision, so a point on the very edge of a shadow may go either way.
        around = ((x + dx, y + dy) for dx, dy in ((0, 0), (-100, 0), (100, 0), (0, -100), (0, 100)))
        assert any((terrain.sight_line(eye, point) is not None) == is_lit for point in around)
