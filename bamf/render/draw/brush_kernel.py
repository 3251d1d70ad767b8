"""Numba kernels that blend a draw list's shapes into pixels. pygame's own shapes can neither taper nor fade.

Antialiasing is analytic: a pixel's coverage comes from its distance to the stroke's edge.
"""

import math

import numpy as np

from bamf.lighting.jit import Floats, Single, helper, kernel
from bamf.lighting.pixels import Pixels
from bamf.render.draw.draw_list import COLOR, OPACITY, RADIUS, Transform, X, Y

SHADOW_COLOR, SHADOW_OPACITY = 0x0C0D18, 0.55
_ZERO, _HALF, _ONE = Single(0), Single(0.5), Single(1)


@kernel
def blend_lines(
    pixels: Pixels, transform: Transform, lines: Floats, capped: bool, softness: float, shadow: float
) -> None:
    """Blend polylines, shaped (lines, points, COLUMNS). Without round caps, a line's segments do not overlap.

    `softness` is the share of the width that is blurred, and `shadow` is how far a dark edge reaches beyond it.
    """
    left, top, scale = transform
    for line in range(len(lines)):
        for index in range(lines.shape[1] - 1):
            near, far = lines[line, index], lines[line, index + 1]
            if max(near[OPACITY], far[OPACITY]) > 0 and max(near[RADIUS], far[RADIUS]) > 0:
                start = near[X] * scale - left, near[Y] * scale - top, near[RADIUS] * scale, near[OPACITY]
                end = far[X] * scale - left, far[Y] * scale - top, far[RADIUS] * scale, far[OPACITY]
                _blend_segment(pixels, start, end, int(near[COLOR]), capped, softness, shadow * scale)


@kernel
def blend_discs(pixels: Pixels, transform: Transform, discs: Floats, softness: float, hole: float) -> None:
    """Blend discs. Smoke is mostly discs, so the inner loop has no branch and can be vectorised."""
    left, top, scale = transform
    for index in range(len(discs)):
        disc = discs[index]
        if disc[OPACITY] <= 0 or disc[RADIUS] <= 0:
            continue
        x, y, reach = disc[X] * scale - left, disc[Y] * scale - top, disc[RADIUS] * scale + 0.5
        per_blur, opacity = Single(1 / (1 + softness * reach)), Single(min(disc[OPACITY], 1))
        inner = Single(hole * disc[RADIUS] * scale - 0.5 if hole else -1)
        first, last, color = max(int(x - reach), 0), max(int(x + reach) + 1, 0), np.uint32(disc[COLOR])
        for row in range(max(int(y - reach), 0), min(int(y + reach) + 1, len(pixels))):
            run, start, down = pixels[row, first:last], Single(first + 0.5 - x), Single(row + 0.5 - y)
            for column in range(len(run)):
                across = start + Single(np.int32(column))
                distance = np.sqrt(across * across + down * down)
                coverage = min(max((Single(reach) - distance) * per_blur, _ZERO), _ONE)
                outside_hole = min(max(distance - inner, _ZERO), _ONE)
                run[column] = _over(run[column], color, coverage * coverage * outside_hole * opacity)


@kernel
def blend_triangles(pixels: Pixels, transform: Transform, triangles: Floats) -> None:
    """Blend triangles by scanline. A pixel belongs to one if its centre is inside, or on a top or left edge."""
    left, top, scale = transform
    for index in range(len(triangles)):
        corners = triangles[index]
        a = corners[0, Y] * scale - top, corners[0, X] * scale - left, corners[0, OPACITY]
        b = corners[1, Y] * scale - top, corners[1, X] * scale - left, corners[1, OPACITY]
        c = corners[2, Y] * scale - top, corners[2, X] * scale - left, corners[2, OPACITY]
        a, b = (a, b) if a[0] <= b[0] else (b, a)
        b, c = (b, c) if b[0] <= c[0] else (c, b)
        a, b = (a, b) if a[0] <= b[0] else (b, a)
        color = np.uint32(corners[0, COLOR])
        for row in range(max(math.ceil(a[0] - 0.5), 0), min(math.ceil(c[0] - 0.5), len(pixels))):
            y = row + 0.5
            start, end = _crossing(a, c, y), _crossing(a, b, y) if y < b[0] else _crossing(b, c, y)
            start, end = (start, end) if start[0] <= end[0] else (end, start)
            first, last = max(math.ceil(start[0] - 0.5), 0), max(math.ceil(end[0] - 0.5), 0)
            slope = (end[1] - start[1]) / max(end[0] - start[0], 1e-9)
            run, at_first, step = (
                pixels[row, first:last],
                Single(start[1] + (first + 0.5 - start[0]) * slope),
                Single(slope),
            )
            for column in range(len(run)):
                opacity = min(max(at_first + step * Single(np.int32(column)), _ZERO), _ONE)
                run[column] = _over(run[column], color, opacity)


