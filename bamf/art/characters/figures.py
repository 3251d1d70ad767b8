"""Draws the thief, the guards and the captives."""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame

from bamf.art.cache import cached_picture
from bamf.art.characters import costumes, poses
from bamf.art.characters.rig import Character, Figure, Pose
from bamf.art.outlines import faded, line_width, outline_of, silhouette_of
from bamf.art.vector import Rgb, rasterise

POSES: dict[Character, dict[str, Pose]] = {
    "thief": poses.THIEF,
    "guard": poses.GUARD,
    "helmeted": poses.GUARD,
    "captive": poses.CAPTIVE,
}

_FRAMES = 24
# How far any pose reaches from the feet, in tiles.
_SIDE, _ABOVE, _BELOW = 1.2, 2.1, 0.2
_KEYLINE: Rgb = (10, 8, 22)


class OutlineStyle(NamedTuple):
    """A way to draw a figure unlit: as a line round its silhouette."""

    color: Rgb
    fill: float = 0  # how opaque the silhouette is
    keyline: bool = False  # a dark line outside it, for pale walls
    accents: bool = False


def draw_figure(
    surface: pygame.Surface,
    who: Character,
    pose: str,
    phase: float,
    facing: int,
    feet: tuple[float, float],
    scale: float,
    outline: Rgb | None = None,
) -> None:
    """Draw a figure facing left (-1) or right (1), whose body's bottom centre is at the pixel `feet`.

    `pose` is a key of `POSES[who]`. With an `outline` colour, draw only a thin line round the silhouette.
    """
    surface.blit(
        *figure_picture(pose_figure(who, pose, phase), facing, feet, scale, OutlineStyle(outline) if outline else None)
    )


def pose_figure(who: Character, pose: str, phase: float) -> Figure:
    """A loop repeats each time `phase` grows by 1. Any other pose runs from 0 to 1, and holds at its ends."""
    frame = math.floor(phase * _FRAMES)
    return _frame_of(who, pose, frame % _FRAMES if POSES[who][pose].loops else min(max(frame, 0), _FRAMES))


def figure_picture(
    figure: Figure, facing: int, feet: tuple[float, float], scale: float, rim: OutlineStyle | None = None
) -> tuple[pygame.Surface, pygame.Rect]:
    """The picture, which is shared and must not be drawn on, and where it goes."""
    return _picture(figure, facing < 0, scale, rim), _pixel_box(figure, scale).move(round(feet[0]), round(feet[1]))


@lru_cache(maxsize=2048)
def _frame_of(who: Character, name: str, frame: int) -> Figure:
    pose, phase = POSES[who][name], frame / _FRAMES
    return Figure(who, pose.at(phase), pose.held, pose.seat, pose.eyes_shut, pose.wind, phase)


def _pixel_box(figure: Figure, scale: float) -> pygame.Rect:
    # The same on both sides of the feet, so that a mirrored picture goes in the same place.
    reaches = _SIDE / figure.stretch, _ABOVE * figure.stretch, _BELOW
    side, above, below = (math.ceil(reach * scale) + 2 for reach in reaches)
    return pygame.Rect(-side, -above, 2 * side, above + below)


@cached_picture
def _picture(figure: Figure, mirrored: bool, scale: float, rim: OutlineStyle | None) -> pygame.Surface:
    if rim is None:
        return _drawn(costumes.dress(figure), figure, mirrored, scale)
    body, width = _picture(figure, mirrored, scale, None), line_width(scale)
    picture = outline_of(body, rim.color, width)
    if rim.keyline:
        line, picture = picture, outline_of(body, _KEYLINE, 2 * width, 0.55)
        picture.blit(line)
    if rim.fill:
        picture.blit(faded(silhouette_of(body, rim.color), rim.fill))
    if rim.accents:
        picture.blit(_drawn(costumes.accents(figure), figure, mirrored, scale))
    return picture


def _drawn(markup: str, figure: Figure, mirrored: bool, scale: float) -> pygame.Surface:
    picture = rasterise(markup, _pixel_box(figure, scale), scale / figure.stretch, scale * figure.stretch)
    return pygame.transform.flip(picture, mirrored, False)
