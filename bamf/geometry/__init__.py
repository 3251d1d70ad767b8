"""Rectangles, grids of cells, and trigonometry that gives the same bits on every machine."""

from bamf.geometry.cells import TILE, Box, Cell, CellGrid, Point
from bamf.geometry.points import short_of, sign, square_distance, within
from bamf.geometry.rect import Rect
from bamf.geometry.trig import sin_cos

__all__ = [
    "TILE",
    "Box",
    "Cell",
    "CellGrid",
    "Point",
    "Rect",
    "short_of",
    "sign",
    "sin_cos",
    "square_distance",
    "within",
]
