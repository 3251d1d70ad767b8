"""The open list of a search: the moves that have been generated but not yet simulated."""

import numpy as np
from numpy.typing import ArrayLike

from bamf.analysis.solver.navigation import Distances

_ENTRY = np.dtype([("cell", "i4"), ("bucket", "i4"), ("cost", "f4"), ("risk", "f4"), ("node", "i4"), ("move", "i4")])
_BUCKET_SIZE = 4  # cells a side
# Each move tried in a bucket makes the bucket look this many cells further off, so no dead end holds the search long.
_REVISIT_PENALTY = 0.5


class Frontier:
    """An open list with count-based exploration, which penalises the parts of the map that have been tried often.

    It is an array and not a heap, because the goal, the weight of risk and the penalties change at every `pop`.
    """

    def __init__(self, width: int, height: int) -> None:
        self._entries = np.empty(1024, _ENTRY)
        self._size = 0
        self._width = width
        self._buckets_across = width // _BUCKET_SIZE + 1
        self._penalties = np.zeros((height // _BUCKET_SIZE + 1) * self._buckets_across, np.float32)

    def __len__(self) -> int:
        return self._size

    def push(self, node: int, moves: ArrayLike, cells: ArrayLike, costs: ArrayLike, risks: ArrayLike) -> None:
        """Add moves from one node. Each has the cell where it should end, and a cost and a risk counted in cells."""
        end = self._size + np.size(moves)
        if end > len(self._entries):
            self._entries = np.resize(self._entries, 2 * end)
        new = self._entries[self._size : end]
        new["node"] = node
        new["move"] = moves
        new["cell"] = cells
        new["cost"] = costs
        new["risk"] = risks
        rows, columns = np.divmod(new["cell"], self._width)
        new["bucket"] = rows // _BUCKET_SIZE * self._buckets_across + columns // _BUCKET_SIZE
        self._size = end

    def pop(self, distances: Distances, risk_weight: float) -> tuple[int, int]:
        """Remove the move with the lowest score, and return its node's number and its own.

        The score is the sum of the move's distance to the goal, its cost, its weighted risk and its bucket's penalty.
        """
        entries = self._entries[: self._size]
        scores = entries["risk"] * np.float32(risk_weight) + entries["cost"] + self._penalties.take(entries["bucket"])
        best = int((scores + distances.take(entries["cell"]).astype(np.float32)).argmin())
        _, bucket, _, _, node, move = entries[best].tolist()
        self._penalties[bucket] += _REVISIT_PENALTY
        entries[best] = entries[-1]
        self._size -= 1
        return node, move
