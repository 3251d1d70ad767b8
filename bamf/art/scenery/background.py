"""A level's own background picture, which is stretched over its map and behind its walls."""

from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from bamf.art.paint_area import PaintArea
from bamf.art.srgb import load_as_srgb
from bamf.geometry.masks import Mask


class Background:
    """The picture that a level's `background:` names. It is left out of the cells in `covered`."""

    def __init__(self, path: Path, covered: Mask) -> None:
        self._picture = load_as_srgb(path)
        self._covered = covered

    def paint(self, area: PaintArea) -> None:
        height, width = self._covered.shape
        whole = pygame.Rect(area.x(0), area.y(0), area.x(width) - area.x(0), area.y(height) - area.y(0))
        part = whole.clip(area.surface.get_rect())
        if not part:
            return
        per_x, per_y = self._picture.width / whole.w, self._picture.height / whole.h
        source = part.move(-whole.x, -whole.y)
        right, bottom = min(source.right * per_x, self._picture.width), min(source.bottom * per_y, self._picture.height)
        box = source.left * per_x, source.top * per_y, right, bottom
        pixels = np.array(self._picture.resize(part.size, Image.Resampling.BILINEAR, box))
        columns = np.searchsorted([area.x(c) for c in range(1, width)], range(part.left, part.right), "right")
        rows = np.searchsorted([area.y(r) for r in range(1, height)], range(part.top, part.bottom), "right")
        pixels[self._covered[np.ix_(rows, columns)], 3] = 0
        area.surface.blit(pygame.image.frombuffer(pixels[..., [2, 1, 0, 3]].tobytes(), part.size, "BGRA"), part)
