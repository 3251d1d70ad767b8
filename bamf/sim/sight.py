"""What the thief sees: whatever he has a clear line to, straight or by mirror, and a wedge beyond a keyhole.

A keyhole serves his sight alone. Light, guards and the teleport go by `Terrain`, for which the door is a wall.
"""

from functools import cached_property, lru_cache
from typing import NamedTuple

from bamf.geometry import TILE, Box, Point
from bamf.geometry.segments import Segment
from bamf.lighting.solids.collection import Solids
from bamf.sim import tuning
from bamf.sim.mirrors import SightLine
from bamf.sim.state import Thief
from bamf.sim.terrain import Terrain

_LEAF_THICKNESS = TILE // 50


class Keyhole(NamedTuple):
    """A shut door that the thief is looking through. The hole is level with his eye, in the face nearest to it."""

    door: Box
    eye: Point
    way: Point  # from the eye to the door, as one step along an axis
    gap: int  # the distance from the eye to the door

    @property
    def place(self) -> Point:
        return self.eye[0] + self.way[0] * self.gap, self.eye[1] + self.way[1] * self.gap

    def shows(self, point: Point) -> bool:
        """Return whether a point is within the wedge that the hole leaves open."""
        (dx, dy), (way_x, way_y) = (point[0] - self.eye[0], point[1] - self.eye[1]), self.way
        ahead, aside = dx * way_x + dy * way_y, abs(dx * way_y + dy * way_x)
        return aside * 100 <= ahead * tuning.KEYHOLE_SPREAD

    def leaves(self) -> list[Box]:
        """Return the door as thin plates on each side of the hole, whose shadows leave just that wedge."""
        (x, y), (way_x, way_y), door = self.place, self.way, self.door
        half = (self.gap + _LEAF_THICKNESS) * tuning.KEYHOLE_SPREAD // 100
        if way_x:
            left, right = sorted((x, x + way_x * _LEAF_THICKNESS))
            leaves = Box(left, door.top, right, y - half), Box(left, y + half, right, door.bottom)
        else:
            top, bottom = sorted((y, y + way_y * _LEAF_THICKNESS))
            leaves = Box(door.left, top, x - half, bottom), Box(x + half, top, door.right, bottom)
        return [leaf for leaf in leaves if leaf.left < leaf.right and leaf.top < leaf.bottom]


class Sight:
    """The thief's sight at one instant. `keyhole` is the one that he is looking through, if any."""

    def __init__(self, thief: Thief, terrain: Terrain) -> None:
        self.eye = thief.eye
        self._facing = thief.facing
        self._terrain = terrain
        self.keyhole = _keyhole_at(thief, terrain) if terrain.keyhole_doors else None

    def can_see(self, point: Point) -> bool:
        """Return whether the thief sees a point, straight or in a mirror. It may lie on a wall's face."""
        return self.line_to(point) is not None

    def line_to(self, point: Point) -> SightLine | None:
        """Return the line by which he sees a point: straight if he can, or else the shortest by way of a mirror."""
        if self._sees_straight(point):
            return SightLine.straight(self.eye, point)
        for each in self._terrain.mirrors.reflections(self.eye, point, facing=self._facing):
            if self._sees_straight(each.bend) and self._sees_from_mirror(each.bend, point):
                return SightLine(*each)
        return None

    def _sees_straight(self, point: Point) -> bool:
        if self.keyhole and self.keyhole.shows(point):
            return _opened(self._terrain, self.keyhole.door).can_see(self.eye, point)
        return self._terrain.can_see(self.eye, point)

    def _sees_from_mirror(self, bend: Point, point: Point) -> bool:
        """Return whether the second leg of a line is clear. It too can pass through the keyhole that he is at."""
        if not self.keyhole:
            return self._terrain.can_see(bend, point)
        is_past_the_leaves = not any(Segment(*leaf).blocks(bend, point) for leaf in self.keyhole.leaves())
        return is_past_the_leaves and _opened(self._terrain, self.keyhole.door).can_see(bend, point)

    @cached_property
    def walls(self) -> Solids:
        """The solids among which a point lamp at his eye, with the terrain's mirrors, lights just what he sees."""
        return _walls_around(self._terrain, self.keyhole) if self.keyhole else self._terrain.walls

    @cached_property
    def occluders(self) -> Solids:
        """All that stops a straight line of his sight, for ray casts from his eye."""
        return _occluders_around(self._terrain, self.keyhole) if self.keyhole else self._terrain.occluders


def _keyhole_at(thief: Thief, terrain: Terrain) -> Keyhole | None:
    """Return the nearest keyhole in reach of the thief's eye. Of two as near, he uses the one that he faces."""
    (x, y), found = thief.eye, list[Keyhole]()
    for door in terrain.keyhole_doors:
        if door.top < y < door.bottom:
            found += Keyhole(door, (x, y), (1, 0), door.left - x), Keyhole(door, (x, y), (-1, 0), x - door.right)
        elif door.left < x < door.right:
            found += Keyhole(door, (x, y), (0, 1), door.top - y), Keyhole(door, (x, y), (0, -1), y - door.bottom)
    in_reach = (each for each in found if 0 < each.gap <= tuning.KEYHOLE_REACH)
    return min(in_reach, key=lambda each: (each.gap, -each.way[0] * thief.facing), default=None)


_opened = lru_cache(maxsize=4)(Terrain.without)


@lru_cache(maxsize=4)  # The same object for as long as he stands still lets the renderer keep its shadows.
def _walls_around(terrain: Terrain, keyhole: Keyhole) -> Solids:
    return _opened(terrain, keyhole.door).walls_with(keyhole.leaves())


@lru_cache(maxsize=4)
def _occluders_around(terrain: Terrain, keyhole: Keyhole) -> Solids:
    return terrain.with_reflectors(_walls_around(terrain, keyhole))
