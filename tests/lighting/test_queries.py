"""Tests of the light and the lines of sight that a scene gives with no renderer."""

import math
import random
import zlib

import numpy as np
import pytest
from pygame import Vector2
from pytest import approx

from bamf.bench.scenes import SHAPES, house, rubble, shaped_rubble
from bamf.lighting import Ambient, Circle, Lamp, Polygon, Rect, Scene, SceneError, Segment, Solid, Sun, reference
from bamf.lighting.probe import Probe


def test_light_at_takes_one_point_or_many_anywhere_in_the_world():
    scene = Scene([Rect(1e6 + 10, -5, 1, 10)], [Lamp(1e6, 0, 100, 1, (1, 0.5, 0)), Ambient((0, 0, 0.25))])
    light = scene.light_at([(1e6 - 50, 0), Vector2(1e6 + 50, 0), (-1e9, 1e9)])
    assert (light.dtype, light) == (np.float32, approx(np.array([(0.5, 0.25, 0.25), (0, 0, 0.25), (0, 0, 0.25)])))
    assert scene.light_at(Vector2(1e6 - 50, 0)).tolist() == light[0].tolist()
    assert scene.light_at([]).shape == (0, 3)
    assert Scene().light_at((0, 0)).tolist() == [0, 0, 0]


def test_light_at_suits_a_scene_of_tiny_units():
    solids = [Circle(5e-5, 4e-5, 1e-5), Rect(1e-5, 6e-5, 2e-5, 1e-6)]
    lights = [Lamp(2e-5, 1e-5, 2e-4, 5e-6, intensity=0.5), Sun(35, 9, intensity=0.5)]
    points = reference.texel_centres((0, 0, 1e-4, 1e-4), (23, 23))
    assert 255 * abs(Scene(solids, lights).light_at(points) - reference.light_at(solids, lights, points)).mean() <= 0.6


@pytest.mark.parametrize(("radius", "others"), [(1e3, []), (1e-3, [Rect(-1e3, 1, 2e3, 1)])], ids=["reach", "ground"])
def test_one_large_thing_does_not_coarsen_a_scene_of_tiny_units(radius, others):
    scene = Scene([Segment(1e-4, -1e-4, 1e-4, 1e-4), *others], [Lamp(0, 0, radius, 0, falloff="banded")])
    assert scene.light_at([(5e-5, 0), (2e-4, 0), (2e-4, 3e-4)])[:, 0].tolist() == [1, 0, 1]


def test_a_tiny_scene_far_from_the_origin_keeps_its_shadows():
    x = 1e9 - 1
    scene = Scene([Rect(x, -(2**-13), 2**-13, 2**-12)], [Lamp(x, 0, 2**-10, 0, falloff="banded")])
    assert scene.light_at([(x - 2**-12, 0), (x + 2**-12, 0)])[:, 0].tolist() == [1, 0]


@pytest.mark.parametrize(("scene", "checksum"), [(house, 143730165), (rubble, 1986515046)])
def test_the_probe_reads_the_same_bits_as_in_the_release_that_stored_replays_were_made_with(scene, checksum):
    points = np.random.default_rng(0).random((4000, 2)) * (1280, 720)
    assert zlib.crc32(Probe(1).light_at(scene().build(), points).tobytes()) == checksum


def test_can_see_agrees_with_the_reference_in_both_directions():
    rng, shapes = random.Random(0), shaped_rubble(*SHAPES).solids
    scene = Scene([Solid(shape, lit=rng.random() < 0.5) for shape in shapes])
    for eye in ((300, 200), (900, 500)):
        targets = np.array([(eye[0] + rng.uniform(-150, 150), eye[1] + rng.uniform(-150, 150)) for _ in range(300)])
        expected = (reference.visible_fraction(shapes, Lamp(*eye, size=0), targets) == 1).tolist()
        assert 50 < sum(expected) < 250
        assert (
            [scene.can_see(eye, each) for each in targets] == [scene.can_see(each, eye) for each in targets] == expected
        )


