"""Decides where a teleport goes. The rule and the cursor's preview both ask `destination`."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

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


def destination(thief: Thief, aim: Point, terrain: Terrain) -> Point | Refusal:
    """Return where the body's centre ends up: at `aim`, or at the nearest place to it that fits and is in sight."""
    eye, level = thief.eye, terrain.level
    if not terrain.barrier.line_is_clear(eye, short_of(aim, eye)):
        if terrain.can_see(eye, aim):
            return Refusal.MESH
        return Refusal.KEYHOLE if Sight(thief, terrain).can_see(aim) else Refusal.OUT_OF_SIGHT
    if aim[1] > level.height * TILE:
        return Refusal.OUTSIDE
    inside = 0 <= aim[0] <= level.width * TILE and aim[1] >= 0
    refusal = Refusal.NO_ROOM if inside else Refusal.OUTSIDE
    for centre in _places_near(thief, aim):
        box = _box_at(thief, centre)
        if terrain.fits(box) and terrain.barrier.line_is_clear(eye, centre):
            if centre[1] >= aim[1] or _sees_floor_under(box, eye, terrain):
                return centre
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


def _places_near(thief: Thief, aim: Point) -> list[Point]:
    """Return the aim and the places flush with cells around it, nearest first. Ties break alike in a mirror image."""
    xs, ys = set(_flush(aim[0], tuning.HALF_WIDTH)), set(_flush(aim[1], thief.height // 2))
    places = ((x, y) for x in xs for y in ys if within((x, y), aim, tuning.NUDGE))
    return sorted(places, key=lambda p: (square_distance(p, aim), abs(p[0] - thief.x), p[1], -p[0] * thief.facing))


def _flush(centre: int, half: int) -> Iterator[int]:
    """Yield a coordinate, and then those at which a body of this half-size touches a nearby cell edge."""
    yield centre
    for edge in range((centre // TILE - 2) * TILE, (centre // TILE + 3) * TILE, TILE):
        yield from (edge - half, edge + half)


def _box_at(thief: Thief, centre: Point) -> Box:
    return thief.box.moved(centre[0] - thief.x, centre[1] - thief.centre[1])


def _sees_floor_under(box: Box, eye: Point, terrain: Terrain) -> bool:
    """Return whether the eye sees some of the floor under a box.

    An arrival that is nudged up onto a floor needs this, so going up to a hidden ledge costs time in the air.
    """
    for x in (box.left + 2, box.right - 2):
        floor = x // TILE, box.bottom // TILE
        faces_the_eye = eye[1] < box.bottom or floor not in terrain.opaque
        if floor in terrain.solid and faces_the_eye and terrain.opaque.line_is_clear(eye, (x, box.bottom - 1)):
            return True
    return False
