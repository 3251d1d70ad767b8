"""What lies behind a level at each hour. The light multiplies it, so even the night is painted bright."""

from typing import NamedTuple

from bamf.art.vector import Rgb


class Palette(NamedTuple):
    """The colours that a drawing in `assets/art/distance` is given in place of its own."""

    body: Rgb
    mist: Rgb = (255, 255, 255)  # at a skyline's foot, and all below it
    sheen: Rgb = (255, 255, 255)
    windows: Rgb = (255, 255, 255)


STAND_INS = "#404060", "#8080a0", "#c0c0e0", "#ffe0b0"


class Sky(NamedTuple):
    shades: tuple[tuple[float, Rgb], ...]  # at rising heights above the street, in tiles
    orb: str
    orb_height: float
    orb_palette: Palette
    stars: Palette | None
    high_clouds: Palette
    low_clouds: Palette
    skylines: tuple[Palette, Palette, Palette]  # farthest first


SKIES = {
    "noon": Sky(
        shades=((4, (236, 240, 226)), (13, (184, 222, 238)), (24, (122, 186, 236)), (60, (76, 140, 220))),
        orb="sun",
        orb_height=25,
        orb_palette=Palette((255, 254, 240), sheen=(255, 252, 226)),
        stars=None,
        high_clouds=Palette((226, 240, 252), sheen=(200, 224, 246)),
        low_clouds=Palette((255, 255, 255), sheen=(214, 230, 244)),
        skylines=(
            Palette((160, 194, 220), (212, 228, 228), (248, 250, 246), (144, 178, 210)),
            Palette((132, 166, 196), (190, 210, 216), (244, 240, 226), (104, 138, 176)),
            Palette((110, 140, 166), (150, 174, 186), (238, 228, 206), (82, 108, 140)),
        ),
    ),
    "dusk": Sky(
        shades=(
            (6, (255, 236, 176)),
            (12, (255, 206, 164)),
            (18, (240, 166, 180)),
            (25, (166, 142, 214)),
            (34, (106, 118, 204)),
            (70, (84, 98, 184)),
        ),
        orb="sun",
        orb_height=13,
        orb_palette=Palette((255, 255, 236), sheen=(255, 248, 200)),
        stars=None,
        high_clouds=Palette((204, 166, 218), sheen=(250, 190, 200)),
        low_clouds=Palette((226, 158, 188), sheen=(255, 226, 186)),
        skylines=(
            Palette((206, 150, 184), (250, 196, 176), (255, 222, 190), (255, 236, 190)),
            Palette((158, 122, 174), (214, 160, 176), (255, 206, 184), (255, 236, 176)),
            Palette((112, 98, 152), (146, 120, 164), (244, 184, 184), (255, 232, 160)),
        ),
    ),
    "night": Sky(
        shades=(
            (5, (236, 232, 236)),
            (12, (176, 176, 220)),
            (20, (116, 116, 184)),
            (30, (84, 78, 150)),
            (70, (70, 62, 132)),
        ),
        orb="moon",
        orb_height=21,
        orb_palette=Palette((255, 255, 240), (190, 196, 196), (226, 226, 236)),
        stars=Palette((255, 255, 240)),
        high_clouds=Palette((118, 114, 176), sheen=(150, 148, 196)),
        low_clouds=Palette((132, 130, 184), sheen=(214, 212, 226)),
        skylines=(
            Palette((124, 122, 172), (198, 196, 214), (226, 226, 236), (255, 232, 140)),
            Palette((94, 92, 142), (158, 156, 186), (206, 208, 226), (255, 222, 110)),
            Palette((70, 68, 112), (112, 108, 146), (186, 190, 216), (255, 214, 90)),
        ),
    ),
}
