"""The inks of the map: the colour and the symbol of each kind of terrain and each thing that it shows."""

from functools import cache

import pygame

from bamf.art.cache import cached_picture
from bamf.art.sprites import stamp
from bamf.art.vector import Rgb, Tint
from bamf.data import ASSETS

PAPER: Rgb = (14, 32, 60)
ROOM: Rgb = (7, 17, 36)
INK: Rgb = (196, 220, 244)
FAINT_INK: Rgb = (118, 152, 194)
# Any other kind is drawn in `INK`.
LINE_COLORS: dict[str, Rgb] = {
    "wall": (150, 184, 220),
    "glass": (84, 222, 232),
    "stained-glass": (214, 120, 232),
    "mirror": (240, 248, 255),
    "reflector": (226, 186, 100),
    "mesh": (168, 160, 190),
    "door": (226, 160, 90),
    "boards": (236, 206, 150),
    "crumble": (190, 122, 104),
    "spring": (240, 120, 186),
    "ladder": (150, 184, 220),
    "platform": (150, 184, 220),
    "pile": (190, 178, 96),
    "smoke": (96, 112, 138),
    "chute": (240, 120, 186),
    "switch": (120, 206, 236),
    "pump": (120, 206, 236),
    "plate": (120, 206, 236),
    "trigger": (236, 132, 132),
    "bell": (255, 158, 56),
    "camera": (236, 132, 132),
}
# Below this many pixels a tile, a cell is too small for its symbol.
MIN_SYMBOL_PIXELS = 6
# How much of its colour fills a cell of these kinds, with its symbol and without. Other kinds are solid.
_OPEN_FILLS = {
    "ladder": (0.12, 0.45),
    "platform": (0, 0.6),
    "pile": (0.2, 0.6),
    "smoke": (0.25, 0.5),
    "reflector": (0.25, 0.6),
}
_SOLID_FILLS = 0.6, 1


def color_of(kind: str) -> Rgb:
    return LINE_COLORS.get(kind, INK)


@cached_picture
def cell_picture(kind: str, side: int, color: Rgb) -> pygame.Surface:
    """Return a cell of terrain, with its symbol if there is room for one."""
    cell = pygame.Surface((side, side), pygame.SRCALPHA)
    has_symbol = side >= MIN_SYMBOL_PIXELS and kind in _drawings()
    share = _OPEN_FILLS.get(kind, _SOLID_FILLS)[not has_symbol]
    cell.fill((*color, round(255 * share)))
    if has_symbol:
        stamp(cell, f"blueprint/{kind}", (0, 0), side, Tint(color))
    return cell


@cached_picture
def thing_picture(kind: str, side: int, color: Rgb) -> pygame.Surface:
    """Return the symbol of a thing. A kind with no drawing of its own gets a plain one."""
    symbol = pygame.Surface((side, side), pygame.SRCALPHA)
    stamp(symbol, f"blueprint/{kind if kind in _drawings() else 'thing'}", (0, 0), side, Tint(color))
    return symbol


@cache
def _drawings() -> frozenset[str]:
    return frozenset(path.stem for path in (ASSETS / "art" / "blueprint").iterdir())
