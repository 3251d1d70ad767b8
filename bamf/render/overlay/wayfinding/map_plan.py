"""This module keeps the map's painted plan, and cuts from it the part that is in view."""

import math

import pygame

from bamf.art.layout.exterior import Exterior
from bamf.render.cover.blueprint import Plan, paint_plan
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.view import View

# A plan with more pixels than this many screens would be slow to paint, so a smaller one is magnified.
_MAX_SCREENS = 5


class MapPlan:
    """Draws the plan of one level, and paints it again only when it has changed."""

    def __init__(self, exterior: Exterior, explored: ExploredMap) -> None:
        self._exterior, self._explored = exterior, explored
        self._plan: tuple[object, Plan] | None = None  # with all that decides it
        self._part: tuple[object, pygame.Surface] | None = None  # likewise

    def draw(self, ui: UiCanvas, frame: RenderFrame, view: View, body: pygame.Rect) -> Plan:
        """Draw as much of the plan as lies in a box, and return the whole plan."""
        level, line = frame.level, max(round(ui.unit), 1)
        screens = level.width * level.height * view.scale**2 / (ui.width * ui.height)
        magnified = math.ceil(math.sqrt(screens / _MAX_SCREENS))
        # Time stands still while the map is open, and a later tick may have seen boards break.
        key = view.scale, magnified, line, self._explored.revision, frame.state.tick
        if not self._plan or self._plan[0] != key:
            self._plan = key, paint_plan(level, self._exterior, self._explored, view.scale / magnified, line)
        plan = self._plan[1]
        left, top = (body.left + view.left) // magnified, (body.top + view.top) // magnified
        area = plan.picture.get_rect().clip(left, top, body.w // magnified + 2, body.h // magnified + 2)
        if area:
            if not self._part or self._part[0] != (key, area):
                self._part = (key, area), pygame.transform.scale_by(plan.picture.subsurface(area), magnified)
            ui.layer.picture(self._part[1], (area.x * magnified - view.left, area.y * magnified - view.top))
        return plan
