"""Two levels that differ only inside a closed room that has not been seen give the same picture."""

import random
import re

import numpy as np
import pytest
from helpers.frames import rendered

from bamf.art.scenery.themes import THEMES
from bamf.level import parse_level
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
