"""This module shows the wiring: where wires lead, which things are wired, and how many wires a thing still needs."""

import numpy as np

from bamf.art.sprites import sprite_picture
from bamf.art.vector import Rgb
from bamf.geometry import TILE, Box, Cell, Point, square_distance, within
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.rays import Visibility
from bamf.render.frame import RenderFrame
from bamf.render.overlay.wire_effects import effects_of
from bamf.render.view import View
from bamf.render.world.entities import MAX_WIRES, Entity, EntityIndex
from bamf.render.world.entity_styles import style_of
from bamf.sim import tuning
from bamf.sim.bitset import has, indices
from bamf.sim.runtime import LevelRuntime
from bamf.sim.runtime_cache import runtime_cache
from bamf.sim.state import State
from bamf.sim.world.interlocks import count_of, update_interlocks
from bamf.sim.world.lifts import lift_boxes
from bamf.sim.world.switches import throw_switch

_TRAP_SHOWS_WITHIN = 3 * TILE
_OUTSIDE = TILE // 50  # A shut door hides its own middle, so it is looked for this far outside its edges.
_PIP_STEP, _PIP_RADIUS = 14, 5  # UI units


def draw_wiring(ui: UiCanvas, view: View, sight: Visibility, frame: RenderFrame, entities: EntityIndex) -> None:
    """Draw the badges and the counts that are in sight, and the wires of the nearest trap if the thief is by it."""
    thief, traps = frame.thief.centre, []
    for entity in entities.in_sight(view, sight):
        style = style_of(entity.kind)
        if badge := style.badge(frame, entity):
            ui.layer.picture(*sprite_picture(badge, view.pixel(entity.cell.foot), view.scale))
        if style.is_trap and within(entity.cell.centre, thief, _TRAP_SHOWS_WITHIN) and style.wires(frame, entity):
            traps.append(entity)
    if traps:
        draw_wires(ui, view, frame, entities, min(traps, key=lambda each: square_distance(each.cell.centre, thief)))
    _draw_counts(ui, view, sight, frame)


def draw_wires(ui: UiCanvas, view: View, frame: RenderFrame, entities: EntityIndex, source: Entity) -> None:
    """Draw an entity's wires, if it has any. Those that the thief could throw without meaning to are amber."""
    if not (wires := style_of(source.kind).wires(frame, source)):
        return
    color, start = _wire_color(source), _wired_cell(frame, source)
    for end in entities.wire_ends(start, wires):
        _draw_wire(ui, view, color, start.centre, end)


def label_wires(ui: UiCanvas, view: View, frame: RenderFrame, entities: EntityIndex, source: Entity) -> None:
    """Write at the ends of an entity's wires what throwing them now would do there."""
    runtime, start = frame.runtime, _wired_cell(frame, source)
    flipped = runtime.flipped(update_interlocks(runtime, _with_wires_thrown(frame, source), []))
    objective = runtime.objective_at.get(source.cell)
    when = " at the end" if objective is not None and frame.level.objectives[objective].kind == "holdout" else ""
    for glyph, effect in effects_of(frame.level, flipped ^ runtime.flipped(frame.state), flipped).items():
        if end := next(filter(view.shows, entities.wire_ends(start, (glyph,))), None):
            x, y = view.pixel(end)
            ui.label(effect.of_one + when, (x, y - 10 * ui.unit), _wire_color(source), "midbottom", 11)


def _with_wires_thrown(frame: RenderFrame, source: Entity) -> State:
    """Return the state as it would be with a switch used or an objective done."""
    state, bit = frame.state, 1 << source.target
    if source.cell in frame.runtime.objective_at:
        return state._replace(taken=state.taken | bit, done=state.done | bit)
    if frame.level.switches[source.target].is_sensor:
        return state._replace(devices=state.devices._replace(thrown=state.devices.thrown | bit))
    return state._replace(devices=throw_switch(frame.runtime, state.devices, source.target, []))


def _wire_color(source: Entity) -> Rgb:
    return colors.AMBER if style_of(source.kind).is_trap else colors.SAFE


def draw_wires_to(ui: UiCanvas, view: View, frame: RenderFrame, place: Point) -> None:
    """Draw the wires that lead to the thing at a place if it counts them, so that the player can plan his round."""
    wiring, point = frame.level.wiring, Box(*place, place[0] + 1, place[1] + 1)
    for glyph, box, _ in _counting_things(frame):
        if box.overlaps(point) and count_of(frame.runtime, frame.state, glyph):
            for index in indices(wiring.sources_of.get(glyph, 0))[:MAX_WIRES]:
                start = wiring.sources[index].cell.centre
                _draw_wire(ui, view, colors.SAFE, start, box.centre)
                ui.dot(colors.SAFE, view.pixel(start), 4)


