"""Every sprite draws at its anchor."""

import math

import pygame
import pytest

from bamf.art.sprites import sprite_picture
from bamf.data import ASSETS


@pytest.mark.parametrize("name", sorted(path.stem for path in (ASSETS / "art" / "sprites").glob("*.svg")))
@pytest.mark.parametrize("scale", [1, 20.5])
def test_every_sprite_draws_by_its_anchor(name, scale):
    surface = pygame.Surface((400, 400), pygame.SRCALPHA)
    surface.blit(*sprite_picture(name, (200, 200), scale))
    drawn = surface.get_bounding_rect()
    assert drawn
    assert drawn.inflate(2 * math.ceil(scale), 2 * math.ceil(scale)).collidepoint(200, 200)
