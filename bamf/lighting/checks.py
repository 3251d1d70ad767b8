"""The checks on the numbers that users give. Quick ones only find that something is wrong, and slow ones name it."""

import reprlib
import struct
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from itertools import chain
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import Rect
from bamf.lighting.errors import SceneError

LARGEST = 1e9  # No number in a scene or a view may be farther than this from zero.

_ANYWHERE, _POSITIVE = (-LARGEST, LARGEST), (0, LARGEST)
_RANGES = {
    **dict.fromkeys(("x", "y", "x1", "y1", "x2", "y2", "angle", "direction"), _ANYWHERE),
    **dict.fromkeys(("w", "h", "radius", "size", "intensity", "color", "tolerance"), _POSITIVE),
    "cone": (0, 360),
    "spread": (0, 180),
}


def as_table(rows: Any, columns: tuple[str, ...]) -> NDArray[np.float64] | None:
    """Return the rows as an array, or None if any is malformed or out of range."""
    try:
        if isinstance(rows, np.ndarray):
            table = rows.astype(np.float64).reshape(len(rows), len(columns))
        elif set(map(len, rows)) <= {len(columns)}:
            table = _as_floats(chain.from_iterable(rows), len(rows) * len(columns)).reshape(-1, len(columns))
        else:
            return None
    except (TypeError, ValueError, OverflowError, struct.error):
        return None
    low, high = _limits_of(columns)
    return table if ((low <= table) & (table <= high)).all() else None


def _as_floats(numbers: Iterable[Any], count: int) -> NDArray[np.float64]:
    """Return Python's numbers as an array. Numpy takes twice as long, and would accept text."""
    floats = np.empty(count)
    struct.pack_into(f"{count}d", floats.data, 0, *numbers)
    return floats


@cache
def _limits_of(columns: tuple[str, ...]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the lowest and the highest value that each column may hold."""
    low, high = np.array([_RANGES[column] for column in columns], np.float64).T
    return low, high


def as_points(points: Iterable[Any]) -> NDArray[np.float64]:
    """Return one point shaped (2,), or many shaped (points, 2)."""
    with suppress(TypeError, ValueError, OverflowError):
        is_array = isinstance(points, np.ndarray)
        rows = points if is_array else [item if isinstance(item, Real) else tuple(item) for item in points]
        given = np.array(rows, np.float64, order="C")
        if not len(given):
            return given.reshape(0, 2)
        if given.ndim <= 2 and given.shape[-1] == 2:
            return given
    raise SceneError(f"cannot sample {reprlib.repr(points)}; give a point (x, y) or a list of points")


def first_fault(faults: Iterable[str | None]) -> SceneError:
    """Return the error for the first fault that the slow checks find."""
    return SceneError(next(filter(None, faults)))


def point_fault(name: str, point: Any) -> str | None:
    """Return a message that says what is wrong with a point, or None if nothing is."""
    if not hasattr(point, "__len__") or len(point) != 2:
        return f"{name} is {reprlib.repr(point)}; give a point (x, y)"
    return range_fault(name, zip("xy", point, strict=True))


def rect_fault(name: str, rect: Any) -> str | None:
    """Return a message that says what is wrong with a rectangle, or None if nothing is."""
    if not hasattr(rect, "__len__") or len(rect) != 4:
        return f"{name} is {rect!r}; give a Rect(x, y, w, h)"
    return range_fault(name, zip(Rect._fields, rect, strict=True))


def range_fault(name: str, fields: Iterable[tuple[str, Any]]) -> str | None:
    """Return a message about the first of these named values that is not a number in its range, or None."""
    for field, value in fields:
        low, high = _RANGES[field]
        if not (isinstance(value, Real) and low <= value <= high):  # type: ignore[operator]
            shown = repr(value) if isinstance(value, str) else value  # Text must not look like a number.
            return f"{name} has {field}={shown}; give a number from {low:g} to {high:g}"
    return None


def fractions_fault(name: str, color: Any) -> str | None:
    """Return a message that says what is wrong with a colour that takes light away, or None if nothing is."""
    is_triple = hasattr(color, "__len__") and len(color) == 3
    if hasattr(color, "hsva") or (is_triple and all(isinstance(c, Real) and 0 <= float(c) <= 1 for c in color)):
        return None
    return f"{name} has color={color!r}; give (red, green, blue), each from 0 to 1, or a pygame.Color"


def as_fractions(color: Any) -> tuple[float, float, float]:
    """Return three numbers, or a `pygame.Color`, as three floats."""
    red, green, blue = color.normalize()[:3] if hasattr(color, "hsva") else color
    return float(red), float(green), float(blue)
