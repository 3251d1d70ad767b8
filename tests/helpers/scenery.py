"""These helpers build small levels and paint their scenery."""

import pygame

from bamf.art.paint_area import PaintArea
from bamf.level import parse_level
from bamf.level.entity_types import ROOM_STYLES
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.software import flattened
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.animation import Animator
from bamf.render.world.world_layer import WorldLayer
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import first_state

# This level has a house with a roof hatch, a window, an open door and a balcony, and a tower across an alley.
STREET = parse_level(
    """bamf 1
title: Street
[map]
.............................#####
.............................#...#
..#######...########.........#...#
..#........#.......#.........#...#
..|..*.....#...*...#.........#...#
..|................#####.....#...#
..#................#.........#...#
..#..$.............#.........#...#
..########...#######...*.....#...#
..#................#.........#...#
..#....*.....................#...#
..#..........................#...#
@.#.........................>#...#
##################################
##################################
"""
)

INDOOR_STYLES = [style for style in ROOM_STYLES if style != "outdoors"]


def painted(level, left, top, size, scale):
    """Return the game's own world layer, unlit and with parallax off."""
    layer, runtime = DrawList(size), LevelRuntime(level)
    frame = RenderFrame(runtime, first_state(runtime))
    WorldLayer(level).draw(layer, View(left, top, size, scale), frame, Animator(), reduced_motion=True)
    return flattened(layer)


def level_of(*rows, legend=""):
    return parse_level("\n".join(("bamf 1", "title: Test", "[map]", *rows, "[legend]", legend)))


def hall(width, height, changes=(), legend=""):
    """Return a level with one room on the street, whose top left cell of air is in column 3 and row 2."""
    rows = [
        "." * (width + 4),
        ".." + "#" * (width + 2),
        *["..#" + "." * width + "#"] * height,
        *["#" * (width + 4)] * 2,
    ]
    cells = [list(row) for row in rows]
    for column, row, glyphs in ((0, height + 1, "@"), *changes):
        cells[row][column : column + len(glyphs)] = glyphs
    return level_of(*map("".join, cells), legend=legend)


def coverage(level, layer, scale=20):
    """Return the pixels of the map that one layer of the scenery draws on, indexed [row, column]."""
    surface = pygame.Surface((level.width * scale, level.height * scale), pygame.SRCALPHA)
    layer.paint(PaintArea(surface, 0, 0, scale))
    return pygame.surfarray.array_alpha(surface).T > 100


def hill(glyph, legend=""):
    rows = ["." * 50, *["#" * 20] * 3, *["###....|..|......###"] * 5, "#" * 20 + "..@"]
    return level_of(*(row.replace("#", glyph) for row in rows), *["#" * 50] * 3, legend=legend)
