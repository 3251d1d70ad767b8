"""Tests of the overlays for level makers: light bands, guards' cones, teleport reach and links."""

import pytest
from helpers.support import DIM, level_text, shaft

from bamf.level import parse_level
from bamf.render.screenshot import render_level

ROOMS = "..*....#.......\n.......#.......\n@..+...#.G.1...\n" + "#" * 15


@pytest.mark.parametrize(
    ("overlay", "marked", "unmarked"),
    [("cones", (13.5, 2.5), (4.5, 2.5)), ("reach", (5.5, 0.5), (5.5, 2.5)), ("links", (10.5, 2.5), (13.5, 2.5))],
)
def test_an_overlay_marks_only_the_cells_that_it_is_about(overlay, marked, unmarked):
    level = parse_level(level_text(ROOMS, "G = guard patrol=1; 1 = marker", DIM))
    plain, drawn = (render_level(level, "frame", 20, "cpu", True, overlays) for overlays in ((), [overlay]))
    assert [
        (plain[round(y * 20), round(x * 20)] != drawn[round(y * 20), round(x * 20)]).any()
        for x, y in (marked, unmarked)
    ] == [True, False]


@pytest.mark.parametrize(
    ("legend", "column", "row"),
    [
        ("X = trigger; G = guard", 2, 0),
        ("X = key; G = guard carries=X", 4, 1),
        ("X = marker; G = guard patrol=1 wait=4", 9, 3),
        ('X = place name="Hall"; G = guard', 2, 1),
    ],
)
def test_the_links_overlay_shows_zones_carriers_waits_and_places(legend, column, row):
    level = parse_level(level_text("..X........\n...........\n@......G.1.\n###########", f"1 = marker; {legend}", DIM))
    plain, drawn = (render_level(level, "frame", 20, "cpu", True, overlays) for overlays in ((), ["links"]))
    assert (plain != drawn)[20 * row : 20 * row + 20, 20 * column : 20 * column + 20].any()


def test_the_bands_overlay_tells_bright_from_dim_from_dark():
    level = parse_level(level_text(shaft(2, "*" + "." * 19 + "\n@\n" + "#" * 20)))
    bright, dim, dark = render_level(level, "frame", 20, "cpu", True, ["bands"])[50, [70, 140, 300]]
    assert (bright.min() > 0.5, dim[0] > dim[2] + 0.2, dark[2] > dark[0] + 0.2) == (True, True, True)
