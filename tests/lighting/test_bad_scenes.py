"""Tests that bad input gets an error that names the fault, and that extreme input stays in bounds."""

import math
import os
import subprocess
import sys

import numpy as np
import pygame
import pytest
from helpers.effort import is_thorough

from bamf.lighting import (
    Ambient,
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
)

SIZE = 200, 130


@pytest.mark.parametrize(
    ("solids", "lights", "message"),
    [
        ([Rect(0, 0, 1, 1), Rect(0, math.nan, 1, 1)], [], "solid 1 has y=nan"),
        ([Rect(0, 0, -1, 1)], [], "solid 0 has w=-1"),
        ([(0, 0, 1)], [], "solid 0 is"),
        ([(0, 0, None, 1)], [], "solid 0 has w=None"),
        ([Circle(0, 0, 1), (0, 0, 1)], [], "solid 1 is"),
        ([Circle(0, 0, -1)], [], r"solid 0 \(Circle\) has radius=-1"),
        ([Solid(Segment(0, 0, math.inf, 1))], [], r"solid 0 \(Segment\) has x2=inf"),
        ([Polygon([(0, 0), (1, 1)])], [], "three or more points"),
        ([Polygon([0, 0, 1, 1, 1, 0])], [], r"point 0 of solid 0 \(Polygon\) is 0"),
        ([Polygon([(0, 0), (1, 1), (1, math.nan)])], [], "point 2 of solid 0 .* has y=nan"),
        ([Polygon([(0, 0), (1, 1), (3, 3)])], [], "has no area"),
        ([Polygon([(1, 1)] * 3)], [], "has no area"),
        (
            [Rect(0, 0, 1, 1), Polygon([(0, 0), (2, 2), (2, 0), (0, 3)])],
            [],
            r"solid 1 .* crosses .* \(0, 0\) .* \(2, 0\)",
        ),
        ([Polygon([(0, 0), (1, 1), (2, 2), (2, 0), (1, 1), (0, 3)])], [], "crosses or touches itself"),
        ([Polygon([*((x, x % 2) for x in range(99)), (99, 9), (70.5, -1), (0, 9)])], [], "crosses or touches itself"),
        (Circle(0, 0, 1), [], "give a list"),
        (pygame.Rect(0, 0, 1, 1), [], "one rectangle; give a list"),
        ([[(0, 0), (1, 0), (0, 1)]], [], r"solid 0 .* give a Polygon\(points\)"),
        ([Solid([(0, 0), (1, 0), (1, 1), (0, 1)])], [], r"solid 0 .* give a Polygon\(points\)"),
        ([Solid([Rect(0, 0, 1, 1), Rect(0, 0, -1, 1)])], [], "pieces of solid 0, solid 1 has w=-1"),
        ([Solid([Rect(0, 0, 1, 1)] * 2), Circle(0, 0, -1)], [], r"^solid 1 \(Circle\)"),
        ([Solid([Rect(0, 0, 1, 1)], tag=[])], [], "solid 0 has tag="),
        ([Solid([Solid(Rect(0, 0, 1, 1))])], [], "give plain shapes"),
        ([Solid([Rect(0, 0, 1, 1), Circle(0, 0, 1)], lit=True)], [], "a Circle cannot be lit as one"),
        (None, [], "the solids are None"),
        ([[(0, 0), (1, 0), (1, 1), (0, 1)]], [], "solid 0 is .* a Polygon"),
        ([Solid(Circle(0, 0, 1), "hero")], [], "solid 0 has lit='hero'"),
        ([Solid(Circle(0, 0, 1), tag=["a"])], [], "solid 0 has tag="),
        ([], [Lamp(0, 0, ignore=Rect(0, 0, 1, 1))], "give the tag of a Solid"),
        ([], [Lamp(0, 0, ignore=np.array([1, 2]))], r"light 0 \(Lamp\) has ignore=array"),
        ([], [Lamp(0, 0, falloff=np.array(["linear", "square"]))], "use one of: linear"),
        ([Solid(Circle(0, 0, 1), np.array([True, False]))], [], "solid 0 has lit=array"),
        ([], [Lamp("1", 0)], "x='1'; give a number"),
        ([], [Sky(), Lamp(math.inf, 0)], r"light 1 \(Lamp\) has x=inf"),
        ([], [Lamp(0, 0, radius=-5)], "radius=-5"),
        ([], [Lamp(0, 0, size=math.nan)], "size=nan"),
        ([], [Lamp(0, 0, color=(1, 1))], "color="),
        ([], [Lamp(0, 0, color="red")], "color="),
        ([], [Ambient((10, 10, 20))], "runs from 0 to 1"),
        ([], [Ambient((5, 5, 8))], r"give pygame.Color\(5, 5, 8\)"),
        ([], [Lamp(0, 0, color=(30, 20, 10))], r"give pygame.Color\(30, 20, 10\)"),
        ([], Lamp(1, 1), "the lights are one Lamp; give a list"),
        ([], None, "the lights are None; give a list"),
        ([], [Lamp(pygame.Vector2(1, 1), 50)], r"as in Lamp\(\*position"),
        ([], [Lamp(1, 1, direction=(-1, -1))], "give an angle in degrees, or a pygame.Vector2"),
        ([], [Sun([1, 1])], "give an angle in degrees, or a pygame.Vector2"),
        ([], [Ambient((30, 30, 40), 0.2)], "runs from 0 to 1"),
        ([], [Sky((255, 255, 255), 0.02)], "runs from 0 to 1"),
        ([], [Lamp(0, 0, color=(127.5, 80.0, 30.0), intensity=0.5)], "runs from 0 to 1"),
        ([], [Lamp(0, 0, falloff="cubic")], "use one of: linear"),
        ([], [Sun(spread=200)], "spread=200"),
        ([], [Sky(intensity=-1)], "intensity=-1"),
        ([], [Rect(0, 0, 1, 1)], "give a Lamp"),
    ],
)
def test_a_bad_scene_names_its_fault(solids, lights, message):
    with pytest.raises(SceneError, match=message):
        Scene(solids, lights)


