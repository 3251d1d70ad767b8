"""Moves the thief by his velocity, with a swept AABB test on each axis, so that no speed tunnels through a solid."""

from collections.abc import Sequence

from bamf.geometry import TILE, Box, sign
from bamf.sim import tuning
from bamf.sim.events import Bounced, Event, FellIntoPile, Landed, Noise, Stepped
from bamf.sim.player.controller import MoveInput, can_catch_hold
from bamf.sim.player.momentum import break_through, crash, fall_into_chute, fly_into_chute, plough_into_pile
from bamf.sim.state import Stance, Thief
from bamf.sim.terrain import Terrain


def ride_lifts(thief: Thief, terrain: Terrain, before: Sequence[Box], after: Sequence[Box]) -> Thief:
    """Carry the thief with the highest lift that he stands on or that rises to meet him. A ceiling brushes him off.

    Of lifts at one height, he goes with the one that is most under his feet, and then with the one going his way.
    """
    box, carriers = thief.box, []
    for was, now in zip(before, after, strict=True):
        riding = thief.y == was.top and thief.stance == Stance.STANDING
        met = now.top < thief.y <= was.top and thief.stance in (Stance.STANDING, Stance.AIRBORNE)
        if not (riding or met):
            continue
        underfoot = min(was.right, box.right) - max(was.left, box.left)
        if underfoot > 0:
            forward = (now.left - was.left) * thief.facing if riding else 0
            carriers.append((thief.y - now.top, riding, underfoot, forward))
    if not carriers:
        return thief
    rise, _, _, forward = max(carriers)
    dy = terrain.drop(box, -rise, after) if rise < 0 else terrain.sweep_y(box, -rise)
    dx = terrain.sweep_x(box.moved(0, dy), forward * thief.facing)
    return thief._replace(x=thief.x + dx, y=thief.y + dy)


def move_and_collide(
    thief: Thief, move: MoveInput, terrain: Terrain, lifts: Sequence[Box], events: list[Event]
) -> Thief:
    """Move the thief by one tick of his velocity, first sideways and then up or down."""
    if thief.stance == Stance.HANGING:
        return thief
    if thief.launched and (thief.vy >= 0 or thief.stance != Stance.AIRBORNE):
        thief = thief._replace(launched=False)
    if thief.stance == Stance.AIRBORNE and thief.vy and (moved := _move_freely(thief, terrain, lifts)):
        return moved
    if abs(thief.vx) > tuning.RUN:
        if climbing := fly_into_chute(thief, terrain, events):
            return climbing
        thief = plough_into_pile(thief, terrain, events)
    if thief.vx:
        thief = _move_sideways(thief, terrain, events)
    if thief.vy < 0:
        return _move_up(thief, terrain, events)
    if thief.stance == Stance.CLIMBING:
        fall = terrain.sweep_y(thief.box, thief.vy)
        return thief._replace(y=thief.y + fall, stance=Stance.CLIMBING if fall == thief.vy else Stance.AIRBORNE)
    if thief.vy:
        return _move_down(thief, move, terrain, lifts, events)
    return find_footing(thief, terrain, lifts)


def find_footing(thief: Thief, terrain: Terrain, lifts: Sequence[Box]) -> Thief:
    """Make the thief standing or airborne. Only a thief at rest stands, so being put on a floor ends no fall."""
    stance = Stance.STANDING if thief.vy == 0 and not terrain.drop(thief.box, 1, lifts) else Stance.AIRBORNE
    return thief if stance == thief.stance else thief._replace(stance=stance)


def _move_freely(thief: Thief, terrain: Terrain, lifts: Sequence[Box]) -> Thief | None:
    """Move a thief in mid-air, if nothing is near enough to touch him. This broad phase settles most of a flight."""
    x, y, vx, vy = thief.x, thief.y, thief.vx, thief.vy
    across, down = tuning.HALF_WIDTH + abs(vx) + 1, abs(vy) + 1
    near = Box(x - across, y - tuning.HEIGHT - down, x + across, y + down + 1)
    if not terrain.is_open_air(near) or any(map(near.overlaps, lifts)):
        return None
    return thief._replace(x=x + vx, y=y + vy, fallen=thief.fallen + vy if vy > 0 else 0)


def _move_sideways(thief: Thief, terrain: Terrain, events: list[Event]) -> Thief:
    """Move along x, stop at a wall or break through boards, and count the strides of a run."""
    box = thief.box
    dx = terrain.sweep_x(box, thief.vx)
    if dx != thief.vx and thief.stance == Stance.AIRBORNE:
        # Corner correction lifts feet that only just miss a ledge onto it.
        rise = thief.y % TILE
        if 0 < rise <= tuning.CORNER_CORRECTION and terrain.sweep_y(box, -rise) == -rise:
            higher = terrain.sweep_x(box.moved(0, -rise), thief.vx)
            if higher == thief.vx:
                return thief._replace(x=thief.x + higher, y=thief.y - rise)
    if abs(thief.vx) > tuning.RUN:  # This is a skid or a flight, which has no strides.
        moved, way = thief._replace(x=thief.x + dx), (sign(thief.vx), 0)
        if dx == thief.vx:
            return moved
        if through := break_through(moved, way, terrain, events):
            return through
        crash(moved, way, terrain, events)
        return moved._replace(vx=0)
    stride = thief.stride
    if thief.stance == Stance.STANDING and abs(dx) > tuning.SNEAK and not thief.crouched:
        stride += abs(dx)
        if stride >= tuning.STRIDE:
            stride = 0
            events.append(Stepped((thief.x + dx, thief.y), on_landing=False))
            events.append(Noise((thief.x + dx, thief.centre[1]), tuning.STEP_NOISE))
    return thief._replace(x=thief.x + dx, vx=thief.vx if dx == thief.vx else 0, stride=stride)


