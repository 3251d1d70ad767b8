"""The brightness setting: a monotonic tone curve over the lit picture, which mostly moves the dark levels."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

# How many times as bright the darkest levels are at full brightness. From 4 on, the curve would turn back.
_MAX_GAIN = 2.5


def apply_brightness(level: float, brightness: float) -> float:
    """Map one channel, from 0 to 1. Black and white stay as they are, and a brightness of 0 changes nothing."""
    gain: float = _MAX_GAIN**brightness
    return level + (gain - 1) * level * (1 - level) ** 2


@lru_cache(maxsize=1)
def tone_table(brightness: float) -> NDArray[np.uint8]:
    """Return the curve as a lookup table (LUT) for each value of a byte. Both back ends use it, so that they agree."""
    return np.array([round(255 * apply_brightness(byte / 255, brightness)) for byte in range(256)], np.uint8)
