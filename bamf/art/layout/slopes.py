"""This module finds the flights of steps in a mask, and the triangles that would make each a straight slope."""

from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from bamf.art.paint_area import PaintArea
from bamf.geometry.masks import Mask, Numbers, shifted

# These lengths are in tiles. A step may be long or tall, but not both.
LONGEST_STEP = 6
_SHORT_SIDE = 2


class Wedge(NamedTuple):
    """The right triangle that fills the notch of a step.

    Its right angle is at the cell corner (`x`, `y`), and its other corners are `across` and `down` from there.
    """

    x: int
    y: int
    across: int
    down: int


class Wedges:
    """A set of wedges, as rows of an array, which can be searched by place."""

    def __init__(self, rows: Numbers) -> None:
        self.rows = rows

    def near(self, area: PaintArea) -> list[Wedge]:
        """Return the wedges that reach into the area, or to within a tile of it."""
        columns, rows = area.columns(margin=1), area.rows(margin=1)
        corners, ends = self.rows[:, :2], self.rows[:, :2] + self.rows[:, 2:]
        starts_before = np.minimum(corners, ends) < (columns.stop, rows.stop)
        ends_after = np.maximum(corners, ends) > (columns.start, rows.start)
        return [Wedge(*row) for row in self.rows[(starts_before & ends_after).all(axis=1)].tolist()]


def find_steps(solid: Mask, down: int) -> Numbers:
    """Return a wedge for every step, as a row: those on top of the mask if `down` is -1, and under it if 1."""
    return np.concatenate([_steps(solid, across, down) for across in (-1, 1)])


def in_flights(steps: Numbers) -> Numbers:
    """Return the steps that lead on to another in the same direction. A lone step is a ledge, and not a slope."""
    x, y, across, down = steps.astype(np.int64).T

    def point(xs: NDArray[np.int64], ys: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.asarray(((xs << 20) + ys) * 2 + (across > 0))

    noses, heads = point(x + across, y), point(x, y + down)
    flights: Numbers = steps[np.isin(noses, heads) | np.isin(heads, noses)]
    return flights


def _steps(solid: Mask, across: int, down: int) -> Numbers:
    """Walk out from each inner corner along its two faces, and keep those whose faces both end in an outer corner.

    The cell diagonally behind the corner may be in another room, and so does not count.
    """
    corners = ~solid & shifted(solid, -across, 0) & shifted(solid, 0, -down)
    rows, columns = np.nonzero(corners)
    padded = np.pad(solid, LONGEST_STEP + 1, mode="edge")
    row, column = rows + LONGEST_STEP + 1, columns + LONGEST_STEP + 1
    along = np.arange(LONGEST_STEP + 1)[:, None]
    length = _face_length(padded[row - down, column + along * across], padded[row, column + along * across])
    height = _face_length(padded[row + along * down, column - across], padded[row + along * down, column])
    wedges = np.stack([columns + (across < 0), rows + (down < 0), length * across, height * down], axis=1)
    shorter = np.minimum(length, height)
    return np.asarray(wedges[(shorter > 0) & (shorter <= _SHORT_SIDE)], np.int32)


def _face_length(face: Mask, in_front: Mask) -> Numbers:
    """Return how far each face runs before it falls away, or 0 if it runs too far or meets something first."""
    length = face.argmin(axis=0)
    is_blocked = np.logical_or.accumulate(in_front)[length, np.arange(len(length))]
    return np.asarray(length * ~is_blocked, np.int32)


def pixels_around(area: PaintArea, wedges: list[Wedge]) -> pygame.Rect:
    """Return the part of an area that holds the wedges, and the lines that are drawn along them."""
    xs = [area.x(x) for each in wedges for x in (each.x, each.x + each.across)] or [0]
    ys = [area.y(y) for each in wedges for y in (each.y, each.y + each.down)] or [0]
    box, room = pygame.Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)), 2 * round(area.scale / 3 + 1)
    return box.inflate(room, room).clip(area.surface.get_rect())


def triangles(area: PaintArea, wedges: list[Wedge]) -> str:
    """Return an SVG path round each wedge, in the pixels of an area."""
    return "".join(f"{_slope(area, each)}L{area.x(each.x)} {area.y(each.y)}Z" for each in wedges)


def slope_lines(area: PaintArea, wedges: list[Wedge], color: str, width: float, drop: float = 0) -> str:
    """Return markup for a line along the slope of each wedge, `drop` tiles below it and `width` tiles wide."""
    path = "".join(_slope(area, each) for each in wedges)
    return path and (
        f'<path transform="translate(0 {drop * area.scale:f})" d="{path}" fill="none" stroke="{color}" '
        f'stroke-width="{width * area.scale:f}" stroke-linecap="round"/>'
    )


def _slope(area: PaintArea, wedge: Wedge) -> str:
    x, y, across, down = wedge
    return f"M{area.x(x + across)} {area.y(y)}L{area.x(x)} {area.y(y + down)}"
