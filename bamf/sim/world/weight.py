"""Finds the weight that rests on the floors of cells."""

from collections.abc import Iterator

from bamf.geometry import TILE, Box, Cell
from bamf.sim.state import AlertState, Stance, State


def cells_weighed_down(state: State) -> Iterator[Cell]:
    """Yield each cell on whose floor any part of a weight rests. A cell may come more than once."""
    for box in _resting_weights(state):
        if not box.bottom % TILE:
            yield from box._replace(top=box.bottom - 1).cells()


def _resting_weights(state: State) -> Iterator[Box]:
    """Yield the box of the thief, each guard, and each sandbag or body, unless it is in the air or being carried."""
    if state.thief.stance == Stance.STANDING:
        yield state.thief.box
    for guard in state.guards:
        if guard.alert_state != AlertState.RESERVE and not guard.is_out_of_reach:
            yield guard.box
    yield from (each.box for each in state.loose if each.item.is_heavy and not each.is_airborne)
