"""Which effects a tick plays, and how each reaches the thief's ears."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bamf.audio.happenings import Happening, happenings
from bamf.audio.lifts import LIFTS_CARRY
from bamf.audio.names import Effect, Shot
from bamf.audio.placing import EARSHOT, FULL, SILENT, Ear, Gain
from bamf.geometry import TILE
from bamf.sim.events import Event
from bamf.sim.stage import Stage
from bamf.sim.state import State

# Steps carry as far as their rings are drawn.
_CARRIES = {Effect.BOOT: 14 * TILE, Effect.SNORE: 12 * TILE, Effect.LIFT_JOLT: LIFTS_CARRY, Effect.SHOT: 2 * EARSHOT}
# The nearest may be behind a wall, but tracing a line to every guard in a crowd would be slow.
_NEAREST_TRIED = 3


class Cue(NamedTuple):
    sound: Shot
    gain: Gain = FULL
    muffled: bool = False


def cues(stage: Stage, before: State, state: State, events: Sequence[Event]) -> list[Cue]:
    """Only the loudest of each effect, since copies that start together add up to one that clips."""
    ear, by_effect = Ear(stage, state), defaultdict[Effect, list[Happening]](list)
    for happening in happenings(stage, before, state, events):
        by_effect[happening.effect].append(happening)
    loudest = (_loudest(ear, alike) for alike in by_effect.values())
    return [cue for cue in loudest if cue.gain != SILENT]


def _loudest(ear: Ear, alike: list[Happening]) -> Cue:
    nearest = sorted(alike, key=lambda each: ear.distance(each.place or ear.place))[:_NEAREST_TRIED]
    return max((_placed(ear, each) for each in nearest), key=lambda cue: max(cue.gain))


def _placed(ear: Ear, happening: Happening) -> Cue:
    effect, place, strength = happening
    gain, muffled = ear.listen(place, _CARRIES.get(effect, EARSHOT)) if place else (FULL, False)
    return Cue(effect, gain.times(strength), muffled)
