"""The player's volume settings, and which of them governs which sound."""

from typing import NamedTuple

from bamf.audio.names import Ambience, Loop, MusicLayer, OneShot


class Volumes(NamedTuple):
    """The volume settings, each from 0 to 1."""

    master: float
    effects: float
    ambience: float
    music: float


def volume_of(sound: OneShot | Loop, volumes: Volumes) -> float:
    """Return the master volume times that of the sound's own category."""
    match sound:
        case MusicLayer():
            own = volumes.music
        case Ambience():
            own = volumes.ambience
        case _:
            own = volumes.effects
    return min(max(volumes.master, 0), 1) * min(max(own, 0), 1)
