"""The pass that draws into some tiles of a layer of the light map, and leaves the others as they are."""

from typing import Any

import moderngl
import numpy as np

from bamf.lighting.gl.context import Gpu, RenderTarget, ShaderPass, blend
from bamf.lighting.grid import TILE_SIDE, TexelRect
from bamf.lighting.jit import Ints


class TilePass:
    """A fragment shader that follows tile.vert, and reads a source at its own position plus `v_shift`."""

    def __init__(self, gpu: Gpu, fragment: str) -> None:
        self._gl = gpu.gl
        self._pass = ShaderPass(gpu, "tile.vert", fragment, in_light_map=2, in_source=2)

    def draw(
        self, layer: RenderTarget, tiles: Ints, region: TexelRect | None, *, adds: bool = False, **uniforms: Any
    ) -> None:
        """Draw tiles from a source whose top left corner stands for `region`, or with None from another layer."""
        corners, table = tiles * TILE_SIDE, np.empty((len(tiles), 4), np.float32)
        table[:, :2] = in_layer = corners % layer.size
        table[:, 2:] = corners - region[:2] if region else in_layer
        layer.use()
        blend(self._gl, moderngl.FUNC_ADD if adds else None)
        self._pass.draw(table, light_map_size=layer.size, tile_size=TILE_SIDE, **uniforms)
