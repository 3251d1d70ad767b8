"""Which effects a tick plays, and how each reaches the thief's ears."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bamf.audio.lifts import LIFTS_CARRY
from bamf.audio.names import Effect, Shot
from bamf.audio.sound_events import SoundEvent, sound_events
from bamf.audio.spatial import EARSHOT, FULL, SILENT, Ear, Gain
from bamf.geometry import TILE
from bamf.sim.events import Event
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State

# Steps carry as far as their rings are drawn.
_CARRIES = {Effect.BOOT: 14 * TILE, Effect.SNORE: 12 * TILE, Effect.LIFT_JOLT: LIFTS_CARRY, Effect.SHOT: 2 * EARSHOT}
# The nearest may be behind a wall, but tracing a line to every guard in a crowd would be slow.
_NEAREST_TRIED = 3


class Cue(NamedTuple):
    sound: Shot
    gain: Gain = FULL
    muffled: bool = False


def cues(runtime: LevelRuntime, before: State, state: State, events: Sequence[Event]) -> list[Cue]:
    """Only the loudest of each effect, since copies that start together add up to one that clips."""
    ear, by_effect = Ear(runtime, state), defaultdict[Effect, list[SoundEvent]](list)
    for sound_event in sound_events(runtime, before, state, events):
        by_effect[sound_event.effect].append(sound_event)
    loudest = (_loudest(ear, alike) for alike in by_effect.values())
    return [cue for cue in loudest if cue.gain != SILENT]


def _loudest(ear: Ear, alike: list[SoundEvent]) -> Cue:
    nearest = sorted(alike, key=lambda each: ear.distance(each.place or ear.place))[:_NEAREST_TRIED]
    return max((_placed(ear, each) for each in nearest), key=lambda cue: max(cue.gain))


def _placed(ear: Ear, sound_event: SoundEvent) -> Cue:
    effect, place, strength = sound_event
    gain, muffled = ear.listen(place, _CARRIES.get(effect, EARSHOT)) if place else (FULL, False)
    return Cue(effect, gain.times(strength), muffled)
