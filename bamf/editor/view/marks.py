"""The editor's marks on the map are the grid, cones, open doors, glyphs, unseen things, problems and a route."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
import pygame

from bamf.editor.editing.document import Document, Thing
from bamf.editor.editing.entity_traits import is_labelled, is_self_drawn, is_unseen
from bamf.editor.gui import theme
from bamf.editor.gui.ink import Ink, line_picture
from bamf.editor.solving import Route
from bamf.editor.view.kind_icons import kind_icon
from bamf.editor.view.parsed_level import Finding
from bamf.editor.view.viewport import Viewport
from bamf.geometry import TILE, Cell, Rect
from bamf.level.entity_types import Role
from bamf.render.draw import colors
from bamf.render.draw.brush import Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.rays import RayFan, reflected_strips
from bamf.render.frame import RenderFrame
from bamf.render.overlay.guards.watchers import cones_near
from bamf.sim.bitset import has

# These are in pixels per tile.
_MIN_ICON_SCALE = 8
_MIN_LABEL_SCALE = 14
_MIN_GRID_SCALE = 14
_DOT_SPACING = 8  # pixels
_BELL = "bell"  # No link names one, and the lockdown's overlay labels it.


def draw_grid(ui: UiCanvas, viewport: Viewport, size: tuple[int, int]) -> None:
    """Draw the grid and the map's edge, and dim what lies off the map."""
    area, whole, scale = viewport.area, viewport.box_of(Rect(0, 0, *size)), viewport.scale
    for left, top, right, bottom in (
        (area.left, area.top, area.right, whole.top),
        (area.left, whole.bottom, area.right, area.bottom),
        (area.left, whole.top, whole.left, whole.bottom),
        (whole.right, whole.top, area.right, whole.bottom),
    ):
        if left < right and top < bottom:
            ui.layer.rectangle(colors.NIGHT, area.clip(left, top, right - left, bottom - top), 0.66)
    if scale >= _MIN_GRID_SCALE and (shown := whole.clip(area)):
        for x in range(shown.left + (whole.left - shown.left) % scale, shown.right, scale):
            ui.layer.rectangle(colors.FAINT, (x, shown.top, 1, shown.h), 0.12)
        for y in range(shown.top + (whole.top - shown.top) % scale, shown.bottom, scale):
            ui.layer.rectangle(colors.FAINT, (shown.left, y, shown.w, 1), 0.12)
    ui.outline(colors.FAINT, whole.inflate(2, 2), 1)


def draw_cones(brush: Brush, frame: RenderFrame) -> None:
    """Draw what each guard and camera is looking at in this frame."""
    for cone in cones_near(frame, brush.view):
        fan = RayFan(frame, cone.eye, cone.direction, cone.width, cone.reach)
        outline = np.vstack([fan.origin, fan.directions * fan.lengths[:, None] + fan.origin, fan.origin])
        brush.fan(cone.color, outline[:-1], 0.13)
        brush.line(cone.color, outline, 0.5 / brush.view.scale, 0.55)
        if len(strips := reflected_strips(frame, fan)):
            brush.triangles(cone.color, strips[:, [(0, 1, 2), (0, 2, 3)]], 0.13)
            brush.line(cone.color, strips[:, 2:], 0.5 / brush.view.scale, 0.55)


def draw_open_doors(ui: UiCanvas, viewport: Viewport, frame: RenderFrame) -> None:
    """Outline each door and shutter that is open, since little of it is then drawn."""
    for index, door in enumerate(frame.level.doors):
        if not has(frame.state.devices.shut, index) and (box := viewport.box_of(door.area)).colliderect(viewport.area):
            ui.layer.rectangle(colors.WATCH, box, 0.16)
            ui.outline(colors.WATCH, box, 1)


