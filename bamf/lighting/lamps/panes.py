"""The panes of glass that each emitter shines through, as casters that carry a colour (see tints.py).

An emitter touches no pane's outline. So a ray meets a pane if the whole emitter is inside it, or else if it crosses one
of the edges that face the emitter, which are the edges that would cast the shadow of a solid.
"""

from bamf.lighting.jit import BUFFER_FULL, Ints, Records, kernel
from bamf.lighting.lamps.emitters import SECTORS, is_image
from bamf.lighting.lamps.horizon import sector_bits
from bamf.lighting.lamps.legs import DIRECT, FROM_MIRROR, TO_MIRROR, LegScratch, add_leg
from bamf.lighting.lamps.signatures import hash_floats, hash_shape_caster, sign_emitter
from bamf.lighting.solids.indexed import IndexedShapes
from bamf.lighting.solids.rays import NO_LAMP


@kernel
def add_panes(
    panes: IndexedShapes,
    lamps: Records,
    skin: float,
    emitters: Records,
    casters: Records,
    sectors: Ints,
    scratch: LegScratch,
) -> int:
    """Append each emitter's panes after all the other casters, and sign it again. Return how many, or BUFFER_FULL."""
    first = count = emitters[-1].end_shape if len(emitters) else 0
    for index in range(len(emitters)):
        emitter = emitters[index]
        lamp, end_shape = lamps[emitter.lamp], emitter.end_shape
        frame, legs = (emitter.x, emitter.y, 1.0, 0.0), range(DIRECT, DIRECT + 1, 1)
        if is_image(emitter):
            x, y = emitter.clip_x, emitter.clip_y
            behind = emitter.clip_level - skin - x * emitter.x - y * emitter.y
            frame, legs = (emitter.x + behind * x, emitter.y + behind * y, x, y), range(TO_MIRROR, FROM_MIRROR + 1, 2)
        emitter.first_pane = emitter.end_shape = count
        for sector in range(SECTORS):
            scratch.horizon[sector] = emitter.visibility[sector]
        for leg in legs:
            if not add_leg(panes, lamp, NO_LAMP, emitter, frame, leg, skin, scratch, casters):
                return BUFFER_FULL
        count = emitter.end_pane = emitter.end_shape
        emitter.end_shape, seed = end_shape, emitter.shade_signature
        signature = seed
        for i in range(emitter.first_pane, count):
            caster, color = casters[i], casters[i].color
            sectors[~i] = sector_bits(caster.first_sector, caster.last_sector)
            # Two casters of one pane tint a ray once, and those of two panes twice.
            is_same_pane = 1.0 if i > emitter.first_pane and caster.pane == casters[i - 1].pane else 0.0
            signature += hash_floats(hash_shape_caster(seed, caster), color[0], color[1], color[2], is_same_pane)
        sign_emitter(emitter, lamp, signature)
    return count - first
