"""What a style of building is made of. A theme is one of these values and a folder of drawings in `assets/art`.

A drawing that a theme's folder lacks is taken from the townhouse's.
"""

from functools import cache
from typing import NamedTuple

from bamf.art.vector import Rgb
from bamf.data import ASSETS


class Decor(NamedTuple):
    """A room's back wall, and the drawings that may go against it."""

    paper: str
    color: Rgb
    props: tuple[str, ...]  # up to about 4 tiles wide
    centrepieces: tuple[str, ...] = ()  # larger and rarer
    hangings: tuple[str, ...] = ()  # for the bays of a hall: up to 5 tiles wide, and 2, 4 or 6 tall
    vault: str = "vault"  # spans the top of a bay
    roof_props: tuple[str, ...] = ()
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


@cache
def find_drawing(folder: str, name: str) -> str:
    """The name by which to load a theme's drawing, such as `tiles/brick`."""
    return f"{folder if (ASSETS / 'art' / folder / f'{name}.svg').is_file() else TOWNHOUSE.folder}/{name}"


_PARLOUR = ("sofa", "portrait", "clock", "palm", "fireplace", "sketches", "armchair", "urn")
_LIBRARY = ("bookcase", "armchair", "landscape", "bookcase", "bust", "clock", "sketches", "palm")
_GALLERY = ("landscape", "bust", "portrait", "palm", "sofa", "urn", "cameos")
_DINING_ROOM = ("dresser", "cameos", "fireplace", "palm", "portrait", "urn", "clock", "sketches")
_HEIRLOOMS = ("window-tall", "ancestor", "window-tall", "tapestry", "window", "seascape", "oculus", "antlers")
_RECESSES = ("recess-tall", "recess", "drain")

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
    street=Decor(
        "",
        (150, 140, 178),
        ("tree", "railing", "shrub", "cypress", "railing", "shrub", "railing"),
        roof_props=("chimney-pots", "weathercock"),
    ),
    # Pale and not very saturated, so that a lamp's own colour survives being multiplied by them.
    rooms=(
        Decor("paper-stripes", (196, 216, 214), _GALLERY, hangings=_HEIRLOOMS),
        Decor("paper-damask", (234, 198, 190), _PARLOUR, ("piano",), _HEIRLOOMS),
        Decor("paper-trellis", (202, 208, 232), _DINING_ROOM, hangings=_HEIRLOOMS),
        Decor("paper-stripes", (236, 216, 178), _LIBRARY, hangings=_HEIRLOOMS),
        Decor("paper-sprigs", (218, 202, 224), _PARLOUR, ("piano",), _HEIRLOOMS),
        Decor("paper-damask", (208, 214, 196), _LIBRARY, hangings=_HEIRLOOMS),
        Decor("paper-trellis", (236, 210, 190), _GALLERY, hangings=_HEIRLOOMS),
    ),
    loft=Decor("paper-boards", (204, 178, 150), ("barrels", "sacks"), panelled=False),
    cellar=Decor(
        "paper-stone", (188, 188, 194), ("barrels", "wine-rack", "sacks"), (), _RECESSES, "vault-stone", panelled=False
    ),
)

_BOILER_HOUSE = ("boiler", "coal", "gauges", "furnace", "tub", "cylinders", "drums")
_MACHINE_SHOP = ("lathe", "crates", "press", "plans", "cogs", "anvil", "gauges")
_CASTING_FLOOR = ("furnace", "anvil", "tub", "press", "crates", "boiler", "cogs")
_MACHINERY = ("window-tall", "gearing", "window-tall", "pipework", "window", "fan", "window", "tackle", "vent", "dials")

FOUNDRY = TOWNHOUSE._replace(
    folder="foundry",
    street=Decor(
        "",
        (140, 134, 150),
        ("fence", "drums", "pole", "coal", "fence", "pipe-stack", "crates", "tub"),
        ("crane", "gasholder"),
        roof_props=("cowl", "flues", "cistern"),
    ),
    rooms=(
        Decor("paper-plate", (178, 194, 200), _BOILER_HOUSE, ("big-boiler", "engine"), _MACHINERY),
        Decor("paper-brick", (198, 180, 164), _CASTING_FLOOR, ("ladle", "engine", "big-boiler"), _MACHINERY),
        Decor("paper-corrugated", (184, 194, 182), _MACHINE_SHOP, ("engine",), _MACHINERY),
        Decor("paper-brick", (192, 192, 186), _BOILER_HOUSE, ("engine", "big-boiler"), _MACHINERY),
        Decor("paper-plate", (204, 188, 168), _MACHINE_SHOP, ("ladle",), _MACHINERY),
        Decor("paper-brick", (196, 172, 164), _MACHINE_SHOP, ("engine", "ladle"), _MACHINERY),
    ),
    loft=Decor("paper-corrugated", (190, 184, 178), ("crates", "pipe-stack", "coal", "sacks"), panelled=False),
    cellar=Decor(
        "paper-brick",
        (184, 180, 178),
        ("coal", "gauges", "tub", "drums", "pipe-stack", "boiler"),
        ("big-boiler",),
        ("pipework", "recess-tall", "fan", "tackle", "dials", "drain"),
        "vault-stone",
    ),
)

THEMES: dict[str, Theme] = {"townhouse": TOWNHOUSE, "foundry": FOUNDRY, "observatory": TOWNHOUSE, "palace": TOWNHOUSE}
