"""The map screen is the thief's plan of the job: the buildings' outline with their wings named, what has been explored
inside it, and where each goal is thought to be.
"""

from collections import defaultdict

import numpy as np
import pygame
from pygame import Vector2

from bamf.art.layout.exterior import Exterior
from bamf.art.vector import Rgb
from bamf.geometry import Cell, Point, square_distance
from bamf.level import Level
from bamf.render.cover.blueprint_tiles import FAINT_INK, INK, PAPER, ROOM, thing_picture
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.draw import colors
from bamf.render.draw.brush import Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.rays import in_tiles
from bamf.render.draw.text import Typeface, render_line
from bamf.render.frame import RenderFrame
from bamf.render.overlay.wayfinding import map_key
from bamf.render.overlay.wayfinding.goals import Goal, ring_dashes
from bamf.render.overlay.wayfinding.map_labels import LabelPlacer
from bamf.render.overlay.wayfinding.map_plan import MapPlan
from bamf.render.overlay.wayfinding.map_zoom import MapZoom
from bamf.render.view import Pixel, View

# These lengths are in UI units.
_MARGIN, _TITLE_HEIGHT, _GRID_PITCH = 14, 46, 24
_MARK_SIZE, _CLICK_REACH = 14, 14
_GRID_COLOR: Rgb = (20, 42, 74)
_MAX_OBJECTIVES, _MAX_EXITS, _MAX_WINGS = 40, 8, 40


