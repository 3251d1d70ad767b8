"""A guard whose floor of boards has broken is knocked out, and his body falls."""

from bamf.geometry import Cell, square_distance
from bamf.sim.events import Blow, Event
from bamf.sim.guards.bodies import has_been_moved, placed_in
from bamf.sim.player.combat import knock_out
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Item, ItemKind, LooseItem, State


def drop_unsupported_guards(runtime: LevelRuntime, state: State, events: list[Event]) -> State:
    """Drop each guard who is over broken boards. One who was stepping on or off them ends up in the nearer cell."""
    level, solid = runtime.level, runtime.terrain(state.devices).solid

    def has_lost_its_floor(cell: Cell) -> bool:
        below = cell.column, cell.row + 1
        return below in level.board_group_at and below not in solid and cell not in level.climbable

    for index, guard in enumerate(state.guards):
        cells = guard.to_cell, guard.from_cell
        is_affected = any(map(has_lost_its_floor, cells)) and guard.alert_state != AlertState.RESERVE
        if not is_affected or has_been_moved(state, index):
            continue
        feet = guard.x, guard.y
        _, _, cell = min((square_distance(each.foot, feet), order, each) for order, each in enumerate(cells))
        state = state.with_guard(index, placed_in(guard, cell))
        if has_lost_its_floor(cell):
            if guard.alert_state != AlertState.DOWN:
                state = knock_out(state, index, Blow.FLOOR, events)
            body = LooseItem(Item(ItemKind.BODY, index), *cell.foot, guard.facing, is_airborne=True)
            state = state._replace(loose=(*state.loose, body)).with_body_at(body)
    return state
