"""This module says how each reflector stood when the thief last saw it."""

from collections.abc import Iterator

from bamf.geometry import Box
from bamf.level import Level
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.draw.brush import Array
from bamf.render.view import View
from bamf.render.world.entities import Entity
from bamf.render.world.reflectors import points_along, reflectors_near


def remembered_reflectors(level: Level, explored: ExploredMap, view: View) -> Iterator[Array]:
    """Yield the points along each mirror in view that has been seen, in tiles."""
    for index, reflector in reflectors_near(level, view):
        seen = (cell for cell in Box.from_rect(reflector.area).cells() if cell in explored)
        looks = (explored.last_seen.look_of(Entity("reflector", index, cell)) for cell in seen)
        if look := next(filter(None, looks), None):
            yield points_along(reflector, look.is_turned)
