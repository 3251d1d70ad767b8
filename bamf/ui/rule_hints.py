"""The hints that belong to no level. The player is told each once, on first seeing a thing that it is about."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator

from bamf.geometry import Box, Point, within
from bamf.level import Level
from bamf.render.frame import RenderFrame
from bamf.sim import tuning
from bamf.sim.bitset import has, indices
from bamf.sim.guard_types import GUARD_TYPES
from bamf.sim.spatial_hash import SpatialHash
from bamf.sim.state import OUT_OF_ACTION, Guard, ItemKind

SLOW_AIM = "slow-aim"  # This one is about no thing, and is told after the first teleport in mid-air.
# Each names a rule or a control, never an answer. Of two about one thing, the first goes first.
RULE_HINTS = {
    "marksman": "A marksman sees you in bright light anywhere in his long cone. He fires when the red ring closes.",
    "sentry": "A sentry hears you arrive above him, and sees your trail where it is bright.",
    "chute": "A chute turns a fall sideways at the same speed. A wall is then as hard as a floor.",
    "trigger": "Tripwires throw a switch when you enter them, on foot or by teleport.",
    "trap": "This prize is wired: taking it throws a switch. Point at it to see what that works.",
    "boards": "Boards break when something hits them as fast as a loud landing.",
    "plate": "A plate is a switch that is on while somebody or a sandbag rests on it.",
    "pump": "Hold {use} to work a pump. It runs for a while, and then stops.",
    "interlock": "Some things need several of their switches on at once.",
    "sandbag": "{carry} picks up a sandbag. Press it again to let go, and the bag keeps your speed.",
    "lantern": "{carry} picks up a lantern and lets it go. It lights whoever carries it.",
    "body": "{carry} picks up a body and lets it go. Nobody finds one that is out of sight.",
    "pocket": "Some guards carry a key. Crouch behind one with {down} and hold {use}, or take it once he is down.",
    "keyhole": "Stand beside a door with a keyhole to see through it. The teleport does not pass.",
    "mirror": "You can teleport to whatever a mirror shows you: click on the place itself. Guards see in mirrors too.",
    SLOW_AIM: "For more time to aim, {slow_aim} turns on slow motion in mid-air. The clock slows too.",
}
_ORDER = {rule: index for index, rule in enumerate(RULE_HINTS)}
_DANGER_DISCOUNT = 0.5  # A guard counts as this much of his distance.
_BUCKET_SIZE = tuning.length(30)
_NEAREST_TRIED = 8  # of each kind, since tracing a line to every cell of a large zone would be slow


class RuleSubjects:
    """Finds the things in a level that the rule hints are about."""

    def __init__(self, level: Level) -> None:
        places = defaultdict[str, list[tuple[Point, Box]]](list)
        for rule, box in _fixed_subjects(level):
            places[rule].append((box.centre, box))
        self._fixed = {rule: SpatialHash(boxes, _BUCKET_SIZE) for rule, boxes in places.items()}

    def nearest_in_sight(self, frame: RenderFrame, rules: Collection[str], reach: int) -> str | None:
        """Return that one of some rules which is about the nearest thing that the thief sees within a reach."""
        eye = frame.thief.eye
        subjects = [(rule, place) for rule, place in _changing_subjects(frame) if rule in rules]
        for rule in self._fixed.keys() & rules:
            near = self._fixed[rule].around(eye, reach)[:_NEAREST_TRIED]
            subjects += [(rule, _nearest_point(box, eye)) for _, box in near]
        in_reach = sorted(
            (math.dist(place, eye) * (_DANGER_DISCOUNT if rule in GUARD_TYPES else 1), _ORDER[rule], rule, place)
            for rule, place in subjects
            if within(place, eye, reach)
        )
        return next((rule for _, _, rule, place in in_reach if frame.sees(place)), None)


def rules_demonstrated(frame: RenderFrame) -> Iterator[str]:
    """Yield the rules that the player has shown that he knows, by putting them to use."""
    state, level, thief = frame.state, frame.level, frame.state.thief
    shown = {
        "chute": thief.is_hurtling or thief.launched,
        "boards": state.devices.broken,
        "pump": any(level.switches[index].kind == "pump" for index in indices(state.devices.thrown)),
        "interlock": any(level.wiring.interlocks[index].needs > 1 for index in indices(state.devices.met)),
        "pocket": any(has(state.taken, key) for key in level.key_carriers),
        "keyhole": frame.sight.keyhole,
    }
    yield from (rule for rule, is_shown in shown.items() if is_shown)
    if thief.carrying:
        yield thief.carrying.kind


def _fixed_subjects(level: Level) -> Iterator[tuple[str, Box]]:
    for kind in ("chute", "boards"):
        yield from ((kind, each.cell.box) for each in level.entities[kind])
    for kind in ("mirror", "reflector"):
        yield from (("mirror", each.cell.box) for each in level.entities[kind])
    counted = {glyph for glyph, condition in level.conditions.items() if condition.needs > 1}
    for switch in level.switches:
        yield from ((switch.kind, cell.box) for cell in switch.cells)
        if counted.intersection(switch.wires):
            yield "interlock", switch.cell.box
    yield from (("keyhole", Box.from_rect(door.area)) for door in level.doors if door.keyhole)


def _changing_subjects(frame: RenderFrame) -> Iterator[tuple[str, Point]]:
    state = frame.state
    for guard in state.guards:
        if guard.alert_state not in OUT_OF_ACTION:
            yield guard.kind, guard.eye
            if guard.kind == "marksman" and not guard.asleep:
                yield from ((guard.kind, place) for place in _line_of_fire(frame, guard))
        elif guard.can_be_found and guard.type.can_be_carried:
            yield "body", guard.slumped_box.centre
    for key, guard_index in frame.level.key_carriers.items():
        if not has(state.taken, key):
            yield "pocket", state.guards[guard_index].eye
    for index, each in enumerate(frame.level.objectives):
        if each.wires and each.kind != "holdout" and not has(state.taken, index):
            yield "trap", each.cell.centre
    yield from ((each.item.kind, each.centre) for each in state.loose if each.item.kind != ItemKind.BODY)


def _line_of_fire(frame: RenderFrame, guard: Guard) -> Iterator[Point]:
    """Yield the place nearest to the thief in the middle of a marksman's cone, which shows long before he does."""
    (x, y), reach = guard.eye, guard.type.sight_range
    place = x + guard.facing * max(0, min((frame.thief.x - x) * guard.facing, reach)), y
    if frame.terrain.can_see(guard.eye, place):
        yield place


def _nearest_point(box: Box, eye: Point) -> Point:
    """Return the point of a box that is nearest to an eye, since the middle of a wall cannot be seen."""
    return max(box.left, min(eye[0], box.right)), max(box.top, min(eye[1], box.bottom))
