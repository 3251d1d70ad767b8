"""The colour picker is a popup with a square for saturation and value, a bar for hue, and swatches."""

import colorsys
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import pygame

from bamf.art.cache import cached_picture
from bamf.art.vector import Rgb
from bamf.editor.gui import theme
from bamf.editor.gui.gui import Control, Gui, Point
from bamf.editor.gui.widgets import popup_box

_SQUARE = 220, 130
_SWATCH, _SWATCHES_ACROSS = 22, 10
_SIZE = _SQUARE[0] + 2 * theme.MARGIN, _SQUARE[1] + 2 * _SWATCH + 56
# These run from candlelight through daylight to moonlight, and then round the hues.
_PRESETS = "#ff9a48 #ffd9a0 #ffffff #cfe0ff #80b0ff #8f9cff #ff4848 #ffd05c #58d890 #c080ff".split()  # noqa: SIM905


def rgb_of(text: str) -> Rgb:
    """Return the channels of a colour that is written `#rrggbb`."""
    red, green, blue = bytes.fromhex(text[1:])
    return red, green, blue


def hex_of(channels: Sequence[float]) -> str:
    """Return `#rrggbb` for three channels from 0 to 1."""
    return "#" + bytes(round(255 * each) for each in channels).hex()


class ColorPicker:
    """A picker calls `preview` for each colour that a drag passes. `in_use` fills its second row of swatches."""

    def __init__(self, anchor: pygame.Rect, color: str, in_use: Sequence[str], preview: Callable[[str], None]) -> None:
        self._anchor, self._preview = anchor, preview
        self._swatches = [*_PRESETS, *[each for each in in_use if each not in _PRESETS][:_SWATCHES_ACROSS]]
        # The hue is kept apart from the colour, since grey has none.
        self._hue, self._saturation, self._value = _hsv_of(color)

    def __call__(self, gui: Gui) -> None:
        box, ink = popup_box(gui, self._anchor, _SIZE), gui.ink
        square = pygame.Rect((box.x + theme.MARGIN, box.y + theme.MARGIN), _SQUARE)
        bar = pygame.Rect(square.x, square.bottom + theme.MARGIN, square.w, 16)
        gui.add(Control("shade", square, on_drag=partial(self._drag_shade, square)))
        gui.add(Control("hue", bar, on_drag=partial(self._drag_hue, bar)))
        ink.picture(_shades(round(self._hue, 3)), square)
        ink.picture(_hues(bar.size), bar)
        spot = square.x + round(self._saturation * square.w), square.bottom - round(self._value * square.h)
        ink.dot(spot, 7, rgb_of(self._color), theme.TEXT)
        ink.plate(pygame.Rect(bar.x + round(self._hue * bar.w) - 3, bar.y - 2, 6, bar.h + 4), theme.TEXT, 2, theme.WELL)
        for index, color in enumerate(self._swatches):
            row, column = divmod(index, _SWATCHES_ACROSS)
            swatch = pygame.Rect(bar.x + column * _SWATCH, bar.bottom + theme.MARGIN + row * _SWATCH, 20, 20)
            is_hovered = gui.add(Control(color, swatch, color, on_drag=partial(self._take, color)))
            ink.plate(swatch, rgb_of(color), edge=theme.TEXT if is_hovered or color == self._color else None)

    @property
    def _color(self) -> str:
        return hex_of(colorsys.hsv_to_rgb(self._hue, self._saturation, self._value))

    def _drag_shade(self, square: pygame.Rect, pixel: Point) -> None:
        self._saturation = _share(pixel[0] - square.left, square.w)
        self._value = _share(square.bottom - 1 - pixel[1], square.h)
        self._preview(self._color)

    def _drag_hue(self, bar: pygame.Rect, pixel: Point) -> None:
        self._hue = _share(pixel[0] - bar.left, bar.w)
        self._preview(self._color)

    def _take(self, color: str, _: Point) -> None:
        self._hue, self._saturation, self._value = _hsv_of(color)
        self._preview(color)


def _hsv_of(color: str) -> tuple[float, float, float]:
    return colorsys.rgb_to_hsv(*(each / 255 for each in rgb_of(color)))


def _share(pixel: int, length: int) -> float:
    return max(0, min(pixel / (length - 1), 1))


@cached_picture
def _shades(hue: float) -> pygame.Surface:
    saturation, value = np.linspace(0, 1, _SQUARE[0])[:, None, None], np.linspace(1, 0, _SQUARE[1])[None, :, None]
    return _surface_of(value * (1 - saturation * (1 - np.array(colorsys.hsv_to_rgb(hue, 1, 1)))))


@cached_picture
def _hues(size: tuple[int, int]) -> pygame.Surface:
    return _surface_of(np.array([[colorsys.hsv_to_rgb(hue, 1, 1)] * size[1] for hue in np.linspace(0, 1, size[0])]))


def _surface_of(channels: np.typing.NDArray[np.float64]) -> pygame.Surface:
    surface = pygame.Surface(channels.shape[:2], pygame.SRCALPHA)
    surface.blit(pygame.surfarray.make_surface((255 * channels).astype(np.uint8)))
    return surface
