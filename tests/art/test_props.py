"""Props fill the rooms, and keep clear of walls and of what matters to the player."""

import random

import numpy as np
import pytest
from helpers.scenery import coverage, hall

from bamf.art.layout.building import analyse_building
from bamf.art.scenery.autotile import choose_decor
from bamf.art.scenery.props import Props
from bamf.art.scenery.themes import THEMES
from bamf.geometry.masks import mask_of


def props_of(level, theme, reserved=None):
    layout = analyse_building(level)
    reserved = np.zeros_like(layout.solid) if reserved is None else reserved
    return coverage(level, Props(theme, layout, *choose_decor(layout, THEMES[theme]), reserved))


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("height", [10, 14, 25])
def test_no_stretch_of_a_tall_wall_is_bare(theme, height):
    rows = props_of(hall(23, height), theme)[40 : (height + 2) * 20, 60:].any(axis=1)
    assert np.diff(np.flatnonzero([True, *rows, True])).max() < 3 * 20


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("seed", range(6))
def test_props_keep_off_walls_and_glass(theme, seed):
    rng = random.Random(seed)
    ledges = [(rng.randrange(3, 36), rng.randrange(2, 24), rng.choice("#|") * rng.randrange(1, 8)) for _ in range(9)]
    level = hall(40, 22, ledges)
    drawn = props_of(level, theme)
    assert drawn.any()
    assert not (drawn & mask_of(level.solid).repeat(20, axis=0).repeat(20, axis=1)).any()


@pytest.mark.parametrize("theme", THEMES)
def test_furniture_keeps_clear_of_what_matters(theme):
    level = hall(40, 6)
    reserved = np.zeros((level.height, level.width), np.bool_)
    reserved[:, 15:30] = True
    assert props_of(level, theme)[:, 15 * 20 : 30 * 20].any()
    assert not props_of(level, theme, reserved)[:, 15 * 20 : 30 * 20].any()
