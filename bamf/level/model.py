from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from bamf.geometry import Cell, CellGrid
from bamf.lighting import Light


class Post(NamedTuple):
    """Where a guard starts. He faces left (-1) or right (1), and walks his patrol if he has one."""

    cell: Cell
    facing: int
    patrol: tuple[Cell, ...]


@dataclass(frozen=True)
class Level:
    title: str
    walls: CellGrid
    glass: CellGrid
    start: Cell
    exits: frozenset[Cell]
    loot: frozenset[Cell]
    lights: tuple[Light, ...]
    posts: tuple[Post, ...]
    # The line of the file that holds row 0, so that a check can point at a cell.
    map_line: int = field(compare=False)

    @property
    def width(self) -> int:
        return self.walls.width

    @property
    def height(self) -> int:
        return len(self.walls.rows)

    @cached_property
    def solid(self) -> CellGrid:
        """The cells that stop bodies. Only `walls` stop sight, light and the teleport."""
        return self.walls | self.glass
