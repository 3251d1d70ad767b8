"""A level's background shows as it does in a picture viewer, however its file stores it."""

import struct
import zlib
from io import BytesIO

import numpy as np
import pytest
from helpers.support import level_text
from PIL import Image
from pytest import approx

from bamf.level import load_level
from bamf.render.screenshot import render_level

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
CLEAR = None


@pytest.fixture
def shown(tmp_path):
    """Give a function that returns the colours in the four quarters of a fully lit level, in reading order."""

    def show(content):
        (tmp_path / "picture").write_bytes(content)
        rows = "\n".join(["." * 16] * 15 + ["@" + "." * 15])
        (tmp_path / "a.bamf").write_text(level_text(rows, light="ambient:\nbackground: picture"))
        frame = render_level(load_level(tmp_path / "a.bamf"), "frame", 4, "cpu", True) * 255
        return frame[[12, 12, 52, 52], [12, 52, 12, 52]]

    return show


def png(depth, kind, left, right, **chunks):
    """Write a PNG by hand, since Pillow cannot write most of these kinds."""
    bits = "".join(f"{sample:0{depth}b}" for sample in [*left] * 8 + [*right] * 8)
    row = b"\0" + int(bits, 2).to_bytes(len(bits) // 8)
    chunks = {"IHDR": struct.pack(">IIBBBBB", 16, 2, depth, kind, 0, 0, 0), **chunks}
    chunks |= {"IDAT": zlib.compress(row * 2), "IEND": b""}
    named = [name.encode() + body for name, body in chunks.items()]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in named
    )


def saved(picture, kind, **options):
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def shorts(*values):
    return struct.pack(f">{len(values)}H", *values)


def fractions(*values, one=100_000):
    return struct.pack(f">{len(values)}i", *(round(value * one) for value in values))


def icc(space, connection=b"XYZ ", device=b"mntr", **tags):
    white = fractions(0.9642, 1, 0.8249, one=65536)
    tags["wtpt"] = b"XYZ \0\0\0\0" + white
    table, data, start = b"", b"", 132 + 12 * len(tags)
    for name, body in tags.items():
        table += name.encode() + struct.pack(">II", start + len(data), len(body))
        data += body + b"\0" * (-len(body) % 4)
    header = struct.pack(">I4xI", start + len(data), 0x02100000) + device + space + connection + bytes(12) + b"acsp"
    return (header.ljust(68, b"\0") + white).ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + data


def iccp(profile):
    return b"test\0\0" + zlib.compress(profile)


LINEAR = b"curv" + bytes(8)
LINEAR_GREY = icc(b"GRAY", kTRC=LINEAR)
# Linear light, with sRGB's red and blue changing places.
SWAPPED = icc(
    b"RGB ",
    **dict.fromkeys(("rTRC", "gTRC", "bTRC"), LINEAR),
    bXYZ=b"XYZ \0\0\0\0" + fractions(0.4361, 0.2225, 0.0139, one=65536),
    gXYZ=b"XYZ \0\0\0\0" + fractions(0.3851, 0.7169, 0.0971, one=65536),
    rXYZ=b"XYZ \0\0\0\0" + fractions(0.1431, 0.0606, 0.7141, one=65536),
)
# A press on which every ink prints neutral: lightness 50 with no black ink, and 0 with all of it.
GREY_PRESS = icc(
    b"CMYK",
    b"Lab ",
    b"prtr",
    A2B0=b"mft1\0\0\0\0\4\3\2\0"
    + fractions(1, 0, 0, 0, 1, 0, 0, 0, 1, one=65536)
    + bytes(range(256)) * 4
    + bytes([128, 128, 128, 0, 128, 128]) * 8
    + bytes(range(256)) * 3,
)
SWAPPED_PRIMARIES = fractions(0.3127, 0.329, 0.15, 0.06, 0.3, 0.6, 0.64, 0.33)
ORANGE, TEAL = (200, 100, 50), (10, 120, 130)
ORANGE_16 = [257 * each for each in ORANGE]

