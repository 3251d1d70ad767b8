"""Scenes: solids and lights that are validated once, and held in the arrays that kernels read."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cache, cached_property, lru_cache
from itertools import chain
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import Rect, sin_cos
from bamf.lighting.errors import SceneError
from bamf.lighting.lights import FALLOFFS, Ambient, Color, Lamp, Light, Sky, Sun

if TYPE_CHECKING:
    from bamf.lighting.jit import Records

LARGEST = 1e9  # No number in a scene or a view may be farther than this from zero.
# A colour is taken to run from 0 to 255 if its largest channel is over the first limit, and is over the second when
# multiplied by the intensity.
# Lamps fade with distance, so large multipliers make sense for them.
_LAMP_COLOR_LIMITS, _OTHER_COLOR_LIMITS = (32, 8), (8, 2)

# In a lamp's record the colour includes the intensity, `falloff` is an index into FALLOFFS, and the aim is a unit
# vector. `cone_cosine` is the cosine of half the cone: -1 for a lamp that shines all round, and 2 for a cone of 0.
_LAMP_FIELDS = ("x", "y", "radius", "size", "red", "green", "blue", "falloff", "aim_x", "aim_y", "cone_cosine")
LAMP = np.dtype([(name, np.float64) for name in _LAMP_FIELDS], align=True)

_ANYWHERE, _POSITIVE = (-LARGEST, LARGEST), (0, LARGEST)
_RANGES = {
    **dict.fromkeys(("x", "y", "angle", "direction"), _ANYWHERE),
    **dict.fromkeys(("w", "h", "radius", "size", "intensity", "color"), _POSITIVE),
    "cone": (0, 360),
    "spread": (0, 180),
}
_LAMP_COLUMNS = ("x", "y", "radius", "size", "color", "color", "color", "intensity", "direction", "cone")


class Solids:
    """The rectangles that block light (occluders). Building their BVH takes time, so scenes can share one `Solids`."""

    def __init__(self, rects: Iterable[Sequence[float]]) -> None:
        rows = rects if isinstance(rects, np.ndarray | list | tuple) else list(rects)
        table = _as_table(rows, Rect._fields)
        if table is None:
            raise SceneError(next(filter(None, (rect_fault(f"solid {i}", row) for i, row in enumerate(rows)))))
        table.flags.writeable = False
        self.array = table

    def __len__(self) -> int:
        return len(self.array)

    def __iter__(self) -> Iterator[Rect]:
        return map(Rect._make, self.array.tolist())

    def same_as(self, other: "Solids") -> bool:
        return self is other or np.array_equal(self.array, other.array)

    @cached_property
    def bvh(self) -> "Records":
        from bamf.lighting.bvh import build_bvh  # Numba takes a while to load.

        return build_bvh(self.array)


class Scene:
    """A snapshot of solids and lights. Pass one scene's `solids` to the next to skip checking and indexing them."""

    def __init__(self, solids: Iterable[Sequence[float]] | Solids = (), lights: Iterable[Light] = ()) -> None:
        self.solids = solids if isinstance(solids, Solids) else Solids(solids)
        self.lights = tuple(map(_with_plain_color, lights))
        # The quick checks only say that something is wrong. The slow ones then name it.
        others = [light for light in self.lights if not isinstance(light, Lamp)]
        lamps = _lamp_records([light for light in self.lights if isinstance(light, Lamp)])
        if lamps is None or any(_light_fault("", light) for light in others):
            raise SceneError(next(filter(None, (_light_fault(f"light {i}", x) for i, x in enumerate(self.lights)))))
        self.lamps = lamps
        self.daylights = tuple(_as_sun(light) for light in others if isinstance(light, Sun | Sky))
        ambients = [_scaled_color(light) for light in others if isinstance(light, Ambient)]
        red, green, blue = np.add.reduce([(0.0, 0.0, 0.0), *ambients]).tolist()
        self.ambient: Color = (red, green, blue)

    def with_solids(self, solids: Solids) -> "Scene":
        """Return a scene with the same lights among other solids."""
        scene = copy(self)
        scene.solids = solids
        return scene

    def with_lamps(self, lamps: Sequence[Lamp]) -> "Scene":
        """Return this scene with more lamps. Only those are checked, which suits a few torches among many lamps."""
        if not lamps:
            return self
        scene, added = copy(self), Scene(self.solids, lamps)
        scene.lights = (*self.lights, *added.lights)
        scene.lamps = np.concatenate([self.lamps.view(np.float64), added.lamps.view(np.float64)]).view(LAMP)
        return scene


def _scaled_color(light: Light) -> Color:
    """Return a light's colour multiplied by its intensity."""
    red, green, blue = (float(channel) * float(light.intensity) for channel in light.color)
    return red, green, blue


def rect_fault(name: str, rect: Any) -> str | None:
    """Return a message that says what is wrong with a rectangle, or None if nothing is."""
    if not hasattr(rect, "__len__") or len(rect) != 4:
        return f"{name} is {rect!r}; give a Rect(x, y, w, h)"
    return _range_fault(name, zip(Rect._fields, rect, strict=True))


