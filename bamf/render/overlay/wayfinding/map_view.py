"""The map screen is the thief's plan of the job: the buildings' outline with their wings named, what has been explored
inside it, and where each goal is thought to be.
"""

from collections import defaultdict

import numpy as np
import pygame
from pygame import Vector2

from bamf.art.scenery.exterior import Exterior
from bamf.art.vector import Rgb
from bamf.geometry import Cell, Point, square_distance
from bamf.level import Level
from bamf.render.cover.blueprint import Plan, paint_plan
from bamf.render.cover.blueprint_tiles import FAINT_INK, INK, PAPER, ROOM, thing_picture
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.draw import colors
from bamf.render.draw.brush import Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Typeface, render_line
from bamf.render.frame import RenderFrame
from bamf.render.overlay.wayfinding import map_key
from bamf.render.overlay.wayfinding.goals import Goal, ring_dashes
from bamf.render.overlay.wayfinding.map_labels import LabelPlacer
from bamf.render.view import Pixel, View

# These lengths are in UI units.
_MARGIN, _TITLE_HEIGHT, _GRID_PITCH = 14, 46, 24
_HEADROOM = 22  # above the plan, for the names of the roofs
_LARGEST_TILE, _MARK_SIZE, _CLICK_REACH = 20, 14, 14
_GRID_COLOR: Rgb = (20, 42, 74)
_MAX_OBJECTIVES, _MAX_EXITS, _MAX_WINGS = 40, 8, 40


class MapView:
    """Draws the map of one level, and finds the goal under a click."""

    def __init__(self, exterior: Exterior, explored: ExploredMap) -> None:
        self._exterior, self._explored = exterior, explored
        self._plan: tuple[object, Plan] | None = None  # with all that decides it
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
        level, goals = frame.level, _chosen(goals, picked, frame.thief.centre)
        body, key_box = _draw_sheet(ui, level.title or "Map", advice)
        view = _fitted(ui, level, body)
        plan = self._plan_for(frame, view.scale, max(round(ui.unit), 1))
        ui.layer.picture(plan.picture, (-view.left, -view.top))

        placer = LabelPlacer(body)
        flags = [cell for cell in level.checkpoints if cell in self._explored]
        for cell in flags:
            color = colors.SAFE if cell in frame.active_checkpoints else INK
            _draw_symbol(ui, "checkpoint", Vector2(view.pixel(cell.foot)) - (0, 5 * ui.unit), color, 11)
        _draw_rings(ui, view, goals, picked)
        for goal in goals:
            if not goal.radius:
                symbol = goal.kind if goal.kind in ("exit", "key") else "cross"
                placer.reserve(_draw_symbol(ui, symbol, Vector2(view.pixel(goal.place)), goal.color, _MARK_SIZE))
        reach = _CLICK_REACH * ui.unit
        self._marks = [(Vector2(view.pixel(each.place)), max(each.radius * view.scale, reach), each) for each in goals]

        thief = Vector2(pygame.Rect(view.pixel(frame.thief.centre), (1, 1)).clamp(body).topleft)
        placer.reserve(ui.box(-8, -8, 16, 16, (thief.x, thief.y)))
        for goal in goals:
            placer.avoid(view.pixel(goal.place), goal.radius * view.scale)
        self._draw_wing_names(ui, view, level, placer)
        _draw_label(ui, placer, "You", thief, 10 * ui.unit, colors.MAGIC, is_filled=True)
        self._labels = []
        for goal in goals:
            gap = goal.radius * view.scale or 0.6 * _MARK_SIZE * ui.unit
            if box := _draw_label(
                ui, placer, goal.name, Vector2(view.pixel(goal.place)), gap, goal.color, goal == picked
            ):
                self._labels.append((box, goal))
        for color, radius in ((ROOM, 7), (colors.PAPER, 5.5), (colors.MAGIC, 4)):
            ui.dot(color, (thief.x, thief.y), radius)
        map_key.draw_key(ui, key_box, plan, view.scale, goals, bool(flags))

    def _plan_for(self, frame: RenderFrame, scale: float, line: int) -> Plan:
        # Time stands still while the map is open, and a later tick may have seen boards break.
        key = scale, line, self._explored.revision, frame.state.tick
        if not self._plan or self._plan[0] != key:
            self._plan = key, paint_plan(frame.level, self._exterior, self._explored, scale, line)
        return self._plan[1]

    def _draw_wing_names(self, ui: UiCanvas, view: View, level: Level, placer: LabelPlacer) -> None:
        """Write each name at its mark. One that is marked in the open air keeps off the buildings, if it can."""
        outline = self._exterior.outline

        def share_on_buildings(box: pygame.Rect) -> float:
            (left, top), (right, bottom) = (
                np.maximum(view.tile_under(each), 0).astype(int) for each in (box.topleft, box.bottomright)
            )
            return 12 * np.count_nonzero(outline[top : bottom + 1, left : right + 1]) * view.scale**2 / (box.w * box.h)

        for name, cell in _wings(level)[:_MAX_WINGS]:
            words = render_line(name.upper(), ui.font_size(11), INK, Typeface.PLAIN)
            is_indoors = outline[cell.row, cell.column]
            cost = None if is_indoors else share_on_buildings
            if box := placer.place(words.size, view.pixel(cell.centre), 0, cost):
                ui.panel(box, 0.75, PAPER)
                ui.layer.picture(words, box)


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


