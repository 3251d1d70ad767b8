"""This module paints the fog in which a room that is half seen fades away. It has no edge to be taken for a wall's."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bamf.art.paint_area import PaintArea
from bamf.art.vector import Rgb
from bamf.geometry.masks import Mask
from bamf.lighting.jit import Floats, Ints, Singles, helper, kernel
from bamf.lighting.pixels import Pixels
from bamf.render.cover.cutaway import FOG_REACH
from bamf.render.draw.surfaces import flat_pixels

# What each nearby cell of fog adds to the opacity at a corner that touches none. It smooths a stepped edge.
_SPREAD = 0.09


def paint_fog(area: PaintArea, fog: Mask, within: Mask, colors: tuple[Rgb, Rgb]) -> None:
    """Hide the cells of `fog`, and fade out around them. They include `FOG_REACH` more on every side of the area."""
    around = sliding_window_view(fog, (2 * FOG_REACH, 2 * FOG_REACH))
    touches = around[..., FOG_REACH - 1 : FOG_REACH + 1, FOG_REACH - 1 : FOG_REACH + 1].any(axis=(2, 3))
    corners = np.where(touches, 1, np.minimum(_SPREAD * around.sum(axis=(2, 3)), 1)).astype(np.float32)
    (width, height), columns, rows = area.surface.size, area.columns(), area.rows()
    x, y = (np.arange(width) + area.left) / area.scale, (np.arange(height) + area.top) / area.scale
    across, down = x + 0.5 / area.scale - columns.start, y + 0.5 / area.scale - rows.start
    # A pixel's shade comes from two waves that bend one another, each the sine of a part in x plus a part in y.
    waves_x = _sines_and_cosines(1.1 * x + 1.2 * np.sin(0.43 * x), 1.7 * np.sin(0.9 * x) + 0.5 * x)
    waves_y = _sines_and_cosines(1.9 * np.sin(0.8 * y), 2.3 * y + 0.9 * np.sin(0.61 * y))
    edges_x = np.array([area.x(column) for column in range(columns.start, columns.stop + 1)]).clip(0, width)
    edges_y = np.array([area.y(row) for row in range(rows.start, rows.stop + 1)]).clip(0, height)
    _blend_fog(
        flat_pixels(area.surface).reshape(height, width),
        corners,
        np.ascontiguousarray(within),
        (edges_x, edges_y),
        (across.astype(np.float32), down.astype(np.float32)),
        (waves_x, waves_y),
        colors,
    )


def _sines_and_cosines(first: Floats, second: Floats) -> Singles:
    return np.array([np.sin(first), np.cos(first), np.sin(second), np.cos(second)], np.float32)


@kernel
def _blend_fog(
    pixels: Pixels,
    corners: Singles,
    within: Mask,
    edges: tuple[Ints, Ints],
    places: tuple[Singles, Singles],
    waves: tuple[Singles, Singles],
    colors: tuple[Rgb, Rgb],
) -> None:
    """Blend fog over each cell of `within`, with an opacity that is interpolated between the cell's corners.

    Each pair is for x and y: the pixels at which cells meet, each pixel's place in cells, and its part of the waves.
    """
    f32 = np.float32
    for row in range(within.shape[0]):
        for column in range(within.shape[1]):
            top_left, top_right = corners[row, column], corners[row, column + 1]
            bottom_left, bottom_right = corners[row + 1, column], corners[row + 1, column + 1]
            if not (within[row, column] and top_left + top_right + bottom_left + bottom_right):
                continue
            start, end = edges[0][column], edges[0][column + 1]
            across, wave_x, wave_y = places[0][start:end], waves[0], waves[1]
            sin_a, cos_a, sin_b, cos_b = wave_x[0, start:], wave_x[1, start:], wave_x[2, start:], wave_x[3, start:]
            for y in range(edges[1][row], edges[1][row + 1]):
                down, run = places[1][y] - f32(row), pixels[y, start:end]
                sin_c, cos_c, sin_d, cos_d = wave_y[0, y], wave_y[1, y], wave_y[2, y], wave_y[3, y]
                left, right = top_left + (bottom_left - top_left) * down, top_right + (bottom_right - top_right) * down
                for x in range(len(run)):
                    share = left + (right - left) * (across[x] - f32(column))
                    wave = sin_a[x] * cos_c + cos_a[x] * sin_c + sin_b[x] * cos_d + cos_b[x] * sin_d
                    opacity = share * share * (f32(3) - f32(2) * share)
                    run[x] = _fog_over(run[x], opacity, wave * f32(0.25) + f32(0.5), colors)


@helper
def _fog_over(under: np.uint32, opacity: np.float32, shade: np.float32, colors: tuple[Rgb, Rgb]) -> np.uint32:
    """Return fog blended over a pixel that may be translucent. `shade` runs from the first colour to the second."""
    f32, u32 = np.float32, np.uint32
    alpha = opacity + (f32(1) - opacity) * f32(u32(under >> 24)) * f32(1 / 255)
    share = opacity / (alpha + f32(1e-9))
    pixel = u32(u32(np.int32(alpha * f32(255) + f32(0.5))) << 24)
    for channel in range(3):
        shift, dark = u32(16 - 8 * channel), f32(colors[0][channel])
        old, fog = f32(u32(under >> shift & 255)), dark + (f32(colors[1][channel]) - dark) * shade
        pixel = u32(pixel | u32(np.int32(old + (fog - old) * share + f32(0.5))) << shift)
    return pixel
