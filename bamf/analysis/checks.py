"""The checks that `bamf check` makes of a level that already parses. They ask the rules, and do not restate them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from typing import Protocol

import numpy as np

from bamf.analysis.dressing_checks import check_dressing, check_facade_marks
from bamf.analysis.lockdown_checks import check_bells, check_reserves, lockdown_problems
from bamf.analysis.momentum_checks import check_boards, check_chutes, check_items
from bamf.analysis.text_checks import check_words, story_problems
from bamf.analysis.wiring_checks import check_goals, check_keys, check_switches, check_triggers, check_vaults
from bamf.geometry import TILE, Cell
from bamf.level import Level
from bamf.sim.guard_types import GUARD_TYPES
from bamf.sim.guards.senses import SightTarget, guard_notices
from bamf.sim.light import LightBand
from bamf.sim.player.collision import find_footing
from bamf.sim.preview.fall import Landing, predict_fall
from bamf.sim.runtime import LevelRuntime
from bamf.sim.spatial_hash import SpatialHash
from bamf.sim.state import Guard, Thief
from bamf.sim.step import unlit_first_state
from bamf.sim.terrain import Terrain
from bamf.sim.world.lifts import lift_boxes, lift_track
from bamf.textfile import Problem, quote

NO_EXIT = "the map has no exit; put a > where the thief leaves"

_Finding = tuple[Cell, str]  # a warning and the cell that it points at
_Place = tuple[Cell, str]  # a cell, and whether it is the "start" or a "checkpoint"


class _Placed(Protocol):
    """Anything that takes up one cell of the map."""

    @property
    def cell(self) -> Cell: ...


def check_level(runtime: LevelRuntime) -> list[Problem]:
    """Return a level's errors and warnings in reading order, without running the solver."""
    level = runtime.level
    checks = (
        *(_check_floors, _check_piles, _check_patrols, _check_safe_places),
        *(check_switches, check_triggers, check_keys),
        *(check_bells, check_reserves),
        *(check_chutes, check_boards, check_items),
        *(check_dressing, check_facade_marks, check_words),
    )
    problems = [problem_at(level, *found) for check in checks for found in check(runtime)]
    problems += [*lockdown_problems(runtime), *story_problems(level)]
    vaults = [problem_at(level, *found, "error") for found in check_vaults(runtime)]
    problems += vaults or [problem_at(level, *found) for found in check_goals(runtime)]
    if not level.exits:
        problems.append(problem_at(level, Cell(0, 0), NO_EXIT, "error"))
    for glyph, line in level.unused.items():
        remedy = "use it" if len(glyph) == 1 else "give it a place, as in at=12:5"
        message = f"{quote(glyph)} is not used on the map; {remedy}, or delete this line"
        problems.append(Problem(line, 1, message, "warning"))
    return sorted(problems)


def problem_at(level: Level, cell: Cell, message: str, severity: str = "warning") -> Problem:
    """Return a problem that points at a cell's line and column in the level's file."""
    return Problem(level.map_line + cell.row, cell.column + 1, message, severity, cell)


def place_of(level: Level, cell: Cell) -> str:
    """Return where a cell is in the level's file, as "at 12:5". A message names any second place in this way."""
    return f"at {level.map_line + cell.row}:{cell.column + 1}"


def message_in_cells(level: Level, problem: Problem) -> str:
    """Return a problem's message for a reader who sees the map and not the file, with its places as cells."""

    def as_cell(place: re.Match[str]) -> str:
        return f"at cell ({int(place[2]) - 1}, {int(place[1]) - level.map_line})"

    return re.sub(r"\bat (\d+):(\d+)\b", as_cell, problem.message)


def _check_floors(runtime: LevelRuntime) -> Iterator[_Finding]:
    """Find the exits, timed objectives, pumps and guards that have nothing to stand on."""
    level = runtime.level
    worked = [(objective.cell, objective.kind) for objective in level.objectives if objective.time]
    worked += [(switch.cell, switch.kind) for switch in level.switches if switch.kind == "pump"]
    tracks = [lift_track(lift) for lift in level.lifts]
    for cell, kind in [*((cell, "exit") for cell in level.exits), *worked]:
        around = (Cell(cell.column + side, cell.row + down) for side in (-1, 0, 1) for down in (0, 1))
        near = cell.box.grown(TILE, TILE)
        if not any(map(runtime.pathfinder.has_floor, around)) and not any(map(near.overlaps, tracks)):
            yield cell, f"there is no floor to stand on at this {kind}; move it onto one"
    for spawn in level.guards:
        if not runtime.pathfinder.has_floor(spawn.cell):
            yield spawn.cell, f"this {spawn.kind} has no floor under him; move him onto one"


