"""The cover keeps to dull, cool colours, so that nothing in it can be taken for something in sight.

Warm colours belong to lamplight, and violet to the dark. A facade keeps a trace of its materials' hues, and a
remembered room has none.
"""

from typing import NamedTuple

import numpy as np
import pygame

from bamf.art.vector import Rgb

# In the cover, red is at most so far above blue, and the two together at most so far above twice the green.
_MOST_WARMTH, _MOST_VIOLET = 8, 20


class Grade(NamedTuple):
    """A colour grade, which maps black to `darkest` and white to `lightest`, and keeps a share of each colour's hue."""

    darkest: Rgb
    lightest: Rgb
    color: float = 0
    black: float = 0  # This much is first taken off every channel.

    def apply(self, surface: pygame.Surface) -> None:
        """Grade a picture in place, leaving its transparency as it is."""
        if self.black:
            surface.fill((round(255 * self.black),) * 3, special_flags=pygame.BLEND_RGB_SUB)
        kept = round(255 * self.color)
        grey = pygame.transform.grayscale(surface)
        span = [light - dark - kept for dark, light in zip(self.darkest, self.lightest, strict=True)]
        grey.fill(span, special_flags=pygame.BLEND_RGB_MULT)
        surface.fill((kept, kept, kept), special_flags=pygame.BLEND_RGB_MULT)
        surface.blit(grey, special_flags=pygame.BLEND_RGB_ADD)
        surface.fill(self.darkest, special_flags=pygame.BLEND_RGB_ADD)
        if kept:
            _limit_hues(surface)


def _limit_hues(surface: pygame.Surface) -> None:
    """Bring colours that are too warm or too violet to the limit. Brick turns a dusty rose, and not grey."""
    channels = pygame.surfarray.pixels3d(surface).T
    red, green, blue = (channel.astype(np.int16) for channel in channels)
    blue = np.maximum(blue, np.minimum(red - _MOST_WARMTH, green + (_MOST_VIOLET - _MOST_WARMTH) // 2))
    red = np.minimum(red, blue + _MOST_WARMTH)
    channels[0], channels[1], channels[2] = red, np.maximum(green, (red + blue - _MOST_VIOLET + 1) >> 1), blue


class CoverPalette(NamedTuple):
    """The colours of the cover at one hour."""

    facade: Grade
    rooms: Grade  # that have been seen
    things: Grade  # Doors, ladders and the like must stand out from their rooms.
    section: Rgb  # of a wall that is cut through
    edge: Rgb  # of a wall, where it faces a room
    fog: tuple[Rgb, Rgb]  # its darkest and its palest
    smoke: tuple[Rgb, ...]  # from its shade to its light
    veil: Rgb  # over the sky
    veil_opacity: float


def _palette(facade: Grade, veil: Rgb, veil_opacity: float) -> CoverPalette:
    return CoverPalette(
        facade=facade,
        # Wallpaper is pale, so that its contrast with the furniture must be stretched.
        rooms=Grade((13, 18, 23), (78, 104, 124), black=0.44),
        things=Grade((18, 24, 30), (98, 122, 140)),
        section=(31, 39, 48),
        edge=(82, 106, 124),
        fog=((30, 37, 46), (47, 55, 66)),
        smoke=((40, 51, 63), (62, 77, 92), (78, 95, 111), (94, 112, 128)),
        veil=veil,
        veil_opacity=veil_opacity,
    )


COVER_PALETTES = {
    "noon": _palette(Grade((20, 22, 28), (160, 160, 158), color=0.32, black=0.14), (76, 90, 101), 0.78),
    "dusk": _palette(Grade((16, 17, 24), (154, 150, 152), color=0.3, black=0.22), (48, 53, 64), 0.82),
    "night": _palette(Grade((14, 16, 23), (128, 135, 146), color=0.26, black=0.19), (41, 52, 59), 0.82),
}
