"""Rectangles, grids of cells, and trigonometry that gives the same bits on every machine."""

from bamf.geometry.cells import TILE, Box, Cell, CellGrid, Point
from bamf.geometry.rect import Rect
from bamf.geometry.trig import sin_cos

__all__ = ["TILE", "Box", "Cell", "CellGrid", "Point", "Rect", "sin_cos"]
