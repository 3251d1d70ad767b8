"""The one table of how each entity type is drawn and explained, `ENTITY_STYLES`, and the functions that its rows name.

A type with no row is drawn as `assets/art/sprites/<type>.svg`, is outlined in grey so that it shows in the dark, and
has its description as its tooltip. Add a row only to change some of that. Things that move are drawn apart.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from bamf.art.vector import Rgb
from bamf.geometry import TILE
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
from bamf.sim.world.interlocks import count_of, is_stalled
from bamf.sim.world.keys import is_off_its_hook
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
    badge: OfEntity[str | None] = lambda frame, entity: None  # a second sprite, unlit and over the first
    remembered: bool = False  # Out of sight, it keeps its marker's outline as well as its last look.
    tooltip: OfEntity[str | None] = lambda frame, entity: describe(entity.kind)
    verb: OfEntity[str] = lambda frame, entity: "use"  # what the prompt says that the use key would do
    label: OfEntity[str | None] = lambda frame, entity: None  # text above it while it is in sight
    wires: OfEntity[tuple[str, ...]] = lambda frame, entity: ()  # glyphs to draw wires to, with its prompt or tooltip
    is_trap: bool = False  # The thief can throw its wires without meaning to, so they show whenever he is near.
    barrel: OfEntity[float | None] | None = None  # the angle of a barrel that turns behind the sprite
    is_character: bool = False  # An objective is drawn as the character of its look, tied up, until it is taken.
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
    """Return whether an entity is an objective that is at its place, waiting to be taken."""
    if entity.cell not in frame.runtime.objective_at or has(frame.state.taken, entity.target):
        return False
    return not is_off_its_hook(frame.runtime, frame.state, entity.target)


def _objective_wires(frame: RenderFrame, entity: Entity) -> tuple[str, ...]:
    return frame.level.objectives[entity.target].wires


def _wired_badge(frame: RenderFrame, entity: Entity) -> str | None:
    return "wired" if _objective_wires(frame, entity) and is_untaken_objective(frame, entity) else None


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
    elif not status and style_of(entity.kind).badge(frame, entity):
        status = "Wired: taking it works whatever its wires lead to"
    return describe(entity.kind, status, _name_of(frame.level, entity))


def _key_sprite(frame: RenderFrame, entity: Entity) -> str | None:
    is_carried = entity.target in frame.level.key_carriers
    return "key" if is_untaken_objective(frame, entity) else "key-hook" if is_carried else None


def _key_tooltip(frame: RenderFrame, entity: Entity) -> str | None:
    if has(frame.state.taken, entity.target) or is_untaken_objective(frame, entity):
        return _pickup_tooltip(frame, entity)
    return describe(entity.kind, "A guard has it on his belt", _name_of(frame.level, entity))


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


def _holdout_tooltip(frame: RenderFrame, entity: Entity) -> str | None:
    count = count_of(frame.runtime, frame.state, frame.level.objectives[entity.target].glyph)
    if count and not has(frame.state.done, entity.target) and is_stalled(frame.runtime, frame.state, entity.target):
        status = f"Its clock runs only while its pumps do: {count[0]} of {count[1]} are going"
        return describe(entity.kind, status, _name_of(frame.level, entity))
    return _fixture_tooltip(frame, entity)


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
    door = frame.level.doors[entity.target]
    if frame.level.looks.get(door.glyph) == "canvas":
        return "shutter-canvas"
    return "door-locked" if door.key else f"{entity.kind}-shut"


def _keyhole_badge(frame: RenderFrame, entity: Entity) -> str | None:
    """Return the keyhole of a shut door, in the one cell that is level with the eye of a thief who stands there."""
    if not (frame.level.doors[entity.target].keyhole and has(frame.state.devices.shut, entity.target)):
        return None
    box = frame.runtime.door_boxes[entity.target]
    place = box.centre[0] // TILE, max(box.bottom - tuning.HEIGHT, box.top) // TILE
    return "keyhole" if entity.cell == place else None


def _door_tooltip(frame: RenderFrame, entity: Entity, status: str | None = None) -> str:
    door = frame.level.doors[entity.target]
    if not has(frame.state.devices.shut, entity.target):
        status = "Open for now"
    elif is_locked(frame.runtime, frame.state, entity.target):
        status = "Locked: find its key. Guards can still come through"
    elif count := count_of(frame.runtime, frame.state, door.glyph):
        status = f"It needs {count[1]} of its wires on at once, and has {count[0]}"
    if door.keyhole and has(frame.state.devices.shut, entity.target):
        return f"{describe(entity.kind, status)}. Get close to look through the keyhole"
    return describe(entity.kind, status)


def _shutter_tooltip(frame: RenderFrame, entity: Entity) -> str:
    glyph = frame.level.doors[entity.target].glyph
    by_a_holdout = any(each.kind == "holdout" and glyph in each.wires for each in frame.level.objectives)
    return _door_tooltip(frame, entity, "It opens once you have outlasted the alarm" if by_a_holdout else None)


def _door_verb(frame: RenderFrame, entity: Entity) -> str:
    return "open" if has(frame.state.devices.shut, entity.target) else "shut"


def _switch_sprite(frame: RenderFrame, entity: Entity) -> str:
    name = "timer" if frame.level.switches[entity.target].time else "switch"
    return f"{name}-on" if has(frame.state.devices.thrown, entity.target) else f"{name}-off"


def _sprite_by_switch(off: str, on: str) -> OfEntity[str]:
    return lambda frame, entity: on if has(frame.state.devices.thrown, entity.target) else off


def _sensor_tooltip(frame: RenderFrame, entity: Entity) -> str:
    if seconds := frame.level.switches[entity.target].time:
        return f"{describe(entity.kind)}, and for {seconds:g} s after"
    is_spent = entity.kind == "trigger" and has(frame.state.devices.thrown, entity.target)
    return describe(entity.kind, "Tripped for good" if is_spent else None)


def _switch_tooltip(frame: RenderFrame, entity: Entity) -> str:
    if seconds := frame.level.switches[entity.target].time:
        return describe(entity.kind, f"It works whatever its wires lead to, for {seconds:g} s", "Dial")
    return describe(entity.kind)


# Lamps and cameras


def _lamp_sprite(frame: RenderFrame, entity: Entity) -> str | None:
    """Return what is drawn over the lamp's fitting, which is part of the scenery."""
    if frame.level.lamps[entity.target].moves:
        return None
    if frame.runtime.is_lit(frame.state, entity.target):
        return "fragile" if frame.level.lamps[entity.target].fragile else None
    return "lamp-broken" if has(frame.state.devices.snuffed, entity.target) else "lamp-off"


