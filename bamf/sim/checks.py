"""What `bamf check` asks of a level that already parses. The answers come from the rules themselves."""

from collections.abc import Iterator

from bamf.geometry import TILE, Cell
from bamf.level import Level
from bamf.sim import tuning
from bamf.sim.fall import Landing, predict_fall
from bamf.sim.machines import lift_boxes, lift_track
from bamf.sim.nearby import Nearby
from bamf.sim.senses import in_guards_view
from bamf.sim.stage import Stage
from bamf.sim.state import Guard, Thief
from bamf.sim.step import unlit_first_state
from bamf.sim.travel import find_footing
from bamf.textfile import Problem, quote

NO_EXIT = "the map has no exit; put a > where the thief leaves"

_Finding = tuple[Cell, str]


def check_level(stage: Stage) -> list[Problem]:
    level = stage.level
    checks = _floors, _piles, _wires, _patrols, _safe_places
    problems = [problem_at(level, *found) for check in checks for found in check(stage)]
    if not level.exits:
        problems.append(problem_at(level, Cell(0, 0), NO_EXIT, "error"))
    for glyph, line in level.unused.items():
        problems.append(
            Problem(line, 1, f"{quote(glyph)} is not used on the map; use it, or delete this line", "warning")
        )
    return sorted(problems)


def problem_at(level: Level, cell: Cell, message: str, severity: str = "warning") -> Problem:
    return Problem(level.map_line + cell.row, cell.column + 1, message, severity)


def _floors(stage: Stage) -> Iterator[_Finding]:
    level = stage.level
    worked = [(objective.cell, objective.kind) for objective in level.objectives if objective.time]
    tracks = [lift_track(lift) for lift in level.lifts]
    for cell, kind in [*((cell, "exit") for cell in level.exits), *worked]:
        around = (Cell(cell.column + side, cell.row + down) for side in (-1, 0, 1) for down in (0, 1))
        near = cell.box.grown(TILE, TILE)
        if not any(map(stage.paths.has_floor, around)) and not any(map(near.overlaps, tracks)):
            yield cell, f"there is no floor to stand on at this {kind}; move it onto one"
    for post in level.posts:
        if not stage.paths.has_floor(post.cell):
            yield post.cell, "this guard has no floor under him; move him onto one"


def _piles(stage: Stage) -> Iterator[_Finding]:
    """A glyph takes the place of the pile in its cell, which is easily missed."""
    level, pile = stage.level, stage.level.terrain["pile"]
    stops = (stop for post in level.posts for stop in (post.cell, *post.patrol))
    for x, y in {*level.checkpoints, *stops, *(each.cell for each in level.objectives), *(h.cell for h in level.hints)}:
        if (x - 1, y) in pile and (x + 1, y) in pile and (x, y - 1) not in pile and (x, y + 1) not in pile:
            yield Cell(x, y), "this leaves a hole in the pile, where a fall is not broken; move it up or aside"


def _wires(stage: Stage) -> Iterator[_Finding]:
    for switch in stage.level.switches:
        if not switch.wires:
            yield switch.cell, "this switch is wired to nothing; name what it works, as in wires=a"


def _patrols(stage: Stage) -> Iterator[_Finding]:
    for post, stops in zip(stage.level.posts, stage.rounds, strict=True):
        for marker, stop in zip(post.patrol, stops, strict=True):
            if stop != stage.paths.ground_under(marker):
                guard = f"the guard on line {stage.level.map_line + post.cell.row}"
                yield marker, f"{guard} cannot walk to this stop of his patrol; join them by floor, steps or ladders"


def _safe_places(stage: Stage) -> Iterator[_Finding]:
    level, first = stage.level, unlit_first_state(stage)
    terrain, lifts = stage.terrain(first.machines), lift_boxes(stage, first.machines)
    places = []
    for cell, kind in [(level.start, "start"), *((cell, "checkpoint") for cell in level.checkpoints)]:
        thief = find_footing(Thief(*cell.foot, facing=1), terrain, lifts)
        landing, path = predict_fall(stage, first._replace(thief=thief, guards=()))
        if landing == Landing.FATAL:
            yield cell, f"this {kind} is over a fatal drop; move it onto a floor"
        else:
            x, feet = path[-1] if path else cell.foot
            places.append(((x, feet - tuning.HEIGHT // 2), (cell, kind)))
    nearby, reach = Nearby(places), (tuning.SIGHT + tuning.HEIGHT) // TILE + 1
    rows = {y // TILE + down for (_, y), _ in places for down in range(-reach, reach + 1)}
    for index, post in enumerate(level.posts):
        in_view: set[tuple[Cell, str]] = set()
        for cell, facing in () if post.asleep else {each for each in stage.beat(index) if each[0].row in rows}:
            guard = Guard(*cell.foot, facing, cell, cell)
            unseen = [found for found in nearby.around(guard.eye) if found[1] not in in_view]
            in_view.update(place for chest, place in unseen if in_guards_view(guard, chest, terrain))
        for cell, kind in in_view:
            who = f"the guard on line {level.map_line + post.cell.row}"
            yield cell, f"this {kind} is in view of {who}; move it away, or put something between them"
