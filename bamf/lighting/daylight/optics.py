"""A scene's occluders, glass and mirrors, in the form that the kernels for coloured daylight take."""

from functools import lru_cache
from typing import NamedTuple

from bamf.lighting.jit import Floats
from bamf.lighting.optics import Mirrors, Panes
from bamf.lighting.solids.collection import Solids
from bamf.lighting.solids.indexed import IndexedShapes

# Panes and mirrors are moved by this many skins. A seam between two, which is often on a round number, then runs
# through no texel's centre. A skin round each would instead tint the seam twice.
NUDGE_X, NUDGE_Y = 0.7, 0.2
# A mirror reflects from this many skins in front of itself, which is clear of a solid whose face it lies on.
MIRROR_CLEARANCE = 4


class Optics(NamedTuple):
    """All that can stop, tint or reflect a ray of daylight."""

    occluders: IndexedShapes
    panes: IndexedShapes
    mirror_ends: Floats
    mirror_colors: Floats


@lru_cache(maxsize=8)
def optics_of(occluders: Solids, glass: Panes, mirrors: Mirrors) -> Optics:
    return Optics(
        IndexedShapes.of(occluders), IndexedShapes.of(glass.shapes, glass.colors), mirrors.ends, mirrors.colors
    )
