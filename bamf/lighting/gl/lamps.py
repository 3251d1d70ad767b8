"""Lamps on the GPU, in three instanced draw calls for each atlas-full of them.

1. Every caster's umbra is drawn into its emitter's mask in the atlas, and into the depth buffer (umbra_polygon.glsl).
2. Every caster's whole shadow polygon is drawn there, but the depth test leaves only penumbras to shade (spans.glsl).
3. Every emitter's visibility polygon adds its light, times what its mask leaves visible (lamp.vert and .frag).

The first two are for boxes (shaders/boxes/). Other shapes, if there are any, take three more (shaders/casters/).
If there is glass, the third also looks for the panes between each texel and the emitter (glass.glsl).
"""

from functools import cached_property

import moderngl
import numpy as np

from bamf.lighting.cache import PaintJob
from bamf.lighting.gl.atlas import BOX_COLUMNS, MASK_COLUMNS, empty_mask_list, list_masks, pack
from bamf.lighting.gl.context import Gpu, RenderTarget, ShaderPass, blend
from bamf.lighting.gl.panes import TABLE_WIDTH, fill_pane_table
from bamf.lighting.gl.shapes import EDGE_COLUMNS, ELLIPSE_COLUMNS, UMBRA_COLUMNS, shape_tables
from bamf.lighting.grid import TexelRect
from bamf.lighting.jit import BUFFER_FULL, Ints, Singles, doubled
from bamf.lighting.lamps.emitters import SECTORS
from bamf.lighting.lamps.shadows import Shadows

_GL_CLIP_DISTANCES = range(0x3000, 0x3004)  # GL_CLIP_DISTANCE0 to 3, which moderngl does not name
_MAX_MASKS = 1024
_ATLAS_SIDE = 4096
# Up to this many masks, such as the one for the player's line of sight, are not worth a large atlas's memory.
_FEW_MASKS = 4
_UMBRA, _SHADOW = "mask.glsl umbra_polygon.glsl", "mask.glsl shadow_polygon.glsl"
_SPANS, _SHAPE_SPANS = "offsets.glsl spans.glsl", "casters/shape_spans.glsl"

_Draw = tuple[ShaderPass, Singles]


