"""The loops fade in and out, and never jump to a new gain."""

from collections.abc import Mapping

from bamf.audio.names import Ambience, EffectLoop, Loop, MusicLayer
from bamf.audio.spatial import SILENT, Gain

# These are the seconds from silent to full, and back. The warning of a fatal fall must come at once, and the music
# takes longer to calm down than to rise.
_FADES = {EffectLoop: (0.05, 0.12), Ambience: (1.5, 0.6), MusicLayer: (0.5, 1.6)}


def fade_gains(gains: Mapping[Loop, Gain], wanted: Mapping[Loop, Gain], seconds: float) -> dict[Loop, Gain]:
    """Return the gains after `seconds` of linear fading towards `wanted`. Loops that fall silent are left out."""
    moved = {}
    for loop in {*gains, *wanted}:
        rise, fall = _FADES[type(loop)]
        sides = zip(gains.get(loop, SILENT), wanted.get(loop, SILENT), strict=True)
        moved[loop] = Gain(*(max(now - seconds / fall, min(goal, now + seconds / rise)) for now, goal in sides))
    return {loop: gain for loop, gain in moved.items() if gain != SILENT}
