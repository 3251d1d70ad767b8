"""Explains things where they stand: what `use` would do, what the cursor is on, and where wires lead."""

from bamf.geometry import TILE, Cell, Point
from bamf.render import ink as colors
from bamf.render.explanations import explanation
from bamf.render.ink import Ink
from bamf.render.moment import Moment
from bamf.render.things import Things, look_of
from bamf.render.view import View
from bamf.sim.hands import Hindrance, Offer, offer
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
    if words := explanation(moment, things, aim):
        thing = things.at(Cell(aim[0] // TILE, aim[1] // TILE))
        if thing and thing.kind == "switch":
            _draw_wires(ink, view, moment, things, thing.target)
        ink.label(f"{words}.", (ink.width / 2, ink.height - 14 * ink.unit), anchor="midbottom")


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