def _with_plain_color(light: Light) -> Light:
    """Turn a `pygame.Color` into three numbers from 0 to 1, without importing pygame."""
    color: Any = getattr(light, "color", None)
    if type(color) is not tuple and hasattr(color, "hsva") and isinstance(light, Light):
        return light._replace(color=(color.r / 255, color.g / 255, color.b / 255))
    return light


def _seems_out_of_255(brightest: Any, intensity: Any, limits: tuple[int, int]) -> Any:
    """Return whether a colour seems to run from 0 to 255, and would light everything white. This also takes arrays."""
    return (brightest > limits[0]) & (brightest <= 255) & (brightest * intensity > limits[1])


def _as_sun(light: Sun | Sky) -> Sun:
    """Return a sun or sky as a Sun of intensity 1. The sky is a sun as wide as the upper half circle."""
    angle, spread = (0, 180) if isinstance(light, Sky) else (light.angle, light.spread)
    return Sun(float(angle), float(spread), _scaled_color(light))


def _as_table(rows: Any, columns: tuple[str, ...]) -> NDArray[np.float64] | None:
    """Return the rows as an array, or None if any is malformed or out of range. The slow checks then find which."""
    try:
        if isinstance(rows, np.ndarray):
            table = rows.astype(np.float64).reshape(len(rows), len(columns))
        elif set(map(len, rows)) <= {len(columns)}:
            table = np.fromiter(chain.from_iterable(rows), np.float64).reshape(-1, len(columns))
        else:
            return None
    except (TypeError, ValueError, OverflowError):
        return None
    low, high = _limits_of(columns)
    return table if ((low <= table) & (table <= high)).all() else None


@cache
def _limits_of(columns: tuple[str, ...]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the lowest and the highest value that each column may hold."""
    low, high = np.array([_RANGES[column] for column in columns], np.float64).T
    return low, high


def _lamp_records(lamps: list[Lamp]) -> "Records | None":
    """Return the lamps as LAMP records, or None if any is invalid."""
    try:
        rows = [(x, y, r, s, *color, i, aim, cone) for x, y, r, s, color, i, _, aim, cone in lamps]
        falloffs = [FALLOFFS.index(lamp.falloff) for lamp in lamps]
    except (TypeError, ValueError):
        return None
    table = _as_table(rows, _LAMP_COLUMNS)
    if table is None:
        return None
    colors = table[:, 4:7]
    has_large_color = colors.max(initial=0) > _LAMP_COLOR_LIMITS[0]  # This spares most scenes the slower test.
    if has_large_color and _seems_out_of_255(colors.max(axis=1), table[:, 7], _LAMP_COLOR_LIMITS).any():
        return None
    records = np.zeros((len(lamps), len(_LAMP_FIELDS)))
    records[:, :4] = table[:, :4]
    records[:, 4:7] = colors * table[:, 7:8]
    records[:, 7] = falloffs
    records[:, 10] = -1
    spots = np.flatnonzero(table[:, 9] < 360)
    if len(spots):
        records[spots, 8:] = [_spot_fields(direction, cone) for direction, cone in table[spots, 8:].tolist()]
    return records.view(LAMP).reshape(-1)


@lru_cache(maxsize=256)  # Many spots point the same way, as guards' torches do.
def _spot_fields(direction: float, cone: float) -> tuple[float, float, float]:
    """Return the `aim_x`, `aim_y` and `cone_cosine` of a spot's record."""
    return *sin_cos(direction), sin_cos(cone / 2)[1] if cone else 2


def _light_fault(name: str, light: Any) -> str | None:
    """Return a message that says what is wrong with a light, or None if nothing is."""
    if not isinstance(light, Lamp | Sun | Sky | Ambient):
        return f"{name} is {light!r}; give a Lamp, Sun, Sky or Ambient"
    name = f"{name} ({type(light).__name__})"
    fields = light._asdict()
    color, falloff = fields.pop("color"), fields.pop("falloff", FALLOFFS[0])
    if not hasattr(color, "__len__") or len(color) != 3:
        return f"{name} has color={color!r}; give (red, green, blue), each from 0 to 1, or a pygame.Color"
    if falloff not in FALLOFFS:
        return f"{name} has falloff={falloff!r}; use one of: {', '.join(FALLOFFS)}"
    fault = _range_fault(name, [*fields.items(), *(("color", channel) for channel in color)])
    limits = _LAMP_COLOR_LIMITS if isinstance(light, Lamp) else _OTHER_COLOR_LIMITS
    if not fault and _seems_out_of_255(float(max(color)), float(light.intensity), limits):
        return (
            f"{name} has color={color!r}, but a colour runs from 0 to 1; "
            f"give pygame.Color{tuple(map(int, color))} or {tuple(round(float(c) / 255, 3) for c in color)}, "
            "and use intensity for a brighter light"
        )
    return fault


def _range_fault(name: str, fields: Iterable[tuple[str, Any]]) -> str | None:
    for field, value in fields:
        low, high = _RANGES[field]
        if not (isinstance(value, Real) and low <= value <= high):  # type: ignore[operator]
            return f"{name} has {field}={value}; give a number from {low:g} to {high:g}"
    return None
