"""Decides where a teleport goes. The rule and the cursor's preview both ask `destination`."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from bamf.geometry import TILE, Box, Point, short_of, square_distance, within
from bamf.sim import tuning
from bamf.sim.events import Event
from bamf.sim.player.collision import find_footing
from bamf.sim.player.controller import MoveInput, steer
from bamf.sim.sight import Sight
from bamf.sim.state import Thief
from bamf.sim.terrain import Terrain


class Refusal(StrEnum):
    """The reasons why a teleport is refused, in the words that the player reads."""

    OUT_OF_SIGHT = "out of sight"
    MESH = "mesh in the way"
    KEYHOLE = "door in the way"
    NO_ROOM = "no room"
    UNSEEN_LEDGE = "that floor is hidden; aim higher"
    OUTSIDE = "outside the level"


class Destination(NamedTuple):
    """Where a teleport puts the body's centre, and the place on a mirror that it goes by, if it is not straight."""

    centre: Point
    bend: Point | None = None


def destination(thief: Thief, aim: Point, terrain: Terrain) -> Destination | Refusal:
    """Return where the body ends up: at `aim`, or at the nearest place to it that fits and is in sight."""
    eye, level, barrier = thief.eye, terrain.level, terrain.barrier
    if not (terrain.is_clear(barrier, eye, short_of(aim, eye)) or terrain.bent_line(barrier, eye, aim)):
        if terrain.sight_line(eye, aim):
            return Refusal.MESH
        return Refusal.KEYHOLE if Sight(thief, terrain).can_see(aim) else Refusal.OUT_OF_SIGHT
    if aim[1] > level.height * TILE:
        return Refusal.OUTSIDE
    inside = 0 <= aim[0] <= level.width * TILE and aim[1] >= 0
    refusal = Refusal.NO_ROOM if inside else Refusal.OUTSIDE
    for centre in _places_near(thief, aim):
        box = _box_at(thief, centre)
        if terrain.fits(box) and (found := _way_to(thief, centre, terrain)):
            if centre[1] >= aim[1] or _sees_floor_under(box, eye, terrain):
                return found
            refusal = Refusal.UNSEEN_LEDGE
    return refusal


def arrive(
    thief: Thief, move: MoveInput, centre: Point, terrain: Terrain, lifts: Sequence[Box], events: list[Event]
) -> Thief:
    """Put the thief at `centre`, in place of one tick's movement.

    Gravity and steering act as on any tick, and nothing else touches his velocity. Whatever he was standing on,
    holding or working at is left behind.
    """
    moved = steer(thief, move, terrain, events)._replace(
        x=centre[0], y=centre[1] + thief.height // 2, crouched=thief.crouched, coyote=0, fallen=0, task=None, progress=0
    )
    return find_footing(moved, terrain, lifts)


def _way_to(thief: Thief, centre: Point, terrain: Terrain) -> Destination | None:
    """Return a teleport along a straight line if that is free, or else along the shortest bent one that is."""
    if terrain.is_clear(terrain.barrier, thief.eye, centre):
        return Destination(centre)
    bent = terrain.bent_line(terrain.barrier, thief.eye, centre, thief.facing)
    return Destination(centre, bent.bend) if bent else None


def _places_near(thief: Thief, aim: Point) -> Iterator[Point]:
    """Yield the aim and the places flush with cells around it, nearest first. Ties break alike in a mirror image."""
    yield aim
    xs, ys = set(_flush(aim[0], tuning.HALF_WIDTH)), set(_flush(aim[1], thief.height // 2))
    places = ((x, y) for x in xs for y in ys if (x, y) != aim and within((x, y), aim, tuning.NUDGE))
    yield from sorted(places, key=lambda p: (square_distance(p, aim), abs(p[0] - thief.x), p[1], -p[0] * thief.facing))


def _flush(centre: int, half: int) -> Iterator[int]:
    """Yield a coordinate, and then those at which a body of this half-size touches a nearby cell edge."""
    yield centre
    for edge in range((centre // TILE - 2) * TILE, (centre // TILE + 3) * TILE, TILE):
        yield from (edge - half, edge + half)


def _box_at(thief: Thief, centre: Point) -> Box:
    return thief.box.moved(centre[0] - thief.x, centre[1] - thief.centre[1])


def _sees_floor_under(box: Box, eye: Point, terrain: Terrain) -> bool:
    """Return whether the eye sees some of the floor under a box, straight or in a mirror.

    An arrival that is nudged up onto a floor needs this, so going up to a hidden ledge costs time in the air.
    """
    for x in (box.left + 2, box.right - 2):
        floor, point = (x // TILE, box.bottom // TILE), (x, box.bottom - 1)
        if floor not in terrain.solid:
            continue
        for viewpoint in (eye, *(each.bend for each in terrain.mirrors.reflections(eye, point))):
            is_facing = viewpoint[1] < box.bottom or floor not in terrain.opaque
            if is_facing and all(terrain.is_clear(terrain.opaque, viewpoint, end) for end in (point, eye)):
                return True
    return False
