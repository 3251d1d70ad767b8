"""Loads the pictures that a level places, and paints any part of one at any size."""

from pathlib import Path
from weakref import WeakValueDictionary

import pygame
from PIL import Image

from bamf.archive import file_stamp
from bamf.art.paint_area import PaintArea
from bamf.art.patterns import Bounds, pixels_of
from bamf.art.srgb import load_as_srgb


class MipmappedPicture:
    """A picture with copies at a half, a quarter and so on, so that the cost of painting follows the pixels painted."""

    def __init__(self, image: Image.Image) -> None:
        self.aspect = image.width / image.height
        # With premultiplied alpha, the colour of clear pixels does not bleed into an edge.
        self._mipmaps = [image.convert("RGBa")]

    def paint(self, area: PaintArea, bounds: Bounds, flip: bool) -> None:
        """Stretch the picture over some bounds."""
        place = pixels_of(area, bounds)
        if not (part := place.clip(area.surface.get_rect())):
            return
        image = self._at_least(place.size)
        left = place.right - part.right if flip else part.left - place.left
        top = part.top - place.top
        xs = [x * image.width / place.w for x in (left, left + part.w)]
        ys = [y * image.height / place.h for y in (top, top + part.h)]
        pixels = image.resize(part.size, Image.Resampling.BILINEAR, (xs[0], ys[0], xs[1], ys[1])).convert("RGBA")
        surface = pygame.image.frombuffer(pixels.tobytes("raw", "BGRA"), part.size, "BGRA")
        area.surface.blit(pygame.transform.flip(surface, flip, False), part)

    def _at_least(self, size: tuple[int, int]) -> Image.Image:
        """Return the smallest copy that has as many pixels each way."""
        level = 0
        while self._mipmaps[level].width >= 2 * size[0] and self._mipmaps[level].height >= 2 * size[1]:
            if (level := level + 1) == len(self._mipmaps):
                self._mipmaps.append(self._mipmaps[-1].reduce(2))
        return self._mipmaps[level]


# The editor builds new scenery at each edit, while the old still holds its pictures.
_IN_USE: WeakValueDictionary[tuple[Path, object], MipmappedPicture] = WeakValueDictionary()


def load_picture(path: Path) -> MipmappedPicture:
    key = path.absolute(), file_stamp(path)
    picture = _IN_USE[key] = _IN_USE.get(key) or MipmappedPicture(load_as_srgb(path))
    return picture
