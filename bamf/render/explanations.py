"""A line about what the cursor is on. It says what the rules would do with that thing now."""

from bamf.geometry import TILE, Box, Cell, Point
from bamf.level.kinds import KINDS, TERRAIN
from bamf.render.moment import Moment
from bamf.render.things import Thing, Things, look_of
from bamf.sim import tuning
from bamf.sim.hands import is_locked
from bamf.sim.light import is_watching
from bamf.sim.machines import lift_boxes
from bamf.sim.state import Mood, has


def explanation(moment: Moment, things: Things, aim: Point) -> str | None:
    """There is none for a thing that is out of sight or has been carried off."""
    cell = Cell(aim[0] // TILE, aim[1] // TILE)
    if not any(map(moment.sees, _sides_of(cell))):
        return None
    thing, point = things.at(cell), Box(*aim, aim[0] + 1, aim[1] + 1)
    if words := (thing and _about_thing(moment, thing)) or _about_guard(moment, point) or _about_lift(moment, point):
        return words
    return next((_about(kind) for kind in TERRAIN if kind != "wall" and cell in moment.level.terrain[kind]), None)


def _about(kind: str, exception: str | None = None, name: str | None = None) -> str:
    return f"{name or kind.capitalize()}. {exception or KINDS[kind].help}"


def _about_thing(moment: Moment, thing: Thing) -> str | None:
    kind, index, cell = thing
    stage, state = moment.stage, moment.state
    if cell in stage.objective_at:
        return _about_objective(moment, index)
    if kind == "lamp":
        return _about_lamp(moment, index)
    if kind in ("door", "shutter"):
        return _about_door(moment, index)
    if kind in ("camera", "searchlight") and not is_watching(stage, state, moment.level.watchers[index]):
        return _about(kind, "Switched off, so it sees nothing")
    if kind == "crumble" and 0 < dict(state.machines.crumbling).get(index, 0) <= tuning.CRUMBLE_RETURNS:
        return _about(kind, "It has given way, and will come back")
    return _about(kind)


def _about_objective(moment: Moment, index: int) -> str | None:
    level, state = moment.level, moment.state
    kind = level.objectives[index].kind
    name = level.names.get(level.objectives[index].glyph) or look_of(level, index).capitalize()
    if has(state.taken, index):
        progress = "Done" if has(state.done, index) else "Last out its time"
        return _about(kind, progress, name) if kind in ("safe", "holdout") else None
    if state.alarm:
        return _about(kind, "Barred until the alarm stops", name)
    return _about(kind, "Carry one at a time" if kind == "captive" and state.thief.captive is not None else None, name)


def _about_door(moment: Moment, index: int) -> str:
    door = moment.level.doors[index]
    if not has(moment.state.machines.shut, index):
        return _about(door.kind, "Open for now")
    if is_locked(moment.stage, moment.state, index):
        return _about(door.kind, "Locked until you have its key; guards need none")
    by_a_holdout = door.kind == "shutter" and any(door.glyph in each.wires for each in moment.level.objectives)
    return _about(door.kind, "A wall that opens when its holdout is done" if by_a_holdout else None)


def _about_guard(moment: Moment, point: Box) -> str | None:
    for guard in moment.state.guards:
        if guard.box.overlaps(point):
            asleep = "Asleep: he hears, but does not see" if guard.asleep else None
            return _about("guard", "Out cold until a colleague wakes him" if guard.mood == Mood.DOWN else asleep)
    return None


def _about_lift(moment: Moment, point: Box) -> str | None:
    for lift, box in zip(moment.level.lifts, lift_boxes(moment.stage, moment.state.machines), strict=True):
        if box.overlaps(point):
            stopped = "Switched off" if lift.on == (lift.glyph in moment.stage.flipped(moment.state)) else None
            return _about("lift", stopped if any(lift.travel) else "A platform that stays put")
    return None


def _about_lamp(moment: Moment, index: int) -> str:
    if not moment.stage.is_lit(moment.state, index):
        return "A lamp that is out for good" if has(moment.state.machines.snuffed, index) else "A lamp that is off"
    bare = moment.level.fixtures[index].fragile
    return (
        "A bare lamp, which can be put out for good, with some noise"
        if bare
        else "A lamp, which you cannot put out by hand"
    )


def _sides_of(cell: Cell) -> list[Point]:
    (x, y), box = cell.centre, cell.box
    return [(box.left, y), (box.right, y), (x, box.top), (x, box.bottom)]
