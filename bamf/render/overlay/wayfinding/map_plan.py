"""This module keeps the map's painted plan, and cuts from it the part that is in view."""

import math

import pygame

from bamf.art.layout.exterior import Exterior
from bamf.render.cover.blueprint import Plan, paint_plan
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.view import View

# Once it is dragged, the plan is painted for this share of the box beyond each side, so as not to be in every frame.
_MARGIN = 0.1


class MapPlan:
    """Draws the plan of one level, and paints it again only when it has changed."""

    def __init__(self, exterior: Exterior, explored: ExploredMap) -> None:
        self._exterior, self._explored = exterior, explored
        self._plan: tuple[object, pygame.Rect, Plan] | None = None  # with all that decides it, and its place
        self._part: tuple[object, pygame.Surface] | None = None

    def draw(self, ui: UiCanvas, frame: RenderFrame, view: View, body: pygame.Rect) -> Plan:
        """Draw as much of the plan as lies in a box, and return the plan."""
        level, line = frame.level, max(round(ui.unit), 1)
        whole = pygame.Rect(0, 0, math.ceil(level.width * view.scale), math.ceil(level.height * view.scale))
        wanted = body.move(view.left, view.top)
        area = wanted.clip(whole)
        # Time stands still while the map is open, and a later tick may have seen boards break.
        key = view.scale, line, self._explored.revision, frame.state.tick
        if not (self._plan and self._plan[0] == key and self._plan[1].contains(area)):
            is_dragged = bool(self._plan and self._plan[0] == key)
            window = wanted.scale_by(1 + 2 * _MARGIN * is_dragged).union(wanted).clamp(whole).clip(whole)
            part = View(*window.topleft, window.size, view.scale)
            self._plan = key, window, paint_plan(level, self._exterior, self._explored, part, line)
        _, window, plan = self._plan
        if area:
            if not self._part or self._part[0] != (key, area):
                self._part = (key, area), plan.picture.subsurface(area.move(-window.x, -window.y))
            ui.layer.picture(self._part[1], (area.x - view.left, area.y - view.top))
        return plan
