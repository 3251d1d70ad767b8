"""The cover keeps to one cool, dull range of colour, so that nothing in it can be taken for something in sight."""

from typing import NamedTuple

import pygame

from bamf.art.vector import Rgb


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


class CoverPalette(NamedTuple):
    """The colours of the cover at one hour."""

    facade: Grade
    rooms: Grade  # that have been seen
    things: Grade  # Doors, ladders and the like must stand out from their rooms.
    section: Rgb  # of a wall that is cut through
    edge: Rgb  # of the cut
    veil: Rgb  # over the sky
    veil_opacity: float


def _palette(darkest: Rgb, lightest: Rgb, veil: Rgb, veil_opacity: float) -> CoverPalette:
    def tone(share: float) -> Rgb:
        red, green, blue = (round(dark + (light - dark) * share) for dark, light in zip(darkest, lightest, strict=True))
        return red, green, blue

    return CoverPalette(
        facade=Grade(darkest, lightest, color=0.11),
        # Wallpaper is pale, so that its contrast with the furniture must be stretched.
        rooms=Grade(darkest, tone(0.7), black=0.34),
        things=Grade(tone(0.2), tone(0.95)),
        section=tone(0.52),
        edge=tone(0.85),
        veil=veil,
        veil_opacity=veil_opacity,
    )


COVER_PALETTES = {
    "noon": _palette((18, 24, 36), (98, 111, 134), (14, 18, 32), 0.76),
    "dusk": _palette((18, 20, 34), (96, 100, 128), (22, 33, 62), 0.82),
    "night": _palette((15, 20, 34), (88, 101, 128), (36, 46, 62), 0.83),
}
