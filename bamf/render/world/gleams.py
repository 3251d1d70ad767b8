"""Stained glass glows and mirrors gleam, even in the dark: an unlit copy of each goes over it while it is in sight.

No body can be where they are drawn, so they cannot mislead about the light that guards judge.
"""

import math
from collections.abc import Iterator
from itertools import compress

import numpy as np
import pygame

from bamf.art.scenery.optics import SIDES, Optics, Stack, stack_picture
from bamf.geometry import Cell
from bamf.render.draw.brush import Array, Brush
from bamf.render.draw.rays import Visibility
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.animation import Animator
from bamf.render.world.reflectors import draw_reflector, reflectors_in_view

_OPACITY = 0.7
# A mirror hides its own line, so it is looked for this many tiles in front.
_IN_FRONT = 0.02


def draw_gleams(brush: Brush, sight: Visibility, frame: RenderFrame, optics: Optics, animator: Animator) -> None:
    if stacks := [*_stacks_in_view(brush.view, optics)]:
        for cell, stack, _ in compress(stacks, sight.sees(np.array([probe for _, _, probe in stacks]))):
            _draw_stack(brush, cell, stack)
    if reflectors := [*reflectors_in_view(brush.view, frame, animator)]:
        one_side, other_side = sight.sees(np.concatenate([_beside(points) for points, _ in reflectors])).T
        seen, start = one_side | other_side, 0
        for points, shown in reflectors:
            if (is_seen := seen[start : start + len(points)]).any():
                draw_reflector(brush, shown, optics.metal, is_seen)
            start += len(points)


def _stacks_in_view(view: View, optics: Optics) -> Iterator[tuple[Cell, Stack, tuple[float, float]]]:
    """Yield each stack with its cell and where to look for it: a pane's centre, or just in front of a mirror's face."""
    columns, rows = view.cells()
    for stacks, (across, down) in zip((optics.panes, *optics.faces), ((0, 0), *SIDES), strict=True):
        x, y = 0.5 + across * (0.5 + _IN_FRONT), 0.5 + down * (0.5 + _IN_FRONT)
        for cell, stack in stacks.within(columns, rows):
            yield cell, stack, (cell[0] + x, cell[1] + y)


def _draw_stack(brush: Brush, cell: Cell, stack: Stack) -> None:
    view = brush.view
    left, top, right, bottom = (round((edge + step) * view.scale) for step in (0, 1) for edge in cell)
    if box := pygame.Rect(left - view.left, top - view.top, right - left, bottom - top):
        brush.picture(stack_picture(stack, box.size), box, _OPACITY)


def _beside(points: Array) -> Array:
    """Return a place on each side of each point of a mirror. Its ends may be on a wall, so go by their neighbours."""
    (x1, y1), (x2, y2) = points[0].tolist(), points[-1].tolist()
    share = _IN_FRONT / math.hypot(x2 - x1, y2 - y1)
    x, y = (y1 - y2) * share, (x2 - x1) * share
    places: Array = points[:, None] + ((x, y), (-x, -y))
    places[0], places[-1] = places[1], places[-2]
    return places
