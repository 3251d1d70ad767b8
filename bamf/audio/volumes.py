"""The player's volume settings, and which of them governs which sound."""

from typing import NamedTuple

from bamf.audio.names import Ambience, Loop, MusicLayer, Shot


class Volumes(NamedTuple):
    """Each from 0 to 1."""

    master: float
    effects: float
    ambience: float
    music: float


def volume_of(sound: Shot | Loop, volumes: Volumes) -> float:
    match sound:
        case MusicLayer():
            own = volumes.music
        case Ambience():
            own = volumes.ambience
        case _:
            own = volumes.effects
    return min(max(volumes.master, 0), 1) * min(max(own, 0), 1)
