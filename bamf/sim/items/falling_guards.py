"""A guard whose floor of boards has broken is knocked out, and his body falls."""

from bamf.geometry import square_distance
from bamf.sim.events import Blow, Event
from bamf.sim.guards.bodies import has_been_moved, placed_in
from bamf.sim.player.combat import knock_out
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Item, ItemKind, LooseItem, State
from bamf.sim.world.boards import has_lost_its_floor


def drop_unsupported_guards(runtime: LevelRuntime, state: State, events: list[Event]) -> State:
    """Drop each guard who is over broken boards. One who was stepping on or off them ends up in the nearer cell."""
    affected = [
        (guard.y, guard.x * state.thief.facing, index)  # This sorts alike in a mirror image.
        for index, guard in enumerate(state.guards)
        if guard.to_cell in runtime.over_boards or guard.from_cell in runtime.over_boards
        if has_lost_its_floor(runtime, state, guard.to_cell) or has_lost_its_floor(runtime, state, guard.from_cell)
        if guard.alert_state != AlertState.RESERVE and not has_been_moved(state, index)
    ]
    for _, _, index in sorted(affected):
        guard = state.guards[index]
        ahead, behind = (square_distance(each.foot, (guard.x, guard.y)) for each in (guard.to_cell, guard.from_cell))
        cell = guard.to_cell if ahead <= behind else guard.from_cell
        state = state.with_guard(index, placed_in(guard, cell))
        if has_lost_its_floor(runtime, state, cell):
            if guard.alert_state != AlertState.DOWN:
                state = knock_out(state, index, Blow.FLOOR, events)
            body = LooseItem(Item(ItemKind.BODY, index), *cell.foot, guard.facing, is_airborne=True)
            state = state._replace(loose=(*state.loose, body)).with_body_at(body)
    return state
