"""Bounced light on the GPU, which draws each quad's fill over a copy of the direct light."""

import moderngl

from bamf.lighting.bounce.tiles import BounceJob
from bamf.lighting.gl.context import Gpu, RenderTarget, ShaderPass
from bamf.lighting.gl.tiles import TilePass

_COLUMNS = {"in_slot": 2, "in_box": 4, "in_height": 2, "in_sides": 4, **{f"in_fill_{i}": 3 for i in range(4)}}


class BouncePainter:
    """A painter with a light map of its own, `layer`, for the direct and the bounced light together."""

    def __init__(self, gpu: Gpu, size: tuple[int, int]) -> None:
        self.layer = RenderTarget(gpu, size)
        self._copy_pass = TilePass(gpu, "tile.frag")
        self._quad_pass = ShaderPass(gpu, "bounce/quad.vert", "bounce/quad.frag", **_COLUMNS)

    def paint(self, job: BounceJob, direct: moderngl.Texture) -> None:
        self._copy_pass.draw(self.layer, job.tiles, None, source=direct, ambient=(0, 0, 0))
        self._quad_pass.draw(job.quads, light_map_size=self.layer.size, direct=direct)
