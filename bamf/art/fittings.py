"""Gives every lamp something to shine from: a pendant, a street lamp or a sconce."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bamf.art.masks import Mask
from bamf.art.survey import Survey
from bamf.art.vector import Tint
from bamf.art.window import Window
from bamf.lighting import Lamp

# In cells between the lamp and what holds it.
_LONGEST_CORD = 4
_TALLEST_POST = 6


class _Piece(NamedTuple):
    name: str
    x: float
    y: float
    tint: Tint


class Fittings:
    def __init__(self, folder: str, plan: Survey, lamps: list[Lamp]) -> None:
        self._folder = folder
        solid = plan.walls | plan.glass
        self._pieces = [piece for lamp in lamps for piece in _pieces(lamp, solid, plan.outdoors)]
        self._xs = np.array([piece.x for piece in self._pieces])
        self._ys = np.array([piece.y for piece in self._pieces])

    def reserve(self, cells: Mask) -> None:
        """Mark the cells that the fittings are in."""
        cells[self._ys.astype(int), self._xs.astype(int)] = True

    def paint(self, window: Window) -> None:
        columns, rows, xs, ys = window.columns(margin=2), window.rows(margin=2), self._xs, self._ys
        near = (xs >= columns.start) & (xs < columns.stop) & (ys >= rows.start) & (ys < rows.stop)
        for index in np.flatnonzero(near).tolist():
            name, x, y, tint = self._pieces[index]
            window.stamp(f"{self._folder}/lamps/{name}", x, y, tint)


def _pieces(lamp: Lamp, solid: Mask, outdoors: Mask) -> Iterator[_Piece]:
    """A fitting's drawings, one to a cell and placed by the cell's centre, with the bulb last."""
    column, row = math.floor(lamp.x), math.floor(lamp.y)
    cord = _gap(solid[:row, column][::-1], _LONGEST_CORD)
    post = _gap(solid[row + 1 :, column], _TALLEST_POST)
    if cord is not None:
        bulb, parts = "pendant", [*(("cord", -step) for step in range(1, cord + 1)), ("rose", -cord)]
    elif post is not None and outdoors[row, column]:
        bulb, parts = "lantern", [*(("post", step) for step in range(1, post + 1)), ("plinth", post)]
    else:
        bulb, parts = "sconce", []
    for name, down in parts:
        yield _Piece(name, lamp.x, lamp.y + down, Tint())
    red, green, blue = (round(255 * channel / (max(lamp.color) or 1)) for channel in lamp.color)
    yield _Piece(bulb, lamp.x, lamp.y, Tint((red, green, blue)))


def _gap(solid: Mask, limit: int) -> int | None:
    """How many empty cells come before the first solid one, unless that is over the limit."""
    near = solid[: limit + 1].tolist()
    return near.index(True) if True in near else None
