"""The helpers that turn a grid of tiles, or a sprite's mask, into few solids."""

import reprlib
from collections.abc import Collection, Iterator, Mapping, Set
from itertools import pairwise
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import CellGrid, Rect
from bamf.lighting.checks import point_fault, range_fault
from bamf.lighting.errors import SceneError
from bamf.lighting.solids.collection import Solids
from bamf.lighting.solids.shapes import Polygon
from bamf.lighting.solids.union import signed_area

_Points = NDArray[np.float64]

# Where two pixels meet only at a corner, each outline that passes it steps this far aside, and so stays simple.
_PINCH = 1 / 8
_MIN_TOLERANCE = 1 / 16


def solids_from_grid(
    grid: Any,
    tile_size: float | Collection[float] = 1,
    origin: Collection[float] = (0, 0),
    walls: Collection[str | int] | int = "#",
) -> list[Rect]:
    """Cover the filled cells of a grid with few rectangles.

    The grid is a list of rows or of strings, or an array indexed [row, column], with its top left corner at `origin`.
    The characters or tile numbers in `walls` are filled. If it has no number, so is every true cell that is not text.
    """
    left, top, width, height = _first_cell(origin, tile_size, "the tile size")
    listed = walls if isinstance(walls, Collection) else [walls]
    if not all(isinstance(wall, str | Integral) for wall in listed):
        raise SceneError(f"walls is {reprlib.repr(walls)}; give characters, or a list of tile numbers")
    filled = _as_cells(grid, set(listed))
    rows = [int.from_bytes(row.tobytes(), "little") for row in np.packbits(filled, axis=1, bitorder="little")]
    cover = CellGrid.from_rows(filled.shape[1], rows).rectangles()
    return [Rect(left + x * width, top + y * height, w * width, h * height) for x, y, w, h in cover]


def solids_from_mask(
    mask: Any, pixel_size: float | Collection[float] = 1, origin: Collection[float] = (0, 0), tolerance: float = 1
) -> list[Polygon]:
    """Return a polygon for each piece of a `pygame.Mask`, or of any grid that `solids_from_grid` takes.

    Each outline is within `tolerance` pixels of the piece's own, and the mask's top left corner is at `origin`. A hole
    that is larger than the tolerance stays open, so a piece with such a hole becomes several polygons that touch.
    """
    left, top, width, height = _first_cell(origin, pixel_size, "the pixel size")
    if fault := range_fault("the mask", [("tolerance", tolerance)]):
        raise SceneError(fault)
    outlines = _outlines_without_holes(_as_cells(mask), tolerance)
    return [Polygon([(left + x * width, top + y * height) for x, y in each.tolist()]) for each in outlines]


def _first_cell(origin: Collection[float], size: Any, name: str) -> Rect:
    """Return where the top left cell lies in the world. Its size is one number or two."""
    size = size if hasattr(size, "__len__") else (size, size)
    fault = point_fault("the origin", origin) or point_fault(name, size)
    if fault := fault or range_fault(name, zip("wh", size, strict=True)):
        raise SceneError(fault)
    if not all(size):
        raise SceneError(f"{name} is {tuple(size)}; give a width and a height that are above 0")
    return Rect(*origin, *size)


def _as_cells(grid: Any, walls: Set[Any] = frozenset("#")) -> NDArray[np.bool_]:
    """Return a grid or a mask as an array indexed [row, column]. Short rows are filled out with empty cells."""
    if hasattr(grid, "overlap_mask"):  # It is a pygame.Mask, whose surface is white where it is set.
        grid = np.array(grid.to_surface().get_view("g")).T > 0 if all(grid.get_size()) else np.zeros((0, 0), np.bool_)
    numbers = [wall for wall in walls if not isinstance(wall, str)]
    if isinstance(grid, np.ndarray) and grid.ndim == 2 and grid.dtype.kind in "biuf":
        return np.isin(grid, numbers) if numbers else grid.astype(np.bool_)
    try:
        lines = grid.splitlines() if isinstance(grid, str) else _in_order(grid)
        rows = [
            [cell in walls if numbers or isinstance(cell, str) else bool(cell) for cell in _in_order(row)]
            for row in lines
        ]
    except (TypeError, ValueError):
        raise SceneError(
            f"the grid is {reprlib.repr(grid)}; give a list of rows, a 2D array or a pygame.Mask"
        ) from None
    width = max(map(len, rows), default=0)
    return np.array([row + [False] * (width - len(row)) for row in rows], np.bool_).reshape(len(rows), width)


