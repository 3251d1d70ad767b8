"""The one table of what a level can hold.

The parser, its errors, the fingerprint, the reference page and the editor's palette all follow from these rows. A new
row needs no other change in this package. With no `role`, the things that it places arrive in `Level.entities`.
"""

from enum import Enum, auto
from typing import NamedTuple

from bamf.level.field_types import (
    Choice,
    Count,
    FreeText,
    Glyphs,
    HexColor,
    Lines,
    Number,
    Numbers,
    Offset,
    PropName,
    Quoted,
    Target,
    ValueType,
    YesNo,
)
from bamf.level.prop_names import PROP_DRAWINGS, THEME_NAMES
from bamf.lighting.bounce_settings import MAX_STRENGTH
from bamf.lighting.lights import FALLOFFS

FORMAT_VERSION = 1
MAX_SIDE = 1024
MAX_MIRRORS = 256  # reflectors, and straight faces of mirror walls
MAX_STAINED_CELLS = 4096

LOOT_LOOKS = ("jewel", "idol", "papers", "book", "purse", "silver", "tools", "lens", "jar")
SAFE_LOOKS = ("safe", "desk", "cabinet", "chest", "case", "lectern")
HOLDOUT_LOOKS = ("bell", "wheel", "lever")
SHUTTER_LOOKS = ("steel", "canvas")
BLOCK_LOOKS = ("earth", "stone", "timber", "iron")
FACADE_LOOKS = ("plain", "church", "gaol", "colonnade", "stone", "timber", "iron")
CHARACTER_LOOKS = ("pawnbroker", "artisan", "lord", "lady", "labourer", "scholar")
_FURNISHED_STYLES = ("usual", "study", "gallery", "theatre", "chapel", "works", "store", "cells", "cellar")
ROOM_STYLES = (*_FURNISHED_STYLES, "cave", "bare", "outdoors")


class Role(Enum):
    """The part of a `Level` in which the parser puts the things of an entity type."""

    GENERIC = auto()  # `Level.entities`, under the type's name
    EMPTY = auto()  # nowhere
    TERRAIN = auto()  # the grid of the type's material
    MARKER = auto()  # nowhere, but other things can name its cell
    START = auto()
    EXIT = auto()
    CHECKPOINT = auto()
    CRUMBLE = auto()
    OBJECTIVE = auto()
    LAMP = auto()
    SWITCH = auto()
    DOOR = auto()
    LIFT = auto()
    GUARD = auto()
    CAMERA = auto()
    HINT = auto()
    ROOM = auto()
    PLACE_NAME = auto()
    DRESSING = auto()


class Field(NamedTuple):
    """A `name=value` field of an entity type. Its default is text, written as a level's author would write it."""

    type: ValueType
    default: str
    help: str
    affects_play: bool = True  # Otherwise it is no part of the level's fingerprint.


class EntityType(NamedTuple):
    """A kind of thing that a glyph on the map, or a setting above the map, can stand for."""

    help: str
    fields: dict[str, Field] = {}  # noqa: RUF012 - never changed
    role: Role = Role.GENERIC
    glyphs: str = ""  # Each of these stands for the type with no line in the legend.
    limit: int | None = None  # A map may hold at most this many cells of it.
    material: str | None = None  # Terrain, doors, boards and crumbling floors name a row of `MATERIALS`.
    is_built_in: bool = False  # It never moves or breaks, so its cells are also terrain of its material.
    joins: bool = False  # Neighbouring cells with one glyph are one thing.
    wirable: bool = False  # A `wires` field may name it.
    toggles: bool = False  # Each one toggles its wires. Otherwise those with one glyph do so once between them.
    needs_headroom: bool = False  # It is two cells tall, so the cell above must not block bodies.
    required: bool = False  # The exit stays shut until an objective of this type is done.
    is_missed: bool = False  # A sentry notices when an objective of this type has been taken.
    opens_by_hand: bool = False  # Otherwise a door of this type answers only to wires.
    is_sensor: bool = False  # A switch of this type is not worked by hand, and its neighbouring cells are one switch.
    affects_play: bool = True  # Otherwise it is no part of the level's fingerprint, or only as a wall or a named place.