def trap_near(frame: RenderFrame, entities: EntityIndex, aim: Point) -> Entity | None:
    """Return the nearest wired trap in sight that a thief who arrived at `aim` might touch."""
    around = Box(*aim, *aim).grown(tuning.HALF_WIDTH + tuning.NUDGE // 2, tuning.HEIGHT // 2 + tuning.NUDGE // 2)
    near = filter(None, (entities.at(cell.centre) for cell in around.cells()))
    traps = (each for each in near if style_of(each.kind).is_trap and style_of(each.kind).wires(frame, each))
    in_sight = (each for each in traps if frame.sees(each.cell.centre))
    return min(in_sight, key=lambda each: square_distance(each.cell.centre, aim), default=None)


def count_beyond(frame: RenderFrame, source: Entity) -> str | None:
    """Return words for the count of the first thing on an entity's wires that still needs several of them."""
    objectives = frame.level.objectives
    to_do = {each.glyph for index, each in enumerate(objectives) if not has(frame.state.done, index)}
    finished = {each.glyph for each in objectives} - to_do
    wires = (glyph for glyph in style_of(source.kind).wires(frame, source) if glyph not in finished)
    counts = (count_of(frame.runtime, frame.state, glyph) for glyph in wires)
    return next((f"{count[0]} of {count[1]} on" for count in counts if count and count[1] > 1), None)


def _draw_wire(ui: UiCanvas, view: View, color: Rgb, start: Point, end: Point) -> None:
    (x, y), (end_x, end_y) = view.pixel(start), view.pixel(end)
    ui.line(color, [(x, y), (x, end_y), (end_x, end_y)])
    ui.dot(color, (end_x, end_y), 7, 1)


def _wired_cell(frame: RenderFrame, source: Entity) -> Cell:
    """Return the cell from which wires are drawn, which is the same for all the cells of a plate or a trigger."""
    is_sensor = source.cell in frame.runtime.plate_at or source.cell in frame.runtime.trigger_at
    return frame.level.switches[source.target].cell if is_sensor else source.cell


def _draw_counts(ui: UiCanvas, view: View, sight: Visibility, frame: RenderFrame) -> None:
    """Draw a lamp for each wire that a thing in sight needs, and light those that are on."""
    for glyph, box, place in _counting_things(frame):
        if not (view.shows(box.centre, margin=2) and (count := count_of(frame.runtime, frame.state, glyph))):
            continue
        (x, y), around = box.centre, box.grown(_OUTSIDE, _OUTSIDE)
        if not sight.sees_any((around.left, y), (around.right, y), (x, around.top), (x, around.bottom)):
            continue
        on, needs = count
        way = np.array((0, -1) if box.bottom - box.top > box.right - box.left else (1, 0))
        width, height = (abs(way) * _PIP_STEP * (needs - 1) + _PIP_STEP + 4).tolist()
        middle = view.pixel(place)
        ui.panel(ui.box(-width / 2, -height / 2, width, height, middle), 0.9)
        for pip in range(needs):
            pip_x, pip_y = middle + way * (pip - (needs - 1) / 2) * _PIP_STEP * ui.unit
            color = colors.SAFE if pip < on else colors.AMBER
            ui.dot(color, (pip_x, pip_y), _PIP_RADIUS, width=0 if pip < on else 1)


def _counting_things(frame: RenderFrame) -> list[tuple[str, Box, Point]]:
    """Return the glyph and the box of each thing with a condition, and the place for its count.

    An open door's count goes above it, since in the doorway it would look like a shut door.
    """
    level, runtime, devices = frame.level, frame.runtime, frame.state.devices
    if not level.conditions:
        return []
    things = list(_fixed_counting_things(runtime))
    for index, (door, box) in enumerate(zip(level.doors, runtime.door_boxes, strict=True)):
        if door.glyph in level.conditions:
            place = box.centre if has(devices.shut, index) else (box.centre[0], box.top - TILE)
            things.append((door.glyph, box, place))
    lifts = zip(level.lifts, lift_boxes(runtime, devices), strict=True)
    return things + [
        (lift.glyph, box, (box.centre[0], box.bottom)) for lift, box in lifts if lift.glyph in level.conditions
    ]


@runtime_cache(maxsize=4)
def _fixed_counting_things(runtime: LevelRuntime) -> list[tuple[str, Box, Point]]:
    level = runtime.level
    things = [(each.glyph, each.cell.box, each.cell.box.moved(0, TILE).centre) for each in level.lamps + level.cameras]
    things += [(each.glyph, each.cell.box, each.cell.box.moved(0, -2 * TILE).centre) for each in level.objectives]
    return [thing for thing in things if thing[0] in level.conditions]