def _lamp_tooltip(frame: RenderFrame, entity: Entity) -> str | None:
    if frame.level.lamps[entity.target].moves:
        return None  # It is seldom in its cell, so tooltips.py looks for its bulb.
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
_OBJECTIVE = EntityStyle(badge=_wired_badge, wires=_objective_wires, is_trap=True)
_PICKUP = _OBJECTIVE._replace(sprite=_pickup_sprite, marker=_GOLD, remembered=True, tooltip=_pickup_tooltip)
_FIXTURE = _PICKUP._replace(
    sprite=_fixture_sprite,
    marker_by_sprite={f"{sprite}-done": None for sprite in _FIXTURE_SPRITES.values()},
    tooltip=_fixture_tooltip,
    verb=lambda frame, entity: _VERBS_BY_LOOK[_look_of(frame.level, entity)],
)
# A door is several cells, and an outline round each would cut it up.
_DOOR = EntityStyle(_door_sprite, Marker(outline=None), tooltip=_door_tooltip, verb=_door_verb, badge=_keyhole_badge)
_SWITCH = EntityStyle(marker=_GREEN, wires=lambda frame, entity: frame.level.switches[entity.target].wires)
# An item does not stay in its cell, so items.py draws it.
_ITEM = EntityStyle(lambda frame, entity: None, tooltip=lambda frame, entity: None)
# A mirror spans cells, so the scenery and reflectors.py draw it. Its sprite is only its icon in the editor.
_OPTIC = EntityStyle(lambda frame, entity: None)
_CAMERA = EntityStyle(_camera_sprite, remembered=True, tooltip=_camera_tooltip, barrel=_camera_barrel)

ENTITY_STYLES = {
    "loot": _PICKUP,
    "secret": _PICKUP._replace(heading="Secrets"),
    "key": _PICKUP._replace(
        sprite=_key_sprite,
        marker_by_sprite={"key-hook": Marker(outline=None)},
        tooltip=_key_tooltip,
        heading="Keys",
        verb=lambda frame, entity: "take the key",
    ),
    "safe": _FIXTURE._replace(heading="Safes"),
    "holdout": _FIXTURE._replace(
        badge=_DEFAULT_STYLE.badge, tooltip=_holdout_tooltip, is_trap=False, heading="Hold out"
    ),
    "captive": _OBJECTIVE._replace(
        sprite=lambda frame, entity: None,
        tooltip=_captive_tooltip,
        verb=lambda frame, entity: "untie",
        is_character=True,
        heading="Captives",
    ),
    "exit": EntityStyle(
        _exit_sprite, _GREY, {"exit-open": _GREEN}, remembered=True, tooltip=_exit_tooltip, label=_exit_label
    ),
    "checkpoint": EntityStyle(_checkpoint_sprite, _BLUE, remembered=True),
    "crumble": EntityStyle(_crumble_sprite, marker=None, tooltip=_crumble_tooltip),
    "door": _DOOR,
    "shutter": _DOOR._replace(tooltip=_shutter_tooltip),
    "switch": _SWITCH._replace(sprite=_switch_sprite, tooltip=_switch_tooltip, verb=lambda frame, entity: "switch"),
    "pump": _SWITCH._replace(sprite=_sprite_by_switch("pump", "pump-on"), verb=lambda frame, entity: "pump"),
    "plate": _SWITCH._replace(sprite=_sprite_by_switch("plate", "plate-down"), tooltip=_sensor_tooltip, is_trap=True),
    "trigger": _SWITCH._replace(
        sprite=_sprite_by_switch("trigger", "trigger-tripped"),
        marker=Marker(outline=None),
        tooltip=_sensor_tooltip,
        is_trap=True,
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
    "mirror": _OPTIC,
    "reflector": _OPTIC,
    "sandbag": _ITEM,
    "lantern": _ITEM,
    "camera": _CAMERA,
    "searchlight": _CAMERA,
}
