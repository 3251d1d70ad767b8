"""This module decides which effects a tick plays, and how each reaches the thief's ears."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bamf.audio.names import OneShot, SoundEffect
from bamf.audio.sound_events import SoundEvent, sound_events
from bamf.audio.spatial import EARSHOT, FULL, LIFT_RANGE, SILENT, Gain, Listener
from bamf.geometry import TILE
from bamf.sim.events import Event
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State

# These effects have an audible range other than `EARSHOT`. Steps carry as far as their rings are drawn.
_RANGES = {
    SoundEffect.BOOT: 14 * TILE,
    SoundEffect.JINGLING_BOOT: 14 * TILE,
    SoundEffect.SNORE: 12 * TILE,
    SoundEffect.LIFT_JOLT: LIFT_RANGE,
    SoundEffect.SHOT: 2 * EARSHOT,
    # A marksman's aim is a warning, so it must be plain at the full range of his sight.
    SoundEffect.RIFLE_AIM: 4 * EARSHOT,
    SoundEffect.RIFLE_SHOT: 4 * EARSHOT,
    SoundEffect.BELL: 4 * EARSHOT,
    SoundEffect.DEAD_BELL: 2 * EARSHOT,
    SoundEffect.BELL_RUN: 2 * EARSHOT,
}
# The nearest may be behind a wall, but tracing a line to every guard in a crowd would be slow.
_NEAREST_TRIED = 3


class SoundCue(NamedTuple):
    """A request to the mixer to play one sound."""

    sound: OneShot
    gain: Gain = FULL
    muffled: bool = False


def cues_of(runtime: LevelRuntime, state: State, events: Sequence[Event]) -> list[SoundCue]:
    """Return the loudest cue of each effect in a tick. Copies that started together would add up and clip."""
    listener = Listener(runtime, state)
    by_effect = defaultdict[SoundEffect, list[SoundEvent]](list)
    for sound_event in sound_events(runtime, state, events):
        by_effect[sound_event.effect].append(sound_event)
    loudest = (_loudest(listener, alike) for alike in by_effect.values())
    return [cue for cue in loudest if cue.gain != SILENT]


def _loudest(listener: Listener, alike: list[SoundEvent]) -> SoundCue:
    nearest = sorted(alike, key=lambda each: listener.distance(each.place or listener.place))[:_NEAREST_TRIED]
    return max((_spatialised(listener, each) for each in nearest), key=lambda cue: max(cue.gain))


def _spatialised(listener: Listener, sound_event: SoundEvent) -> SoundCue:
    effect, place, strength = sound_event
    gain, muffled = listener.listen(place, _RANGES.get(effect, EARSHOT)) if place else (FULL, False)
    return SoundCue(effect, gain.times(strength), muffled)
