"""The instance table that shape.vert draws from, and the kernels that fill it with a brush's shapes.

A row is four groups of four numbers, in pixels. The first group is the kind, the colour and the opacity. The rest are:

| PICTURE | its edges on screen | the same edges in the atlas | the edges that may be sampled |
| RECTANGLE | its edges on screen | | |
| SEGMENT | a vertex | a vertex | whether it is capped, its softness and its shadow |
| DISC | a vertex | | its hole and its softness |
| TRIANGLE | a vertex | a vertex | a vertex |

Edges are a left, a top, a right and a bottom. A vertex is an x, a y, a radius and an opacity.
"""

import numpy as np

from bamf.lighting.jit import Floats, Singles, helper, kernel
from bamf.render.draw.draw_list import COLOR, COLUMNS, OPACITY, RADIUS, Transform, X, Y

PICTURE, RECTANGLE, SEGMENT, DISC, TRIANGLE = range(5)
ROW_LENGTH = 16
_FIRST, _SECOND, _THIRD = 4, 8, 12


def prepare_shape_table() -> None:
    """Compile the kernels before the first frame."""
    table, transform = np.empty((0, ROW_LENGTH), np.float32), (0.0, 0.0, 1.0)
    add_moved(table, 0, table, 0, 0)
    add_segments(table, 0, np.empty((0, 2, COLUMNS)), transform, False, 0.0, 0.0)
    add_discs(table, 0, np.empty((0, COLUMNS)), transform, 0.0, 0.0)
    add_triangles(table, 0, np.empty((0, 3, COLUMNS)), transform)


@kernel
def add_moved(table: Singles, count: int, rows: Singles, right: int, down: int) -> int:
    """Add the rows of some pictures, moved by so many pixels, after the first `count` rows. Return the new count."""
    for index in range(len(rows)):
        row = table[count + index]
        for column in range(ROW_LENGTH):
            row[column] = rows[index, column]
        for corner in (_FIRST, _FIRST + 2):
            row[corner], row[corner + 1] = row[corner] + right, row[corner + 1] + down
    return count + len(rows)


@kernel
def add_segments(
    table: Singles, count: int, lines: Floats, transform: Transform, capped: bool, softness: float, shadow: float
) -> int:
    """Add a row for each segment that shows, after the first `count` rows, and return the new count."""
    for line in range(len(lines)):
        for index in range(lines.shape[1] - 1):
            near, far = lines[line, index], lines[line, index + 1]
            if max(near[OPACITY], far[OPACITY]) > 0 and max(near[RADIUS], far[RADIUS]) > 0:
                row = table[count]
                _start_row(row, SEGMENT, near, transform)
                _put_vertex(row, _SECOND, far, transform)
                row[_THIRD], row[_THIRD + 1], row[_THIRD + 2] = capped, softness, shadow * transform[2]
                count += 1
    return count


@kernel
def add_discs(table: Singles, count: int, discs: Floats, transform: Transform, softness: float, hole: float) -> int:
    """Add a row for each disc that shows, after the first `count` rows, and return the new count."""
    for index in range(len(discs)):
        if discs[index, OPACITY] > 0 and discs[index, RADIUS] > 0:
            _start_row(table[count], DISC, discs[index], transform)
            table[count, _THIRD], table[count, _THIRD + 1] = hole, softness
            count += 1
    return count


@kernel
def add_triangles(table: Singles, count: int, triangles: Floats, transform: Transform) -> int:
    """Add a row for each triangle, after the first `count` rows, and return the new count."""
    for index in range(len(triangles)):
        row = table[count + index]
        _start_row(row, TRIANGLE, triangles[index, 0], transform)
        _put_vertex(row, _SECOND, triangles[index, 1], transform)
        _put_vertex(row, _THIRD, triangles[index, 2], transform)
    return count + len(triangles)


@helper
def _start_row(row: Singles, kind: int, vertex: Floats, transform: Transform) -> None:
    for column in range(ROW_LENGTH):
        row[column] = 0
    row[0], row[1] = kind, vertex[COLOR]
    _put_vertex(row, _FIRST, vertex, transform)


@helper
def _put_vertex(row: Singles, column: int, vertex: Floats, transform: Transform) -> None:
    left, top, scale = transform
    row[column], row[column + 1] = vertex[X] * scale - left, vertex[Y] * scale - top
    row[column + 2], row[column + 3] = vertex[RADIUS] * scale, vertex[OPACITY]
