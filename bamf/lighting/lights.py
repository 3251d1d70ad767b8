"""The kinds of light. Lengths are in the scene's own unit, and angles are in degrees from straight down."""

from typing import Literal, NamedTuple

from bamf.lighting.solids.shapes import Tags

Color = tuple[float, float, float]
Falloff = Literal["linear", "square", "banded"]

WHITE: Color = (1.0, 1.0, 1.0)
FALLOFFS: tuple[Falloff, ...] = ("linear", "square", "banded")


class Lamp(NamedTuple):
    """A disc-shaped area light of radius `size` that reaches as far as `radius`. A `cone` under 360 makes it a spot.

    Its light passes through the solids that have the tag, or one of the tags, in `ignore`.
    """

    x: float
    y: float
    radius: float = 10.0
    size: float = 0.3
    color: Color = WHITE
    intensity: float = 1.0
    falloff: Falloff = "linear"
    direction: float = 0.0
    cone: float = 360.0
    ignore: Tags = ()


class Sun(NamedTuple):
    """A directional light, `spread` degrees wide. A positive `angle` shines down and to the right."""

    angle: float = 0.0
    spread: float = 4.0
    color: Color = WHITE
    intensity: float = 1.0


class Sky(NamedTuple):
    """A light that comes evenly from the whole upper half circle."""

    color: Color = WHITE
    intensity: float = 1.0


class Ambient(NamedTuple):
    """A light that is everywhere, even in a sealed room."""

    color: Color = WHITE
    intensity: float = 1.0


Light = Lamp | Sun | Sky | Ambient


class Daylight(NamedTuple):
    """A sun or a sky, as a scene holds it. Its colour includes its intensity."""

    angle: float
    spread: float
    color: Color
    is_reflected: bool  # whether mirrors reflect it
    is_fine: bool = False  # whether it takes twice the usual number of directions
