"""The decors of the rooms that a level marks with a style. Pillars, vaults and windows still follow the theme."""

from bamf.art.scenery.themes import Decor, Theme, between_windows
from bamf.art.vector import Rgb


def _in_colors(decor: Decor, *others: Rgb) -> tuple[Decor, ...]:
    """Return the decor, followed by a copy of it in each other colour."""
    return (decor, *(decor._replace(color=color) for color in others))


_STUDY = Decor(
    "paper-quatrefoil",
    (226, 204, 170),
    ("bookcase", "globe", "armchair", "stacks", "pendulum", "landscape", "bookcase", "bust"),
    ("library",),
    between_windows(("ancestor", "clock"), ("seascape", "planisphere"), ("oculus",)),
)
_GALLERY = Decor(
    "paper-marble",
    (168, 200, 192),
    ("fossils", "statue", "pots", "sarcophagus", "amphora", "armour", "obelisk"),
    ("skeleton", "horseman"),
    between_windows(
        ("niche", "queen", "pterosaur", "king", "waterfall"), ("landscape", "ammonite", "seascape"), ("medallion",)
    ),
)
_THEATRE = Decor(
    "paper-silk",
    (216, 160, 156),
    ("settee", "drape", "mirror", "harp", "statue", "drape", "palm"),
    ("piano",),
    ("curtain", "lyre", "queen", "curtain", "niche", "king", "curtain", "landscape", "seascape", "masks", "medallion"),
)
_CHAPEL = Decor(
    "paper-ashlar",
    (206, 204, 200),
    ("saint", "urn", "pew", "saint", "bookcase"),
    ("great-bell",),
    between_windows(("organ", "tapestry", "carillon"), ("rose", "bells"), ("oculus",)),
)
_WORKS = Decor(
    "paper-brick",
    (198, 180, 164),
    ("boiler", "coal", "gauges", "lathe", "cogs", "tub", "cylinders", "furnace"),
    ("engine", "big-boiler"),
    ("gearing", "pipework", "condenser", "fan", "tackle", "vent", "dials"),
    vault="vault-stone",
    panelled=False,
)
_STORE = Decor(
    "paper-boards",
    (204, 178, 150),
    ("shelves", "crates", "barrels", "shelves", "firewood"),
    hangings=("recess", "tackle", "vent"),
    vault="vault-stone",
    panelled=False,
)
_CELLS = Decor(
    "paper-stone",
    (172, 180, 192),
    ("niche", "shackles", "barrels", "niche", "pillory", "bones"),
    hangings=("bars-tall", "bars", "gibbet", "grating", "patch"),
    vault="vault-stone",
    panelled=False,
)
_DECORS_BY_STYLE = {
    "study": _in_colors(_STUDY, (184, 208, 202), (190, 196, 222)),
    "gallery": _in_colors(_GALLERY, (170, 188, 216), (226, 204, 164), (196, 178, 204)),
    "theatre": _in_colors(_THEATRE, (170, 170, 206), (226, 198, 160)),
    "chapel": _in_colors(_CHAPEL, (188, 200, 220), (214, 198, 180)),
    "works": _in_colors(_WORKS, (178, 194, 200), (184, 194, 182)),
    "store": _in_colors(_STORE, (184, 190, 176), (194, 180, 190)),
    "cells": _in_colors(_CELLS, (180, 190, 172), (196, 186, 176)),
    "cave": (Decor("paper-rock", (156, 152, 166), ("rocks",), panelled=False),),
}


def decors_of(style: str, theme: Theme) -> tuple[Decor, ...]:
    """Return a style's decors, which the glyphs of that style take in turn."""
    bare = Decor(theme.cellar.paper, theme.cellar.color, (), vault="vault-stone", panelled=False)
    return (_DECORS_BY_STYLE | {"usual": theme.rooms, "cellar": (theme.cellar,), "bare": (bare,)})[style]
