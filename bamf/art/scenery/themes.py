"""A theme is a style of building: an entry of `THEMES`, and a folder of the same name in `assets/art`.

The folder holds drawings in `tiles`, `props`, `hangings`, `lamps` and `skyline`. A drawing that it lacks is taken from
the first theme that has it. A new theme also needs its name among the choices of a level's `theme:` setting.
"""

from functools import cache
from typing import NamedTuple

from bamf.art.vector import Rgb
from bamf.data import ASSETS


class Decor(NamedTuple):
    """A room's back wall, and the names of the drawings that may go against it."""

    paper: str  # the wallpaper, in `tiles`
    color: Rgb
    props: tuple[str, ...]  # up to about 4 tiles wide
    centrepieces: tuple[str, ...] = ()  # larger and rarer
    hangings: tuple[str, ...] = ()  # for the bays of a hall: up to 5 tiles wide, and 2, 4 or 6 tall
    vault: str = "vault"  # spans the top of a bay
    roof_props: tuple[str, ...] = ()
    panelled: bool = True  # whether the wall has mouldings


class Theme(NamedTuple):
    """The decors that a style of building gives to each kind of space."""

    street: Decor
    rooms: tuple[Decor, ...]  # the grandest first
    loft: Decor
    cellar: Decor


# The keys are the names that levels use, which are also the names of the folders.
THEMES: dict[str, Theme] = {}


@cache
def find_drawing(theme_name: str, name: str) -> str:
    """Return the name by which to load a theme's drawing, such as `palace/tiles/brick` for `tiles/brick`."""
    for folder in (theme_name, *THEMES):
        if (ASSETS / "art" / folder / f"{name}.svg").is_file():
            return f"{folder}/{name}"
    raise FileNotFoundError(f"The theme {theme_name} needs {name}.svg, which no theme's folder in assets/art has")


def between_windows(tall: tuple[str, ...], short: tuple[str, ...], small: tuple[str, ...]) -> tuple[str, ...]:
    """Return hangings of each height, ordered so that every other bay gets a window."""
    pairs = [("window-tall", name) for name in tall] + [("window", name) for name in short]
    return (*(name for pair in pairs for name in pair), *small)


_PARLOUR = ("sofa", "portrait", "clock", "palm", "fireplace", "sketches", "armchair", "urn")
_LIBRARY = ("bookcase", "armchair", "landscape", "bookcase", "bust", "clock", "sketches", "palm")
_GALLERY = ("landscape", "bust", "portrait", "palm", "sofa", "urn", "cameos")
_DINING_ROOM = ("dresser", "cameos", "fireplace", "palm", "portrait", "urn", "clock", "sketches")
_HEIRLOOMS = between_windows(("ancestor", "tapestry", "dowager"), ("seascape", "view"), ("oculus", "antlers"))
_RECESSES = ("recess-tall", "recess", "drain", "patch")

THEMES["townhouse"] = Theme(
    street=Decor(
        "",
        (150, 140, 178),
        ("tree", "railing", "shrub", "cypress", "railing", "shrub", "railing"),
        roof_props=("chimney-pots", "weathercock"),
    ),
    # The colours are pale, so that a lamp's own colour survives being multiplied by them.
    rooms=(
        Decor("paper-stripes", (196, 216, 214), _GALLERY, hangings=_HEIRLOOMS),
        Decor("paper-damask", (234, 198, 190), _PARLOUR, ("piano",), _HEIRLOOMS),
        Decor("paper-trellis", (202, 208, 232), _DINING_ROOM, hangings=_HEIRLOOMS),
        Decor("paper-stripes", (236, 216, 178), _LIBRARY, hangings=_HEIRLOOMS),
        Decor("paper-sprigs", (218, 202, 224), _PARLOUR, ("piano",), _HEIRLOOMS),
        Decor("paper-damask", (208, 214, 196), _LIBRARY, hangings=_HEIRLOOMS),
        Decor("paper-trellis", (236, 210, 190), _GALLERY, hangings=_HEIRLOOMS),
    ),
    loft=Decor("paper-boards", (204, 178, 150), ("barrels", "firewood"), panelled=False),
    cellar=Decor(
        "paper-stone",
        (188, 188, 194),
        ("barrels", "wine-rack", "firewood"),
        (),
        _RECESSES,
        "vault-stone",
        panelled=False,
    ),
)

_BOILER_HOUSE = ("boiler", "coal", "gauges", "furnace", "tub", "cylinders", "drums")
_MACHINE_SHOP = ("lathe", "crates", "press", "plans", "cogs", "anvil", "gauges")
_CASTING_FLOOR = ("furnace", "anvil", "tub", "press", "crates", "boiler", "cogs")
_MACHINERY = between_windows(("gearing", "pipework", "condenser"), ("fan", "tackle"), ("vent", "dials"))

