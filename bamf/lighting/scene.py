"""Scenes: solids and lights that are validated once, and held in the arrays that kernels read."""

import math
import reprlib
from collections.abc import Callable, Collection, Iterable, Sequence, Sized
from copy import copy
from functools import lru_cache, partial
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import sin_cos
from bamf.lighting.bounce_settings import Bounce, checked_bounce
from bamf.lighting.checks import LARGEST, as_points, as_table, first_fault, point_fault, range_fault
from bamf.lighting.errors import SceneError
from bamf.lighting.lights import FALLOFFS, Ambient, Color, Daylight, Lamp, Light, Sky, Sun
from bamf.lighting.optics import NO_MIRRORS, NO_PANES, Glass, Mirror, Mirrors, Panes, solids_with_mirrors
from bamf.lighting.solids.collection import Solids
from bamf.lighting.solids.shapes import Shape, Solid, Tag, Tags, tag_set, tags_fault

if TYPE_CHECKING:
    from bamf.lighting.jit import Records


class _ColorLimits(NamedTuple):
    """A colour is taken to run from 0 to 255 if its largest channel is over both limits that apply to it."""

    integers: int  # for three integers
    floats: int  # for any other three numbers
    scaled: int  # for the channel times the intensity


# Lamps fade with distance, so large multipliers make sense for them.
_LAMP_COLOR_LIMITS, _OTHER_COLOR_LIMITS = _ColorLimits(16, 32, 8), _ColorLimits(2, 8, 2)

# In a lamp's record the colour includes the intensity, `falloff` is an index into FALLOFFS, and the aim is a unit
# vector. `cone_cosine` is the cosine of half the cone: -1 for a lamp that shines all round, and 2 for a cone of 0.
_LAMP_FIELDS = ("x", "y", "radius", "size", "red", "green", "blue", "falloff", "aim_x", "aim_y", "cone_cosine")
LAMP = np.dtype([(name, np.float64) for name in _LAMP_FIELDS], align=True)

_LAMP_COLUMNS = ("x", "y", "radius", "size", "color", "color", "color", "intensity", "direction", "cone")