class MapView:
    """Draws the map of one level, and finds the goal under a click."""

    def __init__(self, level: Level, exterior: Exterior, explored: ExploredMap) -> None:
        self.zoom = MapZoom(level)
        self._exterior, self._explored = exterior, explored
        self._plan = MapPlan(exterior, explored)
        self._labels: list[tuple[pygame.Rect, Goal]] = []
        self._marks: list[tuple[Vector2, float, Goal]] = []  # each one's centre, and how far off a click may be

    def goal_at(self, pixel: Pixel) -> Goal | None:
        """Return the goal whose label or mark was under a pixel when the map was last drawn."""
        labelled = (goal for box, goal in self._labels if box.collidepoint(pixel))
        near = [
            (centre.distance_to(pixel), goal)
            for centre, reach, goal in self._marks
            if centre.distance_to(pixel) <= reach
        ]
        return next(labelled, min(near)[1] if near else None)

    def draw(self, ui: UiCanvas, frame: RenderFrame, goals: list[Goal], picked: Goal | None, advice: str) -> None:
        level, (sheet, paper) = frame.level, _layout(ui)
        body = paper.inflate(-6 * _line_width(ui), -6 * _line_width(ui))
        view = self.zoom.view(ui, body, in_tiles(frame.thief.centre))
        goals = _chosen([goal for goal in goals if _is_in_view(goal, view, body)], picked, frame.thief.centre)
        flags = [cell for cell in level.checkpoints if cell in self._explored]
        _draw_grid(ui, paper)
        plan = self._plan.draw(ui, frame, view, paper)
        for cell in flags:
            color = colors.SAFE if cell in frame.active_checkpoints else INK
            _draw_symbol(ui, "checkpoint", Vector2(view.pixel(cell.foot)) - (0, 5 * ui.unit), color, 11)
        _draw_rings(ui, view, goals, picked)
        self._draw_marks_and_labels(ui, frame, view, body, goals, picked)
        advice += ". The wheel zooms, and a drag pans" if self.zoom.can_zoom else ""
        _draw_margins(ui, sheet, paper, level.title or "Map", advice)
        key_box = pygame.Rect(sheet.left, paper.bottom, sheet.w, sheet.bottom - paper.bottom)
        map_key.draw_key(ui, key_box.inflate(-20 * ui.unit, -10 * ui.unit), plan, view.scale, goals, bool(flags))

    def _draw_marks_and_labels(
        self, ui: UiCanvas, frame: RenderFrame, view: View, body: pygame.Rect, goals: list[Goal], picked: Goal | None
    ) -> None:
        placer, reach = LabelPlacer(body, 5 * ui.unit), _CLICK_REACH * ui.unit
        self._marks = [(Vector2(view.pixel(each.place)), max(each.radius * view.scale, reach), each) for each in goals]
        for centre, _, goal in self._marks:
            if goal.radius:
                placer.avoid(centre, goal.radius * view.scale)
            else:
                symbol = goal.kind if goal.kind in ("exit", "key") else "cross"
                placer.reserve(_draw_symbol(ui, symbol, centre, goal.color, _MARK_SIZE))
        # A thief who is above the level, or has fallen out of it, is shown at its edge.
        whole = pygame.Rect(-view.left, -view.top, frame.level.width * view.scale, frame.level.height * view.scale)
        thief = Vector2(pygame.Rect(view.pixel(frame.thief.centre), (1, 1)).clamp(whole).topleft)
        placer.reserve(ui.box(-8, -8, 16, 16, (thief.x, thief.y)))
        self._draw_wing_names(ui, view, frame.level, placer)
        if body.collidepoint(thief):
            _draw_label(ui, placer, "You", thief, 10 * ui.unit, colors.MAGIC, is_filled=True)
        self._labels = []
        for centre, _, goal in self._marks:
            gap = goal.radius * view.scale or 0.6 * _MARK_SIZE * ui.unit
            if box := _draw_label(ui, placer, goal.name, centre, gap, goal.color, goal == picked):
                self._labels.append((box, goal))
        for color, radius in ((ROOM, 7), (colors.PAPER, 5.5), (colors.MAGIC, 4)):
            ui.dot(color, (thief.x, thief.y), radius)

    def _draw_wing_names(self, ui: UiCanvas, view: View, level: Level, placer: LabelPlacer) -> None:
        """Write each name at its mark. One that is marked in the open air keeps off the buildings, if it can."""
        outline = self._exterior.outline

        def share_on_buildings(box: pygame.Rect) -> float:
            (left, top), (right, bottom) = (
                np.maximum(view.tile_under(each), 0).astype(int) for each in (box.topleft, box.bottomright)
            )
            return 12 * np.count_nonzero(outline[top : bottom + 1, left : right + 1]) * view.scale**2 / (box.w * box.h)

        in_view = [(name, cell) for name, cell in _wings(level) if placer.bounds.collidepoint(view.pixel(cell.centre))]
        for name, cell in in_view[:_MAX_WINGS]:
            words = render_line(name.upper(), ui.font_size(11), INK, Typeface.PLAIN)
            is_indoors = outline[cell.row, cell.column]
            cost = None if is_indoors else share_on_buildings
            if label := placer.place(words.size, Vector2(view.pixel(cell.centre)), 0, cost):
                ui.panel(label.box, 0.75, PAPER)
                ui.layer.picture(words, label.box)


def _is_in_view(goal: Goal, view: View, body: pygame.Rect) -> bool:
    """Return whether a goal's mark, or any of its ring, is in the box."""
    centre = view.pixel(goal.place)
    return Vector2(pygame.Rect(centre, (1, 1)).clamp(body).topleft).distance_to(centre) <= goal.radius * view.scale + 2


def _chosen(goals: list[Goal], picked: Goal | None, thief: Point) -> list[Goal]:
    """Return the picked goal and those nearest to the thief, since hundreds of marks would bury the plan."""
    ranked = sorted(goals, key=lambda goal: (goal != picked, square_distance(goal.place, thief)))
    objectives = [goal for goal in ranked if goal.kind != "exit"]
    return objectives[:_MAX_OBJECTIVES] + [goal for goal in ranked if goal.kind == "exit"][:_MAX_EXITS]


def _wings(level: Level) -> list[tuple[str, Cell]]:
    """Return each name that the `place` marks give, once, with the most central of the marks that give it."""
    cells: defaultdict[str, list[Cell]] = defaultdict(list)
    for mark in level.place_names:
        if mark.name.strip():
            cells[mark.name].append(mark.cell)
    return [(name, min(each, key=Vector2(*np.mean(each, axis=0)).distance_to)) for name, each in cells.items()]


def _line_width(ui: UiCanvas) -> int:
    return max(round(ui.unit), 1)


