from typing import NamedTuple


class Rect(NamedTuple):
    """An axis-aligned rectangle from its top left corner; y grows downward."""

    x: float
    y: float
    w: float
    h: float
