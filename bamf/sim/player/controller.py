"""What the keys and gravity do to the thief's velocity and stance. Moving him is left to `travel`."""

from functools import cache
from typing import NamedTuple

from bamf.geometry import TILE, Box, sign
from bamf.sim import tuning
from bamf.sim.events import Event, Jumped
from bamf.sim.state import Held, Stance, Thief
from bamf.sim.terrain import Terrain


class MoveInput(NamedTuple):
    way: int  # -1 for left, 1 for right
    climb: int  # -1 for up, 1 for down
    jump: bool
    jump_pressed: bool
    sneak: bool

    @classmethod
    @cache  # Testing flags is slow, and there are few sets of keys.
    def read(cls, held: Held, before: Held) -> "MoveInput":
        jump = Held.JUMP in held
        way, climb = (Held.RIGHT in held) - (Held.LEFT in held), (Held.DOWN in held) - (Held.UP in held)
        return cls(way, climb, jump, jump and Held.JUMP not in before, Held.SNEAK in held)


def crouch(thief: Thief, move: MoveInput, terrain: Terrain) -> Thief:
    """He crouches only on his feet, and stands up only where there is room."""
    if thief.crouched and move.climb <= 0:
        rise = tuning.HEIGHT - tuning.CROUCHED_HEIGHT
        return thief._replace(crouched=terrain.solid.sweep_y(thief.box, -rise) != -rise)
    if move.climb > 0 and thief.stance == Stance.STANDING and not _ladder_in_reach(thief, 1, terrain):
        return thief._replace(crouched=True)
    return thief


def steer(thief: Thief, move: MoveInput, terrain: Terrain, events: list[Event]) -> Thief:
    thief = thief._replace(
        jump_buffer=tuning.JUMP_BUFFER + 1 if move.jump_pressed else max(thief.jump_buffer - 1, 0),
        coyote=tuning.COYOTE + 1 if thief.stance == Stance.STANDING else max(thief.coyote - 1, 0),
        steering_lock=max(thief.steering_lock - 1, 0),
    )
    if thief.stance == Stance.MANTLING:
        return _mantle(thief, terrain)
    if thief.stance == Stance.HANGING:
        return _hang(thief, move, terrain, events)
    if thief.stance == Stance.CLIMBING or _catches_ladder(thief, move, terrain):
        return _climb(thief, move, terrain, events)
    return _fall(_jump(_run(thief, move), move, terrain, events), move)


def can_catch_hold(thief: Thief) -> bool:
    """Past loud speed nothing can be caught; otherwise any wall or ladder would cancel a fatal fall."""
    return abs(thief.vy) < tuning.LOUD and not thief.crouched


def _run(thief: Thief, move: MoveInput) -> Thief:
    if thief.steering_lock:
        return thief
    wanted = move.way * (tuning.SNEAK if move.sneak or thief.crouched else tuning.RUN)
    if thief.stance == Stance.STANDING:
        sliding = thief.crouched and abs(thief.vx) > tuning.SNEAK and move.way != -sign(thief.vx)
        change = tuning.SLIDE_FRICTION if sliding else tuning.GROUND_GRIP
    elif abs(thief.vx) > tuning.RUN and move.way != -sign(thief.vx):
        change = 0
    else:
        change = tuning.AIR_STEERING if move.way else tuning.AIR_DRAG
    return thief._replace(vx=thief.vx + max(-change, min(wanted - thief.vx, change)), facing=move.way or thief.facing)


def _jump(thief: Thief, move: MoveInput, terrain: Terrain, events: list[Event]) -> Thief:
    if not thief.jump_buffer:
        return thief
    if thief.stance == Stance.STANDING and move.climb > 0 and terrain.solid.sweep_y(thief.box, 1):
        return thief._replace(y=thief.y + 1, stance=Stance.AIRBORNE, jump_buffer=0, coyote=0)
    if thief.coyote:
        return _take_off(thief, events)
    # A jump pressed just short of the floor is meant for the floor, not the wall.
    clearance = tuning.WALL_JUMP_CLEARANCE
    if can_catch_hold(thief) and (thief.vy < 0 or terrain.drop(thief.box, clearance, ()) == clearance):
        for side in (thief.facing, -thief.facing):
            if terrain.solid.sweep_x(thief.box, side * tuning.WALL_REACH) != side * tuning.WALL_REACH:
                return _wall_jump(thief, side, events)
    return thief


