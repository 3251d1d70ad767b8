"""The outline of a union of polygons, which lets the pieces of one solid be lit as one.

Edges are split wherever they meet. The parts with no polygon just outside them are then joined into loops.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.errors import SceneError

_Floats = NDArray[np.float64]
_Ints = NDArray[np.int64]
_Point = tuple[float, float]

# Corners count as one if they are within this fraction of the largest coordinate, far more than rounding moves them.
_TOLERANCE = 1e-12
_OUTSIDE = 16  # A point this many tolerances from an edge is clear of all that count as the same edge.
_BOXES_AT_ONCE = 256


def union_loops(polygons: Sequence[_Floats]) -> list[_Floats]:
    """Return the simple loops that bound a union of simple polygons. Those round its holes have a negative area."""
    rings = [ring if signed_area(ring) > 0 else ring[::-1] for ring in polygons]
    starts, ends = np.concatenate(rings), np.concatenate([np.roll(ring, -1, axis=0) for ring in rings])
    edges = np.stack([starts, ends], axis=1)[(starts != ends).any(axis=1)]
    tolerance = _TOLERANCE * float(abs(starts).max())
    parts = _split(edges, tolerance)
    along = _unit(parts[:, 1] - parts[:, 0])
    outside = parts.mean(axis=1) + _OUTSIDE * tolerance * along[:, ::-1] * (1, -1)
    loops = (_corners_only(loop, tolerance) for loop in _join(parts[~_is_inside(outside, edges)]))
    return [loop for loop in loops if len(loop) >= 3]


def signed_area(ring: _Floats) -> float:
    """Return a ring's area, which is positive if it goes clockwise on the screen."""
    return float(_cross(ring - ring[0], np.roll(ring, -1, axis=0) - ring[0]).sum() / 2)


def _cross(a: _Floats, b: _Floats) -> _Floats:
    return a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]


def _split(edges: _Floats, tolerance: float) -> _Floats:
    """Split edges, shaped (edges, 2, 2), wherever another starts on them or crosses them. Equal parts become one."""
    low, high = edges.min(axis=1) - tolerance, edges.max(axis=1) + tolerance
    cut, cutter = _overlapping(low, high, low, high)
    origins, steps = edges[cut, 0], edges[cut, 1] - edges[cut, 0]
    along, starts, ends = _unit(steps), edges[cutter, 0], edges[cutter, 1]
    start_sides, end_sides = _cross(along, starts - origins), _cross(along, ends - origins)
    crosses = (start_sides * end_sides < 0) & (np.minimum(abs(start_sides), abs(end_sides)) > tolerance)
    fractions = np.divide(start_sides, start_sides - end_sides, out=np.zeros(len(cut)), where=crosses)
    points = starts + fractions[:, None] * (ends - starts)
    places = ((points - origins) * steps).sum(axis=1) / (steps * steps).sum(axis=1)
    # Each edge is paired with itself too, which gives its start. Its end is added after that.
    meets = (crosses | (abs(start_sides) <= tolerance)) & (places >= 0) & (places < 1)
    owners = np.concatenate([cut[meets], np.arange(len(edges))])
    order = np.lexsort([np.concatenate([places[meets], np.ones(len(edges))]), owners])
    owners, points = owners[order], np.concatenate([points[meets], edges[:, 1]])[order]
    points = np.stack([_snapped(column, tolerance) for column in points.T], axis=1)
    is_part = (owners[:-1] == owners[1:]) & (points[:-1] != points[1:]).any(axis=1)
    parts: _Floats = np.unique(np.stack([points[:-1], points[1:]], axis=1)[is_part], axis=0)
    return parts


def _snapped(values: _Floats, tolerance: float) -> _Floats:
    """Replace each run of values that are within the tolerance of the next by the lowest of them."""
    ordered = np.sort(values)
    firsts = ordered[np.diff(ordered, prepend=-np.inf) > tolerance]
    snapped: _Floats = firsts[firsts.searchsorted(values, "right") - 1]
    return snapped


def _is_inside(points: _Floats, edges: _Floats) -> NDArray[np.bool_]:
    """Return whether each point is in any of the polygons, by its winding number along a ray to the right."""
    point, edge = _overlapping(points, np.add(points, (np.inf, 0)), edges.min(axis=1), edges.max(axis=1))
    starts, ends = edges[edge, 0] - points[point], edges[edge, 1] - points[point]
    downward = (ends[:, 1] > 0).astype(np.int64) - (starts[:, 1] > 0)
    return np.bincount(point, downward * (downward * _cross(starts, ends - starts) > 0), len(points)) > 0


def _overlapping(low: _Floats, high: _Floats, other_low: _Floats, other_high: _Floats) -> tuple[_Ints, _Ints]:
    """Return the two indices of every pair of boxes, one from each list, that overlap or touch."""
    by_top, pairs = low[:, 1].argsort(), []
    for some in np.array_split(by_top, len(low) // _BOXES_AT_ONCE + 1):
        top, bottom = low[some, 1].min(initial=np.inf), high[some, 1].max(initial=-np.inf)
        near = np.flatnonzero((other_low[:, 1] <= bottom) & (other_high[:, 1] >= top))
        across, down = (
            (low[some, axis, None] <= other_high[near, axis]) & (high[some, axis, None] >= other_low[near, axis])
            for axis in range(2)
        )
        first, second = (across & down).nonzero()
        pairs.append((some[first], near[second]))
    indices, other_indices = np.concatenate(pairs, axis=1)
    return indices, other_indices


def _join(parts: _Floats) -> Iterator[_Floats]:
    """Join parts end to start, and yield a loop whenever the path comes back to one of its own corners."""
    leaving: dict[_Point, list[_Point]] = defaultdict(list)
    for x, y, next_x, next_y in parts.reshape(-1, 4).tolist():
        leaving[x, y].append((next_x, next_y))
    while leaving:
        corner = next(iter(leaving))
        path: dict[_Point, None] = {}
        while corner in leaving or corner in path:
            if corner in path:
                loop = [path.popitem()[0]]
                while loop[-1] != corner:
                    loop.append(path.popitem()[0])
                yield np.array(loop[::-1])
            else:
                path[corner] = None
                last, corner = corner, leaving[corner].pop()
                if not leaving[last]:
                    del leaving[last]
        if path:
            raise SceneError(f"the pieces nearly meet near {corner}, too closely to be joined; let them overlap there")


def _corners_only(loop: _Floats, tolerance: float) -> _Floats:
    """Drop the points at which a loop runs straight on."""
    before, after = np.roll(loop, 1, axis=0), np.roll(loop, -1, axis=0)
    corners: _Floats = loop[abs(_cross(after - before, loop - before)) > tolerance * np.hypot(*(after - before).T)]
    return corners


def _unit(vectors: _Floats) -> _Floats:
    units: _Floats = vectors / np.hypot(*vectors.T)[:, None]
    return units
