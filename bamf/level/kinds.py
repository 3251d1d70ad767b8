"""The one table of what a level can hold. The parser, its errors and the reference page all follow it."""

from typing import NamedTuple

from bamf.level.values import Choice, Glyphs, HexColor, Number, ValueType
from bamf.lighting.lights import FALLOFFS

FORMAT_VERSION = 1
MAX_SIDE = 1024


class Field(NamedTuple):
    type: ValueType
    default: str
    help: str


class Kind(NamedTuple):
    help: str
    fields: dict[str, Field] = {}  # noqa: RUF012 - never changed
    glyphs: str = ""
    limit: int | None = None


_ANGLE = Number(-360, 360, "degrees")
_GLOW = {
    "color": Field(HexColor(), "#ffffff", "The light's colour"),
    "intensity": Field(Number(0, 100), "1", "Multiplies the colour"),
}

# Lines above the map, written `sun: angle=20`.
SETTINGS = {
    "ambient": Kind("Light that is everywhere", _GLOW),
    "sun": Kind(
        "Light from one direction, outside the level",
        {
            "angle": Field(_ANGLE, "0", "0 shines straight down; positive shines down and to the right"),
            "spread": Field(Number(0, 180, "degrees"), "4", "The sun's width; more gives softer shadows"),
            **_GLOW,
        },
    ),
    "sky": Kind("Light from the whole upper half circle", _GLOW),
}

# What a glyph can stand for, written `a = lamp radius=9` in the legend.
KINDS = {
    "air": Kind("Nothing", glyphs=". "),
    "wall": Kind("Stops bodies, sight, light and the teleport", glyphs="#"),
    "glass": Kind("Stops bodies only", glyphs="|"),
    "start": Kind("Where the thief begins; a level has exactly one", glyphs="@"),
    "exit": Kind("Standing here with all the loot wins", glyphs=">"),
    "loot": Kind("Required, and taken on touch", glyphs="$"),
    "lamp": Kind(
        "A light at the centre of its cell",
        {
            "radius": Field(Number(0, 2048, "tiles"), "10", "How far the light reaches"),
            "size": Field(Number(0, 16, "tiles"), "0.3", "The radius of the glowing disc; 0 gives hard shadows"),
            **_GLOW,
            "falloff": Field(Choice(FALLOFFS), "linear", "How the light fades with distance"),
            "direction": Field(_ANGLE, "0", "Where a spot points, measured like the sun's angle"),
            "cone": Field(Number(0, 360, "degrees"), "360", "A spot's full width"),
        },
        glyphs="*",
        limit=4096,
    ),
    "guard": Kind(
        "Watches, listens and shoots",
        {
            "facing": Field(Choice(("left", "right")), "right", "The way he looks at first, and at his post"),
            "patrol": Field(Glyphs(), "", "Places to walk to in turn, round and round; without any he keeps his post"),
        },
        glyphs="G",
        limit=512,
    ),
    "marker": Kind("An invisible place for a patrol to name"),
}
