"""A wing is the part of a building that stands under one roof. This module measures each, and places drawings on it."""

import math
from typing import NamedTuple

import numpy as np

from bamf.art.facades.styles import BLOCK_STYLES, FACADE_STYLES, WALL_LOOKS, WallStyle, chance
from bamf.art.layout.exterior import Exterior
from bamf.art.layout.wings import Wings
from bamf.art.paint_area import PaintArea
from bamf.art.scenery.decals import Decals
from bamf.art.scenery.themes import find_drawing
from bamf.art.vector import Tint, load_drawing
from bamf.geometry.masks import Mask, Numbers, shifted, touching
from bamf.level.dressing import Dressing

# A wing takes the look of a block if this share of its outside is made of it.
_BLOCK_SHARE = 0.4


class Wing(NamedTuple):
    """One wing, measured in cells. `right` and `bottom` are just outside it."""

    theme: str
    label: int
    labels: Numbers  # of the whole level
    left: int
    top: int
    right: int
    bottom: int
    eaves: int
    is_pitched: bool
    is_on_the_ground: bool
    look: str  # that of its facade mark, or else of the blocks that face it, if any
    has_shops: bool
    decals: Decals  # the level's own, which no window may be behind

    def style_of(self, front: int) -> WallStyle:
        """Return the style of one of the wing's fronts. Neighbours differ."""
        styles = FACADE_STYLES[self.theme].walls
        style = (
            WALL_LOOKS.get(self.look)
            or styles[(int(chance(self.left, self.eaves) * len(styles)) + front) % len(styles)]
        )
        return style if self.has_shops else style.without_shops()

    def cells(self, top: float, bottom: float) -> Mask:
        """Return which cells of those rows are the wing's, across its whole width."""
        cells: Mask = self.labels[max(math.floor(top), 0) : math.ceil(bottom), self.left : self.right] == self.label
        return cells

    def drawing(self, name: str) -> str:
        return find_drawing(self.theme, f"facade/{name}")

    def fits(self, name: str, x: float, y: float) -> bool:
        """Return whether a drawing with its origin there would lie wholly on the wing, and clear of the decals."""
        box = load_drawing(self.drawing(name)).box
        left, right = math.floor(x + box.x + 0.1) - self.left, math.ceil(x + box.x + box.w - 0.1) - self.left
        is_within = left >= 0 and right <= self.right - self.left and y + box.y >= self.top
        is_covered = any(self.decals.within((x + box.x, y + box.y, x + box.x + box.w, y)))
        return is_within and not is_covered and bool(self.cells(y + box.y, y)[:, left:right].all())

    def stamp(self, area: PaintArea, name: str, x: float, y: float) -> None:
        area.stamp(self.drawing(name), x, y, Tint())


class WingTable:
    """The measurements of all the wings in a level."""

    def __init__(self, theme: str, exterior: Exterior, wings: Wings, dressing: Dressing, decals: Decals) -> None:
        self._theme, self._wings, self._has_shops, self._decals = theme, wings, dressing.has_shops, decals
        self._marked = {int(wings.labels[mark.cell[::-1]]): mark.look for mark in dressing.facade_marks}
        labels, count = wings.labels, len(wings.eaves)
        built = labels > 0
        ends = built.copy()
        ends[1:-1] &= (labels[1:-1] != labels[:-2]) | (labels[1:-1] != labels[2:])
        cells = np.nonzero(ends)
        self._first, self._last = np.full((2, count), max(labels.shape)), np.zeros((2, count), np.int64)
        for axis in (0, 1):
            np.minimum.at(self._first[axis], labels[cells], cells[axis])
            np.maximum.at(self._last[axis], labels[cells], cells[axis])
        self._grounded = np.bincount(labels[shifted(exterior.earth, 0, 1, outside=True)], minlength=count) > 0
        self._outside = np.bincount(labels[touching(~exterior.outline)], minlength=count)
        self._blocks = {look: np.bincount(labels[exterior.blocks[look]], minlength=count) for look in BLOCK_STYLES}

    def __getitem__(self, label: int) -> Wing:
        (top, left), (bottom, right) = self._first[:, label].tolist(), (self._last[:, label] + 1).tolist()
        block = max(self._blocks, key=lambda look: self._blocks[look][label])
        is_of_blocks = self._blocks[block][label] > _BLOCK_SHARE * self._outside[label]
        return Wing(
            self._theme,
            label,
            self._wings.labels,
            left,
            top,
            right,
            bottom,
            eaves=int(self._wings.eaves[label]),
            is_pitched=bool(self._wings.is_pitched[label]),
            is_on_the_ground=bool(self._grounded[label]),
            look=self._marked.get(label, block if is_of_blocks else ""),
            has_shops=self._has_shops,
            decals=self._decals,
        )
