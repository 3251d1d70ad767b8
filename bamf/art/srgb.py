"""This module decodes a PNG or JPEG as picture viewers show it: upright, in 8-bit sRGB, with its transparency."""

import struct
import warnings
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageCms

from bamf.level.pictures import open_picture

_Samples = NDArray[np.unsignedinteger[Any]]

_TRANSPOSES = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_PROFILE_MODES = {"GRAY": "L", "RGB ": "RGB", "CMYK": "CMYK"}
# Pillow stretches grey of 2 and 4 bits to 8, but leaves the transparent value as the file has it.
_GREY_STRETCH = {"L;2": 85, "L;4": 17}
_DISPLAY_GAMMA = 2.2
# The x and y of white, red, green and blue, in the order of a PNG's cHRM chunk.
_SRGB_CHROMATICITY = 0.3127, 0.3290, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06
_BRADFORD = np.array([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]])


def load_as_srgb(path: Path) -> Image.Image:
    """Return an RGBA image. Metadata that is damaged is ignored, as viewers ignore it."""
    with open_picture(path) as picture:
        samples, alpha = _decode(picture, path)
        color = _by_profile(picture, samples) or Image.fromarray(_by_gamma(samples, picture.info))
        transpose = _TRANSPOSES.get(_orientation(picture))
    color = color.convert("RGB")
    color.putalpha(Image.fromarray(alpha))
    return color if transpose is None else color.transpose(transpose)


def _decode(picture: Image.Image, path: Path) -> tuple[_Samples, NDArray[np.uint8]]:
    """Return the RGB samples, in 8 or 16 bits, and the alpha."""
    layout = str(picture.tile[0].args)  # type: ignore[attr-defined]
    samples: _Samples
    if layout == "I;16B":
        samples = np.asarray(picture, np.uint16)[..., None]
    elif layout in _GREY_STRETCH:
        samples = np.asarray(picture)[..., None]
    elif layout in ("RGB;16B", "RGBA;16B"):
        samples = np.left_shift(np.asarray(picture), 8, dtype=np.uint16) | _low_bytes(path, layout)
    else:
        samples = np.asarray(picture.convert("RGBA"))
    if samples.shape[2] == 4:
        return samples[..., :3], _to_8_bits(samples[..., 3])
    key = np.multiply(picture.info.get("transparency", -1), _GREY_STRETCH.get(layout, 1))
    alpha = (samples != key).any(axis=2) * np.uint8(255)
    return np.broadcast_to(samples, (*alpha.shape, 3)), alpha


def _low_bytes(path: Path, layout: str) -> NDArray[np.uint8]:
    """Return the low bytes of 16-bit colour.

    Pillow keeps only the high byte. When it is told that the byte order is reversed, it keeps the other.
    """
    with open_picture(path) as picture:
        picture.tile = [tile._replace(args=layout[:-1] + "L") for tile in picture.tile]  # type: ignore[attr-defined]
        return np.asarray(picture)


def _to_8_bits(samples: _Samples) -> NDArray[np.uint8]:
    if samples.dtype == np.uint8:
        return samples.astype(np.uint8, copy=False)
    return np.rint(np.arange(65536) / 257).astype(np.uint8)[samples]


def _by_profile(picture: Image.Image, samples: _Samples) -> Image.Image | None:
    """Convert through the embedded ICC profile, if there is one that fits the picture."""
    if not picture.info.get("icc_profile"):
        return None
    with suppress(OSError, ValueError, KeyError, ImageCms.PyCMSError):
        profile = ImageCms.ImageCmsProfile(BytesIO(picture.info["icc_profile"]))
        mode = _PROFILE_MODES[profile.profile.xcolor_space]
        source = picture if picture.mode == "CMYK" else Image.fromarray(_to_8_bits(samples))
        if mode == "L" and (samples == samples[..., :1]).all():
            source = source.convert("L")
        if source.mode == mode:
            return ImageCms.profileToProfile(source, profile, ImageCms.createProfile("sRGB"), outputMode="RGB")
    return None


def _by_gamma(samples: _Samples, info: dict[Any, Any]) -> NDArray[np.uint8]:
    """Apply a PNG's gAMA and cHRM chunks, unless it says that it is sRGB already."""
    gamma = info.get("gamma") or 1 / _DISPLAY_GAMMA
    matrix = _to_srgb_primaries(info.get("chromaticity"))
    if "srgb" in info or (abs(gamma * _DISPLAY_GAMMA - 1) < 0.01 and matrix is None):
        return _to_8_bits(samples)
    linear = np.linspace(0, 1, np.iinfo(samples.dtype).max + 1, dtype=np.float32) ** (1 / gamma)
    result = np.empty(samples.shape, np.uint8)
    for row, out in zip(samples, result, strict=True):  # Going by rows spares a whole copy in floats.
        light = linear[row] if matrix is None else np.clip(linear[row] @ matrix.T, 0, 1)
        out[:] = np.rint(255 * light ** (1 / _DISPLAY_GAMMA))
    return result


def _to_srgb_primaries(chromaticity: tuple[float, ...] | None) -> NDArray[np.floating[Any]] | None:
    """Return the matrix from linear RGB with these primaries to linear sRGB, or None if there is nothing to do."""
    if not chromaticity or len(chromaticity) != 8 or min(chromaticity[:2]) <= 0:
        return None
    if np.allclose(chromaticity, _SRGB_CHROMATICITY, atol=0.001):
        return None
    with suppress(np.linalg.LinAlgError), np.errstate(all="ignore"):
        matrix = np.linalg.solve(_to_cones(_SRGB_CHROMATICITY), _to_cones(chromaticity))
        return matrix if 0.01 < abs(np.linalg.det(matrix)) < 100 else None  # Real primaries span a triangle.
    return None


def _to_cones(chromaticity: tuple[float, ...]) -> NDArray[np.float64]:
    """Return the matrix from linear RGB to Bradford cone responses, scaled so that white gives 1 in each."""
    x, y = np.reshape(chromaticity, (4, 2)).T
    cones = _BRADFORD @ np.array([x, y, 1 - x - y])
    white, primaries = cones[:, :1], cones[:, 1:]
    return np.asarray(primaries * np.linalg.solve(primaries, white).T / white, np.float64)


def _orientation(picture: Image.Image) -> int:
    """Return the EXIF orientation, or 1 (upright) if it is missing or damaged."""
    with suppress(OSError, SyntaxError, ValueError, TypeError, struct.error), warnings.catch_warnings(action="ignore"):
        return int(picture.getexif().get(ExifTags.Base.Orientation, 1))
    return 1
