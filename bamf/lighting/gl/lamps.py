"""Lamps on the GPU, in two instanced draw calls for each atlas-full of them.

The first call (penumbra.vert and .frag) draws every caster's shadow polygon into its emitter's mask in the atlas. The
second (lamp.vert and .frag) draws every emitter's visibility polygon, and adds its light times what its mask leaves
visible.
"""

import moderngl
import numpy as np

from bamf.lighting.cache import PaintJob
from bamf.lighting.gl.atlas import MASK_COLUMNS, SHADOW_COLUMNS, empty_mask_list, list_masks, pack
from bamf.lighting.gl.context import Gpu, RenderTarget, ShaderPass, blend
from bamf.lighting.grid import TexelRect
from bamf.lighting.jit import doubled
from bamf.lighting.lamps.emitters import SECTORS

_GL_CLIP_DISTANCES = range(0x3000, 0x3004)  # GL_CLIP_DISTANCE0 to 3, which moderngl does not name
_MAX_MASKS = 1024
_ATLAS_SIDE = 4096
# Up to this many masks, such as the one for the player's line of sight, are not worth a large atlas's memory.
_FEW_MASKS = 4


class LampPainter:
    """The atlas, tables and passes that draw lamps."""

    def __init__(self, gpu: Gpu, light_map_size: tuple[int, int]) -> None:
        self._gpu, self._gl = gpu, gpu.gl
        self._atlas = RenderTarget(gpu, light_map_size)
        width, height = (max(side, min(3 * side, _ATLAS_SIDE, gpu.largest_texture)) for side in light_map_size)
        self._largest_atlas = width, height
        self._polygon_texture = gpu.texture((SECTORS, _MAX_MASKS), "f4", components=1)
        self._shadow_pass = ShaderPass(gpu, "penumbra.vert", "penumbra.frag", **SHADOW_COLUMNS)
        self._light_pass = ShaderPass(gpu, "lamp.vert", "lamp.frag", **MASK_COLUMNS)
        self._shadows = np.empty((4096, sum(SHADOW_COLUMNS.values())), np.float32)
        self._masks = np.empty((_MAX_MASKS, sum(MASK_COLUMNS.values())), np.float32)
        self._polygons = np.empty((_MAX_MASKS, SECTORS), np.float32)

    def add(self, job: PaintJob, region: TexelRect, accumulator: RenderTarget) -> None:
        """Add the job's emitters to the accumulation buffer, whose top left corner stands for `region`."""
        waiting = empty_mask_list(len(job.emitter_ids))
        waiting = waiting[: list_masks(job.shadows, job.emitter_ids, job.grid, region, waiting)]
        waiting = waiting[np.argsort(-waiting[:, 0], kind="stable")]
        while job.shadows.max_casters() > len(self._shadows):
            self._shadows = doubled(self._shadows)
        if len(waiting) > _FEW_MASKS and self._atlas.size != self._largest_atlas:
            self._atlas = RenderTarget(self._gpu, self._largest_atlas)
        size = region.width, region.height
        while len(waiting):
            mask_count, shadow_count, height = pack(
                job.shadows, waiting, job.grid, region, self._atlas.size, self._shadows, self._masks, self._polygons
            )
            waiting = waiting[mask_count:]
            self._cast_shadows(shadow_count, (self._atlas.size[0], height))
            self._polygon_texture.write(self._polygons[:mask_count], viewport=(0, 0, SECTORS, mask_count))
            accumulator.use(size)
            blend(self._gl, moderngl.FUNC_ADD)
            table, atlas = self._masks[:mask_count], self._atlas.texture
            self._light_pass.draw(
                table, fan=SECTORS + 2, accumulator_size=size, polygons=self._polygon_texture, atlas=atlas
            )

    def _cast_shadows(self, count: int, size: tuple[int, int]) -> None:
        """Clear the used part of the atlas and draw the shadows, which clip planes keep within their own masks."""
        self._atlas.use(size, clear=True)
        blend(self._gl, moderngl.MAX)
        for plane in _GL_CLIP_DISTANCES:
            self._gl.enable_direct(plane)
        self._shadow_pass.draw(self._shadows[:count], fan=6, atlas_size=size)
        for plane in _GL_CLIP_DISTANCES:
            self._gl.disable_direct(plane)
