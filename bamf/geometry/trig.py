"""Deterministic sine and cosine from `+ - * /` alone. The C library's differ between machines in the last bit."""

import math
from functools import lru_cache


@lru_cache(maxsize=4096)
def sin_cos(degrees: float) -> tuple[float, float]:
    """Return the sine and cosine, by Taylor series in Horner form after reducing the angle to within 45 degrees."""
    quarter_turns = round(degrees / 90)
    angle = (degrees - 90 * quarter_turns) * (math.pi / 180)
    sine = cosine = 1.0
    for n in (14, 12, 10, 8, 6, 4, 2):
        sine = 1 - sine * angle * angle / (n * (n + 1))
        cosine = 1 - cosine * angle * angle / (n * (n - 1))
    sine *= angle
    return ((sine, cosine), (cosine, -sine), (-sine, -cosine), (-cosine, sine))[quarter_turns % 4]
