"""Decides whether the guards or the loose items could change a flight that was predicted with them standing still."""

from collections.abc import Iterator, Sequence

from bamf.geometry import TILE, Box
from bamf.sim import tuning
from bamf.sim.bitset import has, indices
from bamf.sim.guard_types import GuardType
from bamf.sim.player.combat import could_drop_attack
from bamf.sim.preview.guard_range import LOOK_AHEAD, could_reach, could_reach_a_plate
from bamf.sim.preview.tracker import FlightTracker, Stretch
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import InteractionKind, Stance, State
from bamf.sim.world.doors import doors_wanted_shut
from bamf.sim.world.lifts import lift_track


def could_interfere(runtime: LevelRuntime, state: State, alone: FlightTracker) -> bool:
    """Return whether anything that moves by itself might, within the look-ahead, change the course of a flight."""
    early = [each for each in alone.stretches if _begins_in_the_look_ahead(each)]
    if not early:
        return False
    xs, ys = zip(early[0].before.feet, *(each.after.feet for each in alone.stretches), strict=True)
    around = Box(min(xs), min(ys), max(xs), max(ys)).grown(2 * TILE, 3 * TILE)
    return (
        _guards_could_be_struck(runtime, state, early, around)
        or _items_could_block(runtime, state, early)
        or _guards_could_move_devices(runtime, state, alone.stretches, around, alone.state.taken & ~state.taken)
    )


def _begins_in_the_look_ahead(stretch: Stretch) -> bool:
    return stretch.ticks - stretch.length < LOOK_AHEAD


def _guards_could_be_struck(runtime: LevelRuntime, state: State, stretches: Sequence[Stretch], around: Box) -> bool:
    """Return whether a guard could get in the thief's way. `around` holds the whole flight, with room to spare."""
    fast = [each for each in stretches if abs(each.before.vx) >= tuning.LOUD or _could_drop_in(each)]
    near = (guard for guard in state.guards if fast and could_reach(runtime, state, guard, around, fast[-1].ticks))
    return any(
        could_reach(runtime, state, guard, feet, each.ticks)
        for guard in near
        for each in fast
        for feet in _places_struck(guard.type, each)
    )


def _could_drop_in(stretch: Stretch) -> bool:
    """Return whether a drop attack could come during a stretch, or did, which stops the thief in mid-air."""
    before, after, _, _ = stretch
    has_struck = after.stance == Stance.AIRBORNE and not after.vy and before.vy + tuning.GRAVITY >= tuning.LOUD
    return has_struck or could_drop_attack(after)


def _places_struck(guard_type: GuardType, stretch: Stretch) -> Iterator[Box]:
    """Yield where a guard's feet are if the thief bowls him over during a stretch, and if he drops on his head."""
    before, after, _, _ = stretch
    if abs(before.vx) >= tuning.LOUD:
        yield stretch.box.grown(tuning.HALF_WIDTH, 0).union(stretch.box.moved(0, tuning.HEIGHT))
    if _could_drop_in(stretch):
        touching = tuning.HALF_WIDTH + guard_type.half_width
        left, right = min(before.x, after.x) - touching, max(before.x, after.x) + touching
        yield Box(left, before.y + guard_type.height, right, after.y + guard_type.height)


def _items_could_block(runtime: LevelRuntime, state: State, stretches: Sequence[Stretch]) -> bool:
    """Return whether a moving item might break boards on the thief's way, or hold open a door or a floor there."""
    tracks = [lift_track(lift).grown(1, 1) for lift in runtime.level.lifts]
    farthest = (tuning.TERMINAL + runtime.fastest_lift) * stretches[-1].ticks + TILE
    moving = (each for each in state.loose if each.is_moving or any(map(each.box.overlaps, tracks)))
    reaches = [each.box.grown(farthest, farthest) for each in moving]
    return bool(reaches) and any(
        any(map(box.overlaps, reaches)) for stretch in stretches for box in _movable_walls_at(runtime, state, stretch)
    )


