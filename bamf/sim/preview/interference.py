"""Decides whether the guards or the loose items could change a flight that was predicted with them standing still."""

from collections.abc import Sequence

from bamf.geometry import TILE, Box
from bamf.sim import tuning
from bamf.sim.guard_types import GuardType
from bamf.sim.player.combat import could_drop_attack
from bamf.sim.preview.tracker import FlightTracker, Stretch
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import InteractionKind, State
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
        or _guards_could_move_devices(runtime, state, stretches)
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


def _guards_could_move_devices(runtime: LevelRuntime, state: State, stretches: Sequence[Stretch]) -> bool:
    """Return whether a guard or the lockdown might move a door or a lift on the thief's way."""
    if not (state.guards or runtime.level.lockdown):
        return False
    ticks = stretches[-1].ticks
    chores = (guard.investigation.chore for guard in state.guards if guard.investigation)
    # A guard may throw a switch that he is already going for, or one that he notices during a long fall.
    has_time = any(ticks >= each.chore_time for each in runtime.guard_types)
    switching = any(chore and chore.kind == InteractionKind.SWITCH for chore in chores)
    switching = (
        switching or (has_time and bool(state.devices.thrown)) or _lockdown_could_advance(runtime, state, has_time)
    )
    switching = switching or any(could_reach_a_plate(runtime, guard, ticks) for guard in state.guards)
    tracks = [lift_track(lift) for lift in runtime.level.lifts] if switching else []
    xs, ys = zip(stretches[0].before.feet, *(each.after.feet for each in stretches), strict=True)
    whole = Box(min(xs), min(ys), max(xs), max(ys)).grown(2 * TILE, 3 * TILE)
    for stretch in stretches if tracks or runtime.doorways.overlaps(whole) else ():
        near = stretch.box.grown(tuning.CORNER_CORRECTION, 1)
        if any(map(near.overlaps, tracks)):
            return True
        if runtime.doorways.overlaps(near):
            doors = {runtime.door_at[cell] for cell in near.cells() if cell in runtime.door_at}
            reaches = (runtime.door_boxes[door].grown(2 * TILE, 3 * TILE) for door in doors)
            if switching or any(
                _guard_could_reach(state, each, reach, stretch.ticks)
                for reach in reaches
                for each in runtime.guard_types
            ):
                return True
    return False


def _lockdown_could_advance(runtime: LevelRuntime, state: State, has_time_to_ring: bool) -> bool:
    """Return whether a camera or a bell might begin a stage that switches something."""
    level = runtime.level
    could_ring = bool(level.bells) and (has_time_to_ring or any(guard.report for guard in state.guards))
    return any(level.lockdown[state.lockdown.stage :]) and (could_ring or bool(level.cameras))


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
