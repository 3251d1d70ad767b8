"""This module paints a pitched roof as a dome or spire, a gable or a hipped roof, whichever its shape suggests."""

import math
from itertools import pairwise

import numpy as np

from bamf.art.facades.styles import BLOCK_STYLES, FACADE_STYLES, chance
from bamf.art.facades.wing import Wing
from bamf.art.paint_area import PaintArea
from bamf.art.patterns import draw_markup, fill_band, fill_pattern, shade
from bamf.geometry.masks import Mask

# A dome is wider than a straight roof by this share of its width, and at least this steep. A spire is steeper.
_DOME_BULGE, _DOME_STEEPNESS, _SPIRE_STEEPNESS = 0.06, 0.16, 0.48
# A roof is pointed if its ridge is no more than this share of its width.
_POINTED = 0.25
# A roof whose top is farther than this share of its width from its middle is only ever hipped.
_LOPSIDED = 0.14
# These lengths are in tiles.
_WIDEST_EAVES = 4
_RIBS_EVERY = 3.6
_DORMERS_EVERY = 6.5
_DORMER_ROWS_EVERY = 4.5
_LOWEST_GABLE, _WIDEST_GABLE = 4, 40


def paint_roof(area: PaintArea, wing: Wing) -> None:
    """Paint the wing above its eaves, beyond its outline too."""
    if area.rows().start >= wing.eaves:
        return
    cells = wing.cells(wing.top, wing.eaves)
    # Only the widest run of each row counts, which leaves out turrets, and lower roofs that run on to one side.
    runs = np.array([_widest_run(row) for row in cells])
    start, stop = runs[max(len(runs) - 3, 0)].tolist()
    margin = min(start, cells.shape[1] - stop, _WIDEST_EAVES)
    span = wing.left + start - margin, wing.left + stop + margin
    width, height = span[1] - span[0], len(cells)
    widths = runs[:, 1] - runs[:, 0]
    is_even = abs(wing.left + np.median(runs[: height // 2 + 1].mean(axis=1)) - sum(span) / 2) <= _LOPSIDED * width
    bulge = (widths - np.linspace(widths[0], widths[-1], height)).mean()
    is_dome = is_even and bulge >= _DOME_BULGE * widths.max() and height >= _DOME_STEEPNESS * width
    is_pointed = is_even and widths[0] <= _POINTED * width
    is_ribbed = is_dome or (is_pointed and height >= _SPIRE_STEEPNESS * width)
    is_gable = is_pointed and height >= _LOWEST_GABLE and width <= _WIDEST_GABLE and not is_ribbed
    bounds = wing.left - 1, wing.top - 1, wing.right + 1, wing.eaves
    if is_gable and chance(wing.left, wing.top) < FACADE_STYLES[wing.theme].gable_chance:
        fill_pattern(area, wing.drawing(wing.style_of(0).masonry), bounds)
        shade(area, bounds, 0.14)
        _place_in_gable(area, wing)
        return
    fill_pattern(area, wing.drawing(wing.look if wing.look in BLOCK_STYLES else "roof"), bounds)
    if is_ribbed:
        draw_markup(area, _ribs(area, wing, span, is_dome))
    if not wing.look or wing.look in BLOCK_STYLES:
        _place_dormers(area, wing, span, 1 if is_ribbed else math.ceil(height / _DORMER_ROWS_EVERY))
    fill_band(area, wing.drawing("gutter"), wing.left, wing.right, wing.eaves)


def _widest_run(row: Mask) -> tuple[int, int]:
    ends = np.flatnonzero(np.diff(row, prepend=False, append=False)).tolist()
    return max(zip(ends[::2], ends[1::2], strict=True), key=lambda run: run[1] - run[0], default=(0, 0))


def _place_in_gable(area: PaintArea, wing: Wing) -> None:
    peak = np.flatnonzero(wing.cells(wing.top, wing.top + 1)[0]).mean() + wing.left + 0.5
    y = wing.eaves - max(0.3, (wing.eaves - wing.top) / 2 - 2.6)
    for name in (FACADE_STYLES[wing.theme].gable, "oculus"):
        if wing.fits(name, peak, y):
            wing.stamp(area, name, peak, y)
            return


def _place_dormers(area: PaintArea, wing: Wing, span: tuple[int, int], rows: int) -> None:
    """Set dormers out in staggered rows, wherever they fit."""
    columns = area.columns(margin=2)
    for row in range(rows):
        count, y = int((span[1] - span[0]) / _DORMERS_EVERY) - row, wing.eaves - 0.7 - row * _DORMER_ROWS_EVERY
        for index in range(count):
            x = sum(span) / 2 + (index - (count - 1) / 2) * _DORMERS_EVERY
            if columns.start < x < columns.stop and wing.fits("dormer", x, y):
                wing.stamp(area, "dormer", x, y)


def _ribs(area: PaintArea, wing: Wing, span: tuple[int, int], is_dome: bool) -> str:
    """Return markup for the meridians of a dome or a spire, with the panels between them shaded as if round."""
    radius = (span[1] - span[0]) / 2
    count = 2 * max(round(radius / _RIBS_EVERY), 1) + 1
    middle, base, apex = area.x(sum(span) / 2), area.y(wing.eaves), area.y(wing.top - 0.5)
    feet = [middle - math.cos(math.pi * index / count) * radius * area.scale for index in range(count + 1)]

    def bend(foot: float) -> str:
        return f"{foot:.1f} {base + (apex - base) * 0.8:.1f}" if is_dome else f"{foot:.1f} {base}"

    def rib(foot: float) -> str:
        return f"M{foot:.1f} {base}Q{bend(foot)} {middle} {apex}"

    markup = ""
    for index, (left, right) in enumerate(pairwise(feet)):
        light = 0.16 - 0.56 * (index / (count - 1)) ** 1.5
        color = "#ffffff" if light > 0 else "#000000"
        # The outer panels run on past the edge, since the outline is never a true curve.
        start = f"M{left - 2 * area.scale:.1f} {base}V{apex}H{middle}" if index == 0 else rib(left)
        end = f"H{right + 2 * area.scale:.1f}V{base}" if index == count - 1 else f"Q{bend(right)} {right:.1f} {base}"
        markup += f'<path d="{start}{end}Z" fill="{color}" opacity="{abs(light):.2f}"/>'
    ribs = "".join(map(rib, feet[1:-1]))
    for color, width in (("#20242c", 0.36), ("#a8b0ac", 0.2)):
        markup += f'<path d="{ribs}" fill="none" stroke="{color}" stroke-width="{width * area.scale:f}"/>'
    return markup
