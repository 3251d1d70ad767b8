"""Decides whether the guards or the loose items could change a flight that was predicted with them standing still."""

from collections.abc import Sequence

from bamf.geometry import TILE, Box
from bamf.sim import tuning
from bamf.sim.bitset import has, indices
from bamf.sim.guard_types import GuardType
from bamf.sim.player.combat import could_drop_attack
from bamf.sim.preview.tracker import FlightTracker, Stretch
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import InteractionKind, State
from bamf.sim.world.doors import doors_wanted_shut
from bamf.sim.world.fast_forward import could_reach_a_plate
from bamf.sim.world.lifts import lift_track


def could_interfere(runtime: LevelRuntime, state: State, alone: FlightTracker, ticks: int) -> bool:
    """Return whether anything that moves by itself might change a flight within its first ticks."""
    stretches = [each for each in alone.stretches if each.ticks - each.length < ticks]
    if not stretches:
        return False
    return (
        _guards_could_be_struck(runtime, state, stretches)
        or _items_could_block(runtime, state, stretches)
        or _guards_could_move_devices(runtime, state, stretches, alone.state.taken & ~state.taken)
    )


def _guards_could_be_struck(runtime: LevelRuntime, state: State, stretches: Sequence[Stretch]) -> bool:
    """Return whether a guard could get in the thief's way."""
    for stretch in stretches if state.guards else ():
        if abs(stretch.before.vx) >= tuning.LOUD:
            feet = stretch.box.grown(tuning.HALF_WIDTH, 0).union(stretch.box.moved(0, tuning.HEIGHT))
            if any(_guard_could_reach(state, each, feet, stretch.ticks) for each in runtime.guard_types):
                return True
        if could_drop_attack(stretch.after) and any(
            _guard_could_be_under(runtime, state, each, stretch) for each in runtime.guard_types
        ):
            return True
    return False


def _items_could_block(runtime: LevelRuntime, state: State, stretches: Sequence[Stretch]) -> bool:
    """Return whether a moving item might break boards on the thief's way, or hold open a door or a floor there."""
    if not (any(each.is_moving for each in state.loose) or (state.loose and runtime.level.lifts)):
        return False
    terrain = runtime.terrain(state.devices)
    nears = (each.box.grown(tuning.CORNER_CORRECTION, 1) for each in stretches)
    return any(
        runtime.doorways.overlaps(near) or runtime.crumbles.overlaps(near) or terrain.boards_in(near) for near in nears
    )


def _guards_could_move_devices(runtime: LevelRuntime, state: State, stretches: Sequence[Stretch], prizes: int) -> bool:
    """Return whether a guard, a camera or the lockdown might change a door or a lift on the thief's way.

    `prizes` is the bitset of the objectives that he takes as he goes.
    """
    level = runtime.level
    if not (state.guards or level.lockdown or (level.cameras and prizes)):
        return False
    switched = _glyphs_that_guards_could_switch(runtime, state, stretches[-1].ticks, prizes)
    tracks = [lift_track(lift) for lift in level.lifts if lift.glyph in switched]
    xs, ys = zip(stretches[0].before.feet, *(each.after.feet for each in stretches), strict=True)
    whole = Box(min(xs), min(ys), max(xs), max(ys)).grown(2 * TILE, 3 * TILE)
    for stretch in stretches if tracks or runtime.doorways.overlaps(whole) else ():
        near = stretch.box.grown(tuning.CORNER_CORRECTION, 1)
        if any(map(near.overlaps, tracks)):
            return True
        if runtime.doorways.overlaps(near):
            for door in {runtime.door_at[cell] for cell in near.cells() if cell in runtime.door_at}:
                if level.doors[door].glyph in switched or _guard_could_affect(runtime, state, door, stretch.ticks):
                    return True
    return False


def _guard_could_affect(runtime: LevelRuntime, state: State, index: int, ticks: int) -> bool:
    """Return whether a guard could open a door in time, or be in its way as it closes."""
    door = runtime.level.doors[index]
    can_move = door.opens_by_hand or door.glyph in runtime.level.wiring.sources_of
    if not (can_move or has(doors_wanted_shut(runtime, state) ^ state.devices.shut, index)):
        return False
    reach = runtime.door_boxes[index].grown(2 * TILE, 3 * TILE)
    return any(_guard_could_reach(state, each, reach, ticks) for each in runtime.guard_types)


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
    if (glyphs and state.loose) or any(could_reach_a_plate(runtime, guard, ticks) for guard in state.guards):
        glyphs.update(*(level.switches[plate].wires for plate in set(runtime.plate_at.values())))
    holdouts = (level.objectives[index] for index, _ in state.holding_out)
    return glyphs.union(*(each.wires for each in holdouts if each.glyph in glyphs))


def _guard_could_be_under(runtime: LevelRuntime, state: State, guard_type: GuardType, stretch: Stretch) -> bool:
    """Return whether a guard of this type could have his head in the thief's way during a stretch of the fall."""
    before, after, ticks, _ = stretch
    touching = tuning.HALF_WIDTH + guard_type.half_width
    left, right = min(before.x, after.x) - touching, max(before.x, after.x) + touching
    feet = Box(left, before.y + guard_type.height, right, after.y + guard_type.height)
    if runtime.pathfinder.could_hold_a_guard(feet) and _guard_could_reach(state, guard_type, feet, ticks):
        return True
    return _guard_could_reach(state, guard_type, feet, 0)  # A level may place a guard where there is no floor.


def _guard_could_reach(state: State, guard_type: GuardType, box: Box, ticks: int) -> bool:
    """Return whether any guard, moving as fast as this type can, could get his feet into a box in time."""
    reach = box.grown(guard_type.top_speed * ticks, max(guard_type.top_speed, guard_type.step_up_speed) * ticks)
    return any(reach.left <= guard.x <= reach.right and reach.top <= guard.y <= reach.bottom for guard in state.guards)
