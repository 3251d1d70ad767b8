"""Groups cells into the regions that they form."""

from collections.abc import Sequence

from bamf.geometry.cells import Cell


def connected_regions(cells: Sequence[Cell]) -> tuple[tuple[Cell, ...], ...]:
    """Return each group of the cells that share edges, in the order of their first cells."""
    left, regions = set(cells), []
    for first in cells:
        if first in left:
            left.remove(first)
            region = [first]
            for x, y in region:  # This is a flood fill, so the list grows as it is read.
                beside = left.intersection((Cell(x - 1, y), Cell(x + 1, y), Cell(x, y - 1), Cell(x, y + 1)))
                left -= beside
                region += sorted(beside)
            regions.append(tuple(region))
    return tuple(regions)