def _move_up(thief: Thief, terrain: Terrain, events: list[Event]) -> Thief:
    """Move up, and stop at a ceiling or break through boards. A ceiling hurts after a chute, but not after a spring."""
    box = thief.box
    dy = terrain.sweep_y(box, thief.vy)
    if dy == thief.vy:
        return thief._replace(y=thief.y + dy, fallen=0)
    # Corner correction slips a head that only just clips a corner past it.
    for dx in sorted((-box.left % TILE, -(box.right % TILE)), key=abs):
        allowed = 0 < abs(dx) <= tuning.CORNER_CORRECTION and sign(dx) != -sign(thief.vx)
        if allowed and terrain.sweep_x(box, dx) == dx and terrain.sweep_y(box.moved(dx, 0), thief.vy) == thief.vy:
            return thief._replace(x=thief.x + dx, y=thief.y + thief.vy, fallen=0)
    moved = thief._replace(y=thief.y + dy, fallen=0, jumping=False)
    if through := break_through(moved, (0, -1), terrain, events):
        return through
    if thief.launched:
        crash(moved, (0, -1), terrain, events)
    return moved._replace(vy=0)


def _move_down(thief: Thief, move: MoveInput, terrain: Terrain, lifts: Sequence[Box], events: list[Event]) -> Thief:
    """Move down, and then sink into a pile, take a chute, catch a ledge, break boards, bounce or land."""
    box, level = thief.box, terrain.level
    if thief.vy > tuning.PILE_SINK and level.cushions.overlaps(box):
        if thief.vy > tuning.PILE_RUSTLE:
            events.append(FellIntoPile(thief.feet, thief.vy))
        thief = thief._replace(vy=tuning.PILE_SINK)
    dy = terrain.drop(box, thief.vy + 1, lifts)
    if level.chute_at and (turned := fall_into_chute(thief, min(dy, thief.vy), terrain, events)):
        return turned
    if dy > thief.vy:
        moved = thief._replace(y=thief.y + thief.vy, fallen=thief.fallen + thief.vy)
        return _catch_ledge(moved, move, terrain)
    feet = thief.x, thief.y + dy
    if level.board_groups:
        touching = thief._replace(y=feet[1], fallen=thief.fallen + dy)
        if through := break_through(touching, (0, 1), terrain, events):
            return through
    absorbed = move.climb > 0 and thief.vy < tuning.LOUD  # Holding down stops a gentle bounce.
    if thief.vy >= tuning.SPRING_LEAST and not absorbed and level.bouncy.overlaps(box.moved(0, dy + 1)):
        events.append(Bounced(feet, thief.vy))
        # Gravity acts before the thief next moves, so he leaves exactly as fast as he came.
        return thief._replace(y=feet[1], vy=-thief.vy - tuning.GRAVITY, fallen=0, jumping=False)
    landed = thief._replace(y=feet[1], vy=0, stance=Stance.STANDING, fallen=0, jumping=False)
    events.append(Landed(feet, thief.vy))
    if thief.vy >= tuning.LOUD:
        events.append(Noise(landed.centre, tuning.LANDING_NOISE))
    elif abs(thief.vx) > tuning.SNEAK:
        events += Stepped(feet, on_landing=True), Noise(landed.centre, tuning.STEP_NOISE)
    return landed


def _catch_ledge(thief: Thief, move: MoveInput, terrain: Terrain) -> Thief:
    """Hang from a ledge that the thief is pushing towards, if its top is just below the top of his head."""
    if not move.direction or move.climb > 0 or thief.steering_lock or not can_catch_hold(thief):
        return thief
    box, solid = thief.box, terrain.solid
    ledge = -(-box.top // TILE) * TILE  # the first edge between rows at or below the top of the head
    column = box.right // TILE if move.direction > 0 else (box.left - 1) // TILE
    is_ledge = (column, ledge // TILE) in solid and (column, ledge // TILE - 1) not in solid
    if is_ledge and ledge - box.top <= tuning.LEDGE_WINDOW:
        return thief._replace(
            vx=0,
            vy=0,
            stance=Stance.HANGING,
            facing=move.direction,
            jumping=False,
            fallen=0,
            steering_lock=tuning.LEDGE_PAUSE,
        )
    return thief
