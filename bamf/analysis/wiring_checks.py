"""The checks that `bamf check` makes of switches, pumps, plates, triggers, keys, vaults and goals that are shut in."""

from collections.abc import Iterator
from typing import NamedTuple

from bamf.analysis.gates import GateGraph
from bamf.geometry import Cell
from bamf.level import Level
from bamf.level.wiring import WireSource
from bamf.sim.bitset import indices
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import unlit_first_state
from bamf.sim.world.lifts import lift_track
from bamf.textfile import quote

_TRAP = "wire it to a second shutter that has open=yes"


class _Reach(NamedTuple):
    """The nodes of the gate graph that the thief could come to, and the wire sources that could be on."""

    nodes: set[int]
    sources: set[int]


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


def check_vaults(runtime: LevelRuntime) -> Iterator[tuple[Cell, str]]:
    """Find the wires to a shutter with `needs` or `latch` that cannot do their job, because they start behind it."""
    level, wiring = runtime.level, runtime.level.wiring
    shut = _opened_only_by_wires(level)
    vaults = [each for each in wiring.interlocks if each.glyph in shut]
    if not vaults:
        return
    graph = GateGraph(runtime)
    in_reach = _reach(runtime, graph, shut).sources
    for glyph, needs, latch, sources in vaults:
        outside = _reach(runtime, graph, shut, glyph).sources
        inside = [index for index in indices(sources) if index in in_reach and index not in outside]
        for index in inside:
            kind, cell, _, _ = wiring.sources[index]
            is_prize = index >= len(level.switches)
            if sources.bit_count() - len(inside) < max(needs, 1):
                fault = f"this {kind} is behind the shutter {quote(glyph)}, which cannot open without it"
                yield cell, f"{fault}; move it out, or need fewer" + (f". To make a trap, {_TRAP}" if is_prize else "")
            elif is_prize:
                why = "has latched open by then" if latch else "only counts it among the wires that open it"
                yield cell, f"this {kind} cannot shut {quote(glyph)}, which {why}; to make a trap, {_TRAP}"


def check_goals(runtime: LevelRuntime) -> Iterator[tuple[Cell, str]]:
    """Find the required objectives, and the exit, that lie behind walls or behind shutters that can never open."""
    level, graph = runtime.level, GateGraph(runtime)
    reach = _reach(runtime, graph, _opened_only_by_wires(level))
    goals = [((each.cell,), each.kind) for each in level.objectives if each.required] + [(level.exits, "exit")]
    for cells, kind in goals if reach.nodes else ():
        if not cells or (nodes := graph.nodes_at(cells)) & reach.nodes:
            continue
        in_the_way = (gate for gate in graph.spread(nodes, reach.nodes) if graph.neighbours[gate] & reach.nodes)
        if (gate := min(in_the_way, default=None)) is None:
            yield cells[0], f"this {kind} is walled off from the start; open a way to it"
            continue
        shutter = level.doors[gate]
        remedy = "nothing is wired to it, so wire a switch to it"
        if shutter.glyph in level.wiring.sources_of:
            remedy = "all that is wired to it is out of reach, so move a switch out"
        yield cells[0], f"this {kind} is behind the shutter {quote(shutter.glyph)}, which never opens; {remedy}"


def _opened_only_by_wires(level: Level) -> set[str]:
    """Return the glyphs of the shutters that start shut, and that no stage of the lockdown opens."""
    return {door.glyph for door in level.doors if not door.open and not door.opens_by_hand}.difference(*level.lockdown)


def _reach(runtime: LevelRuntime, graph: GateGraph, shut: set[str], kept_shut: str = "") -> _Reach:
    """Return what could be reached while the shutters of one glyph stay shut. Any wire opens the others."""
    level = runtime.level
    carried = {level.objectives[key].cell for key in level.key_carriers}

    def is_in_reach(source: WireSource, reached: set[int]) -> bool:
        # A guard can bring out a key, or stand on a plate.
        return source.kind == "plate" or source.cell in carried or bool(graph.nodes_at([source.cell]) & reached)

    while True:
        barred = {index for index, door in enumerate(level.doors) if door.glyph in shut}
        reached = graph.spread(graph.nodes_at([level.start]), barred)
        found = {index: each for index, each in enumerate(level.wiring.sources) if is_in_reach(each, reached)}
        opened = shut & {glyph for source in found.values() for glyph in source.wires} - {kept_shut}
        if not opened:
            return _Reach(reached, set(found))
        shut = shut - opened


def _has_floor(runtime: LevelRuntime, cell: Cell) -> bool:
    """Say whether a floor is under a cell, if only while a door is shut or a lift is there."""
    below = Cell(cell.column, cell.row + 1)
    level = runtime.level
    changing = runtime.door_at, runtime.crumble_at, level.board_group_at
    if below in level.solid or below in level.one_way or any(below in cells for cells in changing):
        return True
    return any(lift_track(lift).overlaps(below.box) for lift in level.lifts)
