"""Tests of solids in several pieces, which are lit and ignored as one."""

import numpy as np
import pytest
from pytest import approx

from bamf.lighting import (
    Circle,
    Lamp,
    Polygon,
    Rect,
    Scene,
    Segment,
    Solid,
    Sun,
    reference,
    solids_from_grid,
    solids_from_mask,
)

CENTRES = reference.texel_centres((0, 0, 100, 100), (100, 100))
ROOM = ["#####", "#...#", "#...#", "#...#", "#####"]
SIZE = 100, 100


def test_a_sprite_with_a_hole_has_no_seam():
    mask = np.ones((100, 100))
    mask[40:60, 40:60] = 0
    scene = Scene([Solid(solids_from_mask(mask), lit=True)], [Lamp(-50, 20, 500)])
    before_seam, after_seam, in_hole, behind = scene.light_at([(39, 20), (41, 20), (50, 50), (101, 20)])[:, 0]
    assert (before_seam, after_seam, in_hole, behind) == (approx(0.822, abs=1e-3), approx(0.818, abs=1e-3), 0, 0)


def test_a_lamp_in_a_room_lights_it_and_all_its_walls_but_nothing_outside(renderer):
    scene = Scene([Solid(solids_from_grid(ROOM, 12, (20, 20)), lit=True)], [Lamp(45, 52, 3000, 3, falloff="banded")])
    picture = renderer.render(scene).to_array()[..., 0]
    assert picture[20:80, 20:80].min() == approx(1, abs=1e-3)
    picture[20:80, 20:80] = 0
    assert picture.max() == 0
    assert [scene.can_see((45, 52), target) for target in ((60, 40), (25, 52), (5, 52))] == [True, False, False]
    assert not scene.can_see((22, 22), (24, 24))


def random_pieces(kind):
    rng = np.random.default_rng(0)
    grid = rng.random((6, 6)) < 0.6
    if kind == "tiles":
        return solids_from_grid(grid, 10.1, (20.03, 20.03))
    if kind == "turned tiles":
        boxes, turn = solids_from_grid(grid, 9), np.array([(0.8, 0.6), (-0.6, 0.8)])
        corners = (np.array([(x, y), (x + w, y), (x + w, y + h), (x, y + h)]) for x, y, w, h in boxes)
        return [Polygon(each @ turn + (55.03, 14.07)) for each in corners]
    return [*map(Polygon, rng.uniform(15, 90, (6, 3, 2))), Segment(3.1, 40.2, 30.3, 9.4), Rect(40.2, 30.2, 0, 50)]


@pytest.mark.parametrize("kind", ["tiles", "turned tiles", "overlapping"])
def test_lit_pieces_match_the_reference(renderer, kind):
    solids = [Solid(random_pieces(kind), lit=True)]
    lights = [Lamp(5.3, 8.1, 300, 0, (1, 0, 0)), Lamp(96.2, 61.7, 300, 0, (0, 1, 0)), Sun(33, 0, (0, 0, 1))]
    scene, expected = Scene(solids, lights), reference.light_at(solids, lights, CENTRES[::23])
    assert 255 * abs(renderer.render(scene).to_array().reshape(-1, 3)[::23] - expected).mean() <= 0.6
    assert 255 * abs(scene.light_at(CENTRES[::23]) - expected).mean() <= 0.6


@pytest.mark.parametrize("is_lit", [False, True])
def test_a_lamp_ignores_every_piece(is_lit):
    walls = Solid(solids_from_grid(ROOM, 12), is_lit, "walls")
    blocked, passed = (Scene([walls], [Lamp(-20, 30, 200, ignore=tag)]).light_at((80, 30))[0] for tag in ((), "walls"))
    assert (blocked, passed) == (0, approx(0.5))


def test_a_scene_keeps_its_own_copy_of_the_pieces():
    pieces = [[0, 0, 2, 1], Circle(5, 5, 1)]
    scene = Scene([Solid(pieces, tag=1), Solid([], lit=True), Solid(np.array([(9, 9, 1, 1)]))])
    pieces[0][0] = 7
    assert list(scene.solids) == [Solid(((0, 0, 2, 1), (5, 5, 1)), tag=1), Solid((), True), Solid(((9, 9, 1, 1),))]
    assert len(scene.solids) == 3


def test_a_segment_is_not_taken_for_an_earlier_rectangle_of_the_same_numbers():
    scenes = [Scene([Solid([form(0, 0, 9, 9)], lit=True)]) for form in (Rect, Segment)]
    assert [scene.can_see((5, 1), (8, 1)) for scene in scenes] == [False, True]