def draw_glyphs(ink: Ink, viewport: Viewport, document: Document) -> None:
    """Mark the cell of each thing that does not show which it is in, and write the glyphs that links name."""
    scale = viewport.scale
    for cell, glyph in _first_cells(viewport, document) if scale >= _MIN_ICON_SCALE else ():
        entry, box = document.sections.legend[glyph], viewport.box_of(Rect(*cell, 1, 1))
        is_marker = entry.type.role is Role.MARKER
        if is_marker:  # It keeps to the floor, clear of the guard who stops at it.
            ink.dot(box.midbottom, 3, colors.GOLD, theme.WELL)
        elif is_self_drawn(entry.kind):
            ink.dot(box.center, 3, theme.ACCENT, theme.WELL)
        elif is_unseen(entry.kind):
            icon = kind_icon(entry.kind, min(scale, 24) - 2)
            ink.plate(icon.get_rect(center=box.center).inflate(2, 2), theme.WELL, 3)
            ink.picture(icon, icon.get_rect(center=box.center))
        if scale >= _MIN_LABEL_SCALE and entry.type.role is not Role.DRESSING and entry.kind != _BELL:
            letters = line_picture(glyph, 10, colors.GOLD if is_marker else theme.TEXT, True, 80)
            place = letters.get_rect(midbottom=(box.centerx, box.top - scale * entry.type.needs_headroom - 1))
            if is_marker:
                place.top = box.bottom + 4
            ink.plate(place.inflate(6, 0), theme.WELL, 3)
            ink.picture(letters, place)


def draw_findings(ui: UiCanvas, viewport: Viewport, findings: Iterable[Finding]) -> None:
    for each in findings:
        if each.cell and viewport.shows(each.cell):
            ui.dot(each.color, viewport.view().pixel(each.cell.centre), max(viewport.scale, 8), 2)


def draw_route(brush: Brush, route: Route) -> None:
    """Draw a route in white, which no link has. It is dotted where the thief teleports."""
    pixel = 1 / brush.view.scale
    legs = [np.divide(leg, TILE) for leg in route.legs]
    hops = ((leg[-1], following[0]) for leg, following in pairwise(legs))
    dots = [np.linspace(start, end, int(math.dist(start, end) / pixel / _DOT_SPACING) + 2) for start, end in hops]
    for points, radius in ((np.concatenate([legs[0][:1], *dots]), 1.5), ([leg[0] for leg in legs], 4)):
        brush.discs(colors.NIGHT, points, (radius + 1) * pixel, 0.7)
        brush.discs(colors.PAPER, points, radius * pixel)
    for leg in (each for each in legs if len(each) > 1):
        for color, radius in ((colors.NIGHT, 2.2), (colors.PAPER, 1.3)):
            brush.line(color, leg, radius * pixel, capped=True)


def draw_stroke(ink: Ink, viewport: Viewport, cells: Iterable[Cell], kind: str | None) -> None:
    """Show what a drag is about to paint, or with no kind what it is about to erase."""
    for cell in cells:
        box = viewport.box_of(Rect(*cell, 1, 1))
        ink.fill(box, colors.GOLD if kind else colors.DANGER, 0.3 if kind else 0.5)
        if kind and viewport.scale >= _MIN_ICON_SCALE:
            icon: pygame.Surface = kind_icon(kind, viewport.scale)
            ink.picture(icon, icon.get_rect(center=box.center), 0.8)


def _first_cells(viewport: Viewport, document: Document) -> Iterator[Thing]:
    """Yield the things in view that have a line in the legend, with only one cell for a whole door or lift."""
    columns, rows = viewport.cells()
    legend = document.sections.legend
    labelled = {glyph for glyph, entry in legend.items() if is_labelled(entry)}
    things = [Thing(cell, glyph) for glyph, cells in document.placed.items() for cell in cells]
    for row in range(max(rows.start, 0), min(rows.stop, document.size[1])):
        if not labelled.isdisjoint(text := document.sections.rows[row].text):
            things += [Thing(Cell(column, row), glyph) for column, glyph in enumerate(text) if glyph in labelled]
    present = set(things)
    for thing in things:
        (column, row), glyph = thing
        if (
            column in columns
            and row in rows
            and present.isdisjoint({((column - 1, row), glyph), ((column, row - 1), glyph)})
        ):
            yield thing