PICTURES = {
    "1-bit grey": (png(1, GREY, [0], [1]), 0, 255),
    "1-bit grey, keyed": (png(1, GREY, [0], [1], tRNS=shorts(1)), 0, CLEAR),
    "2-bit grey, keyed": (png(2, GREY, [1], [2], tRNS=shorts(2)), 85, CLEAR),
    "4-bit grey, keyed": (png(4, GREY, [3], [9], tRNS=shorts(9)), 51, CLEAR),
    "8-bit grey, keyed": (png(8, GREY, [70], [71], tRNS=shorts(71)), 70, CLEAR),
    "16-bit grey": (png(16, GREY, [0x4040], [0xC0C0]), 64, 192),
    "16-bit grey, keyed": (png(16, GREY, [0x4040], [0x4041], tRNS=shorts(0x4041)), 64, CLEAR),
    "16-bit grey and alpha": (png(16, GREY_ALPHA, [0x4040, 0xFFFF], [0x4040, 0]), 64, CLEAR),
    "8-bit colour, keyed": (png(8, RGB, ORANGE, TEAL, tRNS=shorts(*TEAL)), ORANGE, CLEAR),
    "16-bit colour": (png(16, RGB, ORANGE_16, [0, 0x8000, 0xFFFF]), ORANGE, (0, 128, 255)),
    "16-bit colour, keyed": (png(16, RGB, [0x4000] * 3, [0x4001] * 3, tRNS=shorts(*[0x4001] * 3)), 64, CLEAR),
    "16-bit colour and alpha": (png(16, RGBA, [*ORANGE_16, 0xFFFF], [*ORANGE_16, 0]), ORANGE, CLEAR),
    "palette": (png(2, PALETTE, [0], [1], PLTE=bytes(ORANGE + TEAL)), ORANGE, TEAL),
    "palette and alpha": (png(8, PALETTE, [0], [1], PLTE=bytes(ORANGE + TEAL), tRNS=b"\xff\0"), ORANGE, CLEAR),
    "usual gamma": (png(8, RGB, ORANGE, TEAL, gAMA=fractions(0.45455)), ORANGE, TEAL),
    "linear gamma": (png(8, GREY, [55], [128], gAMA=fractions(1)), 127, 186),
    "linear gamma in 16 bits": (png(16, RGB, [200] * 3, [0x8000] * 3, gAMA=fractions(1)), 18, 186),
    "sRGB overrides gamma": (png(8, RGB, ORANGE, TEAL, sRGB=b"\0", gAMA=fractions(1)), ORANGE, TEAL),
    "primaries": (png(8, RGB, ORANGE, TEAL, gAMA=fractions(0.45455), cHRM=SWAPPED_PRIMARIES), ORANGE[::-1], TEAL[::-1]),
    "senseless gamma and primaries": (png(8, RGB, ORANGE, TEAL, gAMA=bytes(4), cHRM=b"\0\0\1\0" * 8), ORANGE, TEAL),
    "profile": (png(8, RGBA, [255, 55, 128, 255], [0] * 4, iCCP=iccp(SWAPPED)), (188, 128, 255), CLEAR),
    "profile on a palette": (png(1, PALETTE, [0], [1], iCCP=iccp(SWAPPED), PLTE=b"\x80" * 3 + b"\x37" * 3), 188, 128),
    "grey profile": (png(16, GREY, [0x3737], [0x8080], iCCP=iccp(LINEAR_GREY)), 128, 188),
    "profile of another space": (png(8, RGB, ORANGE, TEAL, iCCP=iccp(LINEAR_GREY)), ORANGE, TEAL),
    "damaged profile": (png(8, RGB, ORANGE, TEAL, iCCP=iccp(SWAPPED[:140])), ORANGE, TEAL),
    "damaged EXIF": (png(8, RGB, ORANGE, TEAL, eXIf=b"nonsense"), ORANGE, TEAL),
    "JPEG with a profile": (saved(Image.new("RGB", (8, 8), (128,) * 3), "JPEG", icc_profile=SWAPPED), 188, 188),
    "CMYK": (saved(Image.new("CMYK", (8, 8), (0, 255, 255, 55)), "JPEG", quality=100), (200, 0, 0), (200, 0, 0)),
    "CMYK with a profile": (saved(Image.new("CMYK", (8, 8), (0, 255, 0, 0)), "JPEG", icc_profile=GREY_PRESS), 119, 119),
}


@pytest.mark.parametrize("name", PICTURES)
def test_every_way_of_storing_colour_shows_correctly(shown, name):
    content, left, right = PICTURES[name]
    if right is CLEAR:
        right = shown(png(8, RGBA, [0] * 4, [0] * 4))[1]
    assert shown(content)[:2] == approx(np.array([np.broadcast_to(each, 3) for each in (left, right)]), abs=1)


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize(
    ("orientation", "order"), list(enumerate(["0123", "1032", "3210", "2301", "0213", "2031", "3120", "1302"], 1))
)
def test_a_picture_is_turned_upright_by_its_exif_orientation(shown, kind, orientation, order):
    greys = np.array([30, 90, 150, 210], np.uint8)
    exif = Image.Exif()
    exif[0x0112] = orientation
    picture = Image.fromarray(greys.reshape(2, 2).repeat(16, 0).repeat(32, 1))
    assert shown(saved(picture, kind, exif=exif))[:, 0] == approx(greys[list(map(int, order))], abs=1)
