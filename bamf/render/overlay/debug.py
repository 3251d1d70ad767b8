"""Debug overlays for level makers. Each is a transparent layer, cached until the level or the view changes."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from bamf.art.characters.figures import OutlineStyle, pose_figure
from bamf.geometry import TILE, Box, Cell, Point, square_distance
from bamf.level.entity_types import ENTITY_TYPES
from bamf.level.field_types import Glyphs, Target
from bamf.level.model import Level, Placement
from bamf.lighting import open_renderer
from bamf.render.draw import colors
from bamf.render.draw.brush import Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.rays import RayFan, reflected_strips, to_pixels
from bamf.render.frame import RenderFrame
from bamf.render.overlay.annotations import draw_annotations
from bamf.render.overlay.hud import BAND_COLORS
from bamf.render.overlay.wire_effects import effects_of
from bamf.render.view import View
from bamf.render.world.actors import Actor, guard_pose
from bamf.render.world.entities import EntityIndex
from bamf.sim import tuning
from bamf.sim.light import LightBand, scene_of
from bamf.sim.preview.reach import reachable_cells
from bamf.sim.runtime_cache import runtime_cache
from bamf.sim.state import AlertState, Guard, Thief

_BAND_TEXELS = 4  # to a tile
_CONE_EVERY = 2  # cells of a patrol
_ALPHA = 90
_TAG_HEIGHT = 18  # pixels


def draw_debug_overlays(
    layer: DrawList, view: View, frame: RenderFrame, overlays: Collection[str], standing_in: Cell
) -> None:
    """Draw the reserves and the named overlays. The teleport's reach is that of a thief `standing_in` that cell."""
    for name, draw in (("bands", _light_bands), ("cones", _vision_cones)):
        if name in overlays:
            layer.picture(draw(view, frame))
    if "links" in overlays:
        layer.items += _links(view, frame).items
    if "reach" in overlays:
        layer.picture(_teleport_reach(view, frame, Thief(*standing_in.foot, facing=1).eye))
    _draw_reserves(layer, view, frame)


