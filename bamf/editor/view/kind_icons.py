"""Each entity type's icon is the game's own picture of it. One that play does not show has a drawing of its own."""

import math
from functools import cache

import pygame

from bamf.art.cache import cached_picture
from bamf.art.characters.figures import CLIPS, figure_picture, pose_figure
from bamf.art.characters.rig import Character
from bamf.art.sprites import art_picture
from bamf.art.vector import Tint, load_drawing
from bamf.data import ASSETS
from bamf.editor.gui import theme
from bamf.level.entity_types import ENTITY_TYPES, Role
from bamf.level.prop_names import PROP_DRAWINGS
from bamf.render.world.actors import GUARD_CHARACTERS

_BUST_HEIGHT = 1.15  # tiles


@cached_picture
def kind_icon(kind: str, size: int) -> pygame.Surface:
    """Return a picture of an entity type that fits in a square of that many pixels."""
    row = ENTITY_TYPES[kind]
    if row.role is Role.GUARD:
        return _figure(GUARD_CHARACTERS.get(kind, GUARD_CHARACTERS["guard"])[0], size)
    if row.role is Role.START:
        return _figure("thief", size)
    if own := _existing(f"editor/kinds/{kind}"):
        return _drawing(own, size)
    if "look" in row.fields and (icon := look_icon(kind, row.fields["look"].default, size)):
        return icon
    sprites = (_existing(f"sprites/{kind}{state}") for state in ("", "-shut", "-off"))
    return _drawing(next(filter(None, sprites), "editor/kinds/other"), size)


def look_icon(kind: str, look: str, size: int) -> pygame.Surface | None:
    """Return a picture of one of an entity type's looks, or None if it has no drawing of that name."""
    if drawing := _drawing_of(kind, look):
        return _drawing(drawing, size)
    return next((_figure(each, size) for each in CLIPS if each == look), None)


def _drawing_of(kind: str, look: str) -> str | None:
    if ENTITY_TYPES[kind].role is Role.OBJECTIVE:
        return _existing(f"sprites/{kind}-{look}") or _existing(f"sprites/{look}")
    if ENTITY_TYPES[kind].role is Role.DOOR:
        return _existing(f"sprites/{kind}-{look}") or f"sprites/{kind}-shut"
    return PROP_DRAWINGS.get(look) if kind == "prop" else None


@cache
def _existing(drawing: str) -> str | None:
    return drawing if (ASSETS / "art" / f"{drawing}.svg").is_file() else None


def _drawing(name: str, size: int) -> pygame.Surface:
    box = load_drawing(name).box
    return art_picture(name, (0, 0), size / max(box.w, box.h), Tint(theme.QUIET))[0]


@cached_picture
def _figure(character: Character, size: int) -> pygame.Surface:
    """Return a character from the waist up, since the whole of him would be too small to tell."""
    picture, _ = figure_picture(pose_figure(character, "idle", 0), 1, (0, 0), math.ceil(size / _BUST_HEIGHT))
    drawn = picture.get_bounding_rect()
    return picture.subsurface(drawn.topleft, (drawn.w, min(drawn.h, size))).copy()
