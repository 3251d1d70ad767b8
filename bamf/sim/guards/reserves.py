"""Reserves come on duty once they are switched on, but never where the thief would see them appear."""

from collections.abc import Iterator

from bamf.geometry import TILE, Box, Point
from bamf.sim.events import Event, ReserveArrived
from bamf.sim.runtime import LevelRuntime
from bamf.sim.sight import Sight
from bamf.sim.state import AlertState, State
from bamf.sim.world.boards import has_lost_its_floor

_OUTLINE_POINTS = 8  # along each side of a body


def call_up_reserves(runtime: LevelRuntime, state: State, events: list[Event]) -> State:
    """Put on duty each reserve who is switched on, if his post is clear, floored and out of the thief's sight."""
    for index in runtime.reserves:
        guard = state.guards[index]
        if guard.alert_state != AlertState.RESERVE or runtime.level.guards[index].glyph not in runtime.flipped(state):
            continue
        terrain, thief = runtime.terrain(state.devices), state.thief
        # A thief in smoke sees nothing, but would still feel somebody appear beside him.
        is_blocked = terrain.solid.overlaps(guard.box) or guard.box.grown(TILE, 0).overlaps(thief.box)
        is_blocked = is_blocked or has_lost_its_floor(runtime, state, guard.to_cell)
        if not (is_blocked or any(map(Sight(thief, terrain).can_see, _outline(guard.box)))):
            events.append(ReserveArrived(guard.centre, index))
            state = state.with_guard(index, guard._replace(alert_state=AlertState.CALM))
    return state


def _outline(box: Box) -> Iterator[Point]:
    """Yield points all round the edge of a box."""
    for step in range(_OUTLINE_POINTS + 1):
        across = (box.right - box.left) * step // _OUTLINE_POINTS
        y = box.top + (box.bottom - box.top) * step // _OUTLINE_POINTS
        yield from ((box.left, y), (box.right, y), (box.left + across, box.top), (box.right - across, box.bottom))
