"""What `bamf check` asks of a level that already parses."""

from bamf.geometry import Cell
from bamf.level.model import Level
from bamf.textfile import Problem


def check_level(level: Level) -> list[Problem]:
    def at(cell: Cell, severity: str, message: str) -> Problem:
        return Problem(level.map_line + cell.row, cell.column + 1, message, severity)

    problems = []
    if not level.exits:
        problems.append(at(Cell(0, 0), "error", "the map has no exit; put a > where the thief leaves"))
    for cell in level.exits:
        floors = [(cell.column + side, cell.row + down) for side in (-1, 0, 1) for down in (1, 2)]
        if not any(floor in level.solid for floor in floors):
            problems.append(at(cell, "warning", "nobody can stand in this exit; put it on a floor"))
    for post in level.posts:
        if not level.solid.columns[post.cell.column] >> post.cell.row:
            problems.append(at(post.cell, "warning", "this guard falls out of the level; put him on a floor"))
    return sorted(problems)
