"""Draws the sheets of props and characters in docs/dressing.md: `python docs/pictures/dressing_sheets.py`."""

from pathlib import Path
from typing import get_args

import pygame
from PIL import Image

from bamf.art.characters.figures import figure_picture, pose_figure
from bamf.art.characters.rig import BystanderLook
from bamf.art.sprites import art_picture
from bamf.art.vector import Tint
from bamf.level.prop_names import PROP_DRAWINGS
from bamf.render.draw.text import Typeface, render_line

_WALL, _INK = (214, 206, 196), (30, 24, 40)
_PROP_SCALE, _SET_PIECE_SCALE, _CHARACTER_SCALE = 22, 12, 70  # pixels a tile
_GAP = 12


def _sheet(pictures: dict[str, pygame.Surface], width: int) -> Image.Image:
    """Lay pictures out in rows, each over its name."""
    rows: list[list[tuple[pygame.Surface, pygame.Surface, int]]] = [[]]
    left = _GAP
    for name, picture in pictures.items():
        label = render_line(name, 13, _INK, Typeface.BOLD)
        span = max(picture.width, label.width)
        if left + span > width - _GAP:
            rows.append([])
            left = _GAP
        rows[-1].append((picture, label, left + span // 2))
        left += span + _GAP
    heights = [max(picture.height + label.height for picture, label, _ in row) + _GAP for row in rows]
    sheet, bottom = pygame.Surface((width, sum(heights) + _GAP)), 0
    sheet.fill(_WALL)
    for row, height in zip(rows, heights, strict=True):
        bottom += height
        for picture, label, middle in row:
            floor = sheet.blit(label, label.get_rect(midbottom=(middle, bottom))).top
            sheet.blit(picture, picture.get_rect(midbottom=(middle, floor)))
    return Image.frombytes("RGB", sheet.size, pygame.image.tobytes(sheet, "RGB")).quantize(
        method=Image.Quantize.MEDIANCUT
    )


def _sheet_of_props(drawings: dict[str, str], scale: int) -> Image.Image:
    props = {name: art_picture(each, (0, 0), scale, Tint(_WALL))[0] for name, each in drawings.items()}
    # Props of a height share a row, which wastes the least room.
    return _sheet(dict(sorted(props.items(), key=lambda each: (-(-each[1].height // (2 * scale)), each[0]))), 1100)


def main() -> None:
    set_pieces = {name: each for name, each in PROP_DRAWINGS.items() if each.startswith("set-pieces/")}
    props = {name: each for name, each in PROP_DRAWINGS.items() if name not in set_pieces}
    _sheet_of_props(props, _PROP_SCALE).save(Path(__file__).with_name("props.png"), optimize=True)
    _sheet_of_props(set_pieces, _SET_PIECE_SCALE).save(Path(__file__).with_name("set-pieces.png"), optimize=True)
    figures = {look: pose_figure(look, "idle", 0) for look in get_args(BystanderLook)}
    characters = {look: figure_picture(each, 1, (0, 0), _CHARACTER_SCALE)[0] for look, each in figures.items()}
    _sheet(characters, 500).save(Path(__file__).with_name("characters.png"), optimize=True)


if __name__ == "__main__":
    main()
