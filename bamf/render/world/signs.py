"""This module paints the signs that a level's maker has lettered."""

import pygame

from bamf.art.cache import cached_picture
from bamf.art.paint_area import PaintArea
from bamf.art.scenery.decals import Decal
from bamf.art.scenery.tiling import DETAIL_SCALE
from bamf.art.scenery.tints import in_bytes
from bamf.art.vector import Rgb, rasterise
from bamf.level.dressing import Sign
from bamf.render.draw.text import Typeface, render_line, render_word

# These lengths are in ems of the lettering.
_LINE_PITCH = 1.2
_MARGIN_ACROSS, _MARGIN_DOWN = 0.55, 0.36
_SHADOW = 0.1
_MEASURING_SIZE = 48  # pixels

_INK, _GILT, _CREAM = (30, 24, 40), (216, 172, 84), (250, 236, 196)
_PAINT_OPACITY = 215


def sign_decal(sign: Sign) -> Decal:
    widest = max((render_line(line, _MEASURING_SIZE, _INK, Typeface.BOLD).width for line in sign.lines), default=0)
    ems = widest / _MEASURING_SIZE + 2 * _MARGIN_ACROSS, max(len(sign.lines), 1) * _LINE_PITCH + 2 * _MARGIN_DOWN
    x, y = sign.cell.column + 0.5, sign.cell.row + 0.5
    across, down = (each * sign.size / 2 for each in ems)

    def paint(area: PaintArea) -> None:
        if area.scale >= DETAIL_SCALE:
            picture = _picture(sign.lines, sign.look, in_bytes(sign.color), ems, sign.size * area.scale)
            area.surface.blit(picture, (area.x(x - across), area.y(y - down)))

    return Decal((x - across, y - down, x + across, y + down), paint, sign.outside)


@cached_picture
def _picture(lines: tuple[str, ...], look: str, color: Rgb, ems: tuple[float, float], em: float) -> pygame.Surface:
    """Return a sign that is `ems` across and down, at `em` pixels each."""
    box = pygame.Rect(0, 0, round(ems[0] * em), round(ems[1] * em))
    letter_color = color if look == "paint" else _INK if pygame.Color(color).grayscale().r > 140 else _CREAM
    picture = rasterise(_plate(look, color, letter_color, *(100 * each for each in ems)), box, em, em)
    room = round((ems[0] - 2 * _MARGIN_ACROSS) * em)
    for number, line in enumerate(lines):
        letters = render_word(line, round(em), letter_color, Typeface.BOLD)
        if letters.width > room:  # Small type is rounded up to whole pixels.
            letters = pygame.transform.smoothscale(letters, (room, letters.height))
        letters.set_alpha(_PAINT_OPACITY if look == "paint" else 255)
        middle = (ems[0] - _SHADOW) / 2 * em, (_MARGIN_DOWN - _SHADOW / 2 + (number + 0.48) * _LINE_PITCH) * em
        picture.blit(letters, letters.get_rect(center=middle))
    return picture


def _plate(look: str, color: Rgb, letter_color: Rgb, width: float, height: float) -> str:
    """Return markup for what the letters are on, in hundredths of an em."""
    shadow = 100 * _SHADOW
    width, height = width - shadow, height - shadow

    def rectangle(inset: float, radius: float, style: str, shift: float = 0) -> str:
        corner = f'x="{inset + shift}" y="{inset + shift}"'
        return f'<rect {corner} width="{width - 2 * inset}" height="{height - 2 * inset}" rx="{radius}" {style}/>'

    if look == "paint":
        return ""
    radius = 6 if look == "board" else 34
    markup = rectangle(0, radius, f'fill="rgb{_INK}" opacity="0.3"', shadow) + rectangle(0, radius, f'fill="rgb{_INK}"')
    if look == "board":
        markup += rectangle(4, 4, f'fill="rgb{_GILT}"')
        return markup + rectangle(16, 2, f'fill="rgb{color}" stroke="rgb{_INK}" stroke-width="4"')
    markup += rectangle(4, 30, f'fill="rgb{color}"')
    markup += rectangle(15, 20, f'fill="none" stroke="rgb{letter_color}" stroke-width="5"')
    return markup + "".join(f'<circle cx="{x}" cy="{height / 2}" r="7" fill="rgb{_GILT}"/>' for x in (36, width - 36))
