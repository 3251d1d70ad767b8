"""Lamps on the GPU: shadow polygons go into per-light surfaces of an atlas, and the surfaces are summed.

Each atlas-full of lamps takes two draw calls.
"""

import moderngl
import numpy as np

from bamf.lighting.cache import Job
from bamf.lighting.gl.atlas import SHADOW_COLUMNS, SURFACE_COLUMNS, empty_mask_list, list_masks, pack
from bamf.lighting.gl.context import Gpu, RenderTarget, ShaderPass, blend
from bamf.lighting.grid import Region
from bamf.lighting.jit import doubled
from bamf.lighting.lamps.emitters import SECTORS

_GL_CLIP_DISTANCES = range(0x3000, 0x3004)
_MOST_SURFACES = 1024
_ATLAS_SIDE = 4096
# Up to this many surfaces, such as the one for sight, are not worth a large atlas's memory.
_FEW = 4


class LampPainter:
    def __init__(self, gpu: Gpu, light_map_size: tuple[int, int]) -> None:
        self._gpu, self._gl = gpu, gpu.gl
        self._atlas = RenderTarget(gpu, light_map_size)
        width, height = (max(side, min(3 * side, _ATLAS_SIDE, gpu.largest_texture)) for side in light_map_size)
        self._largest_atlas = width, height
        self._rim_texture = gpu.texture((SECTORS, _MOST_SURFACES), "f4", components=1)
        self._cast = ShaderPass(gpu, "penumbra.vert", "penumbra.frag", **SHADOW_COLUMNS)
        self._shine = ShaderPass(gpu, "lamp.vert", "lamp.frag", **SURFACE_COLUMNS)
        self._shadows = np.empty((4096, sum(SHADOW_COLUMNS.values())), np.float32)
        self._surfaces = np.empty((_MOST_SURFACES, sum(SURFACE_COLUMNS.values())), np.float32)
        self._rims = np.empty((_MOST_SURFACES, SECTORS), np.float32)

    def add(self, job: Job, region: Region, glow: RenderTarget) -> None:
        """Add the job's lamps to the glow, whose corner stands for `region`."""
        waiting = empty_mask_list(len(job.emitter_ids))
        waiting = waiting[: list_masks(job.shadows, job.emitter_ids, job.grid, region, waiting)]
        waiting = waiting[np.argsort(-waiting[:, 0], kind="stable")]
        while job.shadows.most_casters() > len(self._shadows):
            self._shadows = doubled(self._shadows)
        if len(waiting) > _FEW and self._atlas.size != self._largest_atlas:
            self._atlas = RenderTarget(self._gpu, self._largest_atlas)
        size = region.width, region.height
        while len(waiting):
            surfaces, shadows, height = pack(
                job.shadows, waiting, job.grid, region, self._atlas.size, self._shadows, self._surfaces, self._rims
            )
            waiting = waiting[surfaces:]
            self._cast_shadows(shadows, (self._atlas.size[0], height))
            self._rim_texture.write(self._rims[:surfaces], viewport=(0, 0, SECTORS, surfaces))
            glow.use(size)
            blend(self._gl, moderngl.FUNC_ADD)
            table, atlas = self._surfaces[:surfaces], self._atlas.texture
            self._shine.draw(table, fan=SECTORS + 2, glow_size=size, rims=self._rim_texture, atlas=atlas)

    def _cast_shadows(self, count: int, size: tuple[int, int]) -> None:
        self._atlas.use(size, clear=True)
        blend(self._gl, moderngl.MAX)
        for plane in _GL_CLIP_DISTANCES:
            self._gl.enable_direct(plane)
        self._cast.draw(self._shadows[:count], fan=6, atlas_size=size)
        for plane in _GL_CLIP_DISTANCES:
            self._gl.disable_direct(plane)
