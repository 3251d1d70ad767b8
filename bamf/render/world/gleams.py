"""Stained glass glows and mirrors gleam, even in the dark: an unlit copy of each goes over it while it is in sight.

No body can be where they are drawn, so they cannot mislead about the light that guards judge.
"""

import numpy as np
import pygame

from bamf.art.scenery.optics import SIDES, Optics, Stacks, stack_picture
from bamf.render.draw.brush import Brush
from bamf.render.draw.rays import Visibility
from bamf.render.frame import RenderFrame
from bamf.render.world.animation import Animator
from bamf.render.world.reflectors import draw_reflector, reflectors_in_view

_GLOW_OPACITY, _SILVER_OPACITY = 0.7, 0.7
# A mirror hides its own line, so it is looked for this many tiles in front.
_IN_FRONT = 0.02


def draw_gleams(brush: Brush, sight: Visibility, frame: RenderFrame, optics: Optics, animator: Animator) -> None:
    _draw_stacks(brush, sight, optics.panes, (0, 0), _GLOW_OPACITY)
    for side, faces in zip(SIDES, optics.faces, strict=True):
        _draw_stacks(brush, sight, faces, side, _SILVER_OPACITY)
    for points, shown in reflectors_in_view(brush.view, frame, animator):
        across, down = points[-1] - points[0]
        normal = np.array([-down, across]) * _IN_FRONT / np.hypot(across, down)
        # The ends lie on the case, and perhaps on a wall, so they go by their neighbours.
        is_seen = sight.sees(np.stack([points[1:-1] + normal, points[1:-1] - normal])).any(axis=0)
        if is_seen.any():
            draw_reflector(brush, shown, optics.metal, np.pad(is_seen, 1, "edge"))


def _draw_stacks(brush: Brush, sight: Visibility, stacks: Stacks, side: tuple[int, int], opacity: float) -> None:
    """Draw each stack whose cell is in sight: at its centre, or just in front of one side."""
    view = brush.view
    if not (in_view := stacks.within(*view.cells())):
        return
    points = np.add([cell for cell, _ in in_view], 0.5) + np.multiply(side, 0.5 + _IN_FRONT)
    for (cell, stack), is_seen in zip(in_view, sight.sees(points).tolist(), strict=True):
        if is_seen:
            left, top, right, bottom = (round((edge + step) * view.scale) for step in (0, 1) for edge in cell)
            if box := pygame.Rect(left - view.left, top - view.top, right - left, bottom - top):
                brush.picture(stack_picture(stack, box.size), box, opacity)