_ANGLE = Number(-360, 360, "degrees")
_WIDTH = Number(0, 360, "degrees")
_RADIUS = Number(0, 2048, "tiles")
_LIGHT = {
    "color": Field(HexColor(), "#ffffff", "The light's colour"),
    "intensity": Field(Number(0, 100), "1", "Multiplies the colour"),
}
MAX_NEEDS = 8
# Every wirable type has these. They go in `Level.conditions`, and not in the things themselves.
CONDITION_FIELDS = {
    "needs": Field(Count(0, MAX_NEEDS), "0", "How many of its wires must be on at once; with 0, each one toggles it"),
    "latch": Field(YesNo(), "no", "Whether it stays switched for good, once its wires have switched it"),
}
_ON = {"on": Field(YesNo(), "yes", "Whether it is on before any switch is thrown"), **CONDITION_FIELDS}
_OPEN = {"open": Field(YesNo(), "no", "Whether it starts open"), **CONDITION_FIELDS}
_WIRES = {"wires": Field(Glyphs(Target.WIRABLE), "", "What it switches: everything on the map with these glyphs")}
_TRAP = {"wires": Field(Glyphs(Target.WIRABLE), "", "What it switches when it is taken")}
_STORY = {
    "name": Field(
        Quoted(24), "", "What the list of objectives and the map call it, in place of its kind", affects_play=False
    ),
    "says": Field(Lines(160, 8), "", "Lines that show in turn when it is taken", affects_play=False),
}
_SPEECH = {
    "name": Field(Quoted(24), "", "The name over his lines", affects_play=False),
    "says": Field(Lines(160, 32), "", "Lines that he speaks in turn while the thief is in earshot", affects_play=False),
    "to": Field(
        Glyphs(Target.SPEAKER), "", "Who take turns with him, each with a line of their own", affects_play=False
    ),
}
_TINT = {
    "tint": Field(HexColor(), "#ffffff", "The colour of its masonry; white leaves it as it is", affects_play=False)
}
_OUTSIDE = {"outside": Field(YesNo(), "no", "Whether it is on the facades, the earth and the open air, and in no room")}
_FLIP_AND_FRONT = {
    "flip": Field(YesNo(), "no", "Whether it is mirrored from left to right"),
    "front": Field(YesNo(), "no", "Whether it is in front of the action, which still shows through it"),
}
_LOOT = {
    "glow": Field(Number(0, 64, "tiles"), "0", "The radius of its light, which goes with the thief once taken"),
    **_TRAP,
    **_STORY,
}

_GUARD = {
    "facing": Field(Choice(("left", "right")), "right", "The way the guard looks at first, and at his post"),
    "patrol": Field(Glyphs(), "", "Places to walk to in turn, round and round; without any he keeps his post"),
    "wait": Field(
        Numbers(Number(0, 600, "seconds")), "", "How long he rests at each stop of his patrol, or one time for all"
    ),
    "carries": Field(
        Glyphs(Target.KEY, only_one=True), "", "A key on his belt. Its place on the map is the hook for a spare"
    ),
    "asleep": Field(YesNo(), "no", "Whether he sleeps at his post, where he hears but does not see"),
    "helmet": Field(YesNo(), "no", "Whether a drop attack fails against him"),
}
_ON_DUTY = {
    "on": Field(YesNo(), "yes", "With `no` he is a reserve, who comes on duty for good once switched and out of sight"),
    "needs": CONDITION_FIELDS["needs"],
}


def _work_fields(seconds: str) -> dict[str, Field]:
    time = Field(Number(0.1, 60, "seconds"), seconds, "How long the thief must stand still and work")
    return {"time": time, **_TRAP, **_STORY}


def _look_field(looks: tuple[str, ...], default: str) -> dict[str, Field]:
    return {
        "look": Field(Choice(looks), default, "What it is drawn as, which changes nothing in play", affects_play=False)
    }


def _camera_fields(cone: str, radius: str, sweep: str) -> dict[str, Field]:
    return {
        "direction": Field(_ANGLE, "0", "The middle of its sweep, measured like the sun's angle"),
        "cone": Field(_WIDTH, cone, "The full width of what it sees"),
        "radius": Field(_RADIUS, radius, "How far it sees"),
        "sweep": Field(_WIDTH, sweep, "The full width of its turn"),
        "period": Field(Number(0.5, 600, "seconds"), "6", "The time to sweep there and back"),
        **_ON,
    }


