"""Boards stay broken for good. player/momentum.py decides when a body breaks them."""

from collections.abc import Sequence

from bamf.geometry import Cell
from bamf.sim.events import BoardsBroken, Event
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State


def remove_broken_boards(state: State, events: Sequence[Event]) -> State:
    """Take out of the level each group of boards that the events report broken."""
    broken = state.devices.broken
    for event in events:
        if isinstance(event, BoardsBroken):
            broken |= 1 << event.boards
    return state if broken == state.devices.broken else state._replace(devices=state.devices._replace(broken=broken))


def has_lost_its_floor(runtime: LevelRuntime, state: State, cell: Cell) -> bool:
    """Return whether a guard in a cell would be over broken boards, with no ladder to hold."""
    level, below = runtime.level, (cell.column, cell.row + 1)
    is_broken = below in level.board_group_at and below not in runtime.terrain(state.devices).solid
    return is_broken and cell not in level.climbable
