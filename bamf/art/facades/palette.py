"""The cover keeps to one dull, steely grey, so that nothing in it can be taken for something in sight."""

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
        facade=Grade(darkest, lightest, color=0.05, black=0.2),
        # Wallpaper is pale, so that its contrast with the furniture must be stretched.
        rooms=Grade(tone(0.04), tone(0.78), black=0.38),
        things=Grade(tone(0.06), tone(1.1)),
        section=tone(0.27),
        edge=tone(0.7),
        veil=veil,
        veil_opacity=veil_opacity,
    )


# The veiled sky is paler than the facades, which stand against it in silhouette.
COVER_PALETTES = {
    "noon": _palette((14, 15, 18), (94, 108, 124), (22, 29, 36), 0.8),
    "dusk": _palette((14, 15, 18), (90, 103, 121), (30, 48, 60), 0.87),
    "night": _palette((14, 15, 18), (86, 101, 119), (45, 55, 62), 0.86),
}
