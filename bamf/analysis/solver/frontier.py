"""The moves that have been thought of but not yet tried. They are many, so they are kept in arrays."""

import numpy as np
from numpy.typing import ArrayLike

from bamf.analysis.solver.navigation import Distances

_ENTRY = np.dtype([("cell", "i4"), ("patch", "i4"), ("cost", "f4"), ("risk", "f4"), ("node", "i4"), ("move", "i4")])
_PATCH = 4  # cells a side
# Each move tried in a patch makes it look this many cells further off, so that no dead end holds the search for long.
_BOREDOM = 0.5


class Frontier:
    def __init__(self, width: int, height: int) -> None:
        self._entries = np.empty(1024, _ENTRY)
        self._size, self._width = 0, width
        self._boredom = np.zeros((height // _PATCH + 1) * (width // _PATCH + 1), np.float32)

    def __len__(self) -> int:
        return self._size

    def add(self, node: int, moves: ArrayLike, cells: ArrayLike, costs: ArrayLike, risks: ArrayLike) -> None:
        """Moves from one node. Each has the cell where it should end, and a cost and a risk counted in cells."""
        end = self._size + np.size(moves)
        if end > len(self._entries):
            self._entries = np.resize(self._entries, 2 * end)
        new = self._entries[self._size : end]
        new["node"], new["move"], new["cell"], new["cost"], new["risk"] = node, moves, cells, costs, risks
        rows, columns = np.divmod(new["cell"], self._width)
        new["patch"] = rows // _PATCH * (self._width // _PATCH + 1) + columns // _PATCH
        self._size = end

    def take(self, distances: Distances, caution: float) -> tuple[int, int]:
        """Remove the move that looks best for one goal, and give its node and its number."""
        entries = self._entries[: self._size]
        scores = entries["risk"] * np.float32(caution) + entries["cost"] + self._boredom.take(entries["patch"])
        best = int((scores + distances.take(entries["cell"]).astype(np.float32)).argmin())
        _, patch, _, _, node, move = entries[best].tolist()
        self._boredom[patch] += _BOREDOM
        entries[best] = entries[-1]
        self._size -= 1
        return node, move
