"""Stained glass glows and mirrors gleam, even in the dark: an unlit copy of each goes over it while it is in sight.

No body can be where they are drawn, so they cannot mislead about the light that guards judge.
"""

import math
from functools import lru_cache, partial
from itertools import compress

import numpy as np
import pygame

from bamf.art.scenery.optics import SIDES, Optics, Stack, stack_picture
from bamf.geometry import Cell
from bamf.render.draw.brush import Array, Brush
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.picture_group import PictureGroup
from bamf.render.draw.rays import Visibility
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.animation import Animator
from bamf.render.world.reflectors import draw_reflector, reflectors_in_view

_OPACITY = 0.7
# A mirror hides its own line, so it is looked for this many tiles in front.
_IN_FRONT = 0.02


class GleamPainter:
    """Draws the gleams of one level."""

    def __init__(self, optics: Optics) -> None:
        self._metal, self._pictures = optics.metal, PictureGroup()
        self._stacks_among = lru_cache(maxsize=1)(partial(_stacks_among, optics))

    def draw(self, brush: Brush, sight: Visibility, frame: RenderFrame, animator: Animator) -> None:
        stacks, probes = self._stacks_among(*brush.view.cells())
        if stacks and (shown := [*compress(stacks, sight.sees(probes).tolist())]):
            self._pictures.draw(brush.layer, brush.view, shown, partial(_draw_stacks, shown))
        for points, as_shown in reflectors_in_view(brush.view, frame, animator):
            if (is_seen := sight.sees_groups(_beside(points))).any():
                draw_reflector(brush, as_shown, self._metal, is_seen)


def _stacks_among(optics: Optics, columns: range, rows: range) -> tuple[list[tuple[Cell, Stack]], Array]:
    """Return the stacks in some cells, and where to look for each: a pane's centre, or just before a mirror's face."""
    found, probes = [], []
    for stacks, (across, down) in zip((optics.panes, *optics.faces), ((0, 0), *SIDES), strict=True):
        x, y = 0.5 + across * (0.5 + _IN_FRONT), 0.5 + down * (0.5 + _IN_FRONT)
        for cell, stack in stacks.within(columns, rows):
            found.append((cell, stack))
            probes.append((cell[0] + x, cell[1] + y))
    return found, np.array(probes)


def _draw_stacks(stacks: list[tuple[Cell, Stack]], layer: DrawList, view: View) -> None:
    for cell, stack in stacks:
        left, top, right, bottom = (round((edge + step) * view.scale) for step in (0, 1) for edge in cell)
        if box := pygame.Rect(left - view.left, top - view.top, right - left, bottom - top):
            layer.picture(stack_picture(stack, box.size), box, _OPACITY)


def _beside(points: Array) -> Array:
    """Return a place on each side of each point of a mirror. Its ends may be on a wall, so go by their neighbours."""
    (x1, y1), (x2, y2) = points[0].tolist(), points[-1].tolist()
    share = _IN_FRONT / math.hypot(x2 - x1, y2 - y1)
    x, y = (y1 - y2) * share, (x2 - x1) * share
    places: Array = points[:, None] + ((x, y), (-x, -y))
    places[0], places[-1] = places[1], places[-2]
    return places
