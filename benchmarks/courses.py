"""Seeded obstacle courses for the solver. Each obstacle can be passed from left to right."""

import random
from collections.abc import Callable

from bamf.level import Level, parse_level

HEIGHT = 40
_FLOOR = HEIGHT - 2

_Grid = list[list[str]]


def _fill(grid: _Grid, left: int, top: int, width: int, height: int, glyph: str) -> None:
    for row in grid[top : top + height]:
        row[left : left + width] = glyph * width


def _wall_with_a_high_gap(grid: _Grid, x: int, rng: random.Random) -> None:
    _fill(grid, x + 8, 0, 2, _FLOOR, "#")
    _fill(grid, x + 8, rng.randint(3, 25), 2, 3, rng.choice(".|"))
    _fill(grid, x + 10, _FLOOR - 1, 6, 1, "~")


def _zigzag_shaft(grid: _Grid, x: int, rng: random.Random) -> None:
    _fill(grid, x + 2, 0, 1, _FLOOR - 3, "#")
    _fill(grid, x + 14, 5, 1, _FLOOR - 5, "#")
    for index, row in enumerate(range(_FLOOR - 5, 6, -rng.randint(5, 7))):
        _fill(grid, x + 3 + 3 * (index % 2), row, 8, 1, "#")
    _fill(grid, x + 15, _FLOOR - 1, 4, 1, "~")


def _smoky_pit(grid: _Grid, x: int, rng: random.Random) -> None:
    _fill(grid, x + 4, 0, 10, _FLOOR, "%")
    _fill(grid, x + 7, _FLOOR, rng.randint(2, 4), 2, ".")


def _crawl_under_mesh(grid: _Grid, x: int, rng: random.Random) -> None:
    _fill(grid, x + 6, 0, rng.randint(1, 6), _FLOOR - 1, "+")


def _door_and_high_loot(grid: _Grid, x: int, rng: random.Random) -> None:
    _fill(grid, x + 15, 0, 1, _FLOOR, "#")
    _fill(grid, x + 15, _FLOOR - 3, 1, 3, "/")
    row = rng.randint(8, 30)
    _fill(grid, x + 4, row, 5, 1, "#")
    grid[row - 1][x + 6] = rng.choice("$&")


def _rubble(grid: _Grid, x: int, rng: random.Random) -> None:
    for _ in range(14):
        _fill(grid, x + rng.randint(2, 14), rng.randint(2, _FLOOR - 6), rng.randint(1, 4), rng.randint(1, 3), "#")
    grid[_FLOOR - 1][x + 9] = "$"


_OBSTACLES: tuple[Callable[[_Grid, int, random.Random], None], ...] = (
    _wall_with_a_high_gap,
    _zigzag_shaft,
    _smoky_pit,
    _crawl_under_mesh,
    _door_and_high_loot,
    _rubble,
)


def course(seed: int, width: int = 400) -> Level:
    """Return a level with a random obstacle every 20 columns between the start and the exit."""
    rng, grid = random.Random(seed), [["." if row < _FLOOR else "#"] * width for row in range(HEIGHT)]
    for x in range(0, width - 19, 20):
        rng.choice(_OBSTACLES)(grid, x, rng)
    grid[_FLOOR - 1][0], grid[_FLOOR - 1][-1] = "@", ">"
    return parse_level("bamf 1\n[map]\n" + "\n".join(map("".join, grid)))
