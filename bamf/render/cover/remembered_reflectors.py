"""This module says how each reflector stood when the thief last saw it."""

from collections.abc import Iterator

import numpy as np

from bamf.geometry import Box
from bamf.level import Level
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.draw.brush import Array
from bamf.render.view import View
from bamf.render.world.entities import Entity
from bamf.render.world.reflectors import points_along, reflectors_near

# A point on the edge of a cell belongs to the cells on both sides.
_AROUND = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)]) * 0.01


def remembered_reflectors(level: Level, explored: ExploredMap, view: View) -> Iterator[Array]:
    """Yield the points along each mirror in view, in tiles, as far as its case has been explored."""
    for index, reflector in reflectors_near(level, view):
        seen = (cell for cell in Box.from_rect(reflector.area).cells() if cell in explored)
        looks = (explored.last_seen.look_of(Entity("reflector", index, cell)) for cell in seen)
        if look := next(filter(None, looks), None):
            points = points_along(reflector, look.is_turned)
            x, y, width, height = reflector.area
            cells = np.clip(points[:, None] + _AROUND, (x, y), (x + width - 1, y + height - 1)).astype(int)
            if (is_known := explored.seen[cells[..., 1], cells[..., 0]].any(axis=1)).any():
                yield points[is_known]
