"""The passing of light along links."""

import math

import numpy as np

from bamf.lighting.bounce.layout import (
    ALBEDO,
    FILL,
    LAMPLIGHT,
    RADIOSITY,
    SKYLIGHT,
    SUNLIGHT,
    Scale,
    Tables,
    chunk_slot,
)
from bamf.lighting.bounce.weighted_sum import weighted_sum
from bamf.lighting.jit import Floats, Ints, Single, Singles, helper, kernel
from bamf.lighting.lamps.signatures import mix_bits

# The fill is _MOST_FILL x I / sqrt((m + _TOE) x (m + _SHOULDER)), where m is the brightest channel of the gathered
# light I. So it grows evenly in the dark, as a square root in shade, and hardly at all in a bright room.
_MOST_FILL, _TOE, _SHOULDER = 0.3, 0.004, 0.12
# A fill is rounded to this many steps, so that a faint change far from its cause repaints nothing.
_FILL_STEPS = 4096
_BATCH = 64  # Workers take turns at this many sites.


@helper
def _gather(tables: Tables, site: int, radiosity: Singles) -> tuple[Single, Single, Single]:
    run = tables.runs[site]
    links = tables.links[run.worker, run.first : run.end]
    red, green, blue = weighted_sum(links[: 0 if run.is_tinted else len(links)], radiosity)
    for at in range(0, len(links) if run.is_tinted else 0, 3):
        red += links[at].weight * radiosity[links[at].site, 0]
        green += links[at + 1].weight * radiosity[links[at].site, 1]
        blue += links[at + 2].weight * radiosity[links[at].site, 2]
    return red, green, blue


@kernel
def bounce_between_patches(tables: Tables, patches: Ints, counts: Ints) -> None:
    """Work out what patches give back after each bounce, for as many of the first patches as `counts` says for it."""
    colors = tables.colors
    for bounce in range(len(counts)):
        before = colors[RADIOSITY + bounce - 1]
        for patch in patches[: counts[bounce]]:
            gathered = _gather(tables, patch, before) if bounce else (np.float32(0), np.float32(0), np.float32(0))
            for channel in range(3):
                daylight = colors[SUNLIGHT, patch, channel] + colors[SKYLIGHT, patch, channel]
                light = colors[LAMPLIGHT, patch, channel] + daylight + gathered[channel]
                colors[RADIOSITY + bounce, patch, channel] = colors[ALBEDO, patch, channel] * light


@helper
def _fill_of(tables: Tables, node: int, strength: float) -> tuple[float, float, float]:
    red, green, blue = _gather(tables, node, tables.colors[-1])
    most = np.float64(max(red, green, blue))
    gain = strength * _MOST_FILL * _FILL_STEPS / math.sqrt((most + _TOE) * (most + _SHOULDER))
    return _in_steps(red * gain), _in_steps(green * gain), _in_steps(blue * gain)


@helper
def _in_steps(steps: float | Single) -> float:
    return int(steps + 0.5) / _FILL_STEPS


@kernel
def fill_nodes(tables: Tables, nodes: Ints, strength: float, worker: int, workers: int) -> None:
    """Store the fill of one worker's share of the nodes."""
    for first in range(worker * _BATCH, len(nodes), workers * _BATCH):
        for node in nodes[first : first + _BATCH]:
            for channel, fill in enumerate(_fill_of(tables, node, strength)):
                tables.colors[FILL, node, channel] = fill


@kernel
def sign_fills(tables: Tables, wanted: Ints) -> None:
    """Set the `fill_signature` of each of the wanted chunks, whose fills must have been stored."""
    fills = tables.colors[FILL].view(np.uint32)
    for index in range(len(wanted)):
        chunk = tables.chunks[chunk_slot(wanted[index, 0], wanted[index, 1])]
        signature = chunk.signature
        for at in range(chunk.first_trapezoid, chunk.end_trapezoid):
            of_corners = np.uint64(0)
            for node in tables.trapezoids[at].nodes:
                packed = np.uint64(fills[node, 0]) << 32 ^ np.uint64(fills[node, 1]) << 12 ^ fills[node, 2] >> 8
                of_corners = of_corners * np.uint64(0x9E3779B97F4A7C15) + np.uint64(packed)
            signature = mix_bits(signature ^ of_corners)
        chunk.fill_signature = signature


@kernel
def fill_at(tables: Tables, scale: Scale, strength: float, points: Floats, fills: Floats) -> None:
    """Add the fill at each point, by bilinear interpolation in the trapezoid that holds it, if one does.

    The fills of its corners are worked out here, since a few points need far fewer than their chunks have.
    """
    for point in range(len(points)):
        x, y = points[point, 0], points[point, 1]
        chunk = tables.chunks[chunk_slot(math.floor(x / scale.chunk), math.floor(y / scale.chunk))]
        for at in range(chunk.first_trapezoid, chunk.end_trapezoid):
            trapezoid = tables.trapezoids[at]
            xs, down = trapezoid.x, (y - trapezoid.top) / (trapezoid.bottom - trapezoid.top)
            left, right = xs[0] + (xs[2] - xs[0]) * down, xs[1] + (xs[3] - xs[1]) * down
            if trapezoid.top <= y < trapezoid.bottom and left <= x < right:
                across = (x - left) / (right - left)
                for corner in range(4):
                    share = (across if corner & 1 else 1 - across) * (down if corner & 2 else 1 - down)
                    for channel, fill in enumerate(_fill_of(tables, trapezoid.nodes[corner], strength)):
                        fills[point, channel] += share * fill
                break
