"""Themes match their drawings, and rooms get the right decor."""

from dataclasses import replace
from itertools import combinations

import pygame
import pytest
from helpers.scenery import INDOOR_STYLES, STREET, hall, painted

from bamf.art.layout.building import analyse_building
from bamf.art.scenery.autotile import choose_decor, choose_tiles
from bamf.art.scenery.room_styles import decors_of
from bamf.art.scenery.themes import THEMES, find_drawing
from bamf.art.vector import load_drawing
from bamf.data import ASSETS
from bamf.level.entity_types import PLAIN_SETTINGS


def test_levels_may_name_exactly_the_themes_that_exist():
    assert set(PLAIN_SETTINGS["theme"].type.words) == set(THEMES)


def test_every_theme_looks_different():
    pictures = [painted(replace(STREET, theme=theme), 60, 60, (320, 200), 20) for theme in THEMES]
    for one, other in combinations(map(pygame.surfarray.array3d, pictures), 2):
        assert (one != other).any(axis=2).mean() > 0.9


def drawings_named_by(theme_name):
    theme = THEMES[theme_name]
    decors = (theme.street, theme.loft, *(decor for style in INDOOR_STYLES for decor in decors_of(style, theme)))
    layout = analyse_building(STREET)
    tiles = (key.split()[0] for key in choose_tiles(layout, layout.indoors))
    names = {f"tiles/{name}" for name in (*tiles, *(d.paper for d in decors)) if name}
    names |= {f"props/{name}" for d in decors for name in (*d.props, *d.centrepieces, *d.roof_props)}
    names |= {f"hangings/{name}" for d in decors for name in (*d.hangings, d.vault)}
    return {find_drawing(theme_name, name) for name in names}


def test_the_themes_name_exactly_the_drawings_that_ship():
    files = (
        path
        for theme in THEMES
        for kind in ("tiles", "props", "hangings")
        for path in (ASSETS / "art" / theme / kind).glob("*.svg")
    )
    shipped = {path.relative_to(ASSETS / "art").with_suffix("").as_posix() for path in files}
    assert set().union(*map(drawings_named_by, THEMES)) == shipped


@pytest.mark.parametrize("theme", THEMES)
def test_every_tile_repeats_within_four_cells_by_two(theme):
    for name in drawings_named_by(theme):
        if "/tiles/" in name:
            x, y, width, height = load_drawing(name).box
            assert (x, y, 4 % width, 2 % height) == (0, 0, 0, 0), name


def test_a_hall_gets_one_of_the_grandest_decors_whatever_is_next_door():
    def decor_of_the_hall(partitions):
        layout = analyse_building(hall(30, 10, [(column, row, "#") for column in partitions for row in range(2, 12)]))
        decors, decor_indices = choose_decor(layout, THEMES["palace"])
        return decors[decor_indices[5, 25]]

    assert decor_of_the_hall([20]) == decor_of_the_hall([8, 20]) in THEMES["palace"].rooms[:3]


def test_a_mark_styles_only_its_own_room_and_one_glyph_makes_rooms_match():
    walls = [(column, row, "#") for column in (10, 18, 26) for row in range(2, 8)]
    marks = [(5, 4, "a"), (13, 4, "b"), (21, 4, "a")]
    layout = analyse_building(hall(30, 6, walls + marks, "a = room style=gallery\nb = room style=gallery"))
    decors, decor_indices = choose_decor(layout, THEMES["foundry"])
    first, second, third, unmarked = (decors[decor_indices[6, column]] for column in (5, 13, 21, 29))
    assert first == third != second
    assert {first, second} <= {*decors_of("gallery", THEMES["foundry"])}
    assert unmarked not in decors_of("gallery", THEMES["foundry"])
