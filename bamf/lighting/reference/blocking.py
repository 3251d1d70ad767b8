"""Which rays the solids block, found by testing every ray against every solid."""

import math
from collections.abc import Iterable, Iterator, Sized
from typing import Any, TypeGuard

import numba
import numpy as np
from numpy.typing import NDArray

from bamf.lighting.solids.shapes import Circle, Polygon, Segment, Shape, Solid

_Floats = NDArray[np.float64]
_Solids = Iterable[Shape | Solid]
# These are the points, the ends of their rays, and the (left, top, right, bottom) of each point's rays.
_Rays = tuple[_Floats, _Floats, _Floats]


def clear_rays(solids: _Solids, points: _Floats, ends: _Floats) -> NDArray[np.bool_]:
    """Return whether light passes from each end to each point, shaped (points, rays).

    `ends` is shaped (points, rays, 2), or (1, rays, 2) if all the points share them.
    """
    solids = list(solids) if len(points) else []
    unions = [solid for solid in solids if _is_in_pieces(solid) and solid.lit]
    boxes, others = _sorted_out(solid for solid in solids if not (_is_in_pieces(solid) and solid.lit))
    points, ends = np.ascontiguousarray(points, float), np.ascontiguousarray(ends, float)
    bounds = np.hstack([np.minimum(points, ends.min(axis=1)), np.maximum(points, ends.max(axis=1))])
    rays = points, ends, bounds
    clear = np.ones((len(points), ends.shape[1]), bool)
    low, high = bounds[:, :2].min(axis=0, initial=np.inf), bounds[:, 2:].max(axis=0, initial=-np.inf)
    _block_by_boxes(boxes[(boxes[:, :2] <= high).all(axis=1) & (boxes[:, 2:] >= low).all(axis=1)], rays, clear)
    for union in unions:
        _block_by_lit_pieces(union, rays, clear)
    for shape, lit in others:
        if isinstance(shape, Circle):
            _block_by_circle(*map(float, shape), lit, rays, clear)
        else:
            _block_by_edges(_edges(shape), _inside(shape, points), lit, rays, clear)
    return clear


def in_air(solids: _Solids, points: _Floats) -> NDArray[np.bool_]:
    """Return whether each point is outside every solid. A point on a rectangle's face counts as inside."""
    air = np.ones(len(points), bool)
    x, y = points.T
    boxes, others = _sorted_out(solids)
    for shape, _ in others:
        air &= ~_inside(shape, points)
    for left, top, right, bottom in boxes:
        air &= (x < left) | (x > right) | (y < top) | (y > bottom)
    return air


def _sorted_out(solids: _Solids) -> tuple[_Floats, list[tuple[Polygon | Circle | Segment, bool]]]:
    """Return the (left, top, right, bottom) of each unlit rectangle, and each other shape with whether it is lit."""
    boxes, others = [], []
    for shape, lit in _pieces(solids):
        if isinstance(shape, Polygon | Circle | Segment):
            others.append((shape, lit))
            continue
        x, y, w, h = shape
        if lit and w and h:
            others.append((Polygon([(x, y), (x + w, y), (x + w, y + h), (x, y + h)]), True))
        elif w or h:  # A point blocks nothing.
            boxes.append((x, y, x + w, y + h))
    return np.array(boxes, float).reshape(-1, 4), others


def _is_in_pieces(solid: Any) -> TypeGuard[Solid]:
    is_list = isinstance(solid, Solid) and not isinstance(solid.shape, Polygon)
    return is_list and all(isinstance(piece, Sized) for piece in solid.shape)


def _pieces(solids: _Solids) -> Iterator[tuple[Any, bool]]:
    """Yield every shape, and every piece of one, with whether it is lit."""
    for solid in solids:
        shape, lit = (solid.shape, bool(solid.lit)) if isinstance(solid, Solid) else (solid, False)
        yield from ((piece, lit) for piece in (shape if _is_in_pieces(solid) else [shape]))


def _block_by_lit_pieces(solid: Solid, rays: _Rays, clear: NDArray[np.bool_]) -> None:
    """Block each ray whose light leaves the pieces, which is where it crosses an edge and is next inside none."""
    boxes, others = _sorted_out([solid])
    _block_by_boxes(boxes, rays, clear)
    points, ends, _ = rays
    pieces = [shape for shape, _ in others if not isinstance(shape, Circle)]
    starts, stops = np.concatenate([np.empty((0, 4)), *map(_edges, pieces)]).view(complex).T
    for index, point in enumerate(points @ (1, 1j)):
        offsets = ends[index % len(ends)] @ (1, 1j) - point
        # These are the edges' ends as each ray sees them, where it runs from 0 to 1 along the real axis.
        a, b = (starts - point) / offsets[:, None], (stops - point) / offsets[:, None]
        ray, edge = ((a.imag > 0) != (b.imag > 0)).nonzero()
        a, b = a[ray, edge], b[ray, edge]
        along = (a.real * b.imag - b.real * a.imag) / (b.imag - a.imag)
        just_after = (point + offsets[ray] * along * (1 - 1e-7))[:, None].view(float)
        is_open = ~np.any([_inside(piece, just_after) for piece in pieces], axis=0)
        clear[index, ray[is_open & (along > 0) & (along < 1)]] = False


