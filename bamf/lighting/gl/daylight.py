"""Sun and sky on the GPU: draw a daylight's edges as signed steps, and fill between them with a prefix sum."""

import moderngl
import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured

from bamf.lighting.cache import PaintJob
from bamf.lighting.daylight.edges import EdgeFinder, sample_directions
from bamf.lighting.gl.context import Gpu, RenderTarget, ShaderPass, blend
from bamf.lighting.grid import TexelRect

_COLUMNS_PER_TEXEL = 4  # Each RGBA texel of the steps packs four columns of the light map.
_SCAN_WIDTH = 8  # the length of the loop in scan.frag


class DaylightPainter:
    """The render targets and passes that draw daylights."""

    def __init__(self, gpu: Gpu, light_map_size: tuple[int, int]) -> None:
        self._gl = gpu.gl
        size = light_map_size[0] // _COLUMNS_PER_TEXEL, light_map_size[1]
        self._steps, *self._totals = (RenderTarget(gpu, size, "f4") for _ in range(3))
        self._edge_pass = ShaderPass(gpu, "steps.vert", "steps.frag", rows=2, line=3)
        self._scan_pass = ShaderPass(gpu, "fullscreen.vert", "scan.frag")
        self._light_pass = ShaderPass(gpu, "fullscreen.vert", "daylight.frag")
        self._finder = EdgeFinder()

    def add(self, job: PaintJob, region: TexelRect, accumulator: RenderTarget) -> None:
        """Add the job's daylights to the accumulation buffer, whose top left corner stands for `region`."""
        size = region.width // _COLUMNS_PER_TEXEL, region.height
        for sun in job.daylights:
            directions = sample_directions(sun)
            edges = self._finder.find(job.solids.bvh, job.solids.shape_table(), directions, job.grid, region)
            self._steps.use(size, clear=True)
            blend(self._gl, moderngl.FUNC_ADD)
            self._edge_pass.draw(structured_to_unstructured(edges, np.float32), steps_size=size)
            totals = self._sum_rows(size)
            accumulator.use((region.width, region.height))
            blend(self._gl, moderngl.FUNC_ADD)
            color = tuple(channel / len(directions) for channel in sun.color)
            self._light_pass.draw(steps=self._steps.texture, totals=totals, color=color)

    def _sum_rows(self, size: tuple[int, int]) -> moderngl.Texture:
        """Return the prefix sum of each row of the steps, by a Hillis-Steele scan between two ping-pong targets."""
        blend(self._gl)
        source, stride = self._steps, 1
        while stride < size[0]:
            target = self._totals[1] if source is self._totals[0] else self._totals[0]
            target.use(size)
            self._scan_pass.draw(source=source.texture, stride=stride)
            source, stride = target, stride * _SCAN_WIDTH
        return source.texture
