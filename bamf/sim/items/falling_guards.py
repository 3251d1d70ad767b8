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

    affected = [
        (guard.y, guard.x * state.thief.facing, index)  # This sorts alike in a mirror image.
        for index, guard in enumerate(state.guards)
        if has_lost_its_floor(guard.to_cell) or has_lost_its_floor(guard.from_cell)
        if guard.alert_state != AlertState.RESERVE and not has_been_moved(state, index)
    ]
    for _, _, index in sorted(affected):
        guard = state.guards[index]
        ahead, behind = (square_distance(each.foot, (guard.x, guard.y)) for each in (guard.to_cell, guard.from_cell))
        cell = guard.to_cell if ahead <= behind else guard.from_cell
        state = state.with_guard(index, placed_in(guard, cell))
        if has_lost_its_floor(cell):
            if guard.alert_state != AlertState.DOWN:
                state = knock_out(state, index, Blow.FLOOR, events)
            body = LooseItem(Item(ItemKind.BODY, index), *cell.foot, guard.facing, is_airborne=True)
            state = state._replace(loose=(*state.loose, body)).with_body_at(body)
    return state
