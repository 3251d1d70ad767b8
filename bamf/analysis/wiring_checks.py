"""The checks that `bamf check` makes of switches, pumps, plates, triggers and keys."""

from collections.abc import Iterator

from bamf.geometry import Cell
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import unlit_first_state
from bamf.sim.world.lifts import lift_track


def check_switches(runtime: LevelRuntime) -> Iterator[tuple[Cell, str]]:
    """Find the switches of any type that are wired to nothing, and the plates on which nothing can rest."""
    level = runtime.level
    for switch in level.switches:
        if not switch.wires:
            yield switch.cell, f"this {switch.kind} is wired to nothing; name what it works, as in wires=a"
        if switch.kind == "plate" and not any(_has_floor(runtime, cell) for cell in switch.cells):
            yield switch.cell, "nothing can rest on this plate; put it in the cell above a floor"


def check_triggers(runtime: LevelRuntime) -> Iterator[tuple[Cell, str]]:
    """Find the triggers that the thief is in as the level begins."""
    if runtime.trigger_at:
        cells = unlit_first_state(runtime).thief.box.cells()
        for cell in (cell for cell in cells if cell in runtime.trigger_at):
            yield cell, "the thief starts in this trigger, so it goes off at once; move it away from the start"


def check_keys(runtime: LevelRuntime) -> Iterator[tuple[Cell, str]]:
    """Find the keys that unlock nothing and switch nothing."""
    level = runtime.level
    used = {glyph for door in level.doors for glyph in door.key}
    for key in level.objectives:
        if key.kind == "key" and key.glyph not in used and not key.wires:
            yield key.cell, f"this key unlocks nothing; give a door key={key.glyph}"


def _has_floor(runtime: LevelRuntime, cell: Cell) -> bool:
    """Say whether a floor is under a cell, if only while a door is shut or a lift is there."""
    below = Cell(cell.column, cell.row + 1)
    level = runtime.level
    changing = runtime.door_at, runtime.crumble_at, level.board_group_at
    if below in level.solid or below in level.one_way or any(below in cells for cells in changing):
        return True
    return any(lift_track(lift).overlaps(below.box) for lift in level.lifts)
