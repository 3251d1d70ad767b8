"""Two levels that differ only inside a closed room that has not been seen give the same picture."""

import random
import re
from itertools import product

import numpy as np
import pytest
from helpers.frames import frame_of, pixels_of, rendered, session_of
from helpers.support import level_text

from bamf.art.scenery.themes import THEMES
from bamf.geometry import TILE, Cell
from bamf.level import parse_level
from bamf.render.cover.blueprint import paint_plan
from bamf.render.cover.cover_layer import CoverLayer
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.display_settings import DisplaySettings
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.paint_budget import PaintBudget
from bamf.render.draw.software import blit_items
from bamf.render.draw.surfaces import opaque_surface
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.world_layer import WorldLayer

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


@pytest.mark.parametrize("glyph", "#.=%/")
def test_nothing_is_explored_through_a_corner(glyph):
    frame = frame_of(pinched(glyph))
    explored = ExploredMap(frame.runtime)
    for x, y in product((5.35, 5.5, 6, 6.5), (5.75, 5.85, 6)):  # Some of these put the eye on the corner's diagonal.
        thief = frame.state.thief._replace(x=round(x * TILE), y=round(y * TILE))
        explored.explore(RenderFrame(frame.runtime, frame.state._replace(thief=thief)), View(0, 0, (240, 140), 20))
    assert Cell(5, 4) in explored and Cell(4, 5) in explored
    assert not explored.seen[:4, :5].any()


def test_a_door_beyond_a_corner_looks_the_same_open_or_shut():
    assert np.array_equal(rendered(pinched("D", "D = door")), rendered(pinched("D", "D = door open=yes")))


# Each ? is a closed room that touches the thief's at a corner of a wall, of a step, of a shaft or of a duct.
CORNERS = """
    ######################
    ######################
    ########?#?###########
    #########.####?#######
    ###?#.........#?######
    ##?#...........#######
    ###............##?####
    ##?#.....@.......#####
    ###?#####.#######?####
    ########?#?###########
    ######################
    ######################
"""


def cornered(glyphs, seed):
    """Return the level with its closed rooms drawn at random from some glyphs. Each theme in turn is above ground."""
    rng = random.Random(seed)
    rows = re.sub(r"\?", lambda _: rng.choice(glyphs), CORNERS).split()
    side = "." * 8 if seed < len(THEMES) else ""
    rows = [side + row + side for row in ["." * len(rows[0]), *rows]]
    rows += ["#" * len(rows[0])] * 2
    header = f"bamf 1\ntitle: Leak\ntheme: {list(THEMES)[seed % len(THEMES)]}\nambient:"
    legend = "M = mirror\nB = boards\ne = block look=timber\ng = glass color=#ff0000"
    return parse_level("\n".join([header, "[map]", *rows, "[legend]", legend]))


def live_remembered_and_mapped(level, backend, scale):
    """Return the picture, the cover alone and the map's plan, once the thief has looked round."""
    session, view = session_of(level), View(0, 0, (level.width * 20, level.height * 20), scale)
    live = rendered(level, backend, view, session)
    world, cover = WorldLayer(level), DrawList(view.size)
    CoverLayer(level, world, session.explored, PaintBudget()).draw(cover, view, DisplaySettings())
    blit_items(remembered := opaque_surface(view.size), cover.items)
    whole = view._replace(size=(int(level.width * scale), int(level.height * scale)))
    plan = paint_plan(level, world.scenery.exterior, session.explored, whole, 1)
    return {"live": live, "remembered": pixels_of(remembered), "map": pixels_of(plan.picture)}


@pytest.mark.parametrize(
    ("backend", "seed", "scale"),
    [("cpu", 0, 20), ("cpu", 1, 18.7), ("cpu", 2, 16), ("gl", 3, 19.3), ("cpu", 4, 17)],
    indirect=["backend"],
)
def test_a_room_that_touches_only_at_a_corner_looks_like_solid_wall(backend, seed, scale):
    expected = live_remembered_and_mapped(cornered("#", seed), backend, scale)
    for glyphs in (".", "#.|+/=-~%:*$MBeg"):
        level = cornered(glyphs, seed)
        pictures = live_remembered_and_mapped(level, backend, scale)
        differs = {name: np.argwhere((pictures[name] != each).any(axis=2)) for name, each in expected.items()}
        cells = {name: np.unique(each // scale, axis=0).tolist() for name, each in differs.items() if len(each)}
        assert not cells, f"cells {cells} of\n{level.text}"


# Each ? is a closed room: in line with a short floor that has a gap in it, or over a short ceiling and at its ends.
SHORT_FLOOR = """
    ###################
    ########...########
    ########...########
    ##??####...####??##
    ##??#.........#??##
    ##??#.........#??##
    ##??#.........#??##
    ##??#....@....#??##
    ###################
"""
SHORT_CEILING = """
    ..................
    ...############...
    ...#??????????#...
    ...#??????????#...
    ...#??????????#...
    ...#??????????#...
    ...#?########?#...
    ...##........##...
    ...##........##...
    ...##........##...
    ...##........##...
    ...##...@....##...
    ##################
"""


@pytest.mark.parametrize("rows", [SHORT_FLOOR, SHORT_CEILING], ids=["floor", "ceiling"])
def test_a_closed_room_makes_no_ledge_of_a_floor_or_a_ceiling(rows):
    solid, hollow = (rendered(parse_level(level_text(rows.replace("?", each), light="ambient:"))) for each in "#.")
    assert np.array_equal(solid, hollow)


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
