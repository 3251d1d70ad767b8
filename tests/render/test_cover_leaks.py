"""Two levels that differ only inside a closed room that has not been seen give the same picture."""

import random

import numpy as np
import pytest
from helpers.frames import rendered

from bamf.art.scenery.themes import THEMES
from bamf.geometry.masks import mask_of
from bamf.level import parse_level
from bamf.render.view import View

# Each ? is inside a closed room, and each X or window W closes one. The thief starts at 1 or at 2.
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
.........#.......#????????#.........
.........#.......#????????#.........
.................X????????#.........
.................X????????#.........
..1..........2...X????????#.........
######XX############################
####????????????????????????????####
####????????????????????????????####
####????????????????????????????####
####################################
"""
_SCALE = 12
_CONTENTS = "........####|+/=-~%:*$Grse"
_STYLES = ("cave", "gallery", "cellar", "works")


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
    text = "\n".join(map("".join, cells)).replace(start, "@").replace("1", ".").replace("2", ".").replace("W", "|")
    legend = f"X = {closure}\nr = room style={rng.choice(_STYLES)}\ns = room style=study\ne = block look=earth"
    return parse_level(f"bamf 1\ntitle: Leak\ntheme: {theme}\nambient:\n[map]\n{text}\n[legend]\n{legend}")


@pytest.mark.parametrize(
    ("closure", "theme", "start"), list(zip(("wall", "door", "shutter", "boards"), THEMES, "2112", strict=True))
)
def test_a_closed_room_changes_nothing_on_screen(closure, theme, start):
    first, *others = (house(seed, closure, start, theme) for seed in (1, 0, len(closure) + int(start), 20 + int(start)))
    view = View(0, 0, (first.width * _SCALE, first.height * _SCALE), _SCALE)
    expected = rendered(first, view=view)
    # The lit face of a wall is drawn as a section through it, whose trim follows both of its sides.
    is_wall = mask_of(first.walls).repeat(_SCALE, axis=0).repeat(_SCALE, axis=1)
    is_face = is_wall & rendered(first, view=view, plain_cover=True).any(axis=2)
    assert is_face.mean() < 0.1
    for other in others:
        differs = (rendered(other, view=view) != expected).any(axis=2) & ~is_face
        assert not differs.any(), f"cells {np.unique(np.argwhere(differs) // _SCALE, axis=0).tolist()} of\n{other.text}"
