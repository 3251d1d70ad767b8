"""A level as a graph of regions and the gates between them, for asking what bars the way to a place.

A gate is a door, a shutter or a group of boards. A region is a stretch of the map that walls, mesh and gates enclose.
The graph ignores gravity and sight, so it can prove that a place is out of reach, but not that one is in reach.
"""

from collections import defaultdict
from collections.abc import Container, Iterable

import numpy as np

from bamf.geometry import Cell
from bamf.geometry.masks import label_regions, mask_of, mask_of_cells
from bamf.sim.runtime import LevelRuntime


class GateGraph:
    """The graph's nodes are numbers: the doors' indices, then one for each group of boards, and then the regions."""

    def __init__(self, runtime: LevelRuntime) -> None:
        level = runtime.level
        self.gates = range(len(level.doors) + len(level.board_groups))
        gate_at = runtime.door_at | {cell: len(level.doors) + group for cell, group in level.board_group_at.items()}
        walls = mask_of(level.solid) & mask_of(level.teleport_barriers)
        is_open = ~(walls | mask_of_cells(gate_at, level.height, level.width))
        self._nodes = np.where(is_open, label_regions(is_open) + len(self.gates), -1)
        for (column, row), gate in gate_at.items():
            self._nodes[row, column] = gate
        self.neighbours = defaultdict[int, set[int]](set)
        for (column, row), gate in gate_at.items():
            beside = Cell(column - 1, row), Cell(column + 1, row), Cell(column, row - 1), Cell(column, row + 1)
            for node in self.nodes_at(beside) - {gate}:
                self.neighbours[gate].add(node)
                self.neighbours[node].add(gate)

    def nodes_at(self, cells: Iterable[Cell]) -> set[int]:
        """Return the nodes that hold some cells. A cell in a wall or off the map is in none."""
        height, width = self._nodes.shape
        return {int(self._nodes[y, x]) for x, y in cells if 0 <= x < width and 0 <= y < height} - {-1}

    def cells_of(self, node: int) -> list[Cell]:
        return [Cell(column, row) for row, column in np.argwhere(self._nodes == node).tolist()]

    def spread(self, starts: Iterable[int], barred: Container[int]) -> set[int]:
        """Return some nodes, and all that can be reached from them without entering a barred one."""
        reached = set(starts)
        edge = list(reached)
        while edge:
            for node in self.neighbours[edge.pop()]:
                if node not in reached and node not in barred:
                    reached.add(node)
                    edge.append(node)
        return reached
