"""Short effects that are one shape each: rings, glows, trails and tracers."""

from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar, Protocol

import numpy as np

from bamf.art.characters.figures import OutlineStyle
from bamf.art.sprites import sprite_picture
from bamf.art.vector import Rgb
from bamf.geometry import Cell, Point
from bamf.render.draw import colors
from bamf.render.draw.brush import HAIRLINE, Array, Brush
from bamf.render.draw.rays import NoiseReach, Visibility, in_tiles, resample
from bamf.render.world.actors import Actor

_VIOLET: Rgb = (140, 72, 255)
_PALE_VIOLET: Rgb = (236, 220, 255)
_FLAME: Rgb = (255, 244, 200)
_CIRCLE = np.array([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 33)])


class Flash(Protocol):
    """An effect that lasts `seconds`, and draws itself at an `age` from 0 to 1."""

    seconds: ClassVar[float]

    def draw(self, brush: Brush, sight: Visibility, age: float) -> None: ...


@dataclass(frozen=True)
class NoiseRing:
    """A ring that spreads as far as a noise is heard. Like the noise it goes beyond sight, but faintly."""

    seconds: ClassVar[float] = 0.5
    earshot: NoiseReach
    urgent: bool

    def draw(self, brush: Brush, sight: Visibility, age: float) -> None:
        color, share = colors.AMBER if self.urgent else colors.PAPER, 1 - 0.7 * max(1 - age / 0.45, 0) ** 2
        opacity = min(1.6 * (1 - age), 1) * (0.8 if self.urgent else 0.48)
        ring = self.earshot.ring(share)
        opacities = opacity * np.where(sight.sees(ring), 1, 0.3)
        brush.line(color, ring, HAIRLINE * (1.3 - 0.4 * age + 0.6 * self.urgent), opacities, shaded=True)


@dataclass(frozen=True)
class Ripple:
    """A small ring for a step that is only heard, or a click that is refused."""

    seconds: ClassVar[float] = 0.5
    place: Point
    color: Rgb

    def draw(self, brush: Brush, sight: Visibility, age: float) -> None:
        radius = 0.2 + 0.7 * age * (2 - age)
        brush.line(self.color, _CIRCLE * radius + in_tiles(self.place), 1.4 * HAIRLINE, 1 - age)


@dataclass(frozen=True)
class AfterImage:
    """The thief's fading silhouette at the place that he teleported from."""

    seconds: ClassVar[float] = 0.3
    actor: Actor
    centre: Point

    def draw(self, brush: Brush, sight: Visibility, age: float) -> None:
        if sight.sees_any(self.centre):
            self.actor.draw_unlit(brush, OutlineStyle(colors.MAGIC, fill=0.55), (1 - age) ** 1.5)


@dataclass(frozen=True)
class Glow:
    """A glow at one end of a teleport. It is small, faint and violet, so as not to pass for a lamp or to strobe."""

    seconds: ClassVar[float] = 0.2
    place: Point

    def draw(self, brush: Brush, sight: Visibility, age: float) -> None:
        if sight.sees_any(self.place):
            brush.discs(_VIOLET, [in_tiles(self.place)], 1.35 + 0.4 * age, 0.6 * (1 - age), softness=1)


@dataclass(frozen=True)
class Trail:
    """The streak of a teleport, which is thickest near the destination and shrinks towards it."""

    seconds: ClassVar[float] = 0.24
    corners: tuple[Point, ...]  # the start, any place on a mirror, and the end

    def draw(self, brush: Brush, sight: Visibility, age: float) -> None:
        points, along = _remaining_path(self.corners, age * age)
        # It narrows again at the very end, so as not to cover the thief.
        radii = 0.2 * (1 - age) * along**1.5 * np.minimum(np.hypot(*(points - points[-1]).T) / 1.2, 1) + 0.012
        seen = sight.sees(points)
        brush.line(_VIOLET, points, radii, 0.7 * seen)
        brush.line(_PALE_VIOLET, points, radii * 0.3, 0.9 * (1 - age) * seen)


@dataclass(frozen=True)
class Shot:
    """A tracer and a muzzle flash. They show over the cover too, since the player is always shown who caught him."""

    seconds: ClassVar[float] = 0.3
    muzzle: Point
    target: Point

    def draw(self, brush: Brush, sight: Visibility, age: float) -> None:
        points, along = _remaining_path((self.muzzle, self.target), age**3)
        brush.line(colors.AMBER, points, (0.03 + 0.07 * along) * (1 - age), 0.7)
        brush.line(_FLAME, points, (0.012 + 0.025 * along) * (1 - age))
        if (size := 1 - age / 0.4) > 0:
            muzzle = np.array(in_tiles(self.muzzle))
            angles = np.arctan2(*(points[-1] - muzzle)[::-1]) + np.array([-1.3, -0.55, 0, 0.55, 1.3])
            tongues = np.stack([np.cos(angles), np.sin(angles)], axis=1) * [[0.4], [0.65], [1.15], [0.65], [0.4]]
            for color, share in ((colors.AMBER, size**0.5), (_FLAME, 0.62 * size)):
                flames = muzzle + tongues[:, None] * [[0], [0.3 * share], [share]]
                brush.line(color, flames, [0.06 * share, 0.15 * share, 0], capped=True)


@dataclass(frozen=True)
class Ringing:
    """An alarm bell that has just been rung, drawn over the one in the world."""

    seconds: ClassVar[float] = 2.5
    cell: Cell
    shakes: bool

    def draw(self, brush: Brush, sight: Visibility, age: float) -> None:
        if sight.sees_any(self.cell.centre):
            (x, y), scale = brush.view.pixel(self.cell.foot), brush.view.scale
            brush.picture(
                *sprite_picture("bell-ringing", (x + self.shakes * 0.06 * scale * np.sin(130 * age), y), scale)
            )


def _remaining_path(corners: tuple[Point, ...], share: float) -> tuple[Array, Array]:
    """Return points from `share` of the way to the end, and how far along them each is, from 0 to 1."""
    places = np.array([in_tiles(corner) for corner in corners])
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(places, axis=0).T))])
    first = [np.interp(share * along[-1], along, axis) for axis in places.T]
    kept = [first, *places[1:][along[1:] >= share * along[-1]]]
    # Each leg is cut up by itself, so that the line goes right up to the bend.
    points = np.concatenate([[first], *(resample(leg)[1:] for leg in pairwise(kept))])
    return points, np.linspace(0, 1, len(points))
