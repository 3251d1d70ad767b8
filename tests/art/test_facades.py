"""Facades fill the outline of whatever a level maker draws, and the styles match the drawings that ship."""

import random
from dataclasses import replace

import numpy as np
import pygame
import pytest
from helpers.scenery import STREET, level_of

from bamf.art.facades.facades import Facades
from bamf.art.facades.styles import BLOCK_STYLES, FACADE_STYLES
from bamf.art.paint_area import PaintArea
from bamf.art.scenery.exterior import analyse_exterior
from bamf.art.scenery.themes import THEMES, find_drawing
from bamf.art.scenery.wings import find_wings

GABLED = level_of(
    "." * 24,
    ".........######.........",
    ".......####..####.......",
    ".....####......####.....",
    "...####..........####...",
    *["....#..............#...."] * 7,
    "@...#..............#....",
    *["#" * 24] * 3,
)


def facade_of(level, scale=10, left=0, top=0, size=None):
    exterior = analyse_exterior(level)
    surface = pygame.Surface(size or (level.width * scale, level.height * scale), pygame.SRCALPHA)
    Facades(level.theme, exterior, find_wings(exterior)).paint(PaintArea(surface, left, top, scale))
    return np.dstack([pygame.surfarray.array3d(surface), pygame.surfarray.array_alpha(surface)]).swapaxes(0, 1)


@pytest.mark.parametrize("theme", THEMES)
def test_every_drawing_that_a_style_names_exists(theme):
    for style in (*FACADE_STYLES[theme].walls, *BLOCK_STYLES.values()):
        names = [field for field in style if isinstance(field, str)]
        names += [*style.street_level, *style.features, *style.stains, *(n for each in style.storeys for n in each)]
        for name in filter(None, (*names, FACADE_STYLES[theme].gable)):
            assert find_drawing(theme, f"facade/{name}")


@pytest.mark.parametrize("seed", range(8))
def test_the_outline_of_any_scribble_is_covered_completely(seed):
    rng = random.Random(seed)
    cells = [["."] * 40 for _ in range(24)]
    for _ in range(30):
        left, top, glyph = rng.randrange(40), rng.randrange(24), rng.choice("#####...|esti")
        width = min(rng.randint(1, 14), 40 - left)
        for row in cells[top : top + rng.randint(1, 9)]:
            row[left : left + width] = glyph * width
    cells[0][0], cells[1][0] = ".", "@"
    legend = "\n".join(f"{look[0]} = block look={look}" for look in ("earth", *BLOCK_STYLES))
    level = replace(level_of(*map("".join, cells), legend=legend), theme=list(THEMES)[seed % len(THEMES)])
    alpha = facade_of(level)[..., 3].reshape(24, 10, 40, 10).min(axis=(1, 3))
    assert (alpha[analyse_exterior(level).outline] == 255).all()


def test_the_open_air_is_left_clear():
    assert not facade_of(STREET)[60:130, 200:290, 3].any()


def test_a_stepped_roof_is_drawn_as_one_straight_slope():
    tops = (facade_of(GABLED)[:, 32:88, 3] > 127).argmax(axis=0)
    assert abs(tops - np.linspace(tops[0], tops[-1], len(tops))).max() <= 1


def test_a_part_painted_alone_matches_the_whole():
    whole = facade_of(GABLED, 13.3, size=(320, 212))
    part = facade_of(GABLED, 13.3, 97, 31, (120, 170))
    assert abs(whole[31:201, 97:217].astype(int) - part).max() <= 8