class Scene:
    """A snapshot of solids and lights. Pass one scene's `solids` to the next to skip checking and indexing them."""

    def __init__(
        self,
        solids: Iterable[Shape | Solid] | Solids = (),
        lights: Iterable[Light] = (),
        glass: Iterable[Glass] | Panes = NO_PANES,
        mirrors: Iterable[Mirror] | Mirrors = NO_MIRRORS,
        bounce: Bounce | None = None,
    ) -> None:
        self.bounce = checked_bounce(bounce)
        self.solids = solids if isinstance(solids, Solids) else Solids(solids)
        self.glass = glass if isinstance(glass, Panes) else Panes(glass)
        self.mirrors = mirrors if isinstance(mirrors, Mirrors) else Mirrors(mirrors)
        if isinstance(lights, Light):
            raise SceneError(f"the lights are one {type(lights).__name__}; give a list of them")
        if not np.iterable(lights):
            raise SceneError(f"the lights are {reprlib.repr(lights)}; give a list of them")
        # Lamps come in hundreds, so the usual kind is recognised without a call.
        self.lights = tuple(
            light
            if type(light) is Lamp and type(light.color) is tuple and type(light.direction) is float
            else _with_plain_fields(light)
            for light in lights
        )
        others = [light for light in self.lights if not isinstance(light, Lamp)]
        lamps = [light for light in self.lights if isinstance(light, Lamp)]
        records = _lamp_records(lamps)
        ignores = {i: lamp.ignore for i, lamp in enumerate(lamps) if type(lamp.ignore) is not tuple or lamp.ignore}
        if (
            records is None
            or any(_light_fault("", light) for light in others)
            or any(tags_fault("", tags) for tags in ignores.values())
        ):
            raise first_fault(_light_fault(f"light {i}", light) for i, light in enumerate(self.lights))
        self.lamps = records
        self.ignores: dict[int, frozenset[Tag]] = {index: tag_set(tags) for index, tags in ignores.items()}
        self.daylights = tuple(_as_daylight(light) for light in others if isinstance(light, Sun | Sky))
        self.ambient: Color = 0.0, 0.0, 0.0
        for red, green, blue in (_scaled_color(light) for light in others if isinstance(light, Ambient)):
            self.ambient = self.ambient[0] + red, self.ambient[1] + green, self.ambient[2] + blue

    def __copy__(self) -> "Scene":
        """Return a shallow copy, in a small part of the time that `copy` would take by itself."""
        scene = object.__new__(type(self))
        scene.__dict__.update(self.__dict__)
        return scene

    @property
    def occluders(self) -> Solids:
        """All that blocks light: the solids, and then the mirrors."""
        return solids_with_mirrors(self.solids, self.mirrors) if self.mirrors else self.solids

    def share_geometry_with(self, other: "Scene") -> bool:
        """Take another scene's solids, glass and mirrors, with their indexes, where equal. Return whether all are."""
        if self.solids.same_as(other.solids):
            self.solids = other.solids
        if self.glass.same_as(other.glass):
            self.glass = other.glass
        if self.mirrors.same_as(other.mirrors):
            self.mirrors = other.mirrors
        return self.solids is other.solids and self.glass is other.glass and self.mirrors is other.mirrors

    def with_solids(self, solids: Solids, mirrors: Mirrors | None = None) -> "Scene":
        """Return a scene with the same lights among other solids, and other mirrors if they are given."""
        scene = copy(self)
        scene.solids, scene.mirrors = solids, self.mirrors if mirrors is None else mirrors
        return scene

    def with_lamps(self, lamps: Sequence[Lamp]) -> "Scene":
        """Return this scene with more lamps. Only those are checked, which suits a few torches among many lamps."""
        if isinstance(lamps, Sized) and not len(lamps):
            return self
        scene, added = copy(self), Scene(self.solids, lamps)
        if len(added.lamps) < len(added.lights):
            raise SceneError("with_lamps takes only lamps; give a Sun, Sky or Ambient to a new Scene")
        scene.lights = (*self.lights, *added.lights)
        scene.lamps = np.frombuffer(bytearray(self.lamps.tobytes() + added.lamps.tobytes()), LAMP)
        scene.ignores = self.ignores | {len(self.lamps) + index: tags for index, tags in added.ignores.items()}
        return scene

    def light_at(self, points: Iterable[Collection[float]] | Collection[float]) -> NDArray[np.float32]:
        """Return the light at any points of the world, shaped (points, 3), or (3,) for one (x, y)."""
        from bamf.lighting.probe import Probe  # Numba takes a while to load.

        given = as_points(points)
        rows = given.reshape(-1, 2)
        if not (abs(rows) <= LARGEST).all():
            raise first_fault(point_fault(f"point {i}", row) for i, row in enumerate(rows))
        if not len(rows):
            return np.empty((0, 3), np.float32)
        return Probe.for_scene(self).light_at(self, rows).astype(np.float32).reshape(*given.shape[:-1], 3)

    def can_see(self, eye: Collection[float], target: Collection[float], ignore: Tags = ()) -> bool:
        """Return whether no solid or mirror lies between two points, leaving out solids with a tag in `ignore`."""
        return self._sight_test("can_see", eye, target, ignore)(*map(float, (*eye, *target)))

    def reflections(
        self, eye: Collection[float], target: Collection[float], ignore: Tags = ()
    ) -> list[tuple[float, float]]:
        """Return the points of mirrors at which an eye sees a target, the shortest way first. See `can_see`."""
        is_clear = self._sight_test("reflections", eye, target, ignore)
        x, y, to_x, to_y = map(float, (*eye, *target))
        turns = self.mirrors.turning_points(complex(x, y), complex(to_x, to_y))
        return [turn for turn in turns if is_clear(x, y, *turn) and is_clear(*turn, to_x, to_y)]

    def _sight_test(
        self, caller: str, eye: Collection[float], target: Collection[float], ignore: Tags
    ) -> Callable[[float, float, float, float], bool]:
        """Check a query's arguments, and return a test of whether the line between two points is clear."""
        from bamf.lighting.solids.rays import is_line_clear

        fault = point_fault("the eye", eye) or point_fault("the target", target) or tags_fault(caller, ignore)
        if fault:
            raise SceneError(fault)
        return partial(is_line_clear, self.occluders.bvh, self.occluders.shape_table({0: tag_set(ignore)}))


