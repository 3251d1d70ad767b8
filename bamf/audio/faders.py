"""Moves the loops' gains smoothly toward what they should be."""

from collections.abc import Mapping

from bamf.audio.names import Ambience, Drone, Loop, MusicLayer
from bamf.audio.spatial import SILENT, Gain

# Seconds from silent to full, and back. A fall turns fatal in a blink; nerves take longer to settle than to jangle.
_FADES = {Drone: (0.05, 0.12), Ambience: (1.5, 0.6), MusicLayer: (0.5, 1.6)}


def faded(gains: Mapping[Loop, Gain], wanted: Mapping[Loop, Gain], seconds: float) -> dict[Loop, Gain]:
    """The gains after that long. Those that fall silent are left out."""
    moved = {}
    for loop in {*gains, *wanted}:
        rise, fall = _FADES[type(loop)]
        sides = zip(gains.get(loop, SILENT), wanted.get(loop, SILENT), strict=True)
        moved[loop] = Gain(*(max(now - seconds / fall, min(goal, now + seconds / rise)) for now, goal in sides))
    return {loop: gain for loop, gain in moved.items() if gain != SILENT}