@pytest.mark.parametrize("shape", [Rect(0, 0, 10, 10), Polygon([(0, 0), (10, 0), (5, 20)]), Circle(5, 5, 5)])
def test_nothing_is_seen_within_a_solid_unless_it_is_ignored_but_its_face_is(shape):
    scene = Scene([Solid(shape, tag="hero")])
    assert scene.can_see(Vector2(5, -20), Vector2(5, 0)) is True
    assert scene.can_see((5, 4), (5, 6)) is scene.can_see((5, 5), (50, 5), ignore="guard") is False
    assert scene.can_see((5, 5), (50, 5), ignore="hero")


@pytest.mark.parametrize("shape", [Rect(-5, 0, 10, 10), Polygon([(-5, 0), (5, 0), (0, 20)]), Circle(0, 5, 5)])
def test_a_point_sees_itself_unless_it_is_inside_a_solid(shape):
    assert [Scene([shape]).can_see(point, point) for point in ((0, -1), (0, 0), (0, 1))] == [True, True, False]


@pytest.mark.parametrize(("eye", "wall", "target"), [(0, 1, 1e9), (1e8 - 1, 1e8, 1e8 + 1), (1e6 - 0.01, 1e6, 2e6)])
def test_a_near_wall_blocks_sight_however_large_the_coordinates(eye, wall, target):
    for solid in (Rect(wall, -9, 0, 18), Segment(wall, -9, wall, 9), Circle(wall + 0.25, 0, 0.25)):
        scene = Scene([solid])
        assert not scene.can_see((eye, 0), (target, 0)) and not scene.can_see((target, 0), (eye, 0))
        assert scene.can_see((eye, 0), (wall, 0))


@pytest.mark.parametrize("offset", [0, 1e4, 1e8])
def test_rounding_neither_opens_a_join_nor_hides_a_face(offset):
    rng = random.Random(0)
    for _ in range(100):
        x, y, side = offset + rng.random(), offset + rng.random(), rng.uniform(0.1, 3)
        dx, dy = rng.uniform(1, 9), rng.uniform(1, 9)
        squares = Scene([Rect(x - side, y - side, side, side), Rect(x, y, side, side)])
        assert not squares.can_see((x - dx, y + dy), (x + dx, y - dy))
        ramp, along = Scene([Polygon([(x, y), (x + dx, y + dy), (x, y + dy)])]), rng.random()
        assert ramp.can_see((x + 20, y - 3), (x + along * dx, y + along * dy))


def test_sight_passes_neither_through_a_join_nor_along_a_segment():
    assert not Scene([Rect(0, 0, 1, 1), Rect(1, 1, 1, 1)]).can_see((0, 2), (2, 0))
    assert not Scene([Segment(0, 0, 0.1, 0.3), Segment(0.1, 0.3, 0, 1)]).can_see((-0.1, 0.3), (0.7, 0.3))
    assert not Scene([Segment(1, 1, 2, 2)]).can_see((0, 0), (3, 3))


def test_a_bad_point_is_named():
    with pytest.raises(SceneError, match="point 1 has y=nan"):
        Scene().light_at([(0, 0), (0, math.nan)])
    with pytest.raises(SceneError, match="give a point"):
        Scene().light_at([(0, 0, 0)])
    with pytest.raises(SceneError, match="the target is 5"):
        Scene().can_see((0, 0), 5)


@pytest.mark.parametrize("solids", [rubble().solids, shaped_rubble(*SHAPES).solids], ids=["boxes", "shapes"])
def test_a_fan_of_rays_ends_where_each_ray_by_itself_does(solids):
    rng, scene, probe = np.random.default_rng(3), Scene(solids), Probe(1e-3)
    left, top, width, _ = solids[0]
    for eye in [*rng.uniform(0, 720, (4, 2)), (left + width / 2, top - 1e-3)]:
        directions = np.concatenate([rng.normal(0, 1, (60, 2)), [(1, 0), (0, 1), (-1, 0), (0, -1)]])
        for direction, length in zip(directions, probe.cast_rays(scene.solids, *eye, directions, 300), strict=True):
            assert length == 0 or scene.can_see(eye, eye + direction * length * 0.999)
            assert length == 300 or not scene.can_see(eye, eye + direction * (length + 0.01))
