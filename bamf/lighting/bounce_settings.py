"""The settings of bounced light, as users give them."""

import reprlib
from numbers import Real
from typing import Any, NamedTuple

from bamf.lighting.checks import LARGEST, as_fractions, fractions_fault
from bamf.lighting.errors import SceneError
from bamf.lighting.lights import Color

MAX_STRENGTH = 2


class Bounce(NamedTuple):
    """Light that solids give back. Each bounce fades to nothing over `reach`.

    `color` is the share of each channel that a solid gives back (its albedo), unless it has a colour of its own.
    `strength` scales what bounced light adds to the picture.
    """

    reach: float
    color: Color = (0.6, 0.6, 0.6)
    strength: float = 1.0


def checked_bounce(bounce: Any) -> Bounce | None:
    """Return the settings in plain numbers, or None if they add no light."""
    if bounce is None:
        return None
    if not isinstance(bounce, Bounce):
        raise SceneError(f"bounce is {reprlib.repr(bounce)}; give a Bounce(reach), or None")
    for field, low, high in (("reach", 1 / LARGEST, LARGEST), ("strength", 0, MAX_STRENGTH)):
        value = getattr(bounce, field)
        if not (isinstance(value, Real) and low <= float(value) <= high):
            raise SceneError(f"the bounce has {field}={reprlib.repr(value)}; give a number from {low:g} to {high:g}")
    if fault := fractions_fault("the bounce", bounce.color):
        raise SceneError(fault)
    return Bounce(float(bounce.reach), as_fractions(bounce.color), float(bounce.strength)) if bounce.strength else None