def _layout(ui: UiCanvas) -> tuple[pygame.Rect, pygame.Rect]:
    """Return the sheet, and the squared part of it that lies between the heading and the key."""
    sheet = ui.layer.rect.inflate(-2 * _MARGIN * ui.unit, -2 * _MARGIN * ui.unit)
    key_height = round((map_key.ROWS * map_key.ROW_HEIGHT * ui.text_size + 10) * ui.unit)
    title_height = round(_TITLE_HEIGHT * ui.unit)
    return sheet, pygame.Rect(sheet.left, sheet.top + title_height, sheet.w, sheet.h - title_height - key_height)


def _draw_grid(ui: UiCanvas, paper: pygame.Rect) -> None:
    ui.layer.fill(PAPER)
    line, pitch = _line_width(ui), max(round(_GRID_PITCH * ui.unit), 2)
    for x in range(paper.left, paper.right, pitch):
        ui.layer.rectangle(_GRID_COLOR, (x, paper.top, line, paper.h))
    for y in range(paper.top, paper.bottom, pitch):
        ui.layer.rectangle(_GRID_COLOR, (paper.left, y, paper.w, line))


def _draw_margins(ui: UiCanvas, sheet: pygame.Rect, paper: pygame.Rect, title: str, advice: str) -> None:
    """Blank out whatever has spilt over the squared paper, and draw the borders and the heading."""
    for margin in (
        (0, 0, ui.width, paper.top),
        (0, paper.bottom, ui.width, ui.height),
        (0, 0, paper.left, ui.height),
        (paper.right, 0, ui.width, ui.height),
    ):
        ui.layer.rectangle(PAPER, margin)
    ui.outline(FAINT_INK, paper, _line_width(ui))
    ui.outline(FAINT_INK, sheet, 2 * _line_width(ui))
    middle, inset = (sheet.top + paper.top) / 2, 10 * ui.unit
    ui.text(title, (sheet.left + inset, middle), 24, INK, "midleft", Typeface.DISPLAY, within=0.38 * sheet.w)
    ui.text(advice, (sheet.right - inset, middle), 13, FAINT_INK, "midright", Typeface.PLAIN, within=0.57 * sheet.w)


def _draw_symbol(ui: UiCanvas, kind: str, centre: Vector2, color: Rgb, size: float) -> pygame.Rect:
    symbol = thing_picture(kind, max(round(size * ui.unit), 1), color)
    return ui.layer.picture(symbol, symbol.get_rect(center=centre))


def _draw_rings(ui: UiCanvas, view: View, goals: list[Goal], picked: Goal | None) -> None:
    """Draw a dashed ring round each goal that is known only roughly, and a solid one round the goal that is picked."""
    brush = Brush(ui.layer, View(0, 0, ui.layer.size, 1))
    if rough := [goal for goal in goals if goal.radius]:
        centres = np.array([view.pixel(goal.place) for goal in rough])
        radius = rough[0].radius * view.scale
        brush.discs(colors.GOLD, centres, radius, 0.1)
        brush.line(colors.GOLD, ring_dashes(centres, radius), 0.9 * ui.unit, capped=True)
    if picked:
        ui.dot(picked.color, view.pixel(picked.place), max(picked.radius * view.scale / ui.unit + 1, _MARK_SIZE), 2.5)


def _draw_label(
    ui: UiCanvas, placer: LabelPlacer, name: str, point: Vector2, gap: float, color: Rgb, is_filled: bool
) -> pygame.Rect | None:
    """Draw a label `gap` pixels from a point, with a leader line if it had to stray. Return its box, if it fitted."""
    words = render_line(name, ui.font_size(13), ROOM if is_filled else color, Typeface.DISPLAY)
    label = placer.place((words.width + round(4 * ui.unit), words.height + round(2 * ui.unit)), point, gap + 1)
    if not label:
        return None
    if label.leader:
        ui.line(color, [(end.x, end.y) for end in label.leader])
    ui.panel(label.box, 1 if is_filled else 0.8, color if is_filled else ROOM)
    ui.layer.picture(words, words.get_rect(center=label.box.center))
    return label.box
