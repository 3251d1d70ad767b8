"""The prefix sum along each row of a texture, by a Blelloch scan."""

from collections.abc import Sequence
from itertools import pairwise

import moderngl

from bamf.lighting.gl.context import RenderTarget, ShaderPass, blend

Level = tuple[RenderTarget, tuple[int, int]]  # a target, and the size of the part of it that is in use


def scan_rows(gl: moderngl.Context, levels: Sequence[Level], up_pass: ShaderPass, down_pass: ShaderPass) -> None:
    """Replace the steps in the first level by their prefix sum. Each of the others is coarser than the last."""
    blend(gl)
    for (finer, _), (coarser, size) in pairwise(levels):
        coarser.use(size)
        up_pass.draw(finer=finer.texture)
    blend(gl, moderngl.FUNC_ADD)
    for (coarser, _), (finer, size) in pairwise(reversed(levels)):
        finer.use(size)
        down_pass.draw(coarser=coarser.texture)
