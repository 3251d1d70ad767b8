"""Gives every lamp something to shine from: a pendant, a street lamp or a sconce."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bamf.art.survey import Survey
from bamf.art.vector import Tint
from bamf.art.window import Window
from bamf.geometry import Cell
from bamf.geometry.masks import Mask
from bamf.lighting import Lamp

# In cells between the lamp and what holds it.
_LONGEST_CORD = 4
_TALLEST_POST = 6
_LONGEST_ARM = 1  # any longer would pass for a ledge


# A drawing, and how many tiles it is to the right of the bulb and below it.
_Part = tuple[str, float, float]


class _Piece(NamedTuple):
    name: str
    x: float
    y: float
    tint: Tint


class Fittings:
    def __init__(self, folder: str, plan: Survey, lamps: list[Lamp]) -> None:
        self._folder = folder
        self._pieces = [piece for lamp in lamps for piece in _pieces(lamp, plan.solid, plan.outdoors)]
        self._xs = np.array([piece.x for piece in self._pieces])
        self._ys = np.array([piece.y for piece in self._pieces])

    def cells(self) -> list[Cell]:
        return [Cell(math.floor(piece.x), math.floor(piece.y)) for piece in self._pieces]

    def paint(self, window: Window) -> None:
        columns, rows, xs, ys = window.columns(margin=2), window.rows(margin=2), self._xs, self._ys
        near = (xs >= columns.start) & (xs < columns.stop) & (ys >= rows.start) & (ys < rows.stop)
        for index in np.flatnonzero(near).tolist():
            name, x, y, tint = self._pieces[index]
            window.stamp(f"{self._folder}/lamps/{name}", x, y, tint)


def _pieces(lamp: Lamp, solid: Mask, outdoors: Mask) -> Iterator[_Piece]:
    """A fitting's drawings, with the bulb last."""
    column, row = math.floor(lamp.x), math.floor(lamp.y)
    cord = _gap(solid[:row, column][::-1], _LONGEST_CORD)
    post = _gap(solid[row + 1 :, column], _TALLEST_POST)
    parts: list[_Part]
    if cord is not None:
        bulb, parts = "pendant", [*(("cord", 0, -step) for step in range(1, cord + 1)), ("rose", 0, -cord)]
    elif post is not None and outdoors[row, column]:
        bulb, parts = "lantern", [*(("post", 0, step) for step in range(1, post + 1)), ("plinth", 0, post)]
    else:
        bulb, parts = "sconce", _arm(solid[row], column) if outdoors[row, column] else []
    for name, right, down in parts:
        yield _Piece(name, lamp.x + right, lamp.y + down, Tint())
    red, green, blue = (round(255 * channel / (max(lamp.color) or 1)) for channel in lamp.color)
    yield _Piece(bulb, lamp.x, lamp.y, Tint((red, green, blue)))


def _arm(solid: Mask, column: int) -> list[_Part]:
    """Outdoors a sconce has no back wall to hang on, so it reaches for one along its row."""
    for side, name, cells in ((-1, "bracket-left", solid[:column][::-1]), (1, "bracket-right", solid[column + 1 :])):
        if (gap := _gap(cells, _LONGEST_ARM)) is not None:
            return [*(("arm", side * (step - 0.5), 0) for step in range(1, gap + 1)), (name, side * gap, 0)]
    return []


def _gap(solid: Mask, limit: int) -> int | None:
    """How many empty cells come before the first solid one, unless that is over the limit."""
    near = solid[: limit + 1].tolist()
    return near.index(True) if True in near else None
