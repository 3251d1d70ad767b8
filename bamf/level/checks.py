"""What `bamf check` asks of a level that already parses."""

from bamf.geometry import Cell
from bamf.level.model import Level
from bamf.textfile import Problem


def check_level(level: Level) -> list[Problem]:
    def at(cell: Cell, severity: str, message: str) -> Problem:
        return Problem(level.map_line + cell.row, cell.column + 1, message, severity)

    floor = level.solid | level.one_way
    problems = []
    if not level.exits:
        problems.append(at(Cell(0, 0), "error", "the map has no exit; put a > where the thief leaves"))
    worked = [(objective.cell, objective.kind) for objective in level.objectives if objective.time]
    for cell, kind in [*((cell, "exit") for cell in level.exits), *worked]:
        if not any((cell.column + side, cell.row + down) in floor for side in (-1, 0, 1) for down in (1, 2)):
            problems.append(at(cell, "warning", f"there is no floor to stand on at this {kind}; move it onto one"))
    for post in level.posts:
        if (post.cell.column, post.cell.row + 1) not in floor:
            problems.append(at(post.cell, "warning", "this guard has no floor under him; move him onto one"))
    return sorted(problems)