def _scaled_color(light: Light) -> Color:
    """Return a light's colour multiplied by its intensity."""
    red, green, blue = (float(channel) * float(light.intensity) for channel in light.color)
    return red, green, blue


def _with_plain_fields(light: Any) -> Any:
    """Turn a `pygame.Color` into multipliers, and a `pygame.Vector2` into its angle, without importing pygame."""
    if not isinstance(light, Light):
        return light
    color: Any = light.color
    if type(color) is not tuple and hasattr(color, "hsva"):
        light = light._replace(color=(color.r / 255, color.g / 255, color.b / 255))
    if isinstance(light, Lamp):
        if hasattr(light.direction, "as_polar"):
            return light._replace(direction=_angle_of(light.direction))
    elif isinstance(light, Sun) and hasattr(light.angle, "as_polar"):
        return light._replace(angle=_angle_of(light.angle))
    return light


def _angle_of(vector: Any) -> float:
    return math.degrees(math.atan2(vector.x, vector.y))


def _seems_out_of_255(light: Light) -> bool:
    """Return whether a light's colour seems to run from 0 to 255, and would light everything white."""
    limits = _LAMP_COLOR_LIMITS if isinstance(light, Lamp) else _OTHER_COLOR_LIMITS
    limit = limits.integers if all(isinstance(channel, Integral) for channel in light.color) else limits.floats
    brightest = float(max(light.color))
    return limit < brightest <= 255 and brightest * float(light.intensity) > limits.scaled


def _as_daylight(light: Sun | Sky) -> Daylight:
    """Return a sun or sky in the form that they share. The sky is a sun as wide as the upper half circle."""
    angle, spread = (0, 180) if isinstance(light, Sky) else (light.angle, light.spread)
    return Daylight(float(angle), float(spread), _scaled_color(light), isinstance(light, Sun))


def _lamp_records(lamps: list[Lamp]) -> "Records | None":
    """Return the lamps as LAMP records, or None if any is invalid."""
    try:
        rows = [(x, y, r, s, *color, i, aim, cone) for x, y, r, s, color, i, _, aim, cone, _ in lamps]
        falloffs = [FALLOFFS.index(lamp.falloff) for lamp in lamps]
    except (TypeError, ValueError):
        return None
    table = as_table(rows, _LAMP_COLUMNS)
    if table is None:
        return None
    colors = table[:, 4:7]
    has_large_color = colors.max(initial=0) > _LAMP_COLOR_LIMITS.integers  # This spares most scenes the slower test.
    if has_large_color and any(map(_seems_out_of_255, lamps)):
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


def _is_pair(value: Any) -> bool:
    return isinstance(value, Sized) and not isinstance(value, str) and len(value) == 2


def _light_fault(name: str, light: Any) -> str | None:
    """Return a message that says what is wrong with a light, or None if nothing is."""
    if not isinstance(light, Lamp | Sun | Sky | Ambient):
        return f"{name} is {light!r}; give a Lamp, Sun, Sky or Ambient"
    name = f"{name} ({type(light).__name__})"
    fields = light._asdict()
    color, falloff = fields.pop("color"), fields.pop("falloff", FALLOFFS[0])
    if fault := tags_fault(name, fields.pop("ignore", ())):
        return fault
    if not hasattr(color, "__len__") or len(color) != 3:
        return f"{name} has color={color!r}; give (red, green, blue), each from 0 to 1, or a pygame.Color"
    if not isinstance(falloff, str) or falloff not in FALLOFFS:
        return f"{name} has falloff={falloff!r}; use one of: {', '.join(FALLOFFS)}"
    if _is_pair(fields.get("x")):
        return f"{name} has x={reprlib.repr(fields['x'])}; give x and y apart, as in Lamp(*position, radius)"
    for field in ("direction", "angle"):
        if _is_pair(aim := fields.get(field)):
            return f"{name} has {field}={reprlib.repr(aim)}; give an angle in degrees, or a pygame.Vector2"
    fault = range_fault(name, [*fields.items(), *(("color", channel) for channel in color)])
    if not fault and _seems_out_of_255(light):
        return (
            f"{name} has color={color!r}, but a colour runs from 0 to 1; "
            f"give pygame.Color{tuple(map(int, color))} or {tuple(round(float(c) / 255, 3) for c in color)}, "
            "and use intensity for a brighter light"
        )
    return fault
