"""Groups cells into the regions that they form, and traces a region's outline."""

from collections.abc import Sequence

from bamf.geometry.cells import Cell

_SLIT = 1 / 4096  # in tiles, half the width of a cut that opens a hole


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


def outline(region: Sequence[Cell]) -> list[tuple[float, float]]:
    """Return the corners of a simple polygon that covers a connected region, clockwise and in tiles.

    A simple polygon has no holes, so each hole is joined to the outside by a slit that is too thin to see.
    """
    run_of = _runs(region)
    links = _spanning_links(run_of)

    def is_joined(cell: Cell, dx: int, dy: int) -> bool:
        other = run_of.get(Cell(cell.column + dx, cell.row + dy))
        return other is not None and (not dy or frozenset((run_of[cell], other)) in links)

    # Walk round with the region on the right. Each corner is kept with the diagonal that points into the region.
    start = min(region, key=lambda cell: cell[::-1]), 1, 0
    (cell, dx, dy), corners = start, list[tuple[int, int, int, int]]()
    while (cell, dx, dy) != start or not corners:
        x, y = cell.column + (1 + dx + dy) // 2, cell.row + (1 + dy - dx) // 2
        ahead = Cell(cell.column + dx, cell.row + dy)
        if not is_joined(cell, dx, dy):
            corners.append((x, y, -dy - dx, dx - dy))
            dx, dy = -dy, dx
        elif is_joined(ahead, dy, -dx):
            corners.append((x, y, dx - dy, dx + dy))
            cell, dx, dy = Cell(ahead.column + dy, ahead.row - dx), dy, -dx
        else:
            cell = ahead
    is_cut = any(Cell(x, y + 1) in run_of and not is_joined(Cell(x, y), 0, 1) for x, y in region)
    inset = _SLIT if is_cut or len({corner[:2] for corner in corners}) < len(corners) else 0
    return [(x + inset * in_x, y + inset * in_y) for x, y, in_x, in_y in corners]


def _runs(region: Sequence[Cell]) -> dict[Cell, Cell]:
    """Return, for each cell, the first cell of the unbroken stretch of its row that it is in."""
    run_of: dict[Cell, Cell] = {}
    for cell in sorted(region):
        run_of[cell] = run_of.get(Cell(cell.column - 1, cell.row), cell)
    return run_of


def _spanning_links(run_of: dict[Cell, Cell]) -> set[frozenset[Cell]]:
    """Return pairs of touching runs that join all the runs without a loop, which would go round a hole."""
    touching: dict[Cell, list[Cell]] = {run: [] for run in run_of.values()}
    for (x, y), run in run_of.items():
        touching[run] += (run_of[other] for other in (Cell(x, y - 1), Cell(x, y + 1)) if other in run_of)
    queue = [next(iter(touching))]
    reached, links = set(queue), set()
    for run in queue:  # This is a breadth-first search, so the list grows as it is read.
        for other in touching[run]:
            if other not in reached:
                reached.add(other)
                queue.append(other)
                links.add(frozenset((run, other)))
    return links
