"""This module finds the parts of the screen that text must not cover."""

import pygame

from bamf.geometry import TILE, Box, Point
from bamf.render.draw.rays import Visibility
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.sim import tuning
from bamf.sim.state import OUT_OF_ACTION, AlertState

_ICON_HEIGHT = tuning.length(1.4)
_ELBOW_ROOM = tuning.length(0.15)


def subject_boxes(frame: RenderFrame, view: View, sight: Visibility) -> list[pygame.Rect]:
    """Return the pixels of the thief, and of each guard in sight who is on his feet, with any icon over his head."""
    boxes = [frame.thief.box]
    for index in sight.guards:
        guard = frame.state.guards[index]
        if guard.alert_state not in OUT_OF_ACTION:
            has_icon = guard.alert_state != AlertState.CALM
            boxes.append(guard.box._replace(top=guard.box.top - has_icon * _ICON_HEIGHT))
    screen = pygame.Rect((0, 0), view.size)
    return [rect for box in boxes if (rect := _pixels(view, box.grown(_ELBOW_ROOM, 0))).colliderect(screen)]


def target_box(view: View, aim: Point) -> pygame.Rect:
    """Return the pixels of a body that has arrived where the cursor is."""
    return _pixels(view, Box(*aim, *aim).grown(TILE // 2, tuning.HEIGHT // 2))


def _pixels(view: View, box: Box) -> pygame.Rect:
    (left, top), (right, bottom) = view.pixel((box.left, box.top)), view.pixel((box.right, box.bottom))
    return pygame.Rect(left, top, right - left, bottom - top)
