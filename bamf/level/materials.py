"""The one table of materials, which says how each kind of terrain treats bodies, sight, light and the teleport."""

from typing import NamedTuple


class Material(NamedTuple):
    """The physical properties of a terrain cell. A cell with no material is air."""

    blocks_bodies: bool = False
    blocks_sight: bool = False  # Whatever blocks sight blocks light too.
    blocks_teleport: bool = False
    one_way: bool = False  # It holds a body from above only.
    climbable: bool = False  # The top of a climbable column is also a one-way floor.
    bounces: bool = False  # It throws a body back up as fast as the body fell.
    cushions: bool = False  # A fall that ends in it is silent and harmless.


# A shut door, and boards or a crumbling floor that still stand, are made of "wall".
MATERIALS = {
    "wall": Material(blocks_bodies=True, blocks_sight=True, blocks_teleport=True),
    "glass": Material(blocks_bodies=True),
    "mesh": Material(blocks_bodies=True, blocks_teleport=True),
    "smoke": Material(blocks_sight=True, blocks_teleport=True),
    "platform": Material(one_way=True),
    "ladder": Material(climbable=True),
    "spring": Material(blocks_bodies=True, blocks_sight=True, blocks_teleport=True, bounces=True),
    "pile": Material(cushions=True),
}
