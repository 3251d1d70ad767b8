"""Whole-map operations on NumPy masks indexed [row, column], so that a large level stays quick.

A run is an unbroken stretch of set cells along a row, and a region is a 4-connected component.
"""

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
    """Return, for each cell, the mask's value `right` cells to its right and `down` cells below it."""
    margin = max(abs(right), abs(down))
    height, width = mask.shape
    padded = np.pad(mask, margin, constant_values=outside)
    return padded[margin + down : margin + down + height, margin + right : margin + right + width]


def beside(mask: Mask) -> Mask:
    """Return the cells that have a set cell to their left or right."""
    return shifted(mask, -1, 0) | shifted(mask, 1, 0)


def touching(mask: Mask) -> Mask:
    """Return the cells that have a set cell among their four neighbours."""
    return beside(mask) | shifted(mask, 0, -1) | shifted(mask, 0, 1)


def label_runs(mask: Mask) -> Numbers:
    """Label the runs from 1 up, with 0 for the cells outside the mask."""
    starts = mask & ~shifted(mask, -1, 0)
    return np.cumsum(starts, dtype=np.int32).reshape(mask.shape) * mask


def run_lengths(mask: Mask) -> Numbers:
    """Return, for each cell, the length of the run that it is in, or 0."""
    runs = label_runs(mask)
    return np.bincount(runs.ravel()).astype(np.int32)[runs] * mask


def regions_holding(regions: Numbers, marks: Mask) -> Mask:
    """Return the cells of those labelled regions that hold a marked cell."""
    marked = np.zeros(regions.max() + 1, np.bool_)
    marked[regions[marks]] = True
    marked[0] = False
    return marked[regions]


def runs_holding(mask: Mask, marks: Mask) -> Mask:
    """Return the cells of those runs that hold a marked cell."""
    return regions_holding(label_runs(mask), marks & mask)


def runs_between(mask: Mask, ends: Mask) -> Mask:
    """Return the cells of those runs that stop at one of `ends` on both sides."""
    return runs_holding(mask, shifted(ends, -1, 0)) & runs_holding(mask, shifted(ends, 1, 0))


def label_regions(mask: Mask) -> Numbers:
    """Label the connected components of a mask, each with its own number above 0."""
    runs = label_runs(mask)
    joins = mask[:-1] & mask[1:]
    joins &= ~shifted(joins, -1, 0)
    return label_groups(runs.max() + 1, runs[:-1][joins], runs[1:][joins])[runs]


def label_groups(count: int, first: NDArray[np.integer], second: NDArray[np.integer]) -> Numbers:
    """Return, for each of `count` nodes, the lowest node joined to it by the edges from `first` to `second`."""
    # This is union-find on all the edges at once: hook each root to a smaller one, then compress the paths.
    roots = np.arange(count, dtype=np.int32)
    while (apart := roots[first] != roots[second]).any():
        first, second = first[apart], second[apart]
        hooked = np.maximum(roots[first], roots[second])
        np.minimum.at(roots, hooked, np.minimum(roots[first], roots[second]))
        while (roots[hooked] != roots[roots[hooked]]).any():
            roots[hooked] = roots[roots[hooked]]
        roots = roots[roots]
    return roots
