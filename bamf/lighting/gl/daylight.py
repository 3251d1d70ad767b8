"""Sun and sky on the GPU: the edges of their shadow polygons go into a surface, and a running sum fills them."""

import moderngl
import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured

from bamf.lighting.cache import Job
from bamf.lighting.daylight.edges import EdgeFinder, directions
from bamf.lighting.gl.context import Gpu, RenderTarget, ShaderPass, blend
from bamf.lighting.grid import Region

_COLUMNS_PER_TEXEL = 4
_SCAN_WIDTH = 8


class DaylightPainter:
    def __init__(self, gpu: Gpu, light_map_size: tuple[int, int]) -> None:
        self._gl = gpu.gl
        size = light_map_size[0] // _COLUMNS_PER_TEXEL, light_map_size[1]
        self._steps, *self._totals = (RenderTarget(gpu, size, "f4") for _ in range(3))
        self._mark = ShaderPass(gpu, "steps.vert", "steps.frag", rows=2, line=3)
        self._scan = ShaderPass(gpu, "fullscreen.vert", "scan.frag")
        self._shine = ShaderPass(gpu, "fullscreen.vert", "daylight.frag")
        self._finder = EdgeFinder()

    def add(self, job: Job, region: Region, glow: RenderTarget) -> None:
        """Add the job's daylights to the glow, whose corner stands for `region`."""
        size = region.width // _COLUMNS_PER_TEXEL, region.height
        for sun in job.daylights:
            ways = directions(sun)
            edges = self._finder.find(job.solids.bvh, ways, job.grid, region)
            self._steps.use(size, clear=True)
            blend(self._gl, moderngl.FUNC_ADD)
            self._mark.draw(structured_to_unstructured(edges, np.float32), steps_size=size)
            totals = self._sum_rows(size)
            glow.use((region.width, region.height))
            blend(self._gl, moderngl.FUNC_ADD)
            color = tuple(channel / len(ways) for channel in sun.color)
            self._shine.draw(steps=self._steps.texture, totals=totals, color=color)

    def _sum_rows(self, size: tuple[int, int]) -> moderngl.Texture:
        blend(self._gl)
        source, stride = self._steps, 1
        while stride < size[0]:
            target = self._totals[source is self._totals[0]]
            target.use(size)
            self._scan.draw(source=source.texture, stride=stride)
            source, stride = target, stride * _SCAN_WIDTH
        return source.texture