def _draw_reserves(layer: DrawList, view: View, frame: RenderFrame) -> None:
    """Draw each reserve faintly at his post, since the game itself does not show him until he is on duty."""
    for index, guard in enumerate(frame.state.guards):
        if guard.alert_state == AlertState.RESERVE and view.shows(guard.centre, margin=2):
            brush = Brush(layer, view)
            figure = pose_figure(guard_pose(frame, index).who, "idle", 0)
            actor = Actor(figure, guard.facing, (guard.x, guard.y))
            actor.draw_unlit(brush, None, 0.5)
            actor.draw_unlit(brush, OutlineStyle(colors.PAPER))
            x, y = view.pixel((guard.x, guard.box.top - TILE // 2))
            above = x, y - _tag_offset(guard.centre)
            UiCanvas(layer, unit=1).label("reserve", above, anchor="midbottom", size=10)


@runtime_cache(maxsize=1)
def _light_bands(view: View, frame: RenderFrame) -> pygame.Surface:
    """Return a layer that colours each place as dark, dim or bright."""
    columns, rows = view.cells()
    texels = min(_BAND_TEXELS, max(int(view.scale), 1))
    with open_renderer("cpu", (len(columns) * texels, len(rows) * texels)) as renderer:
        area = columns.start, rows.start, len(columns), len(rows)
        light = 1000 * renderer.render(scene_of(frame.runtime, frame.state), area).to_array().max(axis=2)
    palette = np.array([(*BAND_COLORS[band], 130) for band in LightBand], np.uint8)
    return _layer_from_cells(view, palette[(light >= tuning.DIM).astype(int) + (light >= tuning.BRIGHT)])


@runtime_cache(maxsize=1)
def _teleport_reach(view: View, frame: RenderFrame, eye: Point) -> pygame.Surface:
    """Return a layer that marks the cells that a thief with his eye there can teleport to."""
    reachable = reachable_cells(frame.runtime, frame.terrain, eye, *view.cells())
    return _layer_from_cells(view, np.array([(0, 0, 0, 0), (*colors.SAFE, _ALPHA)], np.uint8)[reachable.astype(int)])


@runtime_cache(maxsize=1)
def _vision_cones(view: View, frame: RenderFrame) -> pygame.Surface:
    """Return a layer of all that each guard sees on his patrol, and each camera in its sweep."""
    level = frame.level
    layer = pygame.Surface(view.size, pygame.SRCALPHA)
    cones = [
        (each.cell.centre, each.direction, min(each.cone + each.sweep, 360), tuning.length(each.radius))
        for each in level.cameras
    ]
    for index, spawn in enumerate(level.guards):
        if spawn.asleep:
            continue
        route = frame.runtime.patrol_route(index)
        for place, (cell, facing) in enumerate(route):
            if place % _CONE_EVERY == 0 or cell in frame.runtime.patrol_stops[index]:
                guard = Guard(spawn.kind, *cell.foot, facing, cell, cell)
                cones.append((guard.eye, 90 * facing, guard.type.cone_degrees, guard.type.sight_range))
    for eye, direction, width, reach in cones:
        if view.shows(eye, margin=reach / TILE):
            fan = RayFan(frame, eye, direction, width, reach)
            tips = to_pixels(view, fan.directions * fan.lengths[:, None] + fan.origin)
            pygame.draw.polygon(layer, (*colors.DANGER, _ALPHA), [view.pixel(eye), *tips])
            for strip in reflected_strips(frame, fan):
                pygame.draw.polygon(layer, (*colors.DANGER, _ALPHA), to_pixels(view, strip))
    return layer


@runtime_cache(maxsize=1)
def _links(view: View, frame: RenderFrame) -> DrawList:
    """Return a layer of patrol routes, wires, the lockdown, lifts' tracks, and which key opens which door."""
    runtime, level = frame.runtime, frame.level
    ui = UiCanvas(DrawList(view.size), unit=1)
    entities = EntityIndex(level)
    _draw_lockdown_links(ui, view, level, entities)
    for index, spawn in enumerate(level.guards):
        route = runtime.patrol_route(index)
        if len(route) > 1:
            for color, width in ((colors.NIGHT, 4), (colors.GOLD, 2)):
                ui.line(color, [view.pixel(cell.centre) for cell, _ in route], width)
        for stop in spawn.patrol:
            ui.dot(colors.GOLD, view.pixel(stop.centre), 3)
    wired = [(switch.cell, switch.wires) for switch in level.switches]
    wired += [(objective.cell, objective.wires) for objective in level.objectives]
    lines = []
    for placement, target, named in _generic_links(level):
        if target is Target.PLACE:
            lines += [(placement.cell.centre, cell.centre, colors.GOLD) for cell in named]
        else:
            wired.append((placement.cell, named))
    lines += [
        (cell.centre, end, colors.SAFE) for cell, wires in wired if wires for end in entities.wire_ends(cell, wires)
    ]
    for lift in level.lifts:
        box = Box.from_rect(lift.area)
        lines.append((box.centre, box.moved(lift.travel[0] * TILE, lift.travel[1] * TILE).centre, colors.SHADE))
    for door in (door for door in level.doors if door.key):
        lines += [
            (key.cell.centre, Box.from_rect(door.area).centre, colors.MAGIC)
            for key in level.objectives
            if key.glyph in door.key
        ]
    for start, end, color in lines:
        ui.line(color, [view.pixel(start), view.pixel(end)], 2)
        ui.dot(color, view.pixel(end), 7, 2)
    draw_annotations(ui, view, level)
    return ui.layer


def _draw_lockdown_links(ui: UiCanvas, view: View, level: Level, entities: EntityIndex) -> None:
    """Ring each bell, and tag what the lockdown switches with what each stage does to it, and a wire."""
    bells = [bell.cell.centre for bell in level.bells]
    tags: dict[Point, str] = {}
    flipped: set[str] = set()
    for stage, glyphs in enumerate(level.lockdown, start=1):
        flipped ^= set(glyphs)
        effects = effects_of(level, glyphs, flipped)
        for glyph in glyphs:
            tag = f"stage {stage}: {effects[glyph].of_one}" if glyph in effects else f"stage {stage}"
            for place in entities.centres_of((glyph,)):
                tags[place] = f"{tags[place]}, {tag}" if place in tags else tag
    for place in tags if bells else ():
        nearest = min(bells, key=partial(square_distance, place))
        ui.line(colors.AMBER, [view.pixel(nearest), view.pixel(place)])
    radius = max(0.8 * view.scale, 7)  # The ring goes round the thing, and not over it.
    for place, tag in (dict.fromkeys(bells, "bell") | tags).items():
        x, y = view.pixel(place)
        ui.dot(colors.AMBER, (x, y), radius, 1)
        ui.label(tag, (x, y + radius + 2 + _tag_offset(place)), colors.AMBER, "midtop", 10)


def _tag_offset(place: Point) -> int:
    """Return how many pixels to move a tag by, so that those of things in neighbouring columns do not overlap."""
    return _TAG_HEIGHT * (place[0] // TILE % 2)


def _generic_links(level: Level) -> Iterator[tuple[Placement, Target, Any]]:
    """Yield each generic entity's fields that name other things, with what they may name and what they do name."""
    for kind, placements in level.entities.items():
        for name, field in ENTITY_TYPES[kind].fields.items():
            if isinstance(field.type, Glyphs):
                yield from ((placement, field.type.target, placement.fields[name]) for placement in placements)


def _layer_from_cells(view: View, cells: NDArray[np.uint8]) -> pygame.Surface:
    """Return a layer that stretches an RGBA array over the view's cells."""
    columns, rows = view.cells()
    layer = pygame.Surface(view.size, pygame.SRCALPHA)
    picture = pygame.image.frombytes(cells[..., [2, 1, 0, 3]].tobytes(), (cells.shape[1], cells.shape[0]), "BGRA")
    size = round(len(columns) * view.scale), round(len(rows) * view.scale)
    layer.blit(pygame.transform.scale(picture, size), view.pixel((columns.start * TILE, rows.start * TILE)))
    return layer