def _edges(shape: Polygon | Segment) -> _Floats:
    """Return the (x1, y1, x2, y2) of each edge."""
    if isinstance(shape, Segment):
        return np.array([shape], float)
    corners = np.array([tuple(point) for point in shape.points], float)
    return np.hstack([corners, np.roll(corners, -1, axis=0)])


def _inside(shape: Polygon | Circle | Segment, points: _Floats) -> NDArray[np.bool_]:
    """Return whether each point is inside a shape. A polygon's edges turn once round a point that is."""
    places = np.ascontiguousarray(points, float).view(complex)[:, 0]
    inside = np.zeros(len(points), bool)
    if isinstance(shape, Circle):
        inside = abs(places - complex(shape.x, shape.y)) < shape.radius
    elif isinstance(shape, Polygon):
        starts, ends = (_edges(shape).view(complex).T[:, :, None]) - places
        inside = abs(np.angle(ends * starts.conj()).sum(axis=0)) > math.pi
    return inside


@numba.njit(error_model="numpy")  # type: ignore[untyped-decorator]
def _block_by_edges(
    edges: _Floats, inside: NDArray[np.bool_], lit: bool, rays: _Rays, clear: NDArray[np.bool_]
) -> None:
    """Block each ray that crosses an edge, except that one crossing leads from inside a lit solid to the light."""
    crossings = np.empty(clear.shape[1], np.int64)
    points, all_ends, bounds = rays
    (left, right), (top, bottom) = (
        (edges[:, ::2].min(), edges[:, ::2].max()),
        (edges[:, 1::2].min(), edges[:, 1::2].max()),
    )
    for i in range(len(points)):
        x, y, ends = points[i, 0], points[i, 1], all_ends[i % len(all_ends)]
        if right < bounds[i, 0] or bottom < bounds[i, 1] or left > bounds[i, 2] or top > bounds[i, 3]:
            continue
        crossings.fill(0)
        for k in range(len(edges)):
            x1, y1, x2, y2 = edges[k, 0] - x, edges[k, 1] - y, edges[k, 2] - x, edges[k, 3] - y
            for ray in range(len(ends)):
                dx, dy = ends[ray, 0] - x, ends[ray, 1] - y
                ends_straddle = (dx * y1 > dy * x1) != (dx * y2 > dy * x2)
                ray_straddles = (x1 * y2 > y1 * x2) != ((x2 - x1) * (dy - y1) > (y2 - y1) * (dx - x1))
                crossings[ray] += ends_straddle & ray_straddles
        for ray in range(len(ends)):
            clear[i, ray] &= (lit and crossings[ray] == 1) if inside[i] else crossings[ray] == 0


@numba.njit(error_model="numpy")  # type: ignore[untyped-decorator]
def _block_by_circle(
    centre_x: float, centre_y: float, radius: float, lit: bool, rays: _Rays, clear: NDArray[np.bool_]
) -> None:
    """Block each ray that comes within the radius, except that one may lead from inside a lit circle to the light."""
    points, all_ends, bounds = rays
    left, top, right, bottom = centre_x - radius, centre_y - radius, centre_x + radius, centre_y + radius
    for i in range(len(points)):
        x, y, ends = points[i, 0], points[i, 1], all_ends[i % len(all_ends)]
        if right < bounds[i, 0] or bottom < bounds[i, 1] or left > bounds[i, 2] or top > bounds[i, 3]:
            continue
        to_x, to_y = centre_x - x, centre_y - y
        is_exempt = lit and to_x**2 + to_y**2 < radius**2
        for ray in range(len(ends)):
            dx, dy = ends[ray, 0] - x, ends[ray, 1] - y
            along = 1.0 if is_exempt else min(max((to_x * dx + to_y * dy) / (dx * dx + dy * dy + 1e-300), 0.0), 1.0)
            clear[i, ray] &= (along * dx - to_x) ** 2 + (along * dy - to_y) ** 2 >= radius**2


@numba.njit(error_model="numpy")  # type: ignore[untyped-decorator]
def _block_by_boxes(boxes: _Floats, rays: _Rays, clear: NDArray[np.bool_]) -> None:
    """Block each ray from one of the points to one of the ends that crosses a box, by the slab method."""
    points, all_ends, bounds = rays
    for i, (x, y) in enumerate(points):
        ends = all_ends[i % len(all_ends)]
        per_x, per_y = 1 / (ends[:, 0] - x + 1e-30), 1 / (ends[:, 1] - y + 1e-30)
        for left, top, right, bottom in boxes:
            if right < bounds[i, 0] or bottom < bounds[i, 1] or left > bounds[i, 2] or top > bounds[i, 3]:
                continue
            for ray in range(len(ends)):
                x0, x1, y0, y1 = (
                    (left - x) * per_x[ray],
                    (right - x) * per_x[ray],
                    (top - y) * per_y[ray],
                    (bottom - y) * per_y[ray],
                )
                clear[i, ray] &= max(min(x0, x1), min(y0, y1), 0.0) > min(max(x0, x1), max(y0, y1), 1.0)
