"""Where a room is half seen, the rest fades into fog, and only real walls have an edge."""

from dataclasses import replace

import numpy as np
import pygame
import pytest
from helpers.frames import pixels_of, rendered, session_of
from helpers.scenery import level_of

from bamf.art.facades.palette import COVER_PALETTES
from bamf.art.layout.exterior import analyse_exterior
from bamf.art.paint_area import PaintArea
from bamf.art.patterns import window_of
from bamf.geometry.masks import mask_of
from bamf.render.cover.cutaway import FOG_REACH, Cutaway
from bamf.render.cover.fog import paint_fog
from bamf.render.view import View

# The thief is shut in a cupboard, beside a hall.
HALL = level_of(
    *["." * 48] * 2,
    "." + "#" * 46 + ".",
    *[".#" + "." * 40 + "#####."] * 10,
    *[".#" + "." * 40 + "##..#."] * 2,
    ".#" + "." * 40 + "##@.#.",
    *["#" * 48] * 2,
)
PALETTE = COVER_PALETTES[HALL.hour]
SCALE = 12
ROWS, COLUMNS = np.indices((HALL.height, HALL.width))


def remembered(seen):
    session = session_of(HALL)
    session.explored.unpack(np.packbits(seen).tobytes())
    return rendered(HALL, view=View(0, 0, (HALL.width * SCALE, HALL.height * SCALE), SCALE), session=session)


def cells(picture, left, top, right, bottom):
    return picture[top * SCALE : bottom * SCALE, left * SCALE : right * SCALE]


def test_a_scrap_of_facade_is_fog_and_a_large_part_stays():
    island = (abs(ROWS - 8) <= 1) & (abs(COLUMNS - 10) <= 5)
    picture, untouched = remembered((COLUMNS < 22) & ~island), remembered(COLUMNS < 0)
    fog = PaintArea(pygame.Surface(picture.shape[1::-1], pygame.SRCALPHA), 0, 0, SCALE)
    paint_fog(fog, np.pad(ROWS >= 0, FOG_REACH), ROWS >= 0, PALETTE.fog)
    assert np.array_equal(cells(picture, 5, 7, 16, 10), cells(pixels_of(fog.surface), 5, 7, 16, 10))
    assert np.array_equal(cells(picture, 26, 3, 40, 15), cells(untouched, 26, 3, 40, 15))


def test_only_a_real_wall_has_an_edge():
    is_edge = (remembered(COLUMNS < 2 * ROWS) == PALETTE.edge).all(axis=2)
    assert not cells(is_edge, 2, 3, 42, 16).any()
    assert cells(is_edge, 2, 16, 28, 17)[0].all()


@pytest.mark.parametrize("seed", range(6))
def test_the_cut_does_not_depend_on_the_order_of_seeing(seed):
    rng, exterior, walls = np.random.default_rng(seed), analyse_exterior(HALL), mask_of(HALL.walls)
    grown, seen = Cutaway(exterior, walls), np.zeros_like(walls)
    for row, column in rng.integers(0, walls.shape, (20, 2)):
        seen[row : row + 3, column : column + 4] = True
        grown.update(seen)
        fresh = Cutaway(exterior, walls)
        fresh.update(seen)
        assert np.array_equal(grown.fog, fresh.fog) and np.array_equal(grown.is_open, fresh.is_open)


def test_a_part_of_the_fog_painted_alone_matches_the_whole():
    fog = np.random.default_rng(1).random((20, 20)) < 0.1

    def painted(left, top, size):
        area = PaintArea(pygame.Surface((size, size), pygame.SRCALPHA), left, top, 13.3)
        paint_fog(area, window_of(fog, area, FOG_REACH), window_of(fog | True, area), PALETTE.fog)
        return pygame.surfarray.array_alpha(area.surface).astype(int)

    assert abs(painted(0, 0, 256)[97:197, 31:131] - painted(97, 31, 100)).max() <= 1


def test_the_earth_goes_on_below_the_map_and_past_its_sides():
    picture = rendered(HALL, view=View(-120, 0, (360, 360), SCALE))
    for part in (picture[260:, 120:], picture[260:, :120]):
        assert part.max(axis=2).std() > 8


def test_the_sky_and_the_facades_are_lighter_by_day():
    noon, night = (
        rendered(replace(HALL, hour=hour), view=View(0, -96, (400, 280), SCALE)) for hour in ("noon", "night")
    )
    assert noon[:110].mean() > 1.5 * night[:110].mean()
    assert noon[130:, 20:].mean() > 1.15 * night[130:, 20:].mean()
