"""Bounds where a guard could get to during a preview's look-ahead, whatever he sees or hears."""

from bamf.geometry import TILE, Box
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Guard, State

# Guards act for the ticks in which a fall from rest reaches fatal speed. After that they are taken to stand still.
LOOK_AHEAD = tuning.FATAL // tuning.GRAVITY + 2


def could_reach(runtime: LevelRuntime, state: State, guard: Guard, feet: Box, ticks: int) -> bool:
    """Return whether a guard could get his feet into a box within some ticks."""
    kind, ticks = guard.type, min(ticks, LOOK_AHEAD)
    across, down = kind.top_speed * ticks, max(kind.top_speed, kind.step_up_speed) * ticks
    left, top, right, bottom = feet
    if not (left - across <= guard.x <= right + across and top - down <= guard.y <= bottom + down):
        return False
    if guard.alert_state == AlertState.DOWN and guard.from_cell.row == guard.to_cell.row:
        return any(each.investigation and each.investigation.chore for each in state.guards)  # He may be woken.
    if runtime.boards.overlaps(guard.box.grown(across + TILE, down + TILE)):
        return True  # Breaking them may give him a new way.
    moves = across // TILE + 2  # He is between two cells at each end.
    return runtime.pathfinders[guard.kind].range_from(guard.to_cell, moves).grown(1, 1).overlaps(feet)


def could_reach_a_plate(runtime: LevelRuntime, state: State, guard: Guard, ticks: int) -> bool:
    """Return whether a guard is on a plate, or could get to one within some ticks."""
    reach = ticks * max(guard.type.top_speed, guard.type.step_up_speed)
    return runtime.plates.overlaps(guard.box.grown(reach, reach)) and any(
        could_reach(runtime, state, guard, each.grown(guard.type.half_width, 0), ticks) for each in runtime.plate_boxes
    )
