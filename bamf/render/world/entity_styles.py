"""The one table of how each entity type is drawn and explained, `ENTITY_STYLES`, and the functions that its rows name.

A type with no row is drawn as `assets/art/sprites/<type>.svg`, is outlined in grey so that it shows in the dark, and
has its description as its tooltip. Add a row only to change some of that. Things that move are drawn apart.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from bamf.art.characters.rig import Character
from bamf.art.vector import Rgb
from bamf.level import Level
from bamf.level.entity_types import HOLDOUT_LOOKS, SAFE_LOOKS
from bamf.render.draw import colors
from bamf.render.frame import RenderFrame
from bamf.render.world.descriptions import describe
from bamf.render.world.entities import Entity
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.light import camera_angle, is_camera_on
from bamf.sim.player.interaction import is_locked
from bamf.sim.world.objectives import exit_is_open

T = TypeVar("T")
OfEntity = Callable[[RenderFrame, Entity], T]


class Marker(NamedTuple):
    """A faint, unlit copy of a sprite, by which an entity shows in the dark. `outline` is the colour of its edge."""

    outline: Rgb | None


_GREY = Marker((112, 118, 146))
_GOLD = Marker(colors.GOLD)
_GREEN = Marker(colors.SAFE)
_RED = Marker((236, 132, 132))
_BLUE = Marker((120, 206, 236))


class EntityStyle(NamedTuple):
    """How one entity type is shown. Each function is given the frame and the entity, and may return None for none."""

    sprite: OfEntity[str | None] = lambda frame, entity: entity.kind  # a file in assets/art/sprites
    marker: Marker | None = _GREY
    marker_by_sprite: Mapping[str, Marker | None] = {}  # exceptions to `marker`
    remembered: bool = False  # Out of sight, it keeps its marker's outline as well as its last look.
    tooltip: OfEntity[str | None] = lambda frame, entity: describe(entity.kind)
    verb: OfEntity[str] = lambda frame, entity: "use"  # what the prompt says that the use key would do
    label: OfEntity[str | None] = lambda frame, entity: None  # text above it while it is in sight
    wires: OfEntity[tuple[str, ...]] = lambda frame, entity: ()  # glyphs to draw wires to, with its prompt or tooltip
    barrel: OfEntity[float | None] = lambda frame, entity: None  # the angle of a barrel that turns behind the sprite
    character: Character | None = None  # An objective is drawn as this character until it is taken.
    is_tall: bool = False  # Its tooltip shows for the cell above it too.
    heading: str | None = None  # an objective's row in the HUD; by default the type's name

    def marker_for(self, sprite: str) -> Marker | None:
        return self.marker_by_sprite.get(sprite, self.marker)


def style_of(kind: str) -> EntityStyle:
    """Return the row for an entity type, or the default style if it has none."""
    return ENTITY_STYLES.get(kind, _DEFAULT_STYLE)


# Objectives

_VERBS_BY_LOOK = {
    "safe": "crack the safe",
    "desk": "search the desk",
    "cabinet": "search the cabinet",
    "chest": "pick the lock",
    "case": "open the case",
    "lectern": "read",
    "bell": "ring the bell",
    "wheel": "turn the wheel",
    "lever": "pull the lever",
}
# The sprite that is named "bell" is the alarm bell's.
_FIXTURE_SPRITES = {look: look for look in (*SAFE_LOOKS, *HOLDOUT_LOOKS)} | {"bell": "holdout-bell"}


def is_untaken_objective(frame: RenderFrame, entity: Entity) -> bool:
    return entity.cell in frame.runtime.objective_at and not has(frame.state.taken, entity.target)


def _look_of(level: Level, entity: Entity) -> str:
    """Return an objective's `look` field. A type with only one look goes by its own name."""
    return level.looks.get(level.objectives[entity.target].glyph, entity.kind)


def _name_of(level: Level, entity: Entity) -> str:
    return level.names.get(level.objectives[entity.target].glyph) or _look_of(level, entity).capitalize()


def _pickup_sprite(frame: RenderFrame, entity: Entity) -> str | None:
    return None if has(frame.state.taken, entity.target) else _look_of(frame.level, entity)


def _pickup_tooltip(frame: RenderFrame, entity: Entity, status: str | None = None) -> str | None:
    if has(frame.state.taken, entity.target):
        return None
    if frame.state.alarm:
        status = "Barred until the alarm stops"
    return describe(entity.kind, status, _name_of(frame.level, entity))


def _captive_tooltip(frame: RenderFrame, entity: Entity) -> str | None:
    return _pickup_tooltip(frame, entity, None if frame.state.thief.captive is None else "Your hands are full")


def _fixture_sprite(frame: RenderFrame, entity: Entity) -> str:
    sprite = _FIXTURE_SPRITES[_look_of(frame.level, entity)]
    return f"{sprite}-done" if has(frame.state.taken, entity.target) else sprite


