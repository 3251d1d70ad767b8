"""Coloured daylight on the GPU: draw the tinted edges as steps, and fill between them with a prefix sum.

This follows daylight.py, but a texel's channels are red, green and blue, so it stands for one texel of the light map.
Only the tiles within the edges' bounding box take part.
"""

import math
from typing import Any

import moderngl
import numpy as np

from bamf.lighting.daylight.strips import TINT_UNIT
from bamf.lighting.gl.context import Gpu, RenderTarget, ShaderPass, blend
from bamf.lighting.gl.scan import scan_rows
from bamf.lighting.gl.tiles import TilePass
from bamf.lighting.grid import TILE_SIDE, TexelRect
from bamf.lighting.jit import Ints, Records

_GROUP = 4  # the radix of the scan


class TintPainter:
    """The render targets and passes that draw the tiles in which a daylight is coloured."""

    def __init__(self, gpu: Gpu, light_map_size: tuple[int, int]) -> None:
        self._gl = gpu.gl
        self._levels = [RenderTarget(gpu, size, "f4") for size in _level_sizes(*light_map_size)]
        self._edge_pass = ShaderPass(
            gpu, "daylight/tinted_steps.vert", "daylight/tinted_steps.frag", rows=2, tint=3, line=2
        )
        self._up_pass = ShaderPass(gpu, "fullscreen.vert", "daylight/tinted_up_sweep.frag")
        self._down_pass = ShaderPass(gpu, "fullscreen.vert", "daylight/tinted_down_sweep.frag")
        self._light_pass = TilePass(gpu, "daylight/packed.glsl daylight/counts.glsl daylight/tinted_light.frag")

    def paint(self, edges: Records, layer: RenderTarget, tiles: Ints, region: TexelRect, **white: Any) -> Ints:
        """Draw those of the tiles that the edges reach, and return the others. `white` is what draws those."""
        last_x = edges["x"] + edges["slope"] * (edges["bottom"] - edges["top"] - 1)
        left, right = min(edges["x"].min(), last_x.min()), max(edges["x"].max(), last_x.max())
        first = np.array([max(math.floor(left), 0), edges["top"].min()]) // TILE_SIDE * TILE_SIDE
        end = -(np.array([min(math.ceil(right) + 1, region.width), edges["bottom"].max()]) // -TILE_SIDE) * TILE_SIDE
        corners = tiles * TILE_SIDE - region[:2]
        is_reached = ((corners >= first) & (corners < end)).all(axis=1)
        if is_reached.any():
            origin = tuple(first.tolist())
            tints = self._fill(edges, origin, *(end - first).tolist())
            self._light_pass.draw(layer, tiles[is_reached], region, tints=tints, origin=origin, **white)
        others: Ints = tiles[~is_reached]
        return others

    def _fill(self, edges: Records, origin: tuple[int, ...], width: int, height: int) -> moderngl.Texture:
        """Draw the steps from `origin` on, and return their prefix sum along each row, by a Blelloch scan."""
        table = np.stack([edges[name] for name in edges.dtype.names or ()], axis=1, dtype=np.float32, casting="unsafe")
        table[:, 2:5] /= TINT_UNIT  # This is a power of two, so the sums stay exact.
        levels = list(zip(self._levels, _level_sizes(width, height), strict=False))
        steps, size = levels[0]
        steps.use(size, clear=True)
        blend(self._gl, moderngl.FUNC_ADD)
        self._edge_pass.draw(table, steps_size=size, origin=origin)
        scan_rows(self._gl, levels, self._up_pass, self._down_pass)
        return steps.texture


def _level_sizes(width: int, height: int) -> list[tuple[int, int]]:
    """Return the size of the steps, and of each coarser level of their scan, which leaves out the last group."""
    sizes = [(width, height)]
    while width > _GROUP:
        width = (width - 1) // _GROUP
        sizes.append((width, height))
    return sizes