def _dressing(help: str, fields: dict[str, Field], limit: int) -> EntityType:
    return EntityType(help, fields, Role.DRESSING, limit=limit, affects_play=False)


def _terrain(material: str, glyph: str, help: str) -> EntityType:
    return EntityType(help, role=Role.TERRAIN, glyphs=glyph, material=material)


# Lines above the map whose value is the rest of the line, written `title: The House`.
PLAIN_SETTINGS = {
    "title": Field(FreeText(), "", "The level's name"),
    "intro": Field(FreeText(400), "", "A few lines of story, shown before the level"),
    "outro": Field(FreeText(400), "", "A few lines of story, shown with the results"),
    "par": Field(Number(1, 86_400, "seconds"), "", "The time within which a win earns the par medal"),
    "theme": Field(Choice(THEME_NAMES), "townhouse", "The style of building"),
    "hour": Field(Choice(("noon", "dusk", "night")), "dusk", "The sky that is painted behind it, which gives no light"),
    "view": Field(Number(32, 64, "tiles"), "48", "How much of the level's width the screen shows at the start"),
    "props": Field(YesNo(), "yes", "Whether Bamf furnishes the level, besides the props that the legend places"),
    "shops": Field(YesNo(), "yes", "Whether the buildings may have shop fronts and advertisements on the outside"),
    "origin": Field(Offset(), "", "The cell from which Bamf counts when it chooses wallpaper and furniture"),
    "background": Field(
        FreeText(),
        "",
        "A PNG or JPEG in the level's folder, stretched over the map behind its walls and lit like the rest",
    ),
}

# Lines above the map, written `sun: angle=20`.
SETTINGS = {
    "ambient": EntityType("Light that is everywhere", _LIGHT),
    "sun": EntityType(
        "Light from one direction, outside the level",
        {
            "angle": Field(_ANGLE, "0", "0 shines straight down; positive shines down and to the right"),
            "spread": Field(Number(0, 180, "degrees"), "4", "The sun's width; more gives softer shadows"),
            **_LIGHT,
        },
    ),
    "sky": EntityType("Light from the whole upper half circle", _LIGHT),
    "bounce": EntityType(
        "Walls give back some of the light that falls on them. Guards see by it too",
        {
            "reach": Field(Number(1, 32, "tiles"), "12", "How far from a wall its light carries"),
            "strength": Field(Number(0, MAX_STRENGTH), "1.5", "Multiplies the light that bouncing adds"),
            "color": Field(HexColor(), "#999999", "The share of each colour that the walls give back"),
        },
    ),
    "lockdown": EntityType(
        "What each lasting stage switches, whatever the switches say. With it, a camera's alarm advances a stage too",
        {
            stage: Field(Glyphs(Target.WIRABLE), "", f"What the {stage} stage switches")
            for stage in ("first", "second", "third")
        },
    ),
}

