"""Facades fill the outline of whatever a level maker draws, and the styles match the drawings that ship."""

import random
from dataclasses import replace

import numpy as np
import pygame
import pytest
from helpers.scenery import STREET, level_of, painted
from helpers.support import bamf, level_text

from bamf.art.facades.facades import Facades
from bamf.art.facades.styles import BLOCK_STYLES, FACADE_STYLES, WALL_LOOKS
from bamf.art.layout.exterior import analyse_exterior
from bamf.art.layout.wings import find_wings
from bamf.art.paint_area import PaintArea
from bamf.art.scenery.decals import Decals
from bamf.art.scenery.themes import THEMES, find_drawing
from bamf.level import parse_level
from bamf.level.entity_types import FACADE_LOOKS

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
    Facades(level.theme, exterior, find_wings(exterior), level.dressing, Decals([])).paint(
        PaintArea(surface, left, top, scale)
    )
    return np.dstack([pygame.surfarray.array3d(surface), pygame.surfarray.array_alpha(surface)]).swapaxes(0, 1)


@pytest.mark.parametrize("theme", THEMES)
def test_every_drawing_that_a_style_names_exists(theme):
    for style in (*FACADE_STYLES[theme].walls, *WALL_LOOKS.values()):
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


@pytest.mark.parametrize(("widths", "is_dome"), [((4, 8, 11, 13), False), ((4, 12, 16, 18, 20, 21), True)])
def test_a_roof_that_leans_on_a_tower_has_ribs_only_if_it_bulges(widths, is_dome):
    roof = ["." * (26 - widths[-1]) + ("#" * width).center(widths[-1], ".") + "#" * 12 for width in widths]
    walls = [("#" * (widths[-1] + 11)).rjust(38, ".")] * 8
    level = level_of("." * 42, *["." * 26 + "#" * 12] * 8, *roof, *walls, "@" + walls[0][1:], *["#" * 42] * 3)
    rib_color = 0xA8, 0xB0, 0xAC, 255
    assert (facade_of(replace(level, theme="palace"), 20) == rib_color).all(axis=2).any() == is_dome


def test_a_machine_that_sticks_out_of_a_roof_is_iron_all_through():
    rows = [("#" * width).center(40, ".") for width in (0, 0, 0, 4, 12, 18, 22, 26, 28, 30, *[30] * 8)]
    for step in range(7):
        rows[1 + step] = rows[1 + step][: 32 - step] + "iiiiiii" + "." * (1 + step)
    level = level_of(*rows, "@" + rows[-1][1:], *["#" * 40] * 3, legend="i = block look=iron")
    # The palace's roofs and walls are all warm, and iron is cold.
    red, _, blue, _ = facade_of(replace(level, theme="palace")).transpose(2, 0, 1)
    assert (blue >= red)[35:55, 310:340].mean() > 0.9
    assert (blue >= red)[50:90, 150:220].mean() < 0.5


@pytest.mark.parametrize("shops", ["yes", "no"])
def test_a_level_can_do_without_shop_fronts(shops, monkeypatch):
    rows = ["." * 34, "." + "#" * 32 + ".", *[".#" + "." * 30 + "#."] * 12, "@#" + "." * 30 + "#.", *["#" * 34] * 3]
    stamped = []
    monkeypatch.setattr(PaintArea, "stamp", lambda _, name, *place: stamped.append(name))
    facade_of(parse_level(level_text("\n".join(rows), light=f"shops: {shops}")))
    assert stamped and any("shop" in name for name in stamped) == (shops == "yes")


def test_the_street_runs_on_past_a_building_that_fills_the_map():
    level = level_of("#" * 12, *["#" + "." * 10 + "#"] * 3, "#@.........#", "#" * 12)
    beside_and_below = facade_of(level, left=-60, top=80, size=(50, 30))
    assert beside_and_below[..., :3].mean() > 50


ROOFS, ROOMS = ("#" * 18 + "." * 6) * 2, ("#" + "." * 16 + "#" + "." * 6) * 2
TWO_HOUSES = "\n".join(["." * 51] * 9 + ["..." + ROOFS] * 4 + ["..." + ROOMS] * 17 + ["@.." + ROOMS] + ["#" * 51] * 5)


def test_each_look_changes_the_marked_building_and_no_other():
    plain = facade_of(parse_level(level_text(TWO_HOUSES)))
    marked = [facade_of(level_of(TWO_HOUSES, legend=f"mark = facade look={look} at=9:20")) for look in FACADE_LOOKS]
    assert len({each[:, :240].tobytes() for each in (plain, *marked)}) == len(FACADE_LOOKS) + 1
    assert all((each[:, 240:] == plain[:, 240:]).all() for each in marked)


@pytest.mark.parametrize("thing", ['sign text="SHOP" size=1', "prop look=barrels"])
@pytest.mark.parametrize(
    ("place", "outside", "shows_covered", "shows_revealed"),
    [
        ("35:20", "no", False, True),
        ("35:20", "yes", True, False),
        ("35:8", "no", False, True),
        ("35:8", "yes", True, True),
        ("35:34", "no", False, False),
        ("35:34", "yes", True, False),
    ],
)
def test_what_is_outside_shows_on_the_cover_and_in_no_room(
    thing, place, outside, shows_covered, shows_revealed, tmp_path
):
    def rendered(legend, *options):
        (tmp_path / "a.bamf").write_text(level_text(TWO_HOUSES, legend=legend, light="ambient: intensity=1\nprops: no"))
        assert bamf("render", tmp_path / "a.bamf", "-o", tmp_path / "a.npy", "--scale", 10, *options).exit_code == 0
        return np.load(tmp_path / "a.npy")

    legend = f"thing = {thing} outside={outside} at={place}"
    assert (rendered(legend) != rendered("")).any() == shows_covered
    assert (rendered(legend, "--reveal") != rendered("", "--reveal")).any() == shows_revealed


def test_what_is_outside_takes_the_place_of_the_props_in_the_street_and_of_none_in_a_room():
    def picture(legend, props):
        rows = ["." * 120] * 6 + ["#" * 40] + ["#" + "." * 38 + "#"] * 6 + ["#" + "." * 38 + "#@"] + ["#" * 120] * 3
        level = parse_level(level_text("\n".join(rows), legend=legend, light=f"props: {props}"))
        return pygame.surfarray.array3d(painted(level, 0, 0, (120 * 12, 14 * 12), 12))

    room, street = np.s_[: 39 * 12], np.s_[41 * 12 :]
    row = "row = prop look=barrels outside=yes at=" + ",".join(f"{column}:13" for column in range(120))
    assert (picture("", "yes")[street] != picture("", "no")[street]).any()
    assert (picture(row, "yes")[street] == picture(row, "no")[street]).all()
    assert (picture(row, "yes")[room] == picture("", "yes")[room]).all()