def _draw_sheet(ui: UiCanvas, title: str, advice: str) -> tuple[pygame.Rect, pygame.Rect]:
    """Draw the squared paper with its border and heading, and return the boxes for the plan and for the key."""
    ui.layer.fill(PAPER)
    line = max(round(ui.unit), 1)
    sheet = ui.layer.rect.inflate(-2 * _MARGIN * ui.unit, -2 * _MARGIN * ui.unit)
    key_height = round((map_key.ROWS * map_key.ROW_HEIGHT * ui.text_size + 10) * ui.unit)
    title_height = round(_TITLE_HEIGHT * ui.unit)
    body = pygame.Rect(sheet.left, sheet.top + title_height, sheet.w, sheet.h - title_height - key_height)
    pitch = max(round(_GRID_PITCH * ui.unit), 2)
    for x in range(body.left, body.right, pitch):
        ui.layer.rectangle(_GRID_COLOR, (x, body.top, line, body.h))
    for y in range(body.top, body.bottom, pitch):
        ui.layer.rectangle(_GRID_COLOR, (body.left, y, body.w, line))
    ui.outline(FAINT_INK, body, line)
    ui.outline(FAINT_INK, sheet, 2 * line)
    middle, inset = sheet.top + title_height / 2, 10 * ui.unit
    ui.text(title, (sheet.left + inset, middle), 24, INK, "midleft", Typeface.DISPLAY, within=0.45 * sheet.w)
    ui.text(advice, (sheet.right - inset, middle), 13, FAINT_INK, "midright", Typeface.PLAIN, within=0.5 * sheet.w)
    key_box = pygame.Rect(sheet.left, body.bottom, sheet.w, key_height).inflate(-2 * inset, -inset)
    return body.inflate(-6 * line, -6 * line), key_box


def _fitted(ui: UiCanvas, level: Level, body: pygame.Rect) -> View:
    """Return the view that shows the whole level in the box."""
    headroom = min(_HEADROOM * ui.unit, body.h / 4)
    scale = max(min(body.w / level.width, (body.h - headroom) / level.height, _LARGEST_TILE * ui.unit), 0.01)
    if scale % 1 < 0.08 * scale:  # Cells of one size keep the symbols even, when that costs little.
        scale = int(scale)
    left, top = body.centerx - level.width * scale / 2, body.centery + (headroom - level.height * scale) / 2
    return View(-round(left), -round(top), ui.layer.size, scale)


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
    box = placer.place(
        (words.width + round(4 * ui.unit), words.height + round(2 * ui.unit)), (point.x, point.y), gap + 1
    )
    if box:
        nearest = Vector2(pygame.Rect(point, (1, 1)).clamp(box).topleft)
        if nearest.distance_to(point) > gap + 5 * ui.unit:
            ui.line(color, [(end.x, end.y) for end in (point.move_towards(nearest, gap), nearest)])
        ui.panel(box, 1 if is_filled else 0.8, color if is_filled else ROOM)
        ui.layer.picture(words, words.get_rect(center=box.center))
    return box
