"""Whole-map questions about cells, asked of arrays indexed [row, column] so that a large level stays quick."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from bamf.geometry.cells import Cell, CellGrid

Mask = NDArray[np.bool_]
Numbers = NDArray[np.int32]


def mask_of(grid: CellGrid) -> Mask:
    packed = b"".join(row.to_bytes(grid.width // 8 + 1, "little") for row in grid.rows)
    rows = np.frombuffer(packed, np.uint8).reshape(len(grid.rows), -1)
    return np.unpackbits(rows, axis=1, count=grid.width, bitorder="little").astype(np.bool_)


def mask_of_cells(cells: Iterable[Cell], height: int, width: int) -> Mask:
    mask = np.zeros((height, width), np.bool_)
    for column, row in cells:
        mask[row, column] = True
    return mask


def shifted(mask: Mask, right: int, down: int, outside: bool = False) -> Mask:
    """For each cell, the mask's value so many cells to its right and below it."""
    margin = max(abs(right), abs(down))
    height, width = mask.shape
    padded = np.pad(mask, margin, constant_values=outside)
    return padded[margin + down : margin + down + height, margin + right : margin + right + width]


def beside(mask: Mask) -> Mask:
    return shifted(mask, -1, 0) | shifted(mask, 1, 0)


def touching(mask: Mask) -> Mask:
    return beside(mask) | shifted(mask, 0, -1) | shifted(mask, 0, 1)


def label_runs(mask: Mask) -> Numbers:
    """Number the unbroken runs along each row from 1, with 0 for the cells outside the mask."""
    starts = mask & ~shifted(mask, -1, 0)
    return np.cumsum(starts, dtype=np.int32).reshape(mask.shape) * mask


def run_lengths(mask: Mask) -> Numbers:
    runs = label_runs(mask)
    return np.bincount(runs.ravel()).astype(np.int32)[runs] * mask


def regions_holding(regions: Numbers, marks: Mask) -> Mask:
    """The numbered regions that have a marked cell."""
    marked = np.zeros(regions.max() + 1, np.bool_)
    marked[regions[marks]] = True
    marked[0] = False
    return marked[regions]


def runs_holding(mask: Mask, marks: Mask) -> Mask:
    """The runs along rows that have a marked cell."""
    return regions_holding(label_runs(mask), marks & mask)


def runs_between(mask: Mask, ends: Mask) -> Mask:
    """The runs along rows that stop at one of `ends` on both sides."""
    return runs_holding(mask, shifted(ends, -1, 0)) & runs_holding(mask, shifted(ends, 1, 0))


def label_regions(mask: Mask) -> Numbers:
    """Give each connected region a number of its own above 0."""
    runs = label_runs(mask)
    joins = mask[:-1] & mask[1:]
    joins &= ~shifted(joins, -1, 0)
    return label_groups(runs.max() + 1, runs[:-1][joins], runs[1:][joins])[runs]


def label_groups(count: int, first: NDArray[np.integer], second: NDArray[np.integer]) -> Numbers:
    """For each of `count` items, the lowest item that it is connected to by the pairs in `first` and `second`."""
    # Union-find on all the pairs at once: hook each root to a smaller one, then flatten the trees.
    roots = np.arange(count, dtype=np.int32)
    while (apart := roots[first] != roots[second]).any():
        first, second = first[apart], second[apart]
        hooked = np.maximum(roots[first], roots[second])
        np.minimum.at(roots, hooked, np.minimum(roots[first], roots[second]))
        while (roots[hooked] != roots[roots[hooked]]).any():
            roots[hooked] = roots[roots[hooked]]
        roots = roots[roots]
    return roots
