"""The character controller, which turns buttons and gravity into the thief's velocity and stance.

collision.py then moves him.
"""

from functools import cache
from typing import NamedTuple

from bamf.geometry import TILE, Box, sign
from bamf.sim import tuning
from bamf.sim.events import Event, Jumped
from bamf.sim.state import Held, Stance, Thief
from bamf.sim.terrain import Terrain


class MoveInput(NamedTuple):
    """The movement buttons of one tick, as axes and flags."""

    direction: int  # -1 for left, 1 for right
    climb: int  # -1 for up, 1 for down
    jump: bool
    jump_pressed: bool
    sneak: bool

    @classmethod
    @cache  # Testing flags is slow, and there are few combinations of buttons.
    def read(cls, held: Held, before: Held) -> "MoveInput":
        """Return the input for the buttons held now, given those held on the tick before."""
        jump = Held.JUMP in held
        direction = (Held.RIGHT in held) - (Held.LEFT in held)
        climb = (Held.DOWN in held) - (Held.UP in held)
        return cls(direction, climb, jump, jump and Held.JUMP not in before, Held.SNEAK in held)


def crouch(thief: Thief, move: MoveInput, terrain: Terrain) -> Thief:
    """Crouch the thief, which he does only on the ground, or stand him up, which he does only where there is room."""
    if thief.crouched and move.climb <= 0:
        rise = tuning.HEIGHT - tuning.CROUCHED_HEIGHT
        return thief._replace(crouched=terrain.solid.sweep_y(thief.box, -rise) != -rise)
    if move.climb > 0 and thief.stance == Stance.STANDING and not _ladder_in_reach(thief, 1, terrain):
        return thief._replace(crouched=True)
    return thief


def steer(thief: Thief, move: MoveInput, terrain: Terrain, events: list[Event]) -> Thief:
    """Count down the jump buffer, coyote time and steering lock, and then apply the rule of the thief's stance."""
    is_standing = thief.stance == Stance.STANDING
    if is_standing or move.jump_pressed or thief.jump_buffer or thief.coyote or thief.steering_lock:
        thief = thief._replace(
            jump_buffer=tuning.JUMP_BUFFER + 1 if move.jump_pressed else max(thief.jump_buffer - 1, 0),
            coyote=tuning.COYOTE + 1 if is_standing else max(thief.coyote - 1, 0),
            steering_lock=max(thief.steering_lock - 1, 0),
        )
    if thief.stance == Stance.MANTLING:
        return _mantle(thief, terrain)
    if thief.stance == Stance.HANGING:
        return _hang(thief, move, terrain, events)
    if thief.stance == Stance.CLIMBING or _catches_ladder(thief, move, terrain):
        return _climb(thief, move, terrain, events)
    return _apply_gravity(_jump(_run(thief, move), move, terrain, events), move)


def can_catch_hold(thief: Thief) -> bool:
    """Return whether the thief can catch a ledge, wall or ladder. At loud speed he cannot, or any would end a fall."""
    return abs(thief.vy) < tuning.LOUD and abs(thief.vx) < tuning.LOUD and not thief.crouched


def _run(thief: Thief, move: MoveInput) -> Thief:
    """Accelerate towards the speed that the buttons ask for, on the ground or in the air."""
    if thief.steering_lock or not (move.direction or thief.vx):
        return thief
    wanted = move.direction * (tuning.SNEAK if move.sneak or thief.crouched else tuning.RUN)
    if abs(thief.vx) > tuning.RUN:
        # Above run speed nothing brakes harder than a slide, and the air does so only if the player pushes back.
        is_braking = thief.stance == Stance.STANDING or move.direction == -sign(thief.vx)
        change = tuning.SLIDE_FRICTION if is_braking else 0
    elif thief.stance == Stance.STANDING:
        sliding = thief.crouched and abs(thief.vx) > tuning.SNEAK and move.direction != -sign(thief.vx)
        change = tuning.SLIDE_FRICTION if sliding else tuning.GROUND_GRIP
    else:
        change = tuning.AIR_STEERING if move.direction else tuning.AIR_DRAG
    return thief._replace(
        vx=thief.vx + max(-change, min(wanted - thief.vx, change)), facing=move.direction or thief.facing
    )