THEMES["foundry"] = Theme(
    street=Decor(
        "",
        (140, 134, 150),
        ("fence", "drums", "pole", "coal", "fence", "pipe-stack", "crates", "tub"),
        ("crane", "gasholder"),
        roof_props=("cowl", "flues", "cistern"),
    ),
    rooms=(
        Decor("paper-brick", (198, 180, 164), _CASTING_FLOOR, ("ladle", "engine", "big-boiler"), _MACHINERY),
        Decor("paper-plate", (178, 194, 200), _BOILER_HOUSE, ("big-boiler", "engine"), _MACHINERY),
        Decor("paper-corrugated", (184, 194, 182), _MACHINE_SHOP, ("engine",), _MACHINERY),
        Decor("paper-brick", (192, 192, 186), _BOILER_HOUSE, ("engine", "big-boiler"), _MACHINERY),
        Decor("paper-plate", (204, 188, 168), _MACHINE_SHOP, ("ladle",), _MACHINERY),
        Decor("paper-brick", (196, 172, 164), _MACHINE_SHOP, ("engine", "ladle"), _MACHINERY),
    ),
    loft=Decor("paper-corrugated", (190, 184, 178), ("crates", "pipe-stack", "coal", "firewood"), panelled=False),
    cellar=Decor(
        "paper-brick",
        (184, 180, 178),
        ("coal", "gauges", "tub", "drums", "pipe-stack", "boiler"),
        ("big-boiler",),
        ("pipework", "recess-tall", "condenser", "fan", "tackle", "dials", "drain"),
        "vault-stone",
    ),
)

_STUDY = ("armchair", "globe", "bookcase", "chart", "telescope", "pendulum", "stacks")
_INSTRUMENT_ROOM = ("orrery", "chart", "telescope", "armillary", "stacks", "globe", "pendulum")
_CHAPEL = ("pew", "saint", "urn", "stacks", "armillary", "pendulum", "bookcase")
_HEAVENS = between_windows(("star-banner", "great-moon", "clock"), ("planisphere", "rose"), ("oculus", "phases"))
_BELFRY = between_windows(("carillon", "clock", "star-banner", "organ"), ("bells", "rose"), ("oculus",))

THEMES["observatory"] = Theme(
    street=Decor(
        "",
        (132, 142, 176),
        ("pine", "rocks", "sundial", "pine", "railing", "saint", "rocks"),
        ("dial", "ruin"),
        roof_props=("pinnacle", "gargoyle", "vane"),
    ),
    rooms=(
        Decor("paper-stars", (166, 178, 220), _INSTRUMENT_ROOM, ("great-telescope", "great-orrery"), _HEAVENS),
        Decor("paper-ashlar", (188, 200, 220), _CHAPEL, ("great-bell", "great-orrery", "library"), _BELFRY),
        Decor("paper-quatrefoil", (184, 208, 202), _STUDY, ("library", "great-orrery"), _HEAVENS),
        Decor("paper-ashlar", (206, 204, 200), _CHAPEL, ("great-bell", "library"), _BELFRY),
        Decor("paper-stars", (170, 200, 212), _STUDY, ("great-telescope", "library"), _HEAVENS),
        Decor("paper-ashlar", (198, 196, 218), _INSTRUMENT_ROOM, ("great-orrery", "great-telescope"), _BELFRY),
    ),
    loft=Decor("paper-boards", (184, 176, 170), ("crates", "firewood", "globe"), panelled=False),
    cellar=Decor(
        "paper-stone",
        (172, 180, 192),
        ("niche", "shackles", "barrels", "niche", "pillory", "bones"),
        hangings=("bars-tall", "recess-tall", "bars", "gibbet", "grating", "patch"),
        vault="vault-stone",
        panelled=False,
    ),
)

_STATE_ROOM = ("statue", "mirror", "armour", "settee", "amphora", "bust", "palm")
_SALON = ("settee", "statue", "mirror", "drape", "harp", "amphora", "armour")
_LOGGIA = ("orange-tree", "statue", "topiary", "amphora", "settee", "bust")
_PORTRAITS = between_windows(("niche", "queen", "waterfall", "king"), ("landscape", "seascape"), ("medallion",))
_ARCADE = between_windows(("niche", "waterfall", "lyre"), ("landscape",), ("medallion",))

THEMES["palace"] = Theme(
    street=Decor(
        "",
        (196, 184, 184),
        ("orange-tree", "hedge", "statue", "topiary", "cypress", "orange-tree", "obelisk", "topiary"),
        ("fountain", "pergola", "horseman"),
        roof_props=("roof-urn", "roof-statue", "pennant"),
    ),
    rooms=(
        Decor("paper-silk", (216, 160, 156), _SALON, ("horseman", "piano"), _PORTRAITS),
        Decor("paper-marble", (168, 200, 192), _STATE_ROOM, ("horseman",), _PORTRAITS),
        Decor("paper-silk", (170, 188, 216), _STATE_ROOM, ("horseman",), _PORTRAITS),
        Decor("paper-stucco", (228, 180, 150), _LOGGIA, ("horseman",), _ARCADE),
        Decor("paper-marble", (196, 178, 204), _LOGGIA, ("piano",), _PORTRAITS),
        Decor("paper-stucco", (196, 204, 168), _SALON, ("horseman", "piano"), _PORTRAITS),
    ),
    loft=Decor("paper-boards", (210, 184, 156), ("amphora", "firewood", "bust", "harp"), panelled=False),
    cellar=Decor(
        "paper-stone",
        (204, 186, 164),
        ("wine-rack", "barrels", "amphora", "crates", "firewood"),
        hangings=_RECESSES,
        vault="vault-stone",
        panelled=False,
    ),
)
