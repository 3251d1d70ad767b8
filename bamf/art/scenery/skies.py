"""The backdrop's colours at each hour. The light multiplies them, so even the night is painted bright."""

from typing import NamedTuple

from bamf.art.vector import Rgb


class LayerPalette(NamedTuple):
    """The colours that a layer of the backdrop is given in place of its placeholders."""

    body: Rgb
    mist: Rgb = (255, 255, 255)  # at a skyline's foot, and all below it
    sheen: Rgb = (255, 255, 255)
    windows: Rgb = (255, 255, 255)


# The drawings use these colours, which the fields of a `LayerPalette` replace in order.
PLACEHOLDER_COLORS = "#404060", "#8080a0", "#c0c0e0", "#ffe0b0"


class SkyStyle(NamedTuple):
    """The look of the backdrop at one hour."""

    gradient: tuple[tuple[float, Rgb], ...]  # at rising heights above the street, in tiles
    disc: str  # the sun or the moon
    disc_height: float
    disc_palette: LayerPalette
    stars: LayerPalette | None
    high_clouds: LayerPalette
    low_clouds: LayerPalette
    skylines: tuple[LayerPalette, LayerPalette, LayerPalette]  # farthest first


SKIES = {
    "noon": SkyStyle(
        gradient=((4, (236, 240, 226)), (13, (184, 222, 238)), (24, (122, 186, 236)), (60, (76, 140, 220))),
        disc="sun",
        disc_height=25,
        disc_palette=LayerPalette((255, 254, 240), sheen=(255, 252, 226)),
        stars=None,
        high_clouds=LayerPalette((226, 240, 252), sheen=(200, 224, 246)),
        low_clouds=LayerPalette((255, 255, 255), sheen=(214, 230, 244)),
        skylines=(
            LayerPalette((160, 194, 220), (212, 228, 228), (248, 250, 246), (144, 178, 210)),
            LayerPalette((124, 158, 194), (186, 208, 216), (244, 240, 226), (104, 138, 176)),
            LayerPalette((92, 122, 156), (136, 162, 180), (238, 228, 206), (66, 90, 126)),
        ),
    ),
    "dusk": SkyStyle(
        gradient=(
            (6, (255, 236, 176)),
            (12, (255, 206, 164)),
            (18, (240, 166, 180)),
            (25, (166, 142, 214)),
            (34, (106, 118, 204)),
            (70, (84, 98, 184)),
        ),
        disc="sun",
        disc_height=13,
        disc_palette=LayerPalette((255, 255, 214), sheen=(255, 250, 170)),
        stars=None,
        high_clouds=LayerPalette((204, 166, 218), sheen=(250, 190, 200)),
        low_clouds=LayerPalette((255, 196, 190), sheen=(255, 226, 186)),
        skylines=(
            LayerPalette((206, 150, 184), (250, 196, 176), (255, 222, 190), (255, 236, 190)),
            LayerPalette((158, 122, 174), (214, 160, 176), (255, 206, 184), (255, 236, 176)),
            LayerPalette((112, 98, 152), (146, 120, 164), (244, 184, 184), (255, 232, 160)),
        ),
    ),
    "night": SkyStyle(
        gradient=(
            (7, (255, 252, 244)),
            (12, (196, 198, 226)),
            (17, (118, 122, 182)),
            (23, (72, 70, 138)),
            (34, (54, 46, 112)),
        ),
        disc="moon",
        disc_height=23,
        disc_palette=LayerPalette((255, 255, 255), (200, 204, 214), (190, 196, 226)),
        stars=LayerPalette((255, 255, 255)),
        high_clouds=LayerPalette((98, 96, 156), sheen=(132, 132, 182)),
        low_clouds=LayerPalette((150, 152, 196), sheen=(222, 222, 232)),
        skylines=(
            LayerPalette((118, 118, 166), (208, 208, 220), (240, 240, 246), (255, 226, 150)),
            LayerPalette((78, 78, 124), (158, 158, 186), (216, 218, 234), (255, 206, 110)),
            LayerPalette((52, 50, 88), (104, 102, 138), (196, 200, 224), (255, 196, 90)),
        ),
    ),
}
