"""The checks that `bamf check` makes of chutes, boards and the things that can be carried."""

from collections.abc import Iterator

from bamf.geometry import TILE, Cell
from bamf.level import Level
from bamf.sim import tuning
from bamf.sim.events import BoardsBroken, Event, ItemLost
from bamf.sim.items.flight import move_items
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import unlit_first_state

_SETTLING = tuning.ticks(5)  # An item on a spring never comes to rest, so it is watched only for so long.
_ABOVE, _BELOW, _LEFT, _RIGHT = (0, -1), (0, 1), (-1, 0), (1, 0)


def check_chutes(runtime: LevelRuntime) -> Iterator[tuple[Cell, str]]:
    """Find the chutes that have a wall in their mouth or over them."""
    level = runtime.level
    for _, cell, facing in level.chute_at.values():
        if _is_blocked(level, cell.column + facing, cell.row):
            yield cell, "this chute faces a wall; turn it round with facing=, or clear the cell at its mouth"
        elif _is_blocked(level, cell.column, cell.row - 1):
            yield cell, "nothing can fall into this chute; clear the cells above it"


def check_boards(runtime: LevelRuntime) -> Iterator[tuple[Cell, str]]:
    """Find the boards that nothing can hit at loud speed.

    A fall can be brought anywhere by teleport. Loud speed upward takes a spring or a chute, and sideways a chute.
    """
    level = runtime.level
    faces = [_ABOVE]
    if level.chute_at:
        faces += _BELOW, _LEFT, _RIGHT
    elif any(level.bouncy.rows):
        faces.append(_BELOW)
    for group in level.board_groups:
        outside = {(column + dx, row + dy) for column, row in group for dx, dy in faces}.difference(group)
        if all(_is_blocked(level, *cell) for cell in outside):
            remedy = "clear a cell beside them" if level.chute_at else "add a chute, or clear the cells above them"
            yield group[0], f"nothing can hit these boards at loud speed; {remedy}"


def check_items(runtime: LevelRuntime) -> Iterator[tuple[Cell, str]]:
    """Find the sandbags and lanterns that are lost, or that break boards, in a fall from where they start."""
    level = runtime.level
    if not level.entities["sandbag"] and not level.entities["lantern"]:
        return
    state = unlit_first_state(runtime)
    events: list[Event] = []
    for _ in range(_SETTLING + level.height * TILE // tuning.TERMINAL):
        state, before = move_items(runtime, state, events), state
        if state is before:
            break
    for event in events:
        if isinstance(event, ItemLost):
            fate = "and breaks" if event.shattered else "out of the map"
            cell = level.entities[event.kind][event.index].cell
            yield cell, f"this {event.kind} falls {fate} as the level begins; move it onto a floor"
        elif isinstance(event, BoardsBroken):
            fault = "something falls through these boards as the level begins"
            yield level.board_groups[event.boards][0], f"{fault}; move the sandbag or lantern above them onto a floor"


def _is_blocked(level: Level, column: int, row: int) -> bool:
    """Say whether a cell is solid, or off the map."""
    return (column, row) in level.solid or not (0 <= column < level.width and 0 <= row < level.height)