def _in_order(items: Any) -> Any:
    """Return rows or cells as they are, but refuse a set or a dict, whose members would pass for them."""
    if isinstance(items, Set | Mapping):
        raise TypeError
    return items


def _outlines_without_holes(filled: NDArray[np.bool_], tolerance: float, cuts: tuple[int, ...] = ()) -> list[_Points]:
    """Return the simplified outlines, after cutting the mask down the left side of each hole, which opens it.

    `cuts` holds the columns at which the mask has been cut already.
    """
    pieces, holes = [], []
    for outline in _trace(filled):
        if signed_area(outline) > 0:
            pieces.append(outline)
        elif np.ptp(outline, axis=0).max() > tolerance:
            holes.append(round(outline[:, 0].min()))
    if not holes:
        return [_simplified(piece, np.isin(piece[:, 0], cuts), tolerance) for piece in pieces]
    cut = sorted(holes)[len(holes) // 2]
    left = _outlines_without_holes(filled[:, :cut], tolerance, (*cuts, cut))
    right = _outlines_without_holes(filled[:, cut:], tolerance, tuple(each - cut for each in (*cuts, cut)))
    return left + [outline + np.array((cut, 0)) for outline in right]


def _trace(filled: NDArray[np.bool_]) -> Iterator[_Points]:
    """Yield the corners of each 8-connected piece, clockwise, and those of each hole, the other way round."""
    padded = np.pad(filled, 1)
    # A side is the corner at which it starts, and its direction. These are the tops, rights, bottoms and lefts.
    sides: dict[tuple[int, int, int, int], None] = {}
    for (dx, dy), (x, y) in {(1, 0): (0, 0), (0, 1): (1, 0), (-1, 0): (1, 1), (0, -1): (0, 1)}.items():
        is_open = padded & ~np.roll(padded, (dx, -dy), axis=(0, 1))
        sides |= dict.fromkeys((column + x - 1, row + y - 1, dx, dy) for row, column in np.argwhere(is_open).tolist())
    waiting = set(sides)
    for side in sides:
        corners = []
        while side in waiting:
            waiting.remove(side)
            x, y, dx, dy = side[0] + side[2], side[1] + side[3], *side[2:]
            left, ahead, right = (x, y, dy, -dx), (x, y, dx, dy), (x, y, -dy, dx)
            side = next(turn for turn in (left, ahead, right) if turn in sides)
            if side != ahead:
                aside = _PINCH if left in sides and right in sides else 0
                corners.append((x + aside * (dy - dx), y - aside * (dx + dy)))
        if corners:
            yield np.array(corners, np.float64)


def _simplified(outline: _Points, is_on_cut: NDArray[np.bool_], tolerance: float) -> _Points:
    """Return few of an outline's corners, as closely as it takes for them to make a simple polygon."""
    while tolerance >= _MIN_TOLERANCE:
        corners = _douglas_peucker(outline, is_on_cut, tolerance)
        try:
            Solids([Polygon(corners.tolist())])
        except SceneError:
            tolerance /= 2
        else:
            return corners
    return outline


def _douglas_peucker(outline: _Points, is_kept: NDArray[np.bool_], tolerance: float) -> _Points:
    """Simplify a closed outline, keeping the corners that `is_kept` marks and the one farthest from its middle."""
    start = int(np.hypot(*(outline - outline.mean(axis=0)).T).argmax())
    ring = outline.take(range(start, start + len(outline) + 1), axis=0, mode="wrap")
    kept = sorted({0, *np.flatnonzero(np.roll(is_kept, -start)).tolist()})
    stretches = list(pairwise([*kept, len(outline)]))
    while stretches:
        first, last = stretches.pop()
        chord, offsets = ring[last] - ring[first], ring[first:last] - ring[first]
        along = (offsets @ chord / (chord @ chord or 1)).clip(0, 1)
        distances = np.hypot(*(offsets - along[:, None] * chord).T)
        if distances.max() > tolerance:
            farthest = first + int(distances.argmax())
            kept.append(farthest)
            stretches += [(first, farthest), (farthest, last)]
    return ring[sorted(kept)]