def _check_piles(runtime: LevelRuntime) -> Iterator[_Finding]:
    """Find the holes in piles. A glyph takes the place of the pile in its cell, which is easily missed."""
    level = runtime.level
    pile = level.cushions
    stops = (stop for spawn in level.guards for stop in (spawn.cell, *spawn.patrol))
    switches = (cell for switch in level.switches for cell in switch.cells)
    things: list[Iterable[_Placed]] = [level.objectives, level.lamps, level.cameras, *level.entities.values()]
    things += level.hints, level.room_marks, level.place_names
    for x, y in {*level.checkpoints, *stops, *switches, *(each.cell for each in chain(*things))}:
        if (x - 1, y) in pile and (x + 1, y) in pile and (x, y - 1) not in pile and (x, y + 1) not in pile:
            yield Cell(x, y), "this leaves a hole in the pile, where a fall is not broken; move it up or aside"


def _check_patrols(runtime: LevelRuntime) -> Iterator[_Finding]:
    """Find the patrol stops that their guard cannot walk to."""
    for spawn, post, stops in zip(runtime.level.guards, runtime.posts, runtime.patrol_stops, strict=True):
        for marker, stop in zip(spawn.patrol, stops, strict=True):
            if stop != runtime.pathfinder.ground_under(marker):
                guard = f"the {spawn.kind} {place_of(runtime.level, spawn.cell)}"
                remedy = "join them by floor, steps or ladders"
                if runtime.pathfinders["sentry"].joins(post, runtime.pathfinder.ground_under(marker)):
                    remedy = (
                        f"a {spawn.kind} gets on and off a ladder only at its ends, "
                        "so give each floor a ladder of its own, or make him a sentry"
                    )
                yield marker, f"{guard} cannot walk to this stop of his patrol; {remedy}"


def _check_safe_places(runtime: LevelRuntime) -> Iterator[_Finding]:
    """Find the start and the checkpoints that are over a fatal drop, or in a guard's view."""
    level = runtime.level
    first = unlit_first_state(runtime)
    terrain = runtime.terrain(first.devices)
    lifts = lift_boxes(runtime, first.devices)
    landings = []
    for cell, kind in [(level.start, "start"), *((cell, "checkpoint") for cell in level.checkpoints)]:
        thief = find_footing(Thief(*cell.foot, facing=1), terrain, lifts)
        landing, path = predict_fall(runtime, first._replace(thief=thief, guards=()))
        if landing == Landing.FATAL:
            yield cell, f"this {kind} is over a fatal drop; move it onto a floor"
        else:
            x, feet = path[-1] if path else cell.foot
            landings.append((SightTarget(thief._replace(x=x, y=feet), LightBand.BRIGHT, False), (cell, kind)))
    yield from _check_out_of_view(runtime, terrain, landings)


def _check_out_of_view(
    runtime: LevelRuntime, terrain: Terrain, landings: list[tuple[SightTarget, _Place]]
) -> Iterator[_Finding]:
    """Find the places that a guard sees from anywhere on his patrol. Each comes with the thief standing there."""
    chests = [(target.thief.centre, (target, place)) for target, place in landings]
    # Each range of sight has its own index, so that one marksman does not slow the check of every other guard.
    ranges = {guard_type.sight_range for guard_type in runtime.guard_types}
    indexes = {each: (SpatialHash(chests, each + TILE), _cells_near(runtime.level, landings, each)) for each in ranges}

    @cache  # Patrols often overlap.
    def seen_from(kind: str, cell: Cell, facing: int) -> list[_Place]:
        guard = Guard(kind, *cell.foot, facing, cell, cell)
        nearby = indexes[guard.type.sight_range][0].around(guard.eye, guard.type.sight_range + TILE)
        return [place for _, (target, place) in nearby if guard_notices(guard, target, terrain)]

    for index, spawn in enumerate(runtime.level.guards):
        if spawn.asleep:
            continue
        _, is_near = indexes[GUARD_TYPES[spawn.kind].sight_range]
        viewpoints = {(cell, facing) for cell, facing in runtime.patrol_route(index) if is_near[cell.row][cell.column]}
        in_view = set[_Place]().union(*(seen_from(spawn.kind, *viewpoint) for viewpoint in viewpoints))
        if not spawn.on:  # The thief has left the start before a reserve comes on duty.
            in_view.discard((runtime.level.start, "start"))
        for cell, kind in in_view:
            who = f"the {spawn.kind} {place_of(runtime.level, spawn.cell)}"
            yield cell, f"this {kind} is in view of {who}; move it away, or put something between them"


def _cells_near(level: Level, landings: list[tuple[SightTarget, _Place]], sight_range: int) -> list[bytes]:
    """Flag, by row and column, the cells from which a guard might see some place.

    The margin allows for the height of his eye. A last row, which is also row -1, is for those on top of the map.
    """
    reach = sight_range // TILE + 3
    is_near = np.zeros((level.height + 1, level.width), bool)
    for target, _ in landings:
        x, y = target.thief.centre
        column, row = x // TILE, y // TILE
        is_near[max(row - reach, 0) : row + reach + 1, max(column - reach, 0) : column + reach + 1] = True
    is_near[-1] = is_near[0]
    return [row.tobytes() for row in is_near]
