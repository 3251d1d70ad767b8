"""Boards stay broken for good. player/momentum.py decides when a body breaks them."""

from collections.abc import Sequence

from bamf.sim.events import BoardsBroken, Event
from bamf.sim.state import State


def remove_broken_boards(state: State, events: Sequence[Event]) -> State:
    """Take out of the level each group of boards that the events report broken."""
    broken = state.devices.broken
    for event in events:
        if isinstance(event, BoardsBroken):
            broken |= 1 << event.boards
    return state if broken == state.devices.broken else state._replace(devices=state.devices._replace(broken=broken))
