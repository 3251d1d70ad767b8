"""The palette has an icon for each entity type. Its groups follow from the rows of `ENTITY_TYPES`."""

import math
from functools import partial

import pygame

from bamf.editor.gui import theme
from bamf.editor.gui.gui import Control, Gui
from bamf.editor.gui.widgets import heading
from bamf.editor.view.kind_icons import kind_icon
from bamf.editor.workspace import Workspace
from bamf.level.entity_types import ENTITY_TYPES, Role

_COLUMNS, _TILE_HEIGHT, _ICON_SIZE, _HEADING_HEIGHT = 5, 42, 24, 20
_BUILDING, _GOALS, _SECURITY, _LIGHT, _MACHINES, _DRESSING = _GROUPS = (
    *("Building", "Goals", "Security"),
    *("Light", "Machines", "Dressing"),
)
_GROUP_BY_ROLE = {
    **dict.fromkeys((Role.EMPTY, Role.TERRAIN, Role.CRUMBLE, Role.DOOR), _BUILDING),
    **dict.fromkeys((Role.START, Role.EXIT, Role.CHECKPOINT, Role.OBJECTIVE, Role.HINT), _GOALS),
    **dict.fromkeys((Role.GUARD, Role.CAMERA, Role.MARKER), _SECURITY),
    **dict.fromkeys((Role.ROOM, Role.PLACE_NAME, Role.DRESSING), _DRESSING),
    Role.LAMP: _LIGHT,
}
# These types' roles say too little. Any other such type is with the machines.
_GROUP_BY_KIND = {"boards": _BUILDING, "bell": _SECURITY, "lantern": _LIGHT, "mirror": _LIGHT, "reflector": _LIGHT}
_FIRST_GUARD = "sentry"


def palette_groups() -> dict[str, list[str]]:
    """Return the entity types in each group. They are in the table's order, but for the guard that is used most."""
    groups: dict[str, list[str]] = {name: [] for name in _GROUPS}
    for kind in sorted(ENTITY_TYPES, key=lambda kind: (kind != _FIRST_GUARD, ENTITY_TYPES[kind].role is Role.MARKER)):
        groups[_GROUP_BY_KIND.get(kind) or _GROUP_BY_ROLE.get(ENTITY_TYPES[kind].role, _MACHINES)].append(kind)
    return groups


def draw_palette(gui: Gui, box: pygame.Rect, space: Workspace) -> None:
    gui.panel("palette panel", box)
    left, width = box.left + theme.GAP, (box.w - 2 * theme.GAP - 2) // _COLUMNS
    with gui.scrolling("palette", box) as scroll:
        for name, kinds in palette_groups().items():
            heading(gui, name, left + theme.GAP, scroll.y + _HEADING_HEIGHT // 2 + 2)
            scroll.y += _HEADING_HEIGHT
            for index, kind in enumerate(kinds):
                row, column = divmod(index, _COLUMNS)
                tile = pygame.Rect(left + column * width, scroll.y + row * _TILE_HEIGHT, width, _TILE_HEIGHT)
                _draw_tile(gui, tile, kind, space)
            scroll.y += math.ceil(len(kinds) / _COLUMNS) * _TILE_HEIGHT


def _draw_tile(gui: Gui, tile: pygame.Rect, kind: str, space: Workspace) -> None:
    row, is_brush = ENTITY_TYPES[kind], kind == space.session.kind
    help_text = f"{kind} ({row.glyphs[0]}): {row.help}" if row.glyphs else f"{kind}: {row.help}"
    is_hovered = gui.add(Control(kind, tile, help_text, on_click=partial(space.choose_brush, kind)))
    if is_brush or is_hovered:
        gui.ink.plate(tile, theme.HOVERED if is_brush else theme.RAISED, edge=theme.ACCENT if is_brush else None)
    icon = kind_icon(kind, _ICON_SIZE)
    gui.ink.picture(icon, icon.get_rect(center=(tile.centerx, tile.top + 16)))
    color = theme.TEXT if is_brush or is_hovered else theme.QUIET
    gui.ink.text(kind, (tile.centerx, tile.bottom - 8), color, "center", size=10 if len(kind) < 9 else 9)
