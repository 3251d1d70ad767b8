"""The rectangle type that levels and the lighting share."""

from typing import NamedTuple


class Rect(NamedTuple):
    """An axis-aligned rectangle, given by its top left corner and its size. The y axis points down."""

    x: float
    y: float
    w: float
    h: float
