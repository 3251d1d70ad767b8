"""The multiply blend for a surface that is larger than its buffer, by bilinear filtering that stops at the solids.

A pixel lies in a cell, whose corners are the centres of four texels. It blends only those to which a straight line
crosses no face of a solid, so no light passes through a wall, and the edges of solids stay as sharp as the pixels.

Coordinates here are in cells: the centre of the buffer's texel (i, j) is at (i + 1, j + 1). The cells round the border
repeat the nearest texels.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.contents import SceneContents
from bamf.lighting.grid import SKIN, TexelGrid, TexelRect
from bamf.lighting.jit import Floats, Ints, Singles, helper, kernel
from bamf.lighting.pixels import FULL_LIGHT, LightMap, PixelView, lit_pixel

_Bytes = NDArray[np.uint8]
# A pixel's byte has a bit for each corner of its cell that a face cuts off. Four more bits say which of those corners
# could not even light it, as the open air lights the inside of a lit solid.
_ALL_CORNERS = 15
_ONE, _HALF = np.float32(1), np.float32(0.5)


class Axis(NamedTuple):
    """The columns or the rows of a surface's pixels, among the cells."""

    places: Floats  # of each pixel's centre
    cells: Ints  # that each pixel is in
    fractions: Singles  # of the way across that cell
    starts: Ints  # the first pixel of each cell, and then the number of pixels
    corners: Floats  # the place of the texel that stands for each cell's first corner
    texels: Ints  # that texel's place in the light map


def _axis(start: float, texels: int, pixels: int, first_texel: int, light_map_side: int) -> Axis:
    """Spread pixels over `texels` texels, from `start` texels into the buffer."""
    places = start + 0.5 + (np.arange(pixels) + 0.5) * (texels / pixels)
    cells = places.astype(np.int64).clip(0, texels)
    corners = np.arange(texels + 2).clip(1, texels)
    return Axis(
        places,
        cells,
        (places - cells).clip(0, 1).astype(np.float32),
        np.searchsorted(cells, np.arange(texels + 2)).astype(np.int64),
        corners.astype(np.float64),
        (first_texel + corners - 1) % light_map_side,
    )


def multiply_scaled(
    surface: PixelView,
    light_map: LightMap,
    scene: SceneContents,
    grid: TexelGrid,
    region: TexelRect,
    offset: tuple[float, float],
) -> None:
    """Multiply a surface in place by a region's light. The surface's corner is `offset` texels from the region's."""
    width, height = surface.width, surface.height
    across = _axis(offset[0], region.width, width, region.left, light_map.shape[2])
    down = _axis(offset[1], region.height, height, region.top, light_map.shape[1])
    shift = 0.5 - region.left - grid.phase_x, 0.5 - region.top - grid.phase_y
    cut_off, is_cut = np.zeros((height, width), np.uint8), np.zeros((region.height + 1, region.width + 1), np.uint8)
    _mark_faces(scene.occluders.faces, (1 / grid.texel_w, 1 / grid.texel_h, *shift), across, down, cut_off, is_cut)
    ambient = np.minimum(scene.ambient, 1).astype(np.float32) * FULL_LIGHT
    rows, light = np.empty((2, 3, width), np.float32), np.empty((3, width), np.uint16)
    _multiply_scaled(light_map, ambient, across, down, cut_off, is_cut, surface, rows, light)


