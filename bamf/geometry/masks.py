"""Whole-map operations on NumPy masks indexed [row, column], so that a large level stays quick.

A run is an unbroken stretch of set cells along a row, and a region is a 4-connected component.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bamf.geometry.cells import Cell, CellGrid

Mask = NDArray[np.bool_]
Numbers = NDArray[np.int32]


def mask_of(grid: CellGrid) -> Mask:
    rows = np.frombuffer(_packed(grid.rows, grid.width // 8 + 1), np.uint8).reshape(len(grid.rows), -1)
    return np.unpackbits(rows, axis=1, count=grid.width, bitorder="little").astype(np.bool_)


def grid_of(mask: Mask) -> CellGrid:
    """Return the grid that has the same cells as a mask. This is the inverse of `mask_of`."""
    if not mask.any():
        return CellGrid.from_rows(mask.shape[1], [0] * len(mask))
    return CellGrid(_bitsets_of(mask), _bitsets_of(mask.T))


def _bitsets_of(mask: Mask) -> tuple[int, ...]:
    packed = np.packbits(mask, axis=1, bitorder="little")
    return _unpacked(packed.tobytes(), packed.shape[1])


# These two are cached because an edit to a level leaves most of its grids as they were.
@lru_cache(maxsize=32)
def _packed(bitsets: tuple[int, ...], size: int) -> bytes:
    return b"".join(bitset.to_bytes(size, "little") for bitset in bitsets)


@lru_cache(maxsize=32)
def _unpacked(data: bytes, size: int) -> tuple[int, ...]:
    return tuple([int.from_bytes(data[start : start + size], "little") for start in range(0, len(data), size)])


def mask_of_cells(cells: Iterable[Cell], height: int, width: int) -> Mask:
    mask = np.zeros((height, width), np.bool_)
    for column, row in cells:
        mask[row, column] = True
    return mask


def shifted(mask: Mask, right: int, down: int, outside: bool = False) -> Mask:
    """Return, for each cell, the mask's value `right` cells to its right and `down` cells below it."""
    (rows, from_rows), (columns, from_columns) = map(_overlap, mask.shape, (down, right))
    result = np.full_like(mask, outside)
    result[rows, columns] = mask[from_rows, from_columns]
    return result


def beside(mask: Mask) -> Mask:
    """Return the cells that have a set cell to their left or right."""
    return shifted(mask, -1, 0) | shifted(mask, 1, 0)


def touching(mask: Mask) -> Mask:
    """Return the cells that have a set cell among their four neighbours."""
    return beside(mask) | shifted(mask, 0, -1) | shifted(mask, 0, 1)


def dilated(mask: Mask, radius: int) -> Mask:
    """Return the cells that have a set cell within `radius` rows and columns of them."""
    grown = mask.copy()
    for side in (grown, grown.T):
        for _ in range(radius):
            side[1:] |= side[:-1].copy("K")
            side[:-1] |= side[1:].copy("K")
    return grown


def label_runs(mask: Mask) -> Numbers:
    """Label the runs from 1 up, with 0 for the cells outside the mask."""
    _, lengths, is_set = _run_length_encode(mask)
    return (np.cumsum(is_set, dtype=np.int32) * is_set).repeat(lengths).reshape(mask.shape)


def run_lengths(mask: Mask) -> Numbers:
    """Return, for each cell, the length of the run that it is in, or 0."""
    _, lengths, is_set = _run_length_encode(mask)
    return (lengths * is_set).astype(np.int32).repeat(lengths).reshape(mask.shape)


def regions_holding(regions: Numbers, marks: Mask) -> Mask:
    """Return the cells of those labelled regions that hold a marked cell."""
    marked = np.zeros(regions.max() + 1, np.bool_)
    marked[regions[marks]] = True
    marked[0] = False
    return marked.take(regions)


def runs_holding(mask: Mask, marks: Mask) -> Mask:
    """Return the cells of those runs that hold a marked cell."""
    starts, lengths, is_set = _run_length_encode(mask)
    is_held: Mask = is_set & np.logical_or.reduceat(marks.ravel(), starts)
    return is_held.repeat(lengths).reshape(mask.shape)


def runs_between(mask: Mask, ends: Mask) -> Mask:
    """Return the cells of those runs that stop at one of `ends` on both sides."""
    return runs_holding(mask, shifted(ends, -1, 0)) & runs_holding(mask, shifted(ends, 1, 0))


def label_regions(mask: Mask) -> Numbers:
    """Label the connected components of a mask, each with its own number above 0."""
    runs = label_runs(mask)
    joins = mask[:-1] & mask[1:]
    joins &= ~shifted(joins, -1, 0)
    return label_groups(runs.max() + 1, runs[:-1][joins], runs[1:][joins]).take(runs)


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


def _overlap(size: int, offset: int) -> tuple[slice, slice]:
    """Return the indices that are still within `size` when `offset` is added, before and after adding it."""
    return slice(max(-offset, 0), max(size - offset, 0)), slice(max(offset, 0), max(size + offset, 0))


def _run_length_encode(mask: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp], Mask]:
    """Return each run's and each gap's start in reading order, its length, and whether it is a run.

    A level has far fewer runs than cells, so work on these is quick.
    """
    mask = np.ascontiguousarray(mask)
    changes = np.ones_like(mask)
    np.not_equal(mask[:, 1:], mask[:, :-1], out=changes[:, 1:])
    starts = np.flatnonzero(changes)
    return starts, np.diff(starts, append=mask.size), mask.ravel()[starts]