@helper
def _crossing(upper: tuple[float, float, float], lower: tuple[float, float, float], y: float) -> tuple[float, float]:
    """Return the x and the opacity at which an edge crosses a height. Each end is a y, an x and an opacity."""
    share = (y - upper[0]) / (lower[0] - upper[0])
    return upper[1] + (lower[1] - upper[1]) * share, upper[2] + (lower[2] - upper[2]) * share


@helper
def _blend_segment(
    pixels: Pixels,
    start: tuple[float, float, float, float],
    end: tuple[float, float, float, float],
    color: int,
    capped: bool,
    softness: float,
    shadow: float,
) -> None:
    """Blend one tapered capsule. Each end is an x, a y and a radius in pixels, and an opacity."""
    (x0, y0, r0, a0), (x1, y1, r1, a1) = start, end
    dx, dy, reach = x1 - x0, y1 - y0, max(r0, r1) + 0.5 + shadow
    per_square, per_blur = 1 / max(dx * dx + dy * dy, 1e-9), 1 / (1 + softness * reach)
    # Only the pixels within reach of the segment's line can touch it. On each row they are a run of this half width.
    slope, half_width = (dx / dy, reach * math.sqrt(dx * dx + dy * dy) / abs(dy)) if abs(dy) > 1e-6 else (0.0, math.inf)
    left, right = max(min(x0, x1) - reach, 0.0), min(max(x0, x1) + reach, pixels.shape[1] - 0.5)
    for y in range(max(int(min(y0, y1) - reach), 0), min(int(max(y0, y1) + reach) + 1, len(pixels))):
        middle = x0 + slope * (y + 0.5 - y0)
        for x in range(int(max(middle - half_width, left) + 0.5), math.floor(min(middle + half_width, right) + 0.5)):
            across, down = x + 0.5 - x0, y + 0.5 - y0
            along = (across * dx + down * dy) * per_square
            if not (capped or 0 <= along < 1):
                continue
            along = min(max(along, 0.0), 1.0)
            across, down, radius = across - along * dx, down - along * dy, r0 + (r1 - r0) * along
            square, edge = across * across + down * down, radius + 0.5 + shadow
            if square < edge * edge:
                depth, opacity, pixel = edge - math.sqrt(square), min(a0 + (a1 - a0) * along, 1.0), pixels[y, x]
                if shadow:
                    darkness = Single(min(depth, 1.0) * opacity * SHADOW_OPACITY)
                    pixel = _over(pixel, np.uint32(SHADOW_COLOR), darkness)
                coverage = max(min((depth - shadow) * per_blur, 2 * radius, 1.0), 0.0)
                opacity *= coverage * coverage if softness else coverage
                pixels[y, x] = _over(pixel, np.uint32(color), Single(opacity))


@helper
def _over(under: np.uint32, color: np.uint32, opacity: Single) -> np.uint32:
    """Return `color` alpha-blended over `under`.

    Two channels share each multiplication (SIMD within a register), since alternate bytes cannot overflow into each
    other.
    """
    alpha = np.uint32(opacity * Single(256) + _HALF)
    rest = np.uint32(256 - alpha)
    red_blue = np.uint32((under & 0xFF00FF) * rest + (color & 0xFF00FF) * alpha + 0x800080)
    alpha_green = np.uint32((under >> 8 & 0xFF00FF) * rest + (color >> 8 & 0xFF | 0xFF0000) * alpha + 0x800080)
    return np.uint32(alpha_green & 0xFF00FF00 | red_blue >> 8 & 0xFF00FF)