def _jump(thief: Thief, move: MoveInput, terrain: Terrain, events: list[Event]) -> Thief:
    """Spend a buffered jump on dropping through a one-way floor, on a jump from the ground, or on a wall jump."""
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
    """Give the thief a jump's upward speed, unless he is already rising faster."""
    vy = min(thief.vy, -(tuning.WALL_JUMP if off_wall else tuning.JUMP))
    events.append(Jumped(thief.feet, boost=min(thief.vy, 0) - vy, off_wall=off_wall))
    return thief._replace(vy=vy, stance=Stance.AIRBORNE, jumping=True, jump_buffer=0, coyote=0)


def _wall_jump(thief: Thief, side: int, events: list[Event]) -> Thief:
    """Jump up and away from the wall on one side."""
    leaping = _take_off(thief, events, off_wall=True)
    return leaping._replace(vx=-side * tuning.RUN, facing=-side, steering_lock=tuning.WALL_JUMP_COMMITMENT)


def _apply_gravity(thief: Thief, move: MoveInput) -> Thief:
    """Apply gravity, with variable jump height and with half gravity at a held jump's apex."""
    if thief.stance == Stance.STANDING:
        return thief
    vy = thief.vy
    jumping = thief.jumping and vy < tuning.APEX
    if jumping and not move.jump:
        vy = max(vy, -tuning.JUMP_CUT)
        jumping = False
    gravity = tuning.GRAVITY // 2 if jumping and abs(vy) < tuning.APEX else tuning.GRAVITY
    return thief._replace(vy=min(vy + gravity, tuning.TERMINAL), jumping=jumping)


def _hang(thief: Thief, move: MoveInput, terrain: Terrain, events: list[Event]) -> Thief:
    """Keep hanging from a ledge, or else jump off it, let go or start a mantle."""
    if thief.jump_buffer and move.direction == -thief.facing:
        return _wall_jump(thief, thief.facing, events)
    if move.climb > 0 or move.direction == -thief.facing or terrain.solid.sweep_x(thief.box, thief.facing):
        return thief._replace(stance=Stance.AIRBORNE, steering_lock=tuning.WALL_JUMP_COMMITMENT)
    if thief.jump_buffer or move.climb < 0 or (move.direction == thief.facing and not thief.steering_lock):
        return _mantle(thief._replace(stance=Stance.MANTLING, jump_buffer=0), terrain)
    return thief


def _mantle(thief: Thief, terrain: Terrain) -> Thief:
    """Move up the wall until the feet are level with its top, and then over it, crouching if the gap is low."""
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
    """Return whether there are rungs to go on with: under the feet on the way down, or else at the legs."""
    top = thief.y if climb > 0 else thief.y - 1
    return terrain.level.climbable.overlaps(Box(thief.x - 1, top, thief.x + 1, top + 1))


def _catches_ladder(thief: Thief, move: MoveInput, terrain: Terrain) -> bool:
    rising_from_it = thief.jumping and thief.vy < -tuning.CLIMB
    return (
        bool(move.climb)
        and can_catch_hold(thief)
        and not rising_from_it
        and _ladder_in_reach(thief, move.climb, terrain)
    )


def _climb(thief: Thief, move: MoveInput, terrain: Terrain, events: list[Event]) -> Thief:
    """Move on a ladder, drifting to its middle, or else jump or fall off it."""
    if thief.jump_buffer:
        return _take_off(thief, events)._replace(vx=move.direction * tuning.RUN)
    if not _ladder_in_reach(thief, move.climb, terrain):
        return thief._replace(vy=0, stance=Stance.AIRBORNE)
    vx, vy = move.direction * tuning.SNEAK, move.climb * tuning.CLIMB
    if move.climb and not move.direction and thief.x % TILE:
        vx = max(-tuning.SNEAK, min(TILE // 2 - thief.x % TILE, tuning.SNEAK))
    if vy < 0 and not _ladder_in_reach(thief._replace(y=thief.y + vy), -1, terrain):
        vy = -((thief.y - 1) % TILE + 1)  # Stop on the top rung.
    return thief._replace(vx=vx, vy=vy, stance=Stance.CLIMBING, jumping=False, facing=move.direction or thief.facing)
