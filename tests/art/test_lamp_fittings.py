"""Every lamp gets a fitting and a support that suit its place."""

import math

import numpy as np
import pygame
import pytest
from helpers.scenery import coverage, hall, level_of

from bamf.art.layout.building import analyse_building
from bamf.art.paint_area import PaintArea
from bamf.art.scenery.lamp_fittings import LampFittings
from bamf.art.scenery.themes import THEMES


def fittings_of(level, theme):
    return coverage(level, LampFittings(theme, analyse_building(level), level.lamps))


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("fields", ["", "cone=50", "cone=140 direction=30"])
@pytest.mark.parametrize("gap", [0, 2])
def test_a_lamp_hangs_from_the_platform_above_it(theme, fields, gap):
    level = hall(15, 20, [(8, 10, "-----"), (10, 11 + gap, "a")], f"a = lamp {fields}")
    rows = fittings_of(level, theme).any(axis=1)
    assert rows[10 * 20 + 6 : (11 + gap) * 20 + 10].all()
    assert not rows[: 10 * 20].any()


@pytest.mark.parametrize("theme", THEMES)
def test_a_lamp_high_over_the_street_has_a_post(theme):
    level = level_of(".....", "..*..", *["....."] * 11, "@....", "#####")
    assert fittings_of(level, theme).any(axis=1)[30 : 14 * 20].all()


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("direction", [0, 50, 90, 180, -120])
def test_a_spot_opens_towards_its_beam(theme, direction):
    level = hall(15, 20, [(10, 12, "a")], f"a = lamp cone=40 direction={direction} color=#ff00ff")
    surface = pygame.Surface((120, 120))
    LampFittings(theme, analyse_building(level), level.lamps).paint(PaintArea(surface, 570, 690, 60))
    bulb = np.argwhere((pygame.surfarray.array3d(surface) == (255, 0, 255)).all(axis=2))
    right, down = bulb.mean(axis=0) - 59.5
    assert math.cos(math.atan2(right, down) - math.radians(direction)) > 0.98


def test_a_store_gets_no_chandelier():
    usual, store = (hall(15, 12, [(10, 4, "*"), (5, 9, "r")], f"r = room style={each}") for each in ("usual", "store"))
    assert fittings_of(store, "palace").sum() < fittings_of(usual, "palace").sum()
