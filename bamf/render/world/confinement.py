"""This module keeps a thing's picture on its own side of a wall or a door.

The face of a wall shows the world layer's art there. A rifle that poked in from the far side would tell of its owner.
"""

import math
from collections.abc import Sequence

from bamf.art.scenery.tiling import TRIM_DEPTH
from bamf.geometry import TILE, Point
from bamf.render.draw.draw_list import DrawList, Picture
from bamf.render.frame import RenderFrame
from bamf.render.view import View


def confine(layer: DrawList, first: int, view: View, frame: RenderFrame, centre: Point) -> None:
    """Clip the pictures that were listed from index `first` on, which are those of the thing at `centre`."""
    opaque, walls, smoke = frame.terrain.opaque, frame.level.walls, frame.level.terrain["smoke"]
    for index in range(first, len(layer.items)):
        if not isinstance(picture := layer.items[index], Picture):
            continue
        place = picture.place
        columns, rows = View(view.left + place.x, view.top + place.y, place.size, view.scale).cells()
        left, right = _limits(opaque.columns, walls.columns, smoke.columns, centre[0] // TILE, columns, rows)
        top, bottom = _limits(opaque.rows, walls.rows, smoke.rows, centre[1] // TILE, rows, columns)
        # These are rounded as the faces are.
        left, top, right, bottom = (math.ceil(edge * view.scale - 0.5) for edge in (left, top, right, bottom))
        clip = picture.clip.clip(left - view.left, top - view.top, right - left, bottom - top)
        if clip != picture.clip:
            layer.items[index] = picture._replace(clip=clip)


def _limits(
    opaque: Sequence[int], walls: Sequence[int], smoke: Sequence[int], own: int, along: range, across: range
) -> tuple[float, float]:
    """Return how far a picture may reach along one axis, in tiles. Each line is a bitmask of the cells across it.

    It ends at a line that is shut for all its breadth: at the face of a door, or within the trim of a wall.
    """
    low, high = along.start - 1.0, along.stop + 1.0
    if across.start < 0:  # Nothing is shut beyond the map.
        return low, high
    breadth = (1 << len(across)) - 1 << across.start
    for line in range(max(along.start, 0), min(along.stop, len(opaque))):
        if line != own and opaque[line] & ~smoke[line] & breadth == breadth:
            overlap = TRIM_DEPTH if walls[line] & breadth == breadth else 0
            low, high = (line + 1 - overlap, high) if line < own else (low, min(high, line + overlap))
    return low, high