# What a glyph can stand for, written `a = lamp radius=9` in the legend. Things that share a role are numbered type by
# type in this order, and saves hold those numbers, so a new type goes after the others of its role. Guards,
# doors and lifts are numbered in reading order whatever their type.
ENTITY_TYPES = {
    "air": EntityType("Nothing", role=Role.EMPTY, glyphs=". ", affects_play=False),
    "wall": _terrain("wall", "#", "Stops bodies, sight, light and the teleport")._replace(fields=_TINT),
    "glass": _terrain("glass", "|", "Stops bodies, but not sight or the teleport")._replace(
        fields={"color": Field(HexColor(), "#ffffff", "Multiplies the light that passes, once for each pane")}
    ),
    "mesh": _terrain("mesh", "+", "Stops bodies and the teleport, but not sight"),
    "smoke": _terrain("smoke", "%", "Stops sight, light and the teleport, but not bodies"),
    "platform": _terrain("platform", "-", "Holds from above only; crouch and jump to drop through"),
    "ladder": _terrain("ladder", "=", "Can be climbed, but not caught in a loud fall"),
    "spring": _terrain("spring", "^", "Throws a body back up as fast as it fell, at any speed"),
    "pile": _terrain("pile", "~", "Hay, which takes any fall in silence"),
    "crumble": EntityType(
        "A wall that gives way soon after it is stood on, and later comes back",
        role=Role.CRUMBLE,
        material="wall",
        glyphs=":",
    ),
    "start": EntityType(
        "Where the thief begins; a level has exactly one", role=Role.START, needs_headroom=True, glyphs="@"
    ),
    "exit": EntityType("Stand here with every required objective done to win", role=Role.EXIT, glyphs=">"),
    "checkpoint": EntityType(
        "Stand near it unnoticed, and a retry comes back to that moment", role=Role.CHECKPOINT, glyphs="!"
    ),
    "marker": EntityType("An invisible place for a patrol or a lift to name", role=Role.MARKER, affects_play=False),
    "hint": EntityType(
        "A line of advice, which shows while the thief is near",
        {
            "text": Field(
                Quoted(120), "", "What it says. An action in braces, such as {jump}, becomes the player's key"
            ),
            "radius": Field(_RADIUS, "5", "How near the thief must be, with nothing between that blocks sight"),
        },
        role=Role.HINT,
        limit=512,
        affects_play=False,
    ),
    "loot": EntityType(
        "Required, and taken on touch",
        _LOOT | _look_field(LOOT_LOOKS, "jewel"),
        role=Role.OBJECTIVE,
        required=True,
        is_missed=True,
        glyphs="$",
    ),
    "secret": EntityType(
        "Optional loot, taken on touch",
        _LOOT | _look_field(LOOT_LOOKS, "idol"),
        role=Role.OBJECTIVE,
        is_missed=True,
        glyphs="?",
    ),
    "safe": EntityType(
        "Required; takes footing and time",
        _work_fields("3") | _look_field(SAFE_LOOKS, "safe"),
        role=Role.OBJECTIVE,
        required=True,
        is_missed=True,
        glyphs="&",
    ),
    "key": EntityType(
        "Takes footing and time, and unlocks the doors that name it", _work_fields("1"), role=Role.OBJECTIVE
    ),
    "captive": EntityType(
        "Required; untie and carry to the exit, with no loud landing on the way",
        _work_fields("1.5") | _look_field(("captive", *CHARACTER_LOOKS), "captive"),
        role=Role.OBJECTIVE,
        required=True,
    ),
    "holdout": EntityType(
        "Required; sounds the alarm, and is done when the thief has lasted out its time",
        {
            **_work_fields("1"),
            "duration": Field(Number(1, 3600, "seconds"), "20", "How long the thief must last"),
            "wires": Field(Glyphs(Target.WIRABLE), "", "What it switches when it is done"),
            "needs": Field(
                Count(0, MAX_NEEDS), "0", "How many of the wires to it must be on for its clock to run; 0 is all"
            ),
            **_look_field(HOLDOUT_LOOKS, "bell"),
        },
        role=Role.OBJECTIVE,
        wirable=True,
        toggles=True,
        required=True,
    ),
    "lamp": EntityType(
        "A light at the centre of its cell",
        {
            "radius": Field(_RADIUS, "10", "How far the light reaches"),
            "size": Field(Number(0, 64, "tiles"), "0.3", "The radius of the glowing disc; 0 gives hard shadows"),
            **_LIGHT,
            "falloff": Field(Choice(FALLOFFS), "linear", "How the light fades with distance"),
            "direction": Field(_ANGLE, "0", "Where a spot points, measured like the sun's angle"),
            "cone": Field(_WIDTH, "360", "A spot's full width"),
            **_ON,
            "fragile": Field(YesNo(), "no", "Whether the thief can put it out for good, with some noise"),
            "flicker": Field(Number(0, 1), "0", "The share of its intensity that it loses at its dimmest"),
            "swing": Field(Number(-60, 60, "degrees"), "0", "How far it swings to each side; negative starts leftward"),
            "period": Field(Number(1, 600, "seconds"), "4", "The time after which its swing or its flicker repeats"),
            "path": Field(Glyphs(), "", "Places that it goes straight to in turn, and then back to its own"),
            "speed": Field(Number(0.1, 15, "tiles a second"), "2", "How fast it goes along its path"),
        },
        role=Role.LAMP,
        wirable=True,
        glyphs="*",
        limit=4096,
    ),
    "switch": EntityType(
        "Turns what it is wired to on or off, open or shut",
        {**_WIRES, "time": Field(Number(0, 3600, "seconds"), "0", "How soon it springs back; 0 is never")},
        role=Role.SWITCH,
        toggles=True,
        limit=4096,
    ),
    "pump": EntityType(
        "A switch that takes footing and a moment's work, and runs down. Wired to a holdout, it keeps the clock going",
        {**_WIRES, "time": Field(Number(1, 3600, "seconds"), "8", "How long it runs after it is worked")},
        role=Role.SWITCH,
        limit=64,
    ),
    "plate": EntityType(
        "A switch that is on while the thief, a guard, a body or a sandbag rests on it",
        {**_WIRES, "time": Field(Number(0, 3600, "seconds"), "0", "How long it stays on after the weight has gone")},
        role=Role.SWITCH,
        is_sensor=True,
        limit=4096,
    ),
    "trigger": EntityType(
        "A zone of tripwires, which the thief switches on by entering it, on foot or by teleport",
        {**_WIRES, "time": Field(Number(0, 3600, "seconds"), "0", "How soon after he leaves it resets; 0 is never")},
        role=Role.SWITCH,
        is_sensor=True,
        limit=4096,
    ),
    "door": EntityType(
        "A wall that the thief and the guards can open",
        {
            **_OPEN,
            "key": Field(Glyphs(Target.KEY), "", "Keys, any one of which the thief needs; guards need none"),
            "keyhole": Field(YesNo(), "no", "Whether the thief sees through it from beside it. Nothing else passes"),
        },
        role=Role.DOOR,
        material="wall",
        wirable=True,
        opens_by_hand=True,
        glyphs="/",
        limit=4096,
        joins=True,
    ),
    "shutter": EntityType(
        "A wall that only a switch can open",
        _OPEN | _look_field(SHUTTER_LOOKS, "steel"),
        role=Role.DOOR,
        material="wall",
        wirable=True,
        limit=4096,
        joins=True,
    ),
    "lift": EntityType(
        "A platform that goes to and fro",
        {
            "to": Field(Glyphs(only_one=True), "", "Where its middle goes; without it the lift stays put"),
            "speed": Field(Number(0.1, 15, "tiles a second"), "4", "How fast it moves"),
            "wait": Field(Number(0, 600, "seconds"), "1.5", "How long it rests at each end"),
            **_ON,
        },
        role=Role.LIFT,
        wirable=True,
        limit=512,
        joins=True,
    ),
    "guard": EntityType(
        "Watches, listens and shoots",
        _GUARD | _SPEECH,
        role=Role.GUARD,
        needs_headroom=True,
        glyphs="G",
        limit=512,
    ),
    "sentry": EntityType(
        "A guard who also looks up, sees the teleport's trail, notices what is missing and runs for a bell",
        _GUARD | _ON_DUTY | _SPEECH,
        role=Role.GUARD,
        needs_headroom=True,
        wirable=True,
        limit=512,
    ),
    "marksman": EntityType(
        "A sentry who stays at his post, and sees a brightly lit thief from far off in a narrow cone",
        _GUARD | _ON_DUTY | _SPEECH,
        role=Role.GUARD,
        needs_headroom=True,
        wirable=True,
        limit=512,
    ),
    "bell": EntityType("A sentry rings it to advance the lockdown, unless the thief has muffled it", limit=64),
    "camera": EntityType(
        "Sees as a guard does, and sounds the alarm",
        _camera_fields("50", "14", "0"),
        role=Role.CAMERA,
        wirable=True,
        limit=512,
    ),
    "searchlight": EntityType(
        "A camera with a beam of its own",
        {**_camera_fields("16", "30", "70"), **_LIGHT, "intensity": _LIGHT["intensity"]._replace(default="1.5")},
        role=Role.CAMERA,
        wirable=True,
        limit=512,
    ),
    "chute": EntityType(
        "Turns a fall into sideways flight at the same speed, and flight into its mouth into a climb",
        {"facing": Field(Choice(("left", "right")), "right", "The side that its mouth is on, where a fall comes out")},
        limit=4096,
    ),
    "boards": EntityType(
        "A wall that breaks for good when hit at loud speed. Neighbouring cells break together",
        material="wall",
        limit=4096,
    ),
    "sandbag": EntityType("Can be carried, and let go at the thief's speed. At loud speed it downs a guard", limit=64),
    "lantern": EntityType(
        "A light that can be carried, and that breaks in a loud landing",
        {
            "radius": Field(Number(0, 64, "tiles"), "8", "How far the light reaches"),
            **_LIGHT,
            "color": _LIGHT["color"]._replace(default="#ffd9a0"),
        },
        limit=64,
    ),
    "mirror": EntityType(
        "A wall whose faces reflect light, sight and the teleport, once. For a slanted mirror, use a reflector",
        material="wall",
        is_built_in=True,
        limit=4096,
    ),
    "reflector": EntityType(
        "A two-sided mirror at any angle, in a glass case. A block of cells holds one large mirror",
        {
            "angle": Field(_ANGLE, "45", "How it lies: 0 is upright, 90 level, 45 falls to the right and -45 rises"),
            "turn": Field(_ANGLE, "90", "What is added to its angle while it is switched"),
            **CONDITION_FIELDS,
        },
        material="glass",
        is_built_in=True,
        joins=True,
        wirable=True,
        limit=4096,
    ),
    "block": EntityType(
        "A wall that is drawn as a hill, a hull or the like",
        _look_field(BLOCK_LOOKS, "earth") | _TINT,
        role=Role.TERRAIN,
        material="wall",
        affects_play=False,
    ),
    "room": EntityType(
        "An invisible mark that says how the room around it is drawn",
        {"style": Field(Choice(ROOM_STYLES), "usual", "Its walls and furniture. Rooms with one glyph match")},
        role=Role.ROOM,
        limit=4096,
        affects_play=False,
    ),
    "place": EntityType(
        "An invisible mark that writes a name on the player's map, and changes nothing else",
        {"name": Field(Quoted(24), "", "What the map calls this part of the level")},
        role=Role.PLACE_NAME,
        limit=512,
        affects_play=False,
    ),
    "prop": _dressing(
        "Furniture or a hanging from any theme, which stands on the bottom of its cell",
        {"look": Field(PropName(tuple(PROP_DRAWINGS)), "palm", "Which it is"), **_FLIP_AND_FRONT, **_OUTSIDE},
        limit=4096,
    ),
    "bare": _dressing(
        "An invisible mark that takes away the props that Bamf would have put there",
        {"over": Field(Choice(("spot", "room")), "spot", "Whether it clears its own cell, or its whole room")},
        limit=4096,
    ),
    "tint": _dressing(
        "An invisible mark that colours the back wall of its room",
        {"color": Field(HexColor(), "#d8a8a0", "The wall's colour. A pale one shows the light best")},
        limit=512,
    ),
    "facade": _dressing(
        "An invisible mark that chooses the outer wall of all that stands under one roof",
        _look_field(FACADE_LOOKS, "plain"),
        limit=512,
    ),
    "sign": _dressing(
        "Words on the back wall, centred on their cell",
        {
            "text": Field(Lines(40, 4), "", "What it says"),
            "look": Field(Choice(("board", "plaque", "paint")), "board", "What the words are on"),
            "size": Field(Number(0.3, 3, "tiles"), "0.6", "The size of its type"),
            "color": Field(HexColor(), "#6e2a30", "The colour of the board, the plaque or the paint"),
            **_OUTSIDE,
        },
        limit=512,
    ),
    "picture": _dressing(
        "A picture of your own, with its top left corner in its cell",
        {
            "file": Field(Quoted(200), "", "A PNG or JPEG in the level's folder"),
            "width": Field(Number(0.25, 1024, "tiles"), "4", "How wide it is"),
            "height": Field(Number(0, 1024, "tiles"), "0", "How tall it is; with 0 it keeps its shape"),
            **_FLIP_AND_FRONT,
            **_OUTSIDE,
        },
        limit=512,
    ),
    "character": _dressing(
        "Somebody who stands and talks, and takes no part in play",
        {
            **_look_field(CHARACTER_LOOKS, "pawnbroker"),
            "facing": Field(Choice(("left", "right")), "right", "The way he looks"),
            **_SPEECH,
        },
        limit=512,
    ),
}


def types_with_role(role: Role) -> list[str]:
    return [name for name, entity_type in ENTITY_TYPES.items() if entity_type.role is role]


def types_named_by(target: Target) -> list[str]:
    """Return the entity types that a field with this target may name. A place needs no type, so it has none."""
    if target is Target.PLACE:
        return []
    if target is Target.KEY:
        return ["key"]
    if target is Target.SPEAKER:
        return [name for name, entity_type in ENTITY_TYPES.items() if entity_type.fields.keys() >= _SPEECH.keys()]
    return [name for name, entity_type in ENTITY_TYPES.items() if entity_type.wirable]
