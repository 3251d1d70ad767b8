"""Explains things where they stand: what `use` would do, what the cursor is on, and where wires lead."""

from bamf.geometry import TILE, Box, Cell, Point
from bamf.level.kinds import KINDS, TERRAIN
from bamf.render import ink as colors
from bamf.render.ink import Ink
from bamf.render.moment import Moment
from bamf.render.things import Thing, Things, look_of
from bamf.render.view import View
from bamf.sim.hands import Hindrance, Offer, offer
from bamf.sim.machines import lift_boxes
from bamf.sim.state import Job, has

# By look.
_VERBS = {
    "safe": "crack the safe",
    "desk": "search the desk",
    "cabinet": "search the cabinet",
    "chest": "pick the lock",
    "case": "open the case",
    "lectern": "read",
    "bell": "ring the bell",
    "wheel": "turn the wheel",
    "lever": "pull the lever",
    "key": "take the key",
    "captive": "untie",
}
_HINDRANCES = {
    Hindrance.LOCKED: "Locked: find its key",
    Hindrance.ALARM: "Barred until the alarm stops",
    Hindrance.FOOTING: "Stand still first",
    Hindrance.HANDS_FULL: "Carry one at a time",
}


def draw_offer(ink: Ink, view: View, moment: Moment, things: Things, use_key: str) -> None:
    offered, thief = offer(moment.stage, moment.state), moment.thief
    if offered is None:
        return
    above = view.pixel((offered.place[0], min(offered.place[1] - TILE, thief.box.top) - TILE // 2))
    if offered.task == thief.task:
        ink.bar(ink.box(-30, -8, 60, 7, above), thief.progress / offered.ticks, colors.GOLD)
    elif offered.task.job == Job.GUARD and moment.state.guards[offered.task.target].startle:
        ink.label("He is about to turn!", above, colors.DANGER, "midbottom")
    elif offered.hindrance:
        ink.label(_HINDRANCES[offered.hindrance], above, colors.AMBER, "midbottom")
    else:
        ink.label(f"{'Hold ' if offered.ticks else ''}{use_key}: {_verb(moment, offered)}", above, anchor="midbottom")
    if offered.task.job == Job.SWITCH:
        _draw_wires(ink, view, moment, things, offered.task.target)


def draw_explanation(ink: Ink, view: View, moment: Moment, things: Things, aim: Point) -> None:
    """A line at the foot of the screen about what the cursor is on, if it is in sight."""
    cell = Cell(aim[0] // TILE, aim[1] // TILE)
    thing = things.at(cell)
    kind = thing.kind if thing else _kind_at(moment, cell, aim)
    if kind is None or not any(map(moment.sees, _sides_of(cell))):
        return
    if thing and kind == "switch":
        _draw_wires(ink, view, moment, things, thing.target)
    words = _about_thing(moment, thing) if thing else _about_kind(kind)
    ink.label(f"{words}.", (ink.width / 2, ink.height - 14 * ink.unit), anchor="midbottom")


def _about_kind(kind: str, name: str | None = None) -> str:
    return f"{name or kind.capitalize()}. {KINDS[kind].help}"


def _about_thing(moment: Moment, thing: Thing) -> str:
    level = moment.level
    if thing.kind == "lamp":
        return _about_lamp(moment, thing.target)
    if thing.cell in moment.stage.objective_at:
        name = level.names.get(level.objectives[thing.target].glyph)
        return _about_kind(thing.kind, name or look_of(level, thing.target).capitalize())
    return _about_kind(thing.kind)


def _about_lamp(moment: Moment, index: int) -> str:
    if not moment.stage.is_lit(moment.state, index):
        return "A lamp that is out for good" if has(moment.state.machines.snuffed, index) else "A lamp that is off"
    bare = moment.level.fixtures[index].fragile
    return (
        "A bare lamp, which can be put out for good, with some noise"
        if bare
        else "A lamp, which you cannot put out by hand"
    )


def _kind_at(moment: Moment, cell: Cell, aim: Point) -> str | None:
    point = Box(*aim, aim[0] + 1, aim[1] + 1)
    if any(guard.box.overlaps(point) for guard in moment.state.guards):
        return "guard"
    if any(lift.overlaps(point) for lift in lift_boxes(moment.stage, moment.state.machines)):
        return "lift"
    return next((kind for kind in TERRAIN if kind != "wall" and cell in moment.level.terrain[kind]), None)


def _sides_of(cell: Cell) -> list[Point]:
    (x, y), box = cell.centre, cell.box
    return [(box.left, y), (box.right, y), (x, box.top), (x, box.bottom)]


def _verb(moment: Moment, offered: Offer) -> str:
    job, target = offered.task
    if job == Job.OBJECTIVE:
        return _VERBS[look_of(moment.level, target)]
    if job == Job.DOOR:
        return "open" if has(moment.state.machines.shut, target) else "shut"
    return {Job.GUARD: "take down", Job.SWITCH: "switch", Job.LAMP: "put out"}[job]


def _draw_wires(ink: Ink, view: View, moment: Moment, things: Things, index: int) -> None:
    switch = moment.level.switches[index]
    x, y = view.pixel(switch.cell.centre)
    for end_x, end_y in map(view.pixel, things.wire_ends(switch.cell, switch.wires)):
        ink.line(colors.SAFE, [(x, y), (x, end_y), (end_x, end_y)])
        ink.dot(colors.SAFE, (end_x, end_y), 7, 1)