class _PaneTexture:
    """The table of panes and its texture, which grow as they must."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._table = np.zeros((16, TABLE_WIDTH, 4), np.float32)
        self._texture = gpu.texture((TABLE_WIDTH, len(self._table)), "f4")

    def upload(self, shadows: Shadows, masks: Ints) -> moderngl.Texture:
        """Return the texture, filled with the table for some packed masks."""
        assert shadows.shape_casters is not None
        found = shadows.emitters, shadows.shape_casters, shadows.sectors
        while (length := fill_pane_table(*found, masks, self._table.reshape(-1))) == BUFFER_FULL:
            self._table = doubled(self._table)
        if len(self._table) > self._texture.height:
            self._gpu.discard(self._texture)
            self._texture = self._gpu.texture((TABLE_WIDTH, len(self._table)), "f4")
        rows = (length + TABLE_WIDTH - 1) // TABLE_WIDTH
        self._texture.write(self._table[:rows], viewport=(0, 0, TABLE_WIDTH, rows))
        return self._texture


class LampPainter:
    """The atlas, tables and passes that draw lamps."""

    def __init__(self, gpu: Gpu, light_map_size: tuple[int, int], *, keeps_masks: bool = False) -> None:
        self._gpu, self._gl, self._keeps_masks = gpu, gpu.gl, keeps_masks
        self._atlas = RenderTarget(gpu, light_map_size, has_depth=True)
        width, height = (max(side, min(3 * side, _ATLAS_SIDE, gpu.largest_texture)) for side in light_map_size)
        self._largest_atlas = width, height
        self._polygon_texture = gpu.texture((SECTORS, _MAX_MASKS), "f4", components=1)
        self._box_passes = (
            ShaderPass(gpu, f"{_UMBRA} boxes/caster.glsl boxes/umbra.vert", "umbra.frag", **BOX_COLUMNS),
            ShaderPass(
                gpu, f"{_SHADOW} boxes/caster.glsl boxes/penumbra.vert", f"{_SPANS} boxes/penumbra.frag", **BOX_COLUMNS
            ),
        )
        self._light_pass = ShaderPass(gpu, "lamp.vert", "no_glass.glsl lamp.frag", **MASK_COLUMNS)
        self._atlas_contents: object = None
        self._shadows = np.empty((4096, sum(BOX_COLUMNS.values())), np.float32)
        self._masks = np.empty((_MAX_MASKS, sum(MASK_COLUMNS.values())), np.float32)
        self._polygons = np.empty((_MAX_MASKS, SECTORS), np.float32)

    def add(self, job: PaintJob, emitter_ids: Ints, region: TexelRect, accumulator: RenderTarget) -> None:
        """Add some of the job's emitters to the accumulation buffer, whose top left corner stands for `region`.

        A painter that keeps masks draws no shadow if its atlas still holds theirs, which do not depend on colour.
        """
        waiting = empty_mask_list(len(emitter_ids))
        waiting = waiting[: list_masks(job.shadows, emitter_ids, job.grid, region, waiting)]
        waiting = waiting[np.argsort(-waiting[:, 0], kind="stable")]
        max_casters = job.shadows.max_casters()
        while max_casters > len(self._shadows):
            self._shadows = doubled(self._shadows)
        if len(waiting) > _FEW_MASKS and self._atlas.size != self._largest_atlas:
            outgrown, self._atlas = self._atlas, RenderTarget(self._gpu, self._largest_atlas, has_depth=True)
            outgrown.release()
        size = region.width, region.height
        while len(waiting):
            mask_count, shadow_count, height = pack(
                job.shadows, waiting, job.grid, region, self._atlas.size, self._shadows, self._masks, self._polygons
            )
            masks, waiting = waiting[:mask_count], waiting[mask_count:]
            contents = self._describe(job, region, masks) if self._keeps_masks else None
            if not contents or contents != self._atlas_contents:
                umbras, shadows = ([(each, self._shadows[:shadow_count])] for each in self._box_passes)
                if job.shadows.shape_casters is not None:
                    tables = shape_tables(job.shadows, masks, self._masks, job.grid, region)
                    umbra, *others = zip(self._shape_passes, tables, strict=True)
                    umbras, shadows = [*umbras, umbra], [*shadows, *others]
                self._cast_shadows(umbras, shadows, (self._atlas.size[0], height))
                self._atlas_contents = contents
            self._polygon_texture.write(self._polygons[:mask_count], viewport=(0, 0, SECTORS, mask_count))
            accumulator.use(size)
            blend(self._gl, moderngl.FUNC_ADD)
            light_pass, textures = self._light_pass, {"polygons": self._polygon_texture, "atlas": self._atlas.texture}
            if job.shadows.shape_casters is not None and job.shadows.are_tinted()[masks[:, 1]].any():
                light_pass, panes = self._glass
                textures["panes"] = panes.upload(job.shadows, masks)
            light_pass.draw(self._masks[:mask_count], SECTORS + 2, fan=True, accumulator_size=size, **textures)

    def _describe(self, job: PaintJob, region: TexelRect, masks: Ints) -> object:
        """Return a value that is equal for two atlas-fulls of masks only if they hold the same shadows."""
        signatures = job.shadows.emitters["shade_signature"][masks[:, 1]]
        return self._atlas, job.grid, region, signatures.tobytes(), masks[:, 2:].tobytes()

    @cached_property
    def _shape_passes(self) -> list[ShaderPass]:
        gpu, vertex = self._gpu, f"{_SHADOW} casters/penumbra.vert"
        return [
            ShaderPass(gpu, f"{_UMBRA} casters/umbra.vert", "umbra.frag", **UMBRA_COLUMNS),
            ShaderPass(gpu, vertex, f"{_SPANS} {_SHAPE_SPANS} casters/edges.frag", **EDGE_COLUMNS),
            ShaderPass(gpu, vertex, f"{_SPANS} {_SHAPE_SPANS} casters/ellipse.frag", **ELLIPSE_COLUMNS),
        ]

    @cached_property
    def _glass(self) -> tuple[ShaderPass, _PaneTexture]:
        """The light pass for masks of which some are tinted, and its table."""
        fragment = f"offsets.glsl {_SHAPE_SPANS} glass.glsl lamp.frag"
        return ShaderPass(self._gpu, "lamp.vert", fragment, **MASK_COLUMNS), _PaneTexture(self._gpu)

    def _cast_shadows(self, umbras: list[_Draw], shadows: list[_Draw], size: tuple[int, int]) -> None:
        """Clear the used part of the atlas and draw the shadows, which clip planes keep within their own masks.

        All are at the same depth, so a texel fails the depth test once an umbra has covered it.
        """
        gl, framebuffer = self._gl, self._atlas.framebuffer
        framebuffer.depth_mask = True
        self._atlas.use(size, clear=True)
        for plane in _GL_CLIP_DISTANCES:
            gl.enable_direct(plane)
        gl.enable_only(moderngl.DEPTH_TEST)
        gl.depth_func = "<"
        for umbra_pass, table in umbras:
            umbra_pass.draw(table, vertices=5, atlas_size=size)
        framebuffer.depth_mask = False
        blend(gl, moderngl.MAX)
        gl.enable(moderngl.DEPTH_TEST)
        for shadow_pass, table in shadows:
            shadow_pass.draw(table, vertices=6, atlas_size=size)
        for plane in _GL_CLIP_DISTANCES:
            gl.disable_direct(plane)