def _fixture_tooltip(frame: RenderFrame, entity: Entity) -> str | None:
    if not has(frame.state.taken, entity.target):
        return _pickup_tooltip(frame, entity)
    status = "Done" if has(frame.state.done, entity.target) else "Stay alive until time is up"
    return describe(entity.kind, status, _name_of(frame.level, entity))


# Exits, checkpoints and crumbling floors


def _exit_sprite(frame: RenderFrame, entity: Entity) -> str:
    return "exit-open" if exit_is_open(frame.runtime, frame.state) else "exit-shut"


def _exit_tooltip(frame: RenderFrame, entity: Entity) -> str:
    return describe(entity.kind, "Step in to get away" if exit_is_open(frame.runtime, frame.state) else None)


def _exit_label(frame: RenderFrame, entity: Entity) -> str | None:
    return "EXIT" if exit_is_open(frame.runtime, frame.state) else None


def _checkpoint_sprite(frame: RenderFrame, entity: Entity) -> str:
    return "checkpoint-on" if entity.cell in frame.active_checkpoints else "checkpoint"


def _crumble_sprite(frame: RenderFrame, entity: Entity) -> str:
    ticks_left = dict(frame.state.devices.crumbling).get(entity.target)
    if ticks_left is None:
        return "crumble"
    return "crumble-cracked" if ticks_left > tuning.CRUMBLE_RETURNS else "crumble-gone"


def _crumble_tooltip(frame: RenderFrame, entity: Entity) -> str:
    is_gone = _crumble_sprite(frame, entity) == "crumble-gone"
    return describe(entity.kind, "It will be back in a moment" if is_gone else None)


# Doors and switches


def _door_sprite(frame: RenderFrame, entity: Entity) -> str:
    if not has(frame.state.devices.shut, entity.target):
        return f"{entity.kind}-open"
    return "door-locked" if frame.level.doors[entity.target].key else f"{entity.kind}-shut"


def _door_tooltip(frame: RenderFrame, entity: Entity, status: str | None = None) -> str:
    if not has(frame.state.devices.shut, entity.target):
        status = "Open for now"
    elif is_locked(frame.runtime, frame.state, entity.target):
        status = "Locked: find its key. Guards can still come through"
    return describe(entity.kind, status)


def _shutter_tooltip(frame: RenderFrame, entity: Entity) -> str:
    glyph = frame.level.doors[entity.target].glyph
    by_a_holdout = any(glyph in objective.wires for objective in frame.level.objectives)
    return _door_tooltip(frame, entity, "It opens once you have outlasted the alarm" if by_a_holdout else None)


def _door_verb(frame: RenderFrame, entity: Entity) -> str:
    return "open" if has(frame.state.devices.shut, entity.target) else "shut"


def _switch_sprite(frame: RenderFrame, entity: Entity) -> str:
    name = "timer" if frame.level.switches[entity.target].time else "switch"
    return f"{name}-on" if has(frame.state.devices.thrown, entity.target) else f"{name}-off"


def _switch_tooltip(frame: RenderFrame, entity: Entity) -> str:
    if seconds := frame.level.switches[entity.target].time:
        return describe(entity.kind, f"It works whatever its wires lead to, for {seconds:g} s", "Timer")
    return describe(entity.kind)


# Lamps and cameras


def _lamp_sprite(frame: RenderFrame, entity: Entity) -> str | None:
    """Return what is drawn over the lamp's fitting, which is part of the scenery."""
    if frame.runtime.is_lit(frame.state, entity.target):
        return "fragile" if frame.level.lamps[entity.target].fragile else None
    return "lamp-broken" if has(frame.state.devices.snuffed, entity.target) else "lamp-off"


def _lamp_tooltip(frame: RenderFrame, entity: Entity) -> str:
    statuses = {
        None: None,
        "fragile": "You can put it out for good, but not quietly",
        "lamp-off": "Switched off",
        "lamp-broken": "Out for good",
    }
    return describe(entity.kind, statuses[_lamp_sprite(frame, entity)])


def _is_on(frame: RenderFrame, camera: Entity) -> bool:
    return is_camera_on(frame.runtime, frame.state, frame.level.cameras[camera.target])


def _camera_sprite(frame: RenderFrame, entity: Entity) -> str:
    return entity.kind if _is_on(frame, entity) else "camera-off"


def _camera_tooltip(frame: RenderFrame, entity: Entity) -> str:
    return describe(entity.kind, None if _is_on(frame, entity) else "Switched off, so it sees nothing")


def _camera_barrel(frame: RenderFrame, entity: Entity) -> float | None:
    return camera_angle(frame.level.cameras[entity.target], frame.state.tick) if _is_on(frame, entity) else None


