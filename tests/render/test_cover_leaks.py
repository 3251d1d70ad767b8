"""Two levels that differ only inside a closed room that has not been seen give the same picture."""

import random
import re
from itertools import product

import numpy as np
import pytest
from helpers.frames import frame_of, rendered
from helpers.support import level_text

from bamf.art.scenery.themes import THEMES
from bamf.geometry import TILE, Cell
from bamf.level import parse_level
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.frame import RenderFrame
from bamf.render.view import View

# Each ? is inside a closed room, and each X or window W closes one. The thief starts at 1, 2 or 3.
HOUSE = """
....................................
..............########..............
...........####??????####...........
........####????????????####........
.........#????????????????#.........
.........#????????????????W.........
.........#????????????????W.........
.........####XX############.........
.........#.......#????????#.........
.........#..m....#????????#.........
.........#.......#????????#.........
.................X????????#.........
.................X????????#.........
..1..........2...X????????#.........
######XX############################
####?????????????#.......#??????####
####?????????????#...m...#??????####
####?????????????X...3...#??????####
####?????????????#########??????####
####????????????????????????????####
####################################
"""
_SCALE = 12
_CONTENTS = "........####|+/=-~%:*$Grrsae"
_STYLES = ("cave", "gallery", "cellar", "outdoors", "study")


def house(seed, closure, start, theme):
    """Return the house with its closed rooms solid (seed 0), empty (seed 1) or filled at random."""
    rng = random.Random(seed)
    glyphs = ["#", ".", _CONTENTS][min(seed, 2)]
    cells = [list(row) for row in HOUSE.split()]
    for y, row in enumerate(cells):
        for x in (x for x, glyph in enumerate(row) if glyph == "?"):
            glyph = rng.choice(glyphs)
            # A guard needs headroom, and a door must be a rectangle.
            is_invalid = (glyph == "G" and cells[y - 1][x] != ".") or (glyph == "/" and (x + y) % 2)
            row[x] = "." if is_invalid else glyph
    text = re.sub("[123]", ".", "\n".join(map("".join, cells)).replace(start, "@").replace("W", "|"))
    legend = (
        f"X = {closure}\nr = room style={_STYLES[seed % len(_STYLES)]}\ne = block look=earth\n"
        "a = room style=study\nm = room style=study\ns = room style=study"
    )
    return parse_level(f"bamf 1\ntitle: Leak\ntheme: {theme}\nambient:\n[map]\n{text}\n[legend]\n{legend}")


@pytest.mark.parametrize("start", "123")
@pytest.mark.parametrize(("closure", "theme"), list(zip(("wall", "door", "shutter", "boards"), THEMES, strict=True)))
def test_a_closed_room_changes_nothing_on_screen(closure, theme, start):
    seed = 5 * (len(closure) + int(start))
    first, *others = (house(each, closure, start, theme) for each in (1, 0, seed + 3, seed + int(start) % 3))
    view = View(0, 0, (first.width * _SCALE, first.height * _SCALE), _SCALE)
    expected = rendered(first, view=view)
    for other in others:
        differs = (rendered(other, view=view) != expected).any(axis=2)
        assert not differs.any(), f"cells {np.unique(np.argwhere(differs) // _SCALE, axis=0).tolist()} of\n{other.text}"


# X is in a closed room, and touches the thief's only at a corner.
PINCH = """
    ############
    #....#######
    #....#######
    #...X#######
    #####....###
    #####@...###
    ############
"""


def pinched(glyph, legend=""):
    return parse_level(level_text(PINCH.replace("X", glyph), legend, "ambient:"))


@pytest.mark.parametrize("glyph", "$=")
def test_a_room_that_touches_only_at_a_corner_shows_nothing_that_is_in_it(glyph):
    assert np.array_equal(rendered(pinched(glyph)), rendered(pinched(".")))


@pytest.mark.parametrize("glyph", ".=%/")
def test_nothing_is_explored_through_a_corner(glyph):
    frame = frame_of(pinched(glyph))
    explored = ExploredMap(frame.runtime)
    for x, y in product((5.35, 5.5, 6, 6.5), (5.75, 5.85, 6)):  # Some of these put the eye on the corner's diagonal.
        thief = frame.state.thief._replace(x=round(x * TILE), y=round(y * TILE))
        explored.explore(RenderFrame(frame.runtime, frame.state._replace(thief=thief)), View(0, 0, (240, 140), 20))
    assert Cell(5, 4) in explored and Cell(4, 6) in explored
    assert not explored.seen[:4, :5].any()


def test_a_door_beyond_a_corner_looks_the_same_open_or_shut():
    assert np.array_equal(rendered(pinched("D", "D = door")), rendered(pinched("D", "D = door open=yes")))


BESIDE = """
    ##############
    #......#.....#
    #......#.....#
    #......D.....#
    #.@....DG....#
    ##############
"""


@pytest.mark.parametrize(
    ("closure", "thing"),
    [
        ("door", "marksman facing=left"),
        ("boards", "guard facing=left asleep=yes"),
        ("door", "safe"),
        ("door", "camera direction=-90"),
    ],
)
def test_nothing_pokes_through_from_behind_a_door(closure, thing):
    bare, occupied = (
        rendered(parse_level(level_text(BESIDE, f"D = {closure}; G = {each}", "ambient:")))
        for each in ("marker", thing)
    )
    assert np.array_equal(bare, occupied)


def test_a_keyhole_shows_only_what_is_in_its_wedge():
    rows = "\n".join(
        ["#" * 16, "#...#XX........#", *["#...#..........#"] * 3, "#...D..........#", "#..@D.......YY.#", "#" * 16]
    )
    empty, above, ahead = (
        rendered(parse_level(level_text(rows.replace("X", x).replace("Y", y), "D = door keyhole=yes", "ambient:")))
        for x, y in ("..", "$.", ".$")
    )
    assert np.array_equal(above, empty)
    assert not np.array_equal(ahead, empty)
