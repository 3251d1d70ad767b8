"""This module chooses the tooltip for what is under the cursor. It says what the rules would do with that thing now."""

from itertools import product

from bamf.geometry import TILE, Box, Cell, Point, within
from bamf.level.materials import MATERIALS
from bamf.render.frame import RenderFrame
from bamf.render.world.descriptions import describe
from bamf.render.world.entities import EntityIndex
from bamf.render.world.entity_styles import style_of
from bamf.sim.changing_lamps import can_be_shown_calm, lamp_at
from bamf.sim.state import AlertState, Guard, ItemKind
from bamf.sim.world.lifts import lift_boxes

_NEAR_A_BULB = TILE * 3 // 4


def tooltip_at(frame: RenderFrame, entities: EntityIndex, aim: Point) -> str | None:
    """Return the tooltip for a point, or None if what was there is out of sight or has been carried off."""
    cell = Cell(aim[0] // TILE, aim[1] // TILE)
    if not any(map(frame.sees, _side_midpoints(cell))):
        return None
    entity = entities.at(aim)
    point = Box(*aim, aim[0] + 1, aim[1] + 1)
    return (
        (entity and style_of(entity.kind).tooltip(frame, entity))
        or (frame.sees(aim) and (_guard_tooltip(frame, point) or _item_tooltip(frame, point)))
        or _tall_entity_tooltip(frame, entities, aim)
        or _moving_lamp_tooltip(frame, aim)
        or _lift_tooltip(frame, point)
        or _terrain_tooltip(frame, cell)
    )


def _guard_tooltip(frame: RenderFrame, point: Box) -> str | None:
    for guard in frame.state.guards:
        if guard.box.overlaps(point) and guard.alert_state != AlertState.RESERVE:
            return describe(guard.kind, _guard_status(guard))
    return None


def _guard_status(guard: Guard) -> str | None:
    if guard.alert_state == AlertState.DOWN:
        advice = ". You can carry him off" if guard.type.can_be_carried and not guard.is_out_of_reach else ""
        return f"Out cold until a colleague wakes him{advice}"
    if guard.asleep:
        return "Asleep: he hears, but does not see"
    if guard.is_running_for_a_bell:
        return "Running for a bell: stop him, or muffle it first"
    if guard.type.guards_his_back and guard.alert_state in (AlertState.SEARCHING, AlertState.ALERT):
        return "On his guard: he cannot be taken from behind"
    return None


def _item_tooltip(frame: RenderFrame, point: Box) -> str | None:
    kinds = (each.item.kind for each in frame.state.loose if each.box.overlaps(point))
    return next((describe(kind) for kind in kinds if kind != ItemKind.BODY), None)


def _tall_entity_tooltip(frame: RenderFrame, entities: EntityIndex, aim: Point) -> str | None:
    below = entities.at((aim[0], aim[1] + TILE))
    return style_of(below.kind).tooltip(frame, below) if below and style_of(below.kind).is_tall else None


def _moving_lamp_tooltip(frame: RenderFrame, aim: Point) -> str | None:
    """Return the tooltip of a lamp whose bulb is near a point, as it is drawn with reduced motion or without."""
    for index, calm in product(frame.runtime.changing_lamps, {False, can_be_shown_calm(frame.level)}):
        if (lamp := frame.level.lamps[index]).moves:
            light = lamp_at(lamp, frame.state.tick, calm)
            bulb = round(light.x * TILE), round(light.y * TILE)
            if within(aim, bulb, _NEAR_A_BULB) and frame.sees(bulb):
                return describe("lamp", None if frame.runtime.is_lit(frame.state, index) else "Switched off")
    return None


def _lift_tooltip(frame: RenderFrame, point: Box) -> str | None:
    for lift, box in zip(frame.level.lifts, lift_boxes(frame.runtime, frame.state.devices), strict=True):
        if box.overlaps(point):
            if not any(lift.travel):
                return describe("lift", "A platform that stays put")
            is_off = lift.on == (lift.glyph in frame.runtime.flipped(frame.state))
            return describe("lift", "Switched off" if is_off else None)
    return None


def _terrain_tooltip(frame: RenderFrame, cell: Cell) -> str | None:
    if cell in frame.level.glass and any(cell in pane.cells for pane in frame.level.panes):
        return describe("stained glass")
    return next((describe(name) for name in MATERIALS if name != "wall" and cell in frame.level.terrain[name]), None)


def _side_midpoints(cell: Cell) -> list[Point]:
    (x, y), box = cell.centre, cell.box
    return [(box.left, y), (box.right, y), (x, box.top), (x, box.bottom)]
