"""Draws one cell of the blueprint, from what it holds and which of its neighbours have been seen."""

from enum import IntEnum

import numpy as np
import pygame
from numpy.typing import NDArray

from bamf.art.cache import cached_picture
from bamf.art.line_art import PAPER
from bamf.art.sprites import stamp
from bamf.art.vector import Rgb, Tint

Mark = IntEnum("Mark", "UNKNOWN AIR WALL GLASS MESH DOOR CRUMBLE SPRING LADDER PLATFORM PILE SMOKE", start=0)
Codes = NDArray[np.uint32]

BLANK_PAPER: Rgb = (9, 16, 28)
# Where a line's green exceeds the compositor's `CHALK_FROM`, it also shows on what is in sight but dark.
INKS: dict[Mark, Rgb] = {
    Mark.WALL: (80, 134, 176),
    Mark.GLASS: (84, 172, 184),
    Mark.MESH: (124, 148, 170),
    Mark.DOOR: (176, 136, 88),
    Mark.CRUMBLE: (156, 118, 96),
    Mark.SPRING: (190, 112, 154),
    Mark.LADDER: (140, 168, 190),
    Mark.PLATFORM: (150, 178, 200),
    Mark.PILE: (156, 146, 96),
    Mark.SMOKE: (74, 88, 104),
}
# Below this many pixels a tile, a cell is too small for lines.
FINEST_SCALE = 5
FLAT_COLORS = {Mark.UNKNOWN: BLANK_PAPER, Mark.AIR: PAPER, **INKS}

_OUTLINED = Mark.WALL, Mark.GLASS, Mark.MESH, Mark.DOOR, Mark.CRUMBLE
_MASONRY, _HATCHING = (20, 44, 70), (40, 76, 110)
_RULE, _HEAVY_RULE = (3, 6, 8), (6, 12, 16)
_HEAVY_EVERY = 4
_PIXELS_A_LINE = 20  # of a cell's width

_AROUND = (-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)
_CORNERS = (-1, -1), (1, -1), (-1, 1), (1, 1)
# A code is a mark, a bit for each heavy rule, for each corner with all its cells seen, and for each outlined side.
_RULES_AT, _CORNERS_AT, _SIDES_AT = 4, 6, 10


def codes_of(marks: NDArray[np.uint8], columns: range, rows: range) -> Codes:
    """All that decides how each cell is drawn. `marks` has one more cell on every side."""

    def beside(right: int, down: int) -> NDArray[np.uint8]:
        return marks[1 + down : len(rows) + 1 + down, 1 + right : len(columns) + 1 + right]

    own = beside(0, 0)
    heavy = (np.array(columns) % _HEAVY_EVERY == 0) + 2 * (np.array(rows)[:, None] % _HEAVY_EVERY == 0)
    codes: Codes = (own | heavy << _RULES_AT).astype(np.uint32)
    for bit, (right, down) in enumerate(_CORNERS, _CORNERS_AT):
        codes |= np.all([own, beside(right, 0), beside(0, down), beside(right, down)], axis=0) * np.uint32(1 << bit)
    outlined = np.isin(own, _OUTLINED)
    for bit, (right, down) in enumerate(_AROUND, _SIDES_AT):
        # Only towards a cell that has been seen, or the line would tell how thick a wall is.
        other = beside(right, down)
        lined = outlined & (other != own) & (other != Mark.UNKNOWN.value)
        if right and down:  # It closes an inner corner.
            lined &= (beside(right, 0) == own) & (beside(0, down) == own)
        codes |= lined * np.uint32(1 << bit)
    return codes


def marks_in(codes: Codes) -> Codes:
    return codes % np.uint32(1 << _RULES_AT)


def sample(mark: Mark, side: int, scale: float) -> pygame.Surface:
    """For a key: a lone cell of that mark, in the style in which that scale shows it."""
    marks = np.pad(np.full((1, 1), mark, np.uint8), 1, constant_values=Mark.AIR)
    cell = drafted(codes_of(marks, range(1, 2), range(1, 2)).item(), side, side).copy()
    if scale < FINEST_SCALE:
        cell.fill(FLAT_COLORS[mark])
    return cell


@cached_picture
def drafted(code: int, width: int, height: int) -> pygame.Surface:
    mark, size = Mark(code % (1 << _RULES_AT)), (width, height)
    cell = _wash(mark == Mark.WALL, code >> _CORNERS_AT & 15, width, height).copy()
    line = max(round(width / _PIXELS_A_LINE), 1)
    if mark != Mark.WALL:
        for bit, rule in enumerate(((0, 0, line, height), (line, 0, width, line)), _RULES_AT):
            cell.fill(_HEAVY_RULE if code >> bit & 1 else _RULE, rule, pygame.BLEND_RGB_ADD)
    if mark > Mark.WALL:
        stamp(cell, f"blueprint/{mark.name.lower()}", (0, 0), max(size), Tint(INKS[mark]))
    for bit, (right, down) in enumerate(_AROUND, _SIDES_AT):
        if code >> bit & 1:
            corner = (width - line) * (right > 0), (height - line) * (down > 0)
            cell.fill(INKS[mark], (corner, (line if right else width, line if down else height)))
    return cell


@cached_picture
def _wash(hatched: bool, corners: int, width: int, height: int) -> pygame.Surface:
    """A cell's ground, which fades out towards what has not been seen."""
    x, y = (np.arange(width)[:, None] + 0.5) / width, (np.arange(height) + 0.5) / height
    weights = (1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y
    share = np.tensordot([corners >> bit & 1 for bit in range(4)], weights, 1)[..., None]
    color = np.array(PAPER, float)
    if hatched:
        from_a_stroke = abs((x + y) * 3 % 1 - 0.5) * width / 3
        stroke = np.clip(max(width / _PIXELS_A_LINE, 1) * 0.6 + 0.5 - from_a_stroke, 0, 1)[..., None]
        color, share = _MASONRY + stroke * np.subtract(_HATCHING, _MASONRY), np.sqrt(share)
    cell = pygame.Surface((width, height), 0, 32)
    pygame.surfarray.blit_array(cell, np.rint(BLANK_PAPER + share * (color - BLANK_PAPER)).astype(np.uint8))
    return cell