def _movable_walls_at(runtime: LevelRuntime, state: State, stretch: Stretch) -> Iterator[Box]:
    """Yield the whole of each door, crumbling floor and group of boards that a stretch could touch."""
    near = stretch.box.grown(tuning.CORNER_CORRECTION, 1)
    yield from (runtime.door_boxes[door] for door in _doors_in(runtime, near))
    if runtime.crumbles.overlaps(near):
        yield near.grown(TILE, TILE)
    for group in runtime.terrain(state.devices).boards_in(near) if runtime.boards.overlaps(near) else ():
        yield from (cell.box for cell in runtime.level.board_groups[group])


def _doors_in(runtime: LevelRuntime, box: Box) -> set[int]:
    cells = box.cells() if runtime.doorways.overlaps(box) else ()
    return {runtime.door_at[cell] for cell in cells if cell in runtime.door_at}


def _guards_could_move_devices(
    runtime: LevelRuntime, state: State, stretches: Sequence[Stretch], around: Box, prizes: int
) -> bool:
    """Return whether a guard, a camera or the lockdown might change a door or a lift on the thief's way.

    What is switched during the look-ahead may be met after it. `prizes` is the bitset of the objectives that he takes.
    """
    level = runtime.level
    if not (state.guards or level.lockdown or (level.cameras and prizes)):
        return False
    lifts = [lift for lift in level.lifts if lift_track(lift).overlaps(around)]
    if not (lifts or runtime.doorways.overlaps(around)):
        return False
    switched = _glyphs_that_guards_could_switch(runtime, state, min(stretches[-1].ticks, LOOK_AHEAD), prizes)
    tracks = [lift_track(lift) for lift in lifts if lift.glyph in switched]
    for stretch in stretches:
        near = stretch.box.grown(tuning.CORNER_CORRECTION, 1)
        if any(map(near.overlaps, tracks)):
            return True
        for door in _doors_in(runtime, near):
            if level.doors[door].glyph in switched:
                return True
            if _begins_in_the_look_ahead(stretch) and _guard_could_affect(runtime, state, door, stretch.ticks):
                return True
    return False


def _guard_could_affect(runtime: LevelRuntime, state: State, index: int, ticks: int) -> bool:
    """Return whether a guard could open a door in time, or be in its way as it closes."""
    door = runtime.level.doors[index]
    can_move = door.opens_by_hand or door.glyph in runtime.level.wiring.sources_of
    if not (can_move or has(doors_wanted_shut(runtime, state) ^ state.devices.shut, index)):
        return False
    reach = runtime.door_boxes[index].grown(2 * TILE, 3 * TILE)
    return any(could_reach(runtime, state, guard, reach, ticks) for guard in state.guards)


def _glyphs_that_guards_could_switch(runtime: LevelRuntime, state: State, ticks: int, prizes: int) -> set[str]:
    """Return what the guards and cameras might switch in time, or keep from being switched, even at second hand."""
    level = runtime.level
    chores = (guard.investigation.chore for guard in state.guards if guard.investigation)
    switches = {chore.target for chore in chores if chore and chore.kind == InteractionKind.SWITCH}
    # A guard may also throw a switch that he notices during a long fall.
    if has_time := any(ticks >= each.chore_time for each in runtime.guard_types):
        switches.update(indices(state.devices.thrown))
    glyphs = {glyph for switch in switches for glyph in level.switches[switch].wires}
    could_ring = bool(level.bells) and (has_time or any(guard.report for guard in state.guards))
    if could_ring or level.cameras or state.lockdown.is_due:
        glyphs.update(*level.lockdown[state.lockdown.stage :][:1])
    if level.cameras:  # No prize is taken during an alarm.
        glyphs.update(*(level.objectives[index].wires for index in indices(prizes)))
    # A floor that opens may drop an item on a plate.
    if (glyphs and state.loose) or any(could_reach_a_plate(runtime, state, guard, ticks) for guard in state.guards):
        glyphs.update(*(level.switches[plate].wires for plate in set(runtime.plate_at.values())))
    holdouts = (level.objectives[index] for index, _ in state.holding_out)
    return glyphs.union(*(each.wires for each in holdouts if each.glyph in glyphs))
