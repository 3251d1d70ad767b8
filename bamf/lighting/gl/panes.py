"""The table in which the light pass finds the panes of glass that may tint a texel (see shaders/glass.glsl).

It is a texture of four floats to a texel, read row by row. It starts with a texel for each sector of each mask, which
holds where that sector's entries start and end, the mask's band and the number of bands. An entry is one caster of a
pane, and is repeated in each sector that its shadow touches.
"""

from bamf.lighting.gl.atlas import put
from bamf.lighting.gl.shapes import put_joints
from bamf.lighting.jit import BUFFER_FULL, Ints, Record, Records, Singles, helper, kernel
from bamf.lighting.lamps.emitters import SECTORS
from bamf.lighting.lamps.shape_casters import AROUND, ELLIPSE, GRAZED

TABLE_WIDTH, _ENTRY_LENGTH = 1024, 5  # in texels


@kernel
def fill_pane_table(emitters: Records, casters: Records, sectors: Ints, masks: Ints, table: Singles) -> int:
    """Write the table as one run of floats, and return its length in texels, or BUFFER_FULL."""
    length = len(masks) * SECTORS
    if 4 * length > len(table):
        return BUFFER_FULL
    for mask in range(len(masks)):
        emitter, band, bands = emitters[masks[mask, 1]], float(masks[mask, 2]), float(masks[mask, 3])
        for sector in range(SECTORS):
            at, first, end = 4 * (mask * SECTORS + sector), length, length
            if mask and masks[mask, 1] == masks[mask - 1, 1]:  # An emitter's bands share their entries.
                first, end = int(table[at - 4 * SECTORS]), int(table[at - 4 * SECTORS + 1])
            else:
                for i in range(emitter.first_pane, emitter.end_pane):
                    if sectors[~i] >> sector & 1:
                        if 4 * (length + _ENTRY_LENGTH) > len(table):
                            return BUFFER_FULL
                        _put_entry(table, 4 * length, casters[i])
                        end = length = length + _ENTRY_LENGTH
            put(table, at, (float(first), float(end), band, bands))
    return length


@helper
def _put_entry(table: Singles, start: int, caster: Record) -> None:
    """Write a caster's plane, ends and joints as in casters/penumbra.vert, and then its kind, colour and pane."""
    c, points = caster, caster.points
    if c.kind != AROUND:
        put(table, start, (c.normal_x, c.normal_y, c.front, 1.0 if c.kind == GRAZED else 0.0))
        put(table, start + 4, (points[0, 0], points[0, 1], points[c.edges, 0], points[c.edges, 1]))
        put_joints(table, start + 8, c)
    kind = 2.0 if c.kind == AROUND else 1.0 if c.kind == ELLIPSE else 0.0
    put(table, start + 14, (kind, 0.0, c.color[0], c.color[1], c.color[2], float(c.pane)))
