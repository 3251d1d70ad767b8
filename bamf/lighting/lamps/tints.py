"""The colour that panes of glass give to what each texel of a block can see of an emitter.

A pane's casters have spans, as a solid's do (see spans.py), but these carry a colour. The ends of all the spans cut the
emitter into strips. A strip that no solid hides is multiplied once by each pane that covers it, and the tint is the
mean of those strips by area. That is exact even where a pane's penumbra is also its neighbour's, or the wall's.

shaders/glass.glsl does the same on the GPU.
"""

import numpy as np

from bamf.lighting.jit import Ints, Records, Singles, helper
from bamf.lighting.lamps.blocks import COLUMNS, TexelBlock
from bamf.lighting.lamps.casters import BOTH_EDGES, UMBRA, UNSHADOWED
from bamf.lighting.lamps.culling import END_OF_PANES, Selection
from bamf.lighting.lamps.lanes import Lanes, any_lane, load, maximum, minimum, store, where
from bamf.lighting.lamps.shape_spans import hide_shape, shape_corners
from bamf.lighting.lamps.spans import HIGH, LOW, SPANS, TINT, disc_area, hide_between, open_windows


@helper
def tint_block(
    casters: Records, selection: Selection, lane: int, block: TexelBlock, rows: range, work: Singles, end_plane: int
) -> None:
    """Write each texel's tint into `work`, which holds the windows, and the solids' spans up to `end_plane`."""
    # The panes' spans go in a work array of their own, where they narrow windows that nothing reads.
    spans, crossing = work[end_plane:], selection.in_block
    red = green = blue = 1.0  # from the panes that cover the whole block
    place, count, covering = 0, 0, -1
    while selection.panes[place] != END_OF_PANES:
        index, coverage = selection.panes[place], int(selection.pane_coverages[place, lane])
        caster, place = casters[index], place + 1
        if coverage == UNSHADOWED or caster.pane == covering:
            continue
        if coverage == UMBRA:
            red, green, blue = red * caster.color[0], green * caster.color[1], blue * caster.color[2]
            covering = caster.pane
            while count and casters[crossing[count - 1]].pane == covering:
                count -= 1
            continue
        if not count:
            open_windows(rows, spans)
        plane, coverage = SPANS + 2 * count, min(coverage, BOTH_EDGES)
        a, b, is_chain = shape_corners(caster, coverage, block, rows, spans[plane])
        if is_chain:
            hide_between(a, b, coverage, block, rows, spans, plane)
        else:
            hide_shape(caster, a, b, block, rows, spans, plane)
        crossing[count] = index
        count += 1
    ones = load(COLUMNS) * 0 + 1
    for row in rows:
        reds = greens = blues = ones
        if count:
            reds, greens, blues = _mean_color(casters, crossing[:count], work, end_plane, row)
        store(work[TINT, row], reds * red)
        store(work[TINT + 1, row], greens * green)
        store(work[TINT + 2, row], blues * blue)


@helper
def _mean_color(
    casters: Records, crossing: Ints, work: Singles, end_plane: int, row: int
) -> tuple[Lanes, Lanes, Lanes]:
    """Sweep across a row's windows a strip at a time, and return the mean red, green and blue of what is visible."""
    at, high = minimum(load(work[LOW, row]), 1), load(work[HIGH, row])
    area_before = disc_area(at)
    total = reds = greens = blues = load(COLUMNS) * 0
    while any_lane(at < high):
        until, is_open = high, load(COLUMNS) * 0 + 1
        for plane in range(SPANS, end_plane, 2):
            start, end = load(work[plane, row]), load(work[plane + 1, row])
            until, is_open = minimum(until, _next_end(start, end, at)), where((start <= at) & (end > at), 0, is_open)
        red = green = blue = is_open
        before, pane = (red, green, blue), -1
        for i in range(len(crossing)):
            caster, plane = casters[crossing[i]], end_plane + SPANS + 2 * i
            if caster.pane != pane:  # A pane's casters come together, and it multiplies a strip once for them all.
                before, pane = (red, green, blue), caster.pane
            start, end = load(work[plane, row]), load(work[plane + 1, row])
            until, is_met = minimum(until, _next_end(start, end, at)), (start <= at) & (end > at)
            red = where(is_met, before[0] * np.float32(caster.color[0]), red)
            green = where(is_met, before[1] * np.float32(caster.color[1]), green)
            blue = where(is_met, before[2] * np.float32(caster.color[2]), blue)
        area_so_far = where(until > at, disc_area(until), area_before)
        area, area_before = maximum(area_so_far - area_before, 0), area_so_far
        reds, greens, blues = reds + red * area, greens + green * area, blues + blue * area
        total, at = total + is_open * area, maximum(at, until)
    total = maximum(total, 1e-30)
    return reds / total, greens / total, blues / total


@helper
def _next_end(start: Lanes, end: Lanes, at: Lanes) -> Lanes:
    """Return the first of a span's two ends that is past an offset, or else the emitter's end."""
    return where(end > maximum(start, at), where(start > at, start, end), 1)
