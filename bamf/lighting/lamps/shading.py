"""One emitter's light on one block of texels. The CPU back end and the guards' probe both come down to this."""

import math

import numpy as np

from bamf.lighting.jit import Ints, Record, Records, Singles, helper
from bamf.lighting.lamps.casters import CLEAR, DARK, shadow_on
from bamf.lighting.lamps.spans import BLOCK, COLUMN, LIGHT, ONE, ROW, ZERO, Block, share_seen

ALL_DARK = -1

_TWO_THIRDS, _OUTER_BAND = np.float32(2 / 3), np.float32(0.4)


@helper
def in_emitter_space(emitter: Record, block: Block) -> Block:
    per_x, per_y = 1 / emitter.half_w, 1 / emitter.half_h
    return Block(
        (block.x - emitter.x) * per_x, (block.y - emitter.y) * per_y, block.step_x * per_x, block.step_y * per_y
    )


@helper
def choose_all(emitter: Record, chosen: Ints) -> int:
    for i in range(emitter.last - emitter.first):
        chosen[i, 0] = emitter.first + i
    return int(emitter.last - emitter.first)


@helper
def choose(casters: Records, among: Ints, count: int, block: Block, columns: int, rows: int, chosen: Ints) -> int:
    """Keep the casters whose penumbra may cross that many texels, in emitter space. Give how many, or ALL_DARK."""
    half_w, half_h = (columns - 1) / 2 * block.step_x, (rows - 1) / 2 * block.step_y
    kept = 0
    for i in range(count):
        lie = shadow_on(casters[among[i, 0]], block.x + half_w, block.y + half_h, half_w, half_h)
        if lie == DARK:
            return ALL_DARK
        chosen[kept, 0], chosen[kept, 1] = among[i, 0], lie
        kept += lie != CLEAR
    return kept


@helper
def light_block(
    lamp: Record, emitter: Record, casters: Records, chosen: Ints, count: int, block: Block, work: Singles
) -> None:
    """Put in `work[LIGHT]` the factor of the lamp's colour at each texel of a block of the world."""
    if count:
        share_seen(casters, chosen, count, in_emitter_space(emitter, block), work)
    else:
        for k in range(BLOCK):
            work[LIGHT, k] = ONE
    per_radius = 1 / lamp.radius
    x0, y0 = np.float32((block.x - lamp.x) * per_radius), np.float32((block.y - lamp.y) * per_radius)
    step_x, step_y = np.float32(block.step_x * per_radius), np.float32(block.step_y * per_radius)
    if lamp.cone_cosine > -1:
        aim_x, aim_y = np.float32(lamp.aim_x), np.float32(lamp.aim_y)
        cone = np.float32(lamp.cone_cosine * abs(lamp.cone_cosine))
        for k in range(BLOCK):
            dx, dy = x0 + COLUMN[k] * step_x, y0 + ROW[k] * step_y
            ahead, seen = dx * aim_x + dy * aim_y, work[LIGHT, k]
            work[LIGHT, k] = seen if ahead * abs(ahead) >= cone * (dx * dx + dy * dy) else ZERO
    square, banded = lamp.falloff == 1, lamp.falloff == 2
    for k in range(BLOCK):
        dx, dy = x0 + COLUMN[k] * step_x, y0 + ROW[k] * step_y
        distance = np.float32(math.sqrt(dx * dx + dy * dy))
        falloff = max(ONE - distance, ZERO)
        if square:
            falloff *= falloff
        if banded:
            falloff = ONE if distance <= _TWO_THIRDS else _OUTER_BAND if distance < ONE else ZERO
        work[LIGHT, k] *= falloff