@pytest.mark.parametrize("size", [(0, 10), (10.5, 10), (100_000, 10), (9000, 9000), 5])
def test_a_bad_size_is_refused(size):
    with pytest.raises(SceneError, match="buffer"):
        open_renderer("cpu", size)


def test_bad_views_points_and_surfaces_are_refused():
    with open_renderer("cpu", SIZE) as renderer:
        for view in (Rect(0, 0, 0, 5), Rect(math.nan, 0, 5, 5), Rect(1e9, 0, 1e-3, 1)):
            with pytest.raises(SceneError, match="view"):
                renderer.render(Scene(), view)
        buffer = renderer.render(Scene())
        with pytest.raises(SceneError, match="outside the view"):
            buffer.sample([(-1, 5)])
        for surface in (pygame.Surface((5, 5), 0, 32), pygame.Surface(SIZE, 0, 24)):
            with pytest.raises(SceneError, match="surface"):
                buffer.apply(surface)
        with pytest.raises(SceneError, match=r"needs a pygame\.Surface, not ndarray"):
            buffer.apply(buffer.to_array())


@pytest.mark.parametrize(("lamps", "message"), [(Lamp(1, 1), "one Lamp; give a list"), ([Sun()], "only lamps")])
def test_with_lamps_takes_only_a_list_of_lamps(lamps, message):
    with pytest.raises(SceneError, match=message):
        Scene().with_lamps(lamps)


EXTREMES = """
import random, pygame
from bamf.bench.scenes import VIEW, house, shaped_rubble
from bamf.lighting import *
from bamf.lighting.daylight.edges import EdgeFinder
from bamf.lighting.probe import Probe

# The kernels for all shapes hold the code for boxes too, apart from their daylight. Compiling one set halves the time.
def scene_of(solids, lights): return Scene([*solids, Solid(Rect(0, 0, 0, 0))], lights)
find = EdgeFinder.find
EdgeFinder.find = lambda self, bvh, table, *more: find(self, bvh, table if table.of_node["kind"].any() else None, *more)

rng = random.Random(0)
def number(): return rng.choice([0, 1e-9, 0.5, 1, 64, 65, 1e4, 1e9, rng.uniform(0, 130)])
def place(): return number() * rng.choice([-1, 1, 1])
def shape():
    x, y, w, h = place(), place(), number(), number()
    triangle = Polygon([(x / 2, y / 2), (x / 2 + w / 4 + 1, y / 2), (x / 2, y / 2 + h / 4 + 1)])
    return Solid(rng.choice([Rect(x, y, w, h), Circle(x, y, w), Segment(x, y, w, h), triangle]), rng.random() < 0.5)
surface = pygame.Surface((200, 170), 0, 32)
with open_renderer("cpu", (130, 70)) as renderer:
    renderer.render(scene_of(shaped_rubble("stars", solids=2000).solids, [Sky(), Lamp(600, 350, 900, 150)]), VIEW)
    renderer.render(scene_of(house(0, 5000).solids, [Sky(), Lamp(600, 350, 900, 150)]), VIEW)
    for turn in range(2000):
        solids = [Rect(place(), place(), number(), number()) for _ in range(rng.randrange(8))]
        if turn >= 1500:
            solids = [shape() for _ in solids]
        sun = Sun(45 * rng.randrange(8), rng.choice([0, 1e-9, 180]))
        lights = [Lamp(place(), place(), number(), number(), intensity=number()), sun]
        view = rng.uniform(-9, 9), 0, max(number(), 0.01), max(number(), 0.01)
        light = renderer.render(scene_of(solids, lights), view).to_array()
        if turn >= 1500:
            renderer.render(scene_of(solids, lights), view).apply(surface)
        assert 0 <= light.min() <= light.max() <= 1
        assert 0 <= Probe(1).light_at(scene_of(solids, lights), [(place(), place())]).min()
"""


def test_extreme_scenes_stay_within_their_arrays():
    """Checking every index takes a second set of kernels, so only a thorough run does that. CI has a step for it."""
    checks = {"NUMBA_BOUNDSCHECK": "1"} if is_thorough() else {}
    subprocess.run([sys.executable, "-c", EXTREMES], env=os.environ | checks, check=True)
