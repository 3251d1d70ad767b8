"""A set piece is too large to cache, and is painted a part at a time."""

import numpy as np
import pygame
import pytest

from bamf.art.paint_area import PaintArea
from bamf.art.scenery import decals
from bamf.data import ASSETS
from bamf.geometry import Cell
from bamf.level.dressing import Prop
from bamf.level.prop_names import PROP_DRAWINGS


def painted(flip, left, top, size, scale=50):
    surface = pygame.Surface(size)
    prop = Prop(Cell(14, 12), "whale", flip, front=False, outside=False)
    decals.prop_decal(prop, (200, 200, 200)).paint(PaintArea(surface, left, top, scale))
    return pygame.surfarray.array3d(surface).astype(int)


@pytest.mark.parametrize("flip", [False, True])
def test_its_parts_join_into_the_picture_that_the_cache_would_hold(flip, monkeypatch):
    parts = np.vstack([painted(flip, left, 0, (350, 700)) for left in range(0, 1400, 350)])
    monkeypatch.setattr(decals, "_MOST_CACHED_PIXELS", np.inf)
    whole = painted(flip, 0, 0, (1400, 700))
    assert whole.any(axis=2).mean() > 0.05
    assert (abs(parts - whole).max(axis=2) > 32).mean() < 0.001


def test_no_set_piece_is_hidden_by_a_prop_of_the_same_name():
    drawn = {f"set-pieces/{path.stem}" for path in (ASSETS / "art" / "set-pieces").glob("*.svg")}
    assert drawn and drawn <= set(PROP_DRAWINGS.values())


def test_it_shows_from_so_far_off_that_furniture_does_not():
    assert painted(False, 0, 0, (168, 84), scale=6).any(axis=2).mean() > 0.05
