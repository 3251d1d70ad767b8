"""The texel grid, which maps world space to texel space.

The grid is fixed to the world and not to the view, so cached light stays valid while the view scrolls.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.checks import LARGEST, rect_fault
from bamf.lighting.errors import SceneError
from bamf.lighting.jit import helper

# Light is cached in square tiles of this many texels a side. They have nothing to do with a level's tiles.
TILE_SIDE = 64
# The skin is the fraction of a texel by which solids are inflated, so that rounding opens no crack where two touch.
SKIN = 1 / 1024
_PHASE_STEPS = 4096

TileMask = NDArray[np.bool_]  # a flag for each of the tiles under a view, by row and column


class TexelGrid(NamedTuple):
    """The size of a texel in world units, and the grid's offset from the origin as a fraction of a texel.

    Texel (i, j) is centred on the world's point ((i + phase_x + 0.5) * texel_w, (j + phase_y + 0.5) * texel_h).
    """

    texel_w: float
    texel_h: float
    phase_x: float
    phase_y: float


class TexelRect(NamedTuple):
    """A rectangle of whole texels, or of whole tiles where a name says so."""

    left: int
    top: int
    width: int
    height: int


def place_view(view: Sequence[float], size: tuple[int, int]) -> tuple[TexelGrid, TexelRect]:
    """Return the grid on which a view is `size` texels, and the view's rectangle on that grid."""
    if fault := rect_fault("the view", view):
        raise SceneError(fault)
    x, y, w, h = map(float, view)
    if min(w, h) < 1 / LARGEST:
        raise SceneError(f"the view is {w:g} x {h:g}; give it a width and a height")
    texel_w, texel_h = w / size[0], h / size[1]
    if max(abs(x / texel_w), abs(y / texel_h)) > LARGEST:
        raise SceneError(f"the view is over {LARGEST:g} texels from the origin; move the scene nearer, or zoom out")
    # Rounding the phase keeps float noise in a camera's position from looking like a new grid.
    left, phase_x = divmod(round(x / texel_w * _PHASE_STEPS), _PHASE_STEPS)
    top, phase_y = divmod(round(y / texel_h * _PHASE_STEPS), _PHASE_STEPS)
    return TexelGrid(texel_w, texel_h, phase_x / _PHASE_STEPS, phase_y / _PHASE_STEPS), TexelRect(left, top, *size)


def tiles_under(view: TexelRect) -> TexelRect:
    """Return the rectangle of the tiles that a rectangle of texels touches."""
    left, top = view.left // TILE_SIDE, view.top // TILE_SIDE
    right, bottom = (view.left + view.width - 1) // TILE_SIDE + 1, (view.top + view.height - 1) // TILE_SIDE + 1
    return TexelRect(left, top, right - left, bottom - top)


def offset_between(placed: tuple[TexelGrid, TexelRect], other: tuple[TexelGrid, TexelRect]) -> tuple[float, float]:
    """Return how many texels the corner of one placed view is from that of another, whose texels are the same size."""
    (grid, region), (other_grid, other_region) = placed, other
    return (
        region.left - other_region.left + grid.phase_x - other_grid.phase_x,
        region.top - other_region.top + grid.phase_y - other_grid.phase_y,
    )


@helper
def texel_centre(grid: TexelGrid, column: float, row: float) -> tuple[float, float]:
    """Return the centre of a texel in world space."""
    return (column + grid.phase_x + 0.5) * grid.texel_w, (row + grid.phase_y + 0.5) * grid.texel_h


@helper
def texel_at(grid: TexelGrid, x: float, y: float) -> tuple[float, float]:
    """Convert a point from world space to texel space, where texel i covers i to i + 1."""
    return x / grid.texel_w - grid.phase_x, y / grid.texel_h - grid.phase_y
