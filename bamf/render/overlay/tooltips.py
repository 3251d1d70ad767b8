"""A line about what the cursor is on. It says what the rules would do with that thing now."""

from bamf.geometry import TILE, Box, Cell, Point
from bamf.level.entity_types import ENTITY_TYPES
from bamf.level.materials import MATERIALS
from bamf.render.frame import RenderFrame
from bamf.render.world.entities import Entity, EntityIndex, look_of
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.light import is_camera_on
from bamf.sim.player.interaction import is_locked
from bamf.sim.state import AlertState
from bamf.sim.world.lifts import lift_boxes


def tooltip_at(frame: RenderFrame, entities: EntityIndex, aim: Point) -> str | None:
    """There is none for a thing that is out of sight or has been carried off."""
    cell = Cell(aim[0] // TILE, aim[1] // TILE)
    if not any(map(frame.sees, _sides_of(cell))):
        return None
    entity, point = entities.at(cell), Box(*aim, aim[0] + 1, aim[1] + 1)
    if words := (entity and _about_thing(frame, entity)) or _about_guard(frame, point) or _about_lift(frame, point):
        return words
    return next((_about(kind) for kind in MATERIALS if kind != "wall" and cell in frame.level.terrain[kind]), None)


def _about(kind: str, exception: str | None = None, name: str | None = None) -> str:
    return f"{name or kind.capitalize()}. {exception or ENTITY_TYPES[kind].help}"


def _about_thing(frame: RenderFrame, entity: Entity) -> str | None:
    kind, index, cell = entity
    runtime, state = frame.runtime, frame.state
    if cell in runtime.objective_at:
        return _about_objective(frame, index)
    if kind == "lamp":
        return _about_lamp(frame, index)
    if kind in ("door", "shutter"):
        return _about_door(frame, index)
    if kind in ("camera", "searchlight") and not is_camera_on(runtime, state, frame.level.cameras[index]):
        return _about(kind, "Switched off, so it sees nothing")
    if kind == "crumble" and 0 < dict(state.devices.crumbling).get(index, 0) <= tuning.CRUMBLE_RETURNS:
        return _about(kind, "It has given way, and will come back")
    return _about(kind)


def _about_objective(frame: RenderFrame, index: int) -> str | None:
    level, state = frame.level, frame.state
    kind = level.objectives[index].kind
    name = level.names.get(level.objectives[index].glyph) or look_of(level, index).capitalize()
    if has(state.taken, index):
        progress = "Done" if has(state.done, index) else "Last out its time"
        return _about(kind, progress, name) if kind in ("safe", "holdout") else None
    if state.alarm:
        return _about(kind, "Barred until the alarm stops", name)
    return _about(kind, "Carry one at a time" if kind == "captive" and state.thief.captive is not None else None, name)


def _about_door(frame: RenderFrame, index: int) -> str:
    door = frame.level.doors[index]
    if not has(frame.state.devices.shut, index):
        return _about(door.kind, "Open for now")
    if is_locked(frame.runtime, frame.state, index):
        return _about(door.kind, "Locked until you have its key; guards need none")
    by_a_holdout = door.kind == "shutter" and any(door.glyph in each.wires for each in frame.level.objectives)
    return _about(door.kind, "A wall that opens when its holdout is done" if by_a_holdout else None)


def _about_guard(frame: RenderFrame, point: Box) -> str | None:
    for guard in frame.state.guards:
        if guard.box.overlaps(point):
            asleep = "Asleep: he hears, but does not see" if guard.asleep else None
            return _about(
                "guard", "Out cold until a colleague wakes him" if guard.alert_state == AlertState.DOWN else asleep
            )
    return None


def _about_lift(frame: RenderFrame, point: Box) -> str | None:
    for lift, box in zip(frame.level.lifts, lift_boxes(frame.runtime, frame.state.devices), strict=True):
        if box.overlaps(point):
            stopped = "Switched off" if lift.on == (lift.glyph in frame.runtime.flipped(frame.state)) else None
            return _about("lift", stopped if any(lift.travel) else "A platform that stays put")
    return None


def _about_lamp(frame: RenderFrame, index: int) -> str:
    if not frame.runtime.is_lit(frame.state, index):
        return "A lamp that is out for good" if has(frame.state.devices.snuffed, index) else "A lamp that is off"
    bare = frame.level.lamps[index].fragile
    return (
        "A bare lamp, which can be put out for good, with some noise"
        if bare
        else "A lamp, which you cannot put out by hand"
    )


def _sides_of(cell: Cell) -> list[Point]:
    (x, y), box = cell.centre, cell.box
    return [(box.left, y), (box.right, y), (x, box.top), (x, box.bottom)]
