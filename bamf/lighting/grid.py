"""The texel grid, which is fixed to the world so that light already worked out outlives a scrolling view."""

from collections.abc import Sequence
from typing import NamedTuple

from bamf.lighting.errors import SceneError
from bamf.lighting.jit import helper
from bamf.lighting.scene import LARGEST, rect_fault

TILE = 64
_PHASE_STEPS = 4096


class Grid(NamedTuple):
    """Texel (i, j) is centred on the world's point ((i + phase_x + 0.5) * texel_w, (j + phase_y + 0.5) * texel_h)."""

    texel_w: float
    texel_h: float
    phase_x: float
    phase_y: float


class Region(NamedTuple):
    """A rectangle of whole texels."""

    left: int
    top: int
    width: int
    height: int


def place_view(view: Sequence[float], size: tuple[int, int]) -> tuple[Grid, Region]:
    """The grid on which a view is `size` texels, and where on that grid it lies."""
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
    return Grid(texel_w, texel_h, phase_x / _PHASE_STEPS, phase_y / _PHASE_STEPS), Region(left, top, *size)


@helper
def texel_centre(grid: Grid, column: float, row: float) -> tuple[float, float]:
    return (column + grid.phase_x + 0.5) * grid.texel_w, (row + grid.phase_y + 0.5) * grid.texel_h


@helper
def texel_at(grid: Grid, x: float, y: float) -> tuple[float, float]:
    """A point of the world in texels, such that texel i covers i to i + 1."""
    return x / grid.texel_w - grid.phase_x, y / grid.texel_h - grid.phase_y
