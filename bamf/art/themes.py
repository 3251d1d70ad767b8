"""What a style of building is made of. A theme is one of these values and a folder of drawings in `assets/art`."""

from typing import NamedTuple

from bamf.art.vector import Rgb


class Decor(NamedTuple):
    """A room's back wall, and the props that may stand against it."""

    paper: str
    color: Rgb
    props: tuple[str, ...]
    panelled: bool = True


class Band(NamedTuple):
    """A row of distant drawings of one width, laid side by side in a shuffled order."""

    drawings: tuple[str, ...]
    color: Rgb
    altitude: float = 0.0


class Theme(NamedTuple):
    folder: str
    sky: tuple[tuple[float, Rgb], ...]  # colours at rising heights above the street, in tiles
    distance: tuple[Band, ...]  # farthest first
    street: Decor
    rooms: tuple[Decor, ...]
    loft: Decor
    cellar: Decor


_PARLOUR = ("sofa", "portrait", "clock", "palm", "tapestry", "fireplace", "sketches", "armchair", "urn")
_LIBRARY = ("bookcase", "armchair", "landscape", "bookcase", "bust", "tapestry", "clock", "sketches", "palm")
_GALLERY = ("landscape", "bust", "portrait", "palm", "tapestry", "sofa", "urn", "cameos")
_DINING_ROOM = ("dresser", "cameos", "fireplace", "palm", "tapestry", "portrait", "urn", "clock", "sketches")

TOWNHOUSE = Theme(
    folder="townhouse",
    sky=(
        (-14, (38, 36, 62)),
        (-4, (98, 88, 134)),
        (0, (168, 144, 184)),
        (0.01, (255, 232, 184)),
        (8, (255, 214, 172)),
        (15, (244, 180, 186)),
        (23, (172, 156, 222)),
        (33, (122, 136, 214)),
        (70, (100, 116, 196)),
    ),
    distance=(
        Band(("clouds-2", "clouds-1", "clouds-3"), (124, 136, 210), altitude=58),
        Band(("clouds-3", "clouds-1", "clouds-2"), (146, 150, 220), altitude=39),
        Band(("clouds-1", "clouds-2", "clouds-3"), (190, 172, 228), altitude=24),
        Band(("clouds-2", "clouds-3", "clouds-1"), (255, 212, 204), altitude=15),
        Band(("spires-1", "spires-2", "spires-3"), (226, 180, 190)),
        Band(("terrace-1", "terrace-2", "terrace-3"), (168, 144, 184)),
    ),
    street=Decor("", (150, 140, 178), ("tree", "railing", "shrub", "cypress", "railing", "shrub", "railing")),
    # Pale and not very saturated, so that a lamp's own colour survives being multiplied by them.
    rooms=(
        Decor("paper-stripes", (196, 216, 214), _GALLERY),
        Decor("paper-damask", (234, 198, 190), _PARLOUR),
        Decor("paper-trellis", (202, 208, 232), _DINING_ROOM),
        Decor("paper-stripes", (236, 216, 178), _LIBRARY),
        Decor("paper-sprigs", (218, 202, 224), _PARLOUR),
        Decor("paper-damask", (208, 214, 196), _LIBRARY),
        Decor("paper-trellis", (236, 210, 190), _GALLERY),
    ),
    loft=Decor("paper-boards", (204, 178, 150), ("barrels", "sacks"), panelled=False),
    cellar=Decor("paper-stone", (188, 188, 194), ("barrels", "wine-rack", "sacks"), panelled=False),
)
