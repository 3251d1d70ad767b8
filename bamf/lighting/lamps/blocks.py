"""Blocks and patches, the two sizes of rectangle in which the CPU shades texels.

A block is 16 x 8 texels, and each of its rows is one vector of lanes. A patch is 4 x 4 blocks, with a lane for each.
"""

from typing import NamedTuple

import numpy as np

from bamf.lighting.jit import Record, Single, helper
from bamf.lighting.lamps.lanes import LANES

BLOCK_W, BLOCK_H = LANES, 8
PATCH_W, PATCH_H = 4 * BLOCK_W, 4 * BLOCK_H
COLUMNS = np.arange(BLOCK_W, dtype=np.float32)
# These give the centre of each block of a patch, in texels from the patch's first.
CENTRE_COLUMNS = np.tile(np.arange(0, PATCH_W, BLOCK_W, dtype=np.float32) + (BLOCK_W - 1) / 2, 4)
CENTRE_ROWS = np.repeat(np.arange(0, PATCH_H, BLOCK_H, dtype=np.float32) + (BLOCK_H - 1) / 2, 4)


class TexelBlock(NamedTuple):
    """A rectangle of texels, as the centre of its first texel and the step to the next, in world or emitter space."""

    x: float
    y: float
    step_x: float
    step_y: float
    is_probe: bool  # Its steps are 0, and its light must have the same bits on every machine and in every release.


@helper
def to_emitter_space(emitter: Record, block: TexelBlock) -> TexelBlock:
    """Convert a block from world space to emitter space."""
    per_x, per_y = 1 / emitter.half_w, 1 / emitter.half_h
    x, y = (block.x - emitter.x) * per_x, (block.y - emitter.y) * per_y
    return TexelBlock(x, y, block.step_x * per_x, block.step_y * per_y, block.is_probe)


@helper
def block_half_size(block: TexelBlock) -> tuple[float, float]:
    """Return how far the outermost texels of a block are from its centre."""
    return (BLOCK_W - 1) / 2 * block.step_x, (BLOCK_H - 1) / 2 * block.step_y


@helper
def in_singles(block: TexelBlock) -> tuple[Single, Single, Single, Single]:
    """Return a block's place and steps in 32 bits. Positions near it should be made relative to it before that."""
    return np.float32(block.x), np.float32(block.y), np.float32(block.step_x), np.float32(block.step_y)