@kernel
def _mark_faces(
    faces: Floats,
    to_cells: tuple[float, float, float, float],
    across: Axis,
    down: Axis,
    cut_off: _Bytes,
    is_cut: _Bytes,
) -> None:
    """Walk the cells that each face may touch, and mark the corners that it cuts off from each of their pixels."""
    scale_x, scale_y, shift_x, shift_y = to_cells
    for index in range(len(faces)):
        p_x, p_y = faces[index, 0] * scale_x + shift_x, faces[index, 1] * scale_y + shift_y
        q_x, q_y = faces[index, 2] * scale_x + shift_x, faces[index, 3] * scale_y + shift_y
        radius = faces[index, 4]
        half_w, half_h = abs(radius) * scale_x, abs(radius) * scale_y
        first_row, end_row = _cells_over(min(p_y, q_y) - half_h, max(p_y, q_y) + half_h, is_cut.shape[0])
        for row in range(first_row, end_row):
            left, right = min(p_x, q_x) - half_w, max(p_x, q_x) + half_w
            if abs(q_y - p_y) > 1 and row < is_cut.shape[0] - 1:
                slope = (q_x - p_x) / (q_y - p_y)
                top_x, bottom_x = p_x + (row - SKIN - p_y) * slope, p_x + (row + 1 + SKIN - p_y) * slope
                left, right = max(left, min(top_x, bottom_x)), min(right, max(top_x, bottom_x))
            first_column, end_column = _cells_over(left, right, is_cut.shape[1])
            for column in range(first_column, end_column):
                if radius:
                    u, v = abs(column + 0.5 - p_x), abs(row + 0.5 - p_y)
                    if ((u + 1) / half_w) ** 2 + ((v + 1) / half_h) ** 2 < 1:  # The cell is deep inside.
                        continue
                    if (max(u - 1, 0) / half_w) ** 2 + (max(v - 1, 0) / half_h) ** 2 > 1:
                        continue
                is_cut[row, column] = 1
                for corner in range(4):
                    at = across.corners[column + (corner & 1)], down.corners[row + (corner >> 1)]
                    for y in range(down.starts[row], down.starts[row + 1]):
                        for x in range(across.starts[column], across.starts[column + 1]):
                            pixel = across.places[x], down.places[y]
                            if radius:
                                bits = _cut_by_circle(at, pixel, p_x, p_y, half_w, half_h, radius < 0)
                            else:
                                bits = _cut_by_edge(at, pixel, p_x, p_y, q_x, q_y)
                            cut_off[y, x] |= bits << corner


@helper
def _cells_over(low: float, high: float, cells: int) -> tuple[int, int]:
    """Return the range of cells that a stretch touches. The last cell also holds the pixels just beyond it."""
    if high < -1 or low > cells + 1:
        return 0, 0
    return int(min(max(low - 2 * SKIN, 0), cells - 1)), int(min(max(high + 2 * SKIN, 0), cells - 1)) + 1


@helper
def _cut_by_edge(
    texel: tuple[float, float], pixel: tuple[float, float], p_x: float, p_y: float, q_x: float, q_y: float
) -> int:
    """Return bit 0 if an edge lies between a texel and a pixel, and bit 4 too if it stops the texel's light.

    A texel within the skin of the edge may be lit or dark, so it counts as cut off from both sides.
    """
    dx, dy = q_x - p_x, q_y - p_y
    slack = 2 * SKIN * (abs(dx) + abs(dy))
    texel_side, pixel_side = (
        dx * (texel[1] - p_y) - dy * (texel[0] - p_x),
        dx * (pixel[1] - p_y) - dy * (pixel[0] - p_x),
    )
    ray_x, ray_y = pixel[0] - texel[0], pixel[1] - texel[1]
    p_side, q_side = (
        ray_x * (p_y - texel[1]) - ray_y * (p_x - texel[0]),
        ray_x * (q_y - texel[1]) - ray_y * (q_x - texel[0]),
    )
    is_between = (min(p_side, q_side) < SKIN) & (max(p_side, q_side) > -SKIN)
    stops, leaves = (texel_side > -slack) & (pixel_side <= 0), (texel_side < slack) & (pixel_side > 0)
    return int(is_between) * (17 * stops + leaves)


