"""Pictures that stand still in the world are listed as one item, which a back end prepares only once."""

import math
from collections.abc import Callable

import numpy as np

from bamf.render.draw.draw_list import BLOCK, MIXED, DrawList, Mosaic, Picture
from bamf.render.view import View

_MARGIN = 8  # tiles; no sprite of a thing that is in view reaches farther beyond the screen


class PictureGroup:
    """Keeps one mosaic of the pictures of some things, until those things or the scale change."""

    def __init__(self) -> None:
        self._key: object = None
        self._mosaic = Mosaic([], (0, 0), np.empty((0, 0), np.uint8))
        self._corner = 0, 0  # in the world's pixels

    def draw(self, layer: DrawList, view: View, key: object, list_pictures: Callable[[DrawList, View], None]) -> None:
        """List the group. `key` must decide all that `list_pictures` lists, which is pictures of things in view."""
        if (key, view.scale) != self._key:
            margin = math.ceil(_MARGIN * view.scale)
            width, height = (side + 2 * margin for side in view.size)
            listed, self._corner = DrawList((width, height)), (view.left - margin, view.top - margin)
            list_pictures(listed, View(*self._corner, listed.size, view.scale))
            blocks = np.full((height // BLOCK + 1, width // BLOCK + 1), MIXED, np.uint8)
            self._mosaic = Mosaic([item for item in listed.items if isinstance(item, Picture)], (0, 0), blocks)
            self._key = key, view.scale
        layer.mosaic(self._mosaic, (self._corner[0] - view.left, self._corner[1] - view.top))
