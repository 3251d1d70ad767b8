"""The cover keeps to dull, cool colours, so that nothing in it can be taken for something in sight.

Warm colours belong to lamplight, and violet to the dark. A facade keeps a trace of its materials' hues, and a
remembered room has none.
"""

from typing import NamedTuple

from bamf.art.vector import Rgb


class Grade(NamedTuple):
    """A colour grade, which maps black to `darkest` and white to `lightest`, and keeps a share of each colour's hue."""

    darkest: Rgb
    lightest: Rgb
    color: float = 0
    black: float = 0  # This much is first taken off every channel.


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
