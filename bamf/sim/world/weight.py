"""Finds the weight that rests on the floor of a cell."""

from collections.abc import Iterator

from bamf.geometry import Box, Cell
from bamf.sim.state import AlertState, Stance, State


def resting_weights(state: State) -> Iterator[Box]:
    """Yield the box of the thief, each guard, and each sandbag or body, unless it is in the air or being carried."""
    if state.thief.stance == Stance.STANDING:
        yield state.thief.box
    for guard in state.guards:
        if guard.alert_state != AlertState.RESERVE and not guard.is_out_of_reach:
            yield guard.box
    yield from (each.box for each in state.loose if each.item.is_heavy and not each.is_airborne)


def is_weighed_down(state: State, cell: Cell) -> bool:
    """Return whether any part of a weight rests on the floor of a cell."""
    floor = cell.box
    return any(box.bottom == floor.bottom and box.overlaps(floor) for box in resting_weights(state))
