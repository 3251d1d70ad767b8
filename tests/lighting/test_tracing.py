"""Tests of the helpers that turn a grid of tiles or a sprite's mask into solids."""

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from bamf.lighting import Rect, Scene, SceneError, Sky, Sun, reference, solids_from_grid, solids_from_mask

grids = arrays(np.bool_, st.tuples(st.integers(1, 9), st.integers(1, 12)), elements=st.booleans(), fill=st.nothing())


def covered(solids, shape):
    """Return which cells of a grid have their centres in a solid."""
    height, width = shape
    return ~reference.in_air(solids, reference.texel_centres((0, 0, width, height), (width, height))).reshape(shape)


def test_a_grid_comes_in_any_form():
    forms = [["###", "#"], "###\n#..", [[1, 2, 3], [4, 0, 0]], np.array([[1, 1, 1], [1, 0, 0]])]
    expected = [Rect(100, 200, 48, 8), Rect(100, 208, 16, 8)]
    assert [solids_from_grid(form, (16, 8), pygame.Vector2(100, 200)) for form in forms] == [expected] * 4
    assert solids_from_grid([["", "#", ""]]) == solids_from_grid([["ab", "a"]], walls="abc") == [Rect(1, 0, 1, 1)]
    assert solids_from_grid(["#ab."], 2, walls="ab") == [Rect(2, 0, 4, 2)]
    assert sorted(solids_from_mask([".#"], (4, 2), (1, 1))[0].points) == [(5, 1), (5, 3), (9, 1), (9, 3)]
    assert solids_from_grid([]) == solids_from_mask(pygame.Mask((3, 3))) == []


@pytest.mark.parametrize("walls", [[2, 3], 2, {2, "#"}, range(2, 9), np.array([2])])
def test_only_the_tile_numbers_in_walls_are_filled(walls):
    grid = [[1, 2], [0, 1]]
    assert solids_from_grid(grid, walls=walls) == solids_from_grid(np.array(grid), walls=walls) == [Rect(1, 0, 1, 1)]


@given(grids)
def test_the_solids_cover_the_filled_cells(grid):
    assert (covered(solids_from_grid(grid), grid.shape) == grid).all()
    exact, rough = (list(Scene(solids_from_mask(grid, tolerance=tolerance)).solids) for tolerance in (0, 2))
    assert (covered(exact, grid.shape) == grid).all()
    assert bool(rough) == grid.any() and len(rough) <= len(exact)


@pytest.mark.parametrize("tolerance", [0, 1, 3])
def test_the_holes_of_a_mask_stay_open_and_sealed(tolerance):
    rock, caves = pygame.Surface((120, 70), pygame.SRCALPHA), [(30, 35), (62, 30), (90, 40)]
    pygame.draw.ellipse(rock, "gray", rock.get_rect())
    for centre in caves:
        pygame.draw.circle(rock, (0, 0, 0, 0), centre, 11)
    scene = Scene(solids_from_mask(pygame.mask.from_surface(rock), tolerance=tolerance), [Sky(), Sun(180, 180)])
    assert len(scene.solids) <= 6 and all(scene.can_see((x - 7, y), (x + 7, y)) for x, y in caves)
    assert scene.light_at([(x + dx, y) for x, y in caves for dx in range(-7, 8)]).max() == 0
    assert not any(scene.can_see((x, -5), (x, 75)) for x in range(10, 111))


def test_a_sprite_becomes_a_polygon_of_few_corners_for_each_piece():
    sprite = pygame.Surface((120, 70), pygame.SRCALPHA)
    pygame.draw.circle(sprite, "red", (35, 35), 30)
    pygame.draw.rect(sprite, "red", (80, 10, 30, 20))
    disc, box = solids_from_mask(pygame.mask.from_surface(sprite), origin=(1000, 0))
    assert sorted(box.points) == [(1080, 10), (1080, 30), (1110, 10), (1110, 30)]
    assert len(disc.points) <= 24 and abs(np.hypot(*np.subtract(disc.points, (1035, 35)).T) - 30).max() < 1.5


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solids_from_grid([1, 0]), "give a list of rows"),
        (lambda: solids_from_grid({(0, 0), (3, 4)}), "give a list of rows"),
        (lambda: solids_from_grid({(3, 4): "#"}), "give a list of rows"),
        (lambda: solids_from_grid([[0, 1, 2]], walls=None), "walls is None"),
        (lambda: solids_from_mask(["#"], 0), r"pixel size is \(0, 0\)"),
        (lambda: solids_from_grid(["#"], -1), "tile size has w=-1"),
        (lambda: solids_from_mask(pygame.Surface((2, 2))), "or a pygame.Mask"),
        (lambda: solids_from_mask([[1]], origin=3), "the origin is 3"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(SceneError, match=message):
        call()
