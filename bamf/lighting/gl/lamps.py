"""Lamps on the GPU, in two instanced draw calls for each atlas-full of them.

The first call (penumbra.vert and .frag) draws every caster's shadow polygon into its emitter's mask in the atlas. The
second (lamp.vert and .frag) draws every emitter's visibility polygon, and adds its light times what its mask leaves
visible. Edges and ellipses, if there are any, each take one more call (shaders/casters/).
"""

from functools import cached_property

import moderngl
import numpy as np

from bamf.lighting.cache import PaintJob
from bamf.lighting.gl.atlas import MASK_COLUMNS, SHADOW_COLUMNS, empty_mask_list, list_masks, pack
from bamf.lighting.gl.context import Gpu, RenderTarget, ShaderPass, blend
from bamf.lighting.gl.shapes import EDGE_COLUMNS, ELLIPSE_COLUMNS, shape_tables
from bamf.lighting.grid import TexelRect
from bamf.lighting.jit import Ints, Singles, doubled
from bamf.lighting.lamps.emitters import SECTORS

_GL_CLIP_DISTANCES = range(0x3000, 0x3004)  # GL_CLIP_DISTANCE0 to 3, which moderngl does not name
_MAX_MASKS = 1024
_ATLAS_SIDE = 4096
# Up to this many masks, such as the one for the player's line of sight, are not worth a large atlas's memory.
_FEW_MASKS = 4


class LampPainter:
    """The atlas, tables and passes that draw lamps."""

    def __init__(self, gpu: Gpu, light_map_size: tuple[int, int], *, keeps_masks: bool = False) -> None:
        self._gpu, self._gl, self._keeps_masks = gpu, gpu.gl, keeps_masks
        self._atlas = RenderTarget(gpu, light_map_size)
        width, height = (max(side, min(3 * side, _ATLAS_SIDE, gpu.largest_texture)) for side in light_map_size)
        self._largest_atlas = width, height
        self._polygon_texture = gpu.texture((SECTORS, _MAX_MASKS), "f4", components=1)
        self._shadow_pass = ShaderPass(
            gpu, "shadow_polygon.glsl penumbra.vert", "spans.glsl penumbra.frag", **SHADOW_COLUMNS
        )
        self._light_pass = ShaderPass(gpu, "lamp.vert", "lamp.frag", **MASK_COLUMNS)
        self._atlas_contents: object = None
        self._shadows = np.empty((4096, sum(SHADOW_COLUMNS.values())), np.float32)
        self._masks = np.empty((_MAX_MASKS, sum(MASK_COLUMNS.values())), np.float32)
        self._polygons = np.empty((_MAX_MASKS, SECTORS), np.float32)

    def add(self, job: PaintJob, emitter_ids: Ints, region: TexelRect, accumulator: RenderTarget) -> None:
        """Add some of the job's emitters to the accumulation buffer, whose top left corner stands for `region`.

        A painter that keeps masks draws no shadow if its atlas still holds theirs, which do not depend on colour.
        """
        waiting = empty_mask_list(len(emitter_ids))
        waiting = waiting[: list_masks(job.shadows, emitter_ids, job.grid, region, waiting)]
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
            masks, waiting = waiting[:mask_count], waiting[mask_count:]
            signatures = job.shadows.emitters["shade_signature"][masks[:, 1]]
            contents = self._atlas, job.grid, region, signatures.tobytes(), masks[:, 2:].tobytes()
            if not self._keeps_masks or contents != self._atlas_contents:
                tables = [(self._shadow_pass, self._shadows[:shadow_count])]
                if job.shadows.shape_casters is not None:
                    shapes = shape_tables(job.shadows, masks, self._masks, job.grid, region)
                    tables += zip(self._shape_passes, shapes, strict=True)
                self._cast_shadows(tables, (self._atlas.size[0], height))
                self._atlas_contents = contents
            self._polygon_texture.write(self._polygons[:mask_count], viewport=(0, 0, SECTORS, mask_count))
            accumulator.use(size)
            blend(self._gl, moderngl.FUNC_ADD)
            table, atlas = self._masks[:mask_count], self._atlas.texture
            self._light_pass.draw(
                table, fan=SECTORS + 2, accumulator_size=size, polygons=self._polygon_texture, atlas=atlas
            )

    @cached_property
    def _shape_passes(self) -> list[ShaderPass]:
        vertex, kinds = "shadow_polygon.glsl casters/penumbra.vert", {"edges": EDGE_COLUMNS, "ellipse": ELLIPSE_COLUMNS}
        return [ShaderPass(self._gpu, vertex, f"spans.glsl casters/{name}.frag", **kinds[name]) for name in kinds]

    def _cast_shadows(self, tables: list[tuple[ShaderPass, Singles]], size: tuple[int, int]) -> None:
        """Clear the used part of the atlas and draw the shadows, which clip planes keep within their own masks."""
        self._atlas.use(size, clear=True)
        blend(self._gl, moderngl.MAX)
        for plane in _GL_CLIP_DISTANCES:
            self._gl.enable_direct(plane)
        for shadow_pass, table in tables:
            shadow_pass.draw(table, fan=6, atlas_size=size)
        for plane in _GL_CLIP_DISTANCES:
            self._gl.disable_direct(plane)
