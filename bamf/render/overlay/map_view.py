"""The map screen shows all that has been explored, with the exits, the objectives seen so far, and a legend."""

from functools import lru_cache

import pygame

from bamf.art.vector import Rgb
from bamf.geometry import Cell
from bamf.render.cover.blueprint import Blueprint
from bamf.render.cover.blueprint_tiles import LINE_COLORS, MIN_LINE_SCALE, legend_swatch
from bamf.render.cover.explored_map import ExploredMap, MapTile
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.sim.bitset import has

_MAX_LABELS = 40

_blueprint_of = lru_cache(maxsize=1)(Blueprint)


def draw_map(ui: UiCanvas, frame: RenderFrame, explored: ExploredMap) -> None:
    level = frame.level
    scale = min(0.9 * ui.width / level.width, 0.78 * ui.height / level.height, 20 * ui.unit)
    if scale >= MIN_LINE_SCALE:
        scale = int(scale)  # Cells of one size keep the lines even.
    view = View.around((level.width / 2, level.height / 2), (ui.width, ui.height), scale)
    _blueprint_of(explored).draw(ui.layer, view)
    _draw_landmarks(ui, view, frame, explored)
    _draw_legend(ui, scale)
    ui.text(level.title or "Map", (ui.width / 2, 36 * ui.unit), 24)


def _draw_landmarks(ui: UiCanvas, view: View, frame: RenderFrame, explored: ExploredMap) -> None:
    """Mark the exits, the objectives and the thief. A label that would overlap another is moved up."""
    level = frame.level

    marks: list[tuple[Cell, str, Rgb]] = [(cell, "exit", colors.SAFE) for cell in level.exits]
    for index, objective in enumerate(level.objectives):
        if objective.cell in explored and not has(frame.state.taken, index):
            marks.append((objective.cell, level.names.get(objective.glyph, objective.kind), colors.GOLD))
    tags: list[pygame.Rect] = []
    for cell, name, color in marks:
        x, y = view.pixel(cell.centre)
        ui.dot(color, (x, y), 4)
        if len(marks) <= _MAX_LABELS:
            width, height = (7 * len(name) + 18) * ui.text_size, 21 * ui.text_size
            tag = ui.box(-width / 2, -7 - height, width, height, (x, y))
            while tag.collidelist(tags) >= 0:
                tag.y -= tag.h
            tags.append(tag)
            ui.label(name, tag.center, color, size=11)
    x, y = view.pixel(frame.thief.centre)
    ui.dot(colors.MAGIC, (x, y), 6)
    ui.label("you", (x, y + 9 * ui.unit), colors.MAGIC, "midtop", 11)


def _draw_legend(ui: UiCanvas, scale: float) -> None:
    spacing = min(96 * ui.text_size, 1240 / len(LINE_COLORS))
    for index, tile in enumerate(LINE_COLORS):
        swatch = ui.box(spacing * (index - len(LINE_COLORS) / 2), -40, 20, 20, (ui.width / 2, ui.height))
        ui.layer.picture(legend_swatch(tile, swatch.w, scale), swatch)
        ui.text("hay" if tile == MapTile.PILE else tile.name.lower(), swatch.midright, 12, colors.FAINT, "midleft")