@helper
def _cut_by_circle(
    texel: tuple[float, float],
    pixel: tuple[float, float],
    x: float,
    y: float,
    half_w: float,
    half_h: float,
    is_lit: bool,
) -> int:
    """Do for a circle what `_cut_by_edge` does for an edge."""
    per_x, per_y = 1 / (half_w + SKIN), 1 / (half_h + SKIN)
    from_x, from_y, to_x, to_y = (
        (texel[0] - x) * per_x,
        (texel[1] - y) * per_y,
        (pixel[0] - x) * per_x,
        (pixel[1] - y) * per_y,
    )
    starts_inside, ends_inside = from_x * from_x + from_y * from_y < 1, to_x * to_x + to_y * to_y < 1
    if starts_inside or ends_inside:
        return 0 if starts_inside == ends_inside else 17 if starts_inside == is_lit else 1
    dx, dy = to_x - from_x, to_y - from_y
    passes = (from_x * dx + from_y * dy < 0) & (to_x * dx + to_y * dy > 0)
    return 17 * int(passes & ((from_x * dy - from_y * dx) ** 2 < dx * dx + dy * dy))


@kernel
def _multiply_scaled(
    light_map: LightMap,
    ambient: Singles,
    across: Axis,
    down: Axis,
    cut_off: _Bytes,
    is_cut: _Bytes,
    surface: PixelView,
    rows: Singles,
    light: LightMap,
) -> None:
    """Light the surface row by row. `rows` holds the rows of texels above and below, stretched to its width."""
    pixels, width, _, pitch, highest = surface
    for row in range(-1, is_cut.shape[0]):
        above, below = rows[row & 1], rows[~row & 1]
        for channel in range(3):
            texels = light_map[channel, down.texels[row + 1]]
            for column in range(is_cut.shape[1]):
                left, right = np.float32(texels[across.texels[column]]), np.float32(texels[across.texels[column + 1]])
                for x in range(np.uint64(across.starts[column]), np.uint64(across.starts[column + 1])):
                    below[channel, x] = left + (right - left) * across.fractions[x]
        for y in range(down.starts[max(row, 0)], down.starts[row + 1]):
            fraction = down.fractions[y]
            for channel in range(3):
                for x in range(width):
                    mixed = above[channel, x] + (below[channel, x] - above[channel, x]) * fraction
                    light[channel, x] = np.uint16(np.int32(mixed + _HALF))
            for column in range(is_cut.shape[1]):
                if is_cut[row, column]:
                    for x in range(across.starts[column], across.starts[column + 1]):
                        if cut_off[y, x]:
                            _blend_corners(light_map, ambient, across, down, x, y, cut_off[y, x], light)
            run, high, middle, low = pixels[y * pitch : y * pitch + width], light[highest], light[1], light[2 - highest]
            for x in range(width):
                run[x] = lit_pixel(run[x], high[x], middle[x], low[x])


@helper
def _blend_corners(
    light_map: LightMap, ambient: Singles, across: Axis, down: Axis, x: int, y: int, bits: int, light: LightMap
) -> None:
    """Write a pixel's light from the corners on its own side, or else those that can light it, or else the ambient."""
    left_out = bits >> 4 if bits & _ALL_CORNERS == _ALL_CORNERS else bits
    red = green = blue = total = np.float32(0)
    for corner in range(4):
        if not left_out >> corner & 1:
            weight_x = across.fractions[x] if corner & 1 else _ONE - across.fractions[x]
            weight = weight_x * (down.fractions[y] if corner >> 1 else _ONE - down.fractions[y]) + np.float32(1e-6)
            column, row = across.texels[across.cells[x] + (corner & 1)], down.texels[down.cells[y] + (corner >> 1)]
            total += weight
            red += weight * np.float32(light_map[0, row, column])
            green += weight * np.float32(light_map[1, row, column])
            blue += weight * np.float32(light_map[2, row, column])
    for channel, amount in enumerate((red, green, blue)):
        light[channel, x] = np.uint16(min((amount / total if total else ambient[channel]) + _HALF, FULL_LIGHT))
