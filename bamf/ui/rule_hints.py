"""The hints that belong to no level. The player is told each once, on first seeing a thing that it is about."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from bamf.geometry import Box, Point, within
from bamf.level import Level
from bamf.render.frame import RenderFrame
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.spatial_hash import SpatialHash
from bamf.sim.state import OUT_OF_ACTION, ItemKind

# Each names a rule or a control, never an answer. When several are due, the first goes first, so dangers lead.
RULE_HINTS = {
    "marksman": "A marksman sees you in bright light anywhere in his long cone. He fires when the red ring closes.",
    "sentry": "A sentry hears you arrive above him, and sees your trail where it is bright.",
    "chute": "A chute turns a fall sideways at the same speed. A wall is then as hard as a floor.",
    "trigger": "Tripwires throw a switch when you enter them, on foot or by teleport.",
    "trap": "This prize is wired: taking it throws a switch. Point at it to see what that works.",
    "boards": "Boards break when something hits them as fast as a loud landing.",
    "plate": "A plate is a switch that is on while a weight rests on it.",
    "pump": "Hold {use} to work a pump. It runs for a while, and then stops.",
    "interlock": "Some things need several of their switches on at once.",
    "sandbag": "{carry} picks up a sandbag. Press it again to let go, and the bag keeps your speed.",
    "lantern": "{carry} picks up a lantern and lets it go. It lights whoever carries it.",
    "body": "{carry} picks up a body and lets it go. Nobody finds one that is out of sight.",
    "pocket": "This guard has a key. Crouch behind him with {down} and hold {use}, or take it once he is down.",
    "keyhole": "Stand beside a door with a keyhole to see through it. The teleport does not pass.",
}
_RANGE = tuning.length(30)
_NEAREST_TRIED = 8  # of each kind, since tracing a line to every cell of a large zone would be slow


class RuleSubjects:
    """Finds the things in a level that the rule hints are about."""

    def __init__(self, level: Level) -> None:
        places = defaultdict[str, list[tuple[Point, Box]]](list)
        for rule, box in _fixed_subjects(level):
            places[rule].append((box.centre, box))
        self._fixed = {rule: SpatialHash(boxes, _RANGE) for rule, boxes in places.items()}

    def first_in_sight(self, frame: RenderFrame, rules: Collection[str]) -> str | None:
        """Return the first of some rules that is about a thing which the thief can see, and which is near."""
        eye = frame.thief.eye
        seen = {
            rule
            for rule, place in _moving_subjects(frame)
            if rule in rules and within(place, eye, _RANGE) and frame.sees(place)
        }
        for rule in RULE_HINTS:
            near = self._fixed[rule].around(eye, _RANGE) if rule in rules and rule in self._fixed else []
            if rule in seen or any(frame.sees(_nearest_point(box, eye)) for _, box in near[:_NEAREST_TRIED]):
                return rule
        return None


def _fixed_subjects(level: Level) -> Iterator[tuple[str, Box]]:
    for kind in ("chute", "boards"):
        yield from ((kind, each.cell.box) for each in level.entities[kind])
    counted = {glyph for glyph, condition in level.conditions.items() if condition.needs > 1}
    for switch in level.switches:
        yield from ((switch.kind, cell.box) for cell in switch.cells)
        if counted.intersection(switch.wires):
            yield "interlock", switch.cell.box
    yield from (("trap", each.cell.box) for each in level.objectives if each.wires and each.kind != "holdout")
    yield from (("keyhole", Box.from_rect(door.area)) for door in level.doors if door.keyhole)


def _moving_subjects(frame: RenderFrame) -> Iterator[tuple[str, Point]]:
    state = frame.state
    for guard in state.guards:
        if guard.alert_state not in OUT_OF_ACTION:
            yield guard.kind, guard.eye
        elif guard.can_be_found and guard.type.can_be_carried:
            yield "body", guard.slumped_box.centre
    for key, guard_index in frame.level.key_carriers.items():
        if not has(state.taken, key):
            yield "pocket", state.guards[guard_index].eye
    yield from ((each.item.kind, each.centre) for each in state.loose if each.item.kind != ItemKind.BODY)


def _nearest_point(box: Box, eye: Point) -> Point:
    """Return the point of a box that is nearest to an eye, since the middle of a wall cannot be seen."""
    return max(box.left, min(eye[0], box.right)), max(box.top, min(eye[1], box.bottom))