def _take_off(thief: Thief, events: list[Event], off_wall: bool = False) -> Thief:
    vy = min(thief.vy, -(tuning.WALL_JUMP if off_wall else tuning.JUMP))
    events.append(Jumped(thief.feet, boost=min(thief.vy, 0) - vy, off_wall=off_wall))
    return thief._replace(vy=vy, stance=Stance.AIRBORNE, jumping=True, jump_buffer=0, coyote=0)


def _wall_jump(thief: Thief, side: int, events: list[Event]) -> Thief:
    leaping = _take_off(thief, events, off_wall=True)
    return leaping._replace(vx=-side * tuning.RUN, facing=-side, steering_lock=tuning.WALL_JUMP_COMMITMENT)


def _fall(thief: Thief, move: MoveInput) -> Thief:
    if thief.stance == Stance.STANDING:
        return thief
    vy, jumping = thief.vy, thief.jumping and thief.vy < tuning.APEX
    if jumping and not move.jump:
        vy, jumping = max(vy, -tuning.JUMP_CUT), False
    gravity = tuning.GRAVITY // 2 if jumping and abs(vy) < tuning.APEX else tuning.GRAVITY
    return thief._replace(vy=min(vy + gravity, tuning.TERMINAL), jumping=jumping)


def _hang(thief: Thief, move: MoveInput, terrain: Terrain, events: list[Event]) -> Thief:
    if thief.jump_buffer and move.way == -thief.facing:
        return _wall_jump(thief, thief.facing, events)
    if move.climb > 0 or move.way == -thief.facing or terrain.solid.sweep_x(thief.box, thief.facing):
        return thief._replace(stance=Stance.AIRBORNE, steering_lock=tuning.WALL_JUMP_COMMITMENT)
    if thief.jump_buffer or move.climb < 0 or (move.way == thief.facing and not thief.steering_lock):
        return _mantle(thief._replace(stance=Stance.MANTLING, jump_buffer=0), terrain)
    return thief


def _mantle(thief: Thief, terrain: Terrain) -> Thief:
    """Up the wall until his feet are level with its top, and then over it, crouching if the gap is low."""
    box = thief.box
    if terrain.solid.sweep_x(box, thief.facing):
        return thief._replace(
            vx=thief.facing * tuning.SNEAK, vy=0, stance=Stance.AIRBORNE, steering_lock=tuning.MANTLE_COMMITMENT
        )
    low = thief._replace(crouched=True)
    if not thief.crouched and (terrain.solid.sweep_x(low.box, thief.facing) or not terrain.sweep_y(box, -1)):
        return _mantle(low, terrain)
    if not terrain.sweep_y(box, -1):
        return thief._replace(vy=0, stance=Stance.AIRBORNE)
    return thief._replace(vx=0, vy=-min(tuning.MANTLE, (thief.y - 1) % TILE + 1))


def _ladder_in_reach(thief: Thief, climb: int, terrain: Terrain) -> bool:
    """Whether there are rungs to go on with: under his feet on the way down, or else at his legs."""
    top = thief.y if climb > 0 else thief.y - 1
    return terrain.level.terrain["ladder"].overlaps(Box(thief.x - 1, top, thief.x + 1, top + 1))


def _catches_ladder(thief: Thief, move: MoveInput, terrain: Terrain) -> bool:
    rising_from_it = thief.jumping and thief.vy < -tuning.CLIMB
    return (
        bool(move.climb)
        and can_catch_hold(thief)
        and not rising_from_it
        and _ladder_in_reach(thief, move.climb, terrain)
    )


def _climb(thief: Thief, move: MoveInput, terrain: Terrain, events: list[Event]) -> Thief:
    if thief.jump_buffer:
        return _take_off(thief, events)._replace(vx=move.way * tuning.RUN)
    if not _ladder_in_reach(thief, move.climb, terrain):
        return thief._replace(vy=0, stance=Stance.AIRBORNE)
    vx, vy = move.way * tuning.SNEAK, move.climb * tuning.CLIMB
    if move.climb and not move.way and thief.x % TILE:
        vx = max(-tuning.SNEAK, min(TILE // 2 - thief.x % TILE, tuning.SNEAK))
    if vy < 0 and not _ladder_in_reach(thief._replace(y=thief.y + vy), -1, terrain):
        vy = -((thief.y - 1) % TILE + 1)  # Stop on the top rung.
    return thief._replace(vx=vx, vy=vy, stance=Stance.CLIMBING, jumping=False, facing=move.way or thief.facing)
