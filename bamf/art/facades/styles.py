"""The tables of what each theme's facades are made of. Every name is a drawing in a theme's `facade` folder."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class WallStyle(NamedTuple):
    """One kind of outer wall. It is divided into storeys and bays, and each bay of each storey holds a drawing."""

    masonry: str
    storeys: tuple[tuple[str, ...], ...]  # the windows that each upper storey chooses from, taken in turn
    street_level: tuple[str, ...] = ()  # what the ground floor chooses from. Names that begin with "shop" are doors.
    door: str = ""
    features: tuple[str, ...] = ()  # now and then in place of a window
    stains: tuple[str, ...] = ()
    base: str = ""  # other masonry for the ground floor
    course: str = "course"  # between storeys
    cornice: str = "cornice"
    pier: str = ""  # between bays
    capital: str = ""
    has_quoins: bool = False
    has_pipes: bool = False
    ivy: float = 0  # the chance for each bay
    bay: float = 4.4  # tiles
    storey: float = 5.2
    sill: float = 1.1
    garret: str = "garret"

    def without_shops(self) -> "WallStyle":
        """Return the style less its shop fronts and advertisements, which are all that has words on it."""
        street_level, features = (
            tuple(name for name in names if not name.startswith(("shop", "advert")))
            for names in (self.street_level, self.features)
        )
        return self._replace(street_level=street_level, features=features)


class FacadeStyle(NamedTuple):
    """A theme's walls, and the way that it treats a pointed roof."""

    walls: tuple[WallStyle, ...]
    gable: str  # what goes in a large gable
    gable_chance: float  # Other pointed roofs are hipped, and show their tiles.
    is_symmetrical: bool = False  # Otherwise a long wall is a terrace of different fronts.


_SASHES = ("sash", "sash-curtained", "sash", "sash-blind")
_SHUTTERS = ("shutters-open", "shutters-flowers", "shutters-shut", "shutters-open", "shutters-ajar")
_BALCONIES = ("balcony", "balcony-curtained")
_SHOPS = ("shop-tea", "shop-books", "shop-hats")
_TOWNHOUSE = WallStyle(
    "brick",
    (_SHUTTERS, _SASHES),
    (*_SHOPS, "sash", "shutters-shut", "sash-blind"),
    "door",
    ("clock", "advert"),
    ("crack",),
    has_quoins=True,
    has_pipes=True,
    ivy=0.22,
)

_MILL = ("mill", "mill-dusty", "mill-open", "mill", "mill-dusty", "mill-fan", "mill-blind")
_FOUNDRY = WallStyle(
    "brick",
    (_MILL,),
    ("mill", "shop-goods", "mill-dusty", "mill-fan"),
    "door",
    ("advert", "gear", "pipework"),
    ("soot", "crack"),
    pier="pier",
    capital="pier-cap",
    has_pipes=True,
    storey=5.4,
    sill=0.95,
)

_LANCETS = ("lancet", "lancet", "lancet-stained")
_TWINS = ("twin", "twin", "twin-louvred")
_OBSERVATORY = WallStyle(
    "ashlar",
    (_LANCETS, _TWINS),
    ("twin", "niche", "slit", "twin-louvred"),
    "door",
    ("rose", "clock", "niche", "banner"),
    ("crack",),
    pier="buttress",
    capital="buttress-cap",
    ivy=0.16,
    bay=4.9,
    storey=5.9,
)

_ARCHES = ("arched", "arched-draped")
_PEDIMENTS = ("pedimented", "pedimented-draped")
_PALACE = WallStyle(
    "ashlar",
    (_PEDIMENTS, _ARCHES, ("bowed", "bowed-draped")),
    ("grille",),
    "door",
    ("niche", "crest", "banner"),
    base="rustic",
    pier="pilaster",
    capital="capital",
    storey=5.7,
    sill=1.15,
)

