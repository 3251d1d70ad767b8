"""Sun and sky on the GPU: draw a daylight's edges as signed steps, and fill between them with a prefix sum.

Each texel of the steps stands for eight of the light map, so an edge touches few. Its channels are four columns. Each
channel is a whole number that holds two rows, as the even row's count plus the odd row's times a large unit. Sums of
such numbers are exact, and the two counts are taken apart only at the end.
"""

import math
from functools import cached_property
from typing import Any

import moderngl

from bamf.lighting.cache import PaintJob
from bamf.lighting.daylight.edges import sample_directions
from bamf.lighting.daylight.tints import TintedEdgeFinder
from bamf.lighting.gl.context import Gpu, RenderTarget, ShaderPass, blend
from bamf.lighting.gl.edges import STEP_COLUMNS, edge_table
from bamf.lighting.gl.scan import scan_rows
from bamf.lighting.gl.tiles import TilePass
from bamf.lighting.gl.tinted_daylight import TintPainter
from bamf.lighting.grid import TexelRect
from bamf.lighting.jit import Singles

_COLUMNS_PER_TEXEL, _ROWS_PER_TEXEL = 4, 2
_ODD_ROW_UNIT = 2**10  # This leaves 14 of a float's 24 bits for the odd row's steps, in whatever order they come.


class DaylightPainter:
    """The render targets and passes that draw daylights."""

    def __init__(self, gpu: Gpu, light_map_size: tuple[int, int]) -> None:
        self._gpu, self._gl, self._light_map_size = gpu, gpu.gl, light_map_size
        self._levels = [
            RenderTarget(gpu, (width + -width % _COLUMNS_PER_TEXEL, height), "f4")
            for width, height in _level_sizes(*light_map_size)
        ]
        self._edge_pass = ShaderPass(gpu, "daylight/steps.vert", "daylight/steps.frag", **STEP_COLUMNS)
        self._up_pass = ShaderPass(gpu, "fullscreen.vert", "daylight/up_sweep.frag")
        self._down_pass = ShaderPass(gpu, "fullscreen.vert", "daylight/packed.glsl daylight/down_sweep.frag")
        self._light_pass = TilePass(gpu, "daylight/packed.glsl daylight/counts.glsl daylight/light.frag")
        self._finder = TintedEdgeFinder()

    def paint(self, job: PaintJob, layer: RenderTarget, *, adds: bool) -> None:
        """Draw the job's daylights into its tiles of a layer. They replace what is there, unless `adds`."""
        for sun in job.daylights:
            region, directions = job.region, sample_directions(sun)
            edges, tinted = self._finder.find(job.solids, job.glass, job.mirrors, sun, slice(None), job.grid, region)
            counts = self._fill(edge_table(edges), region)
            color = tuple(channel / len(directions) for channel in sun.color)
            white: dict[str, Any] = {"adds": adds, "counts": counts, "odd_row_unit": _ODD_ROW_UNIT, "color": color}
            tiles = self._tints.paint(tinted, layer, job.tiles, region, **white) if len(tinted) else job.tiles
            self._light_pass.draw(layer, tiles, region, **white)
            adds = True

    @cached_property
    def _tints(self) -> TintPainter:
        """The painter of coloured daylight, whose targets are made only for a scene that has some."""
        return TintPainter(self._gpu, self._light_map_size)

    def _fill(self, edges: Singles, region: TexelRect) -> moderngl.Texture:
        """Draw the steps, and return their prefix sum along each row, by a Blelloch scan of radix 4."""
        levels = list(zip(self._levels, _level_sizes(region.width, region.height), strict=False))
        steps, size = levels[0]
        steps.use(size, clear=True)
        blend(self._gl, moderngl.FUNC_ADD)
        self._edge_pass.draw(edges, steps_size=size, odd_row_unit=_ODD_ROW_UNIT)
        scan_rows(self._gl, levels, self._up_pass, self._down_pass)
        return steps.texture


def _level_sizes(width: int, height: int) -> list[tuple[int, int]]:
    """Return the size of the steps for a region, and of each coarser level of their scan, down to one column."""
    sizes = []
    while width > 1:
        width = math.ceil(width / _COLUMNS_PER_TEXEL)
        sizes.append((width, height // _ROWS_PER_TEXEL))
    return sizes
