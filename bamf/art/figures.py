"""Draws the thief, the guards and the captives."""

import math
from typing import Literal

import numpy as np
import pygame

from bamf.art import costumes, poses
from bamf.art.cache import cached_pictures
from bamf.art.rig import Pose
from bamf.art.vector import Rgb, rasterise

Who = Literal["thief", "guard", "helmeted", "captive"]

POSES: dict[Who, dict[str, Pose]] = {
    "thief": poses.THIEF,
    "guard": poses.GUARD,
    "helmeted": poses.GUARD,
    "captive": poses.CAPTIVE,
}
_COSTUMES: dict[Who, costumes.Costume] = {
    "thief": costumes.THIEF,
    "guard": costumes.GUARD,
    "helmeted": costumes.HELMETED,
    "captive": costumes.CAPTIVE,
}

_FRAMES = 24
# How far any pose reaches from the feet, in tiles.
_SIDE, _ABOVE, _BELOW = 1.2, 2.1, 0.2
_OUTLINE_WIDTH = 0.04


def draw_figure(
    surface: pygame.Surface,
    who: Who,
    pose: str,
    phase: float,
    facing: int,
    feet: tuple[float, float],
    scale: float,
    outline: Rgb | None = None,
) -> None:
    """Draw a figure facing left (-1) or right (1), whose body's bottom centre is at the pixel `feet`.

    `pose` is a key of `POSES[who]`, and its cycle repeats each time `phase` grows by 1. With an `outline` colour,
    draw only a thin line round the silhouette, and the thief's eyes.
    """
    frame = math.floor(phase * _FRAMES) % _FRAMES
    place = _pixel_box(scale).move(round(feet[0]), round(feet[1]))
    surface.blit(_picture(who, pose, frame, facing < 0, scale, outline), place)


def _pixel_box(scale: float) -> pygame.Rect:
    # The same on both sides of the feet, so that a mirrored picture goes in the same place.
    side, above, below = (math.ceil(reach * scale) + 1 for reach in (_SIDE, _ABOVE, _BELOW))
    return pygame.Rect(-side, -above, 2 * side, above + below)


@cached_pictures(megabytes=32)
def _picture(who: Who, name: str, frame: int, mirrored: bool, scale: float, outline: Rgb | None) -> pygame.Surface:
    costume, pose, phase, box = _COSTUMES[who], POSES[who][name], frame / _FRAMES, _pixel_box(scale)
    picture = rasterise(costumes.dress(costume, pose, phase), box, scale, scale)
    if outline is not None:
        picture = _outline_of(picture, outline, max(1, round(_OUTLINE_WIDTH * scale)))
        if who == "thief":
            picture.blit(rasterise(costumes.eyes(costume, pose, phase), box, scale, scale), (0, 0))
    return pygame.transform.flip(picture, mirrored, False)


def _outline_of(picture: pygame.Surface, color: Rgb, width: int) -> pygame.Surface:
    """Growing the alpha channel, and not a mask of it, keeps the line anti-aliased."""
    body = pygame.surfarray.array_alpha(picture)
    grown = body
    for _ in range(width):
        around = np.pad(grown, 1)
        grown = np.maximum.reduce((grown, around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]))
    line = pygame.Surface(picture.get_size(), pygame.SRCALPHA)
    line.fill(color)
    pygame.surfarray.pixels_alpha(line)[:] = grown - body
    return line