FACADE_STYLES = {
    "townhouse": FacadeStyle(
        (
            _TOWNHOUSE,
            _TOWNHOUSE._replace(masonry="stucco", storeys=(_BALCONIES, _SHUTTERS), base="rustic", stains=("spall",)),
            _TOWNHOUSE._replace(masonry="stock-brick", storeys=(_SASHES, _SHUTTERS)),
            _TOWNHOUSE._replace(
                masonry="daub",
                storeys=(("casement", "casement", "casement-shut"),),
                features=(),
                base="brick",
                course="beam",
                pier="post",
                has_quoins=False,
                bay=3.9,
                storey=4.5,
                sill=0.9,
            ),
        ),
        "oculus",
        0,
    ),
    "foundry": FacadeStyle(
        (
            _FOUNDRY,
            _FOUNDRY._replace(masonry="sooty-brick", course="girder"),
            _FOUNDRY._replace(
                masonry="corrugated",
                storeys=(("ribbon", "ribbon-open", "ribbon", "braced"), _MILL),
                stains=("soot",),
                base="brick",
                course="girder",
                cornice="girder",
                pier="stanchion",
                capital="",
                bay=4.3,
                storey=4.8,
                sill=0.9,
            ),
        ),
        "gear",
        0.5,
    ),
    "observatory": FacadeStyle(
        (
            _OBSERVATORY,
            _OBSERVATORY._replace(masonry="rubble", storeys=(_TWINS, _LANCETS), pier="", has_quoins=True, ivy=0.3),
        ),
        "rose",
        0.5,
        is_symmetrical=True,
    ),
    "palace": FacadeStyle(
        (_PALACE, _PALACE._replace(masonry="stucco", storeys=(_ARCHES, _PEDIMENTS), pier="", has_quoins=True, ivy=0.1)),
        "crest",
        0.7,
        is_symmetrical=True,
    ),
}

# A wing that is faced with blocks looks the same in every theme.
BLOCK_STYLES = {
    "stone": WallStyle("stone", (("slit", "", ""),), ("", "slit"), stains=("crack",), ivy=0.3, storey=6, garret=""),
    "timber": WallStyle(
        "timber", (("porthole",),), course="wale", cornice="wale", bay=3, storey=3, sill=0.7, garret=""
    ),
    "iron": WallStyle(
        "iron",
        (("", "porthole", ""),),
        stains=("soot",),
        course="girder",
        cornice="girder",
        pier="stanchion",
        garret="",
    ),
}

# These are what a level's `facade` mark chooses from.
WALL_LOOKS = BLOCK_STYLES | {
    "plain": WallStyle("brick", (("",),), stains=("crack",), has_quoins=True, storey=12, garret=""),
    "church": _OBSERVATORY._replace(
        masonry="rubble",
        storeys=(("church-window",),),
        street_level=("slit",),
        features=(),
        bay=6.4,
        storey=11.5,
        sill=1.3,
        garret="lancet",
    ),
    "gaol": WallStyle(
        "stone", (("barred",),), ("", "barred"), "gaol-gate", stains=("crack",), bay=4, storey=4.4, sill=1.6, garret=""
    ),
    "colonnade": WallStyle(
        "ashlar",
        (("portico-window",),),
        ("grille",),
        "door",
        base="rustic",
        pier="column",
        capital="column-cap",
        bay=5.2,
        storey=12,
        sill=1.6,
        garret="oculus",
    ),
}


def chance(*place: float) -> float:
    """Return a number from 0 to 1 that depends only on a place, and is the same on every machine."""
    bits = 0x9E3779B9
    for number in place:
        bits = (bits ^ round(number * 16)) * 0x85EBCA6B & 0xFFFFFFFF
        bits = (bits ^ bits >> 15) * 0xC2B2AE35 & 0xFFFFFFFF
        bits ^= bits >> 13
    return bits / 2**32


def pick(options: Sequence[T], *place: float) -> T:
    """Return the option that a place gets."""
    return options[int(chance(*place) * len(options))]