# Bells


def _bell_sprite(frame: RenderFrame, entity: Entity) -> str:
    return "bell-muffled" if has(frame.state.devices.muffled, entity.target) else "bell"


def _bell_tooltip(frame: RenderFrame, entity: Entity) -> str:
    if has(frame.state.devices.muffled, entity.target):
        return describe(entity.kind, "Muffled: a sentry must run for another")
    return describe(entity.kind)


# Chutes and boards

# The side of a cell of boards on which stumps are left, by preference, and the step to the cell on that side.
_STUMP_SIDES = {"below": (0, 1), "above": (0, -1), "left": (-1, 0), "right": (1, 0)}


def _chute_sprite(frame: RenderFrame, entity: Entity) -> str:
    return "chute" if frame.level.chute_at[entity.cell].facing > 0 else "chute-left"


def _is_broken(frame: RenderFrame, boards: Entity) -> bool:
    return has(frame.state.devices.broken, frame.level.board_group_at[boards.cell])


def _boards_sprite(frame: RenderFrame, entity: Entity) -> str | None:
    """Return whole boards, or once they are broken their stumps on a wall that they were nailed to."""
    if not _is_broken(frame, entity):
        return "boards"
    (column, row), walls = entity.cell, frame.level.terrain["wall"]
    sides = (side for side, (across, down) in _STUMP_SIDES.items() if (column + across, row + down) in walls)
    return next((f"boards-stumps-{side}" for side in sides), None)


def _boards_tooltip(frame: RenderFrame, entity: Entity) -> str | None:
    return None if _is_broken(frame, entity) else describe(entity.kind)


# The table

_DEFAULT_STYLE = EntityStyle()
# A pickup is an objective that goes when it is taken. A fixture stays, and is no longer marked.
_PICKUP = EntityStyle(_pickup_sprite, _GOLD, remembered=True, tooltip=_pickup_tooltip)
_FIXTURE = EntityStyle(
    _fixture_sprite,
    _GOLD,
    {f"{sprite}-done": None for sprite in _FIXTURE_SPRITES.values()},
    remembered=True,
    tooltip=_fixture_tooltip,
    verb=lambda frame, entity: _VERBS_BY_LOOK[_look_of(frame.level, entity)],
)
# A door is several cells, and an outline round each would cut it up.
_DOOR = EntityStyle(_door_sprite, Marker(outline=None), tooltip=_door_tooltip, verb=_door_verb)
# An item does not stay in its cell, so items.py draws it.
_ITEM = EntityStyle(lambda frame, entity: None, tooltip=lambda frame, entity: None)
_CAMERA = EntityStyle(_camera_sprite, remembered=True, tooltip=_camera_tooltip, barrel=_camera_barrel)

ENTITY_STYLES = {
    "loot": _PICKUP,
    "secret": _PICKUP._replace(heading="Secrets"),
    "key": _PICKUP._replace(heading="Keys", verb=lambda frame, entity: "take the key"),
    "safe": _FIXTURE._replace(heading="Safes"),
    "holdout": _FIXTURE._replace(heading="Hold out"),
    "captive": EntityStyle(
        lambda frame, entity: None,
        tooltip=_captive_tooltip,
        verb=lambda frame, entity: "untie",
        character="captive",
        heading="Captives",
    ),
    "exit": EntityStyle(
        _exit_sprite, _GREY, {"exit-open": _GREEN}, remembered=True, tooltip=_exit_tooltip, label=_exit_label
    ),
    "checkpoint": EntityStyle(_checkpoint_sprite, _BLUE, remembered=True),
    "crumble": EntityStyle(_crumble_sprite, marker=None, tooltip=_crumble_tooltip),
    "door": _DOOR,
    "shutter": _DOOR._replace(tooltip=_shutter_tooltip),
    "switch": EntityStyle(
        _switch_sprite,
        _GREEN,
        tooltip=_switch_tooltip,
        verb=lambda frame, entity: "switch",
        wires=lambda frame, entity: frame.level.switches[entity.target].wires,
    ),
    "lamp": EntityStyle(
        _lamp_sprite, _GREY, {"fragile": None}, tooltip=_lamp_tooltip, verb=lambda frame, entity: "put out"
    ),
    "bell": EntityStyle(
        _bell_sprite,
        _RED,
        {"bell-muffled": _GREY},
        remembered=True,
        tooltip=_bell_tooltip,
        verb=lambda frame, entity: "muffle the bell",
        is_tall=True,
    ),
    "chute": EntityStyle(_chute_sprite, _BLUE, remembered=True),
    "boards": EntityStyle(_boards_sprite, Marker(outline=None), tooltip=_boards_tooltip),
    "sandbag": _ITEM,
    "lantern": _ITEM,
    "camera": _CAMERA,
    "searchlight": _CAMERA,
}
