"""These functions pose a character and rasterise it, in full colour or as an outline."""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame

from bamf.art.cache import cached_picture
from bamf.art.characters import clips, costumes
from bamf.art.characters.rig import AnimationClip, Character, Figure
from bamf.art.outlines import faded, line_width, outline_of, silhouette_of
from bamf.art.vector import Rgb, rasterise

CLIPS: dict[Character, dict[str, AnimationClip]] = {
    "thief": clips.THIEF,
    "guard": clips.GUARD,
    "helmeted": clips.GUARD,
    "sentry": clips.SENTRY,
    "helmeted sentry": clips.SENTRY,
    "marksman": clips.MARKSMAN,
    "helmeted marksman": clips.MARKSMAN,
    "captive": clips.CAPTIVE,
}

_FRAMES_PER_CLIP = 24
# No figure reaches farther than this from its feet, in tiles.
_SIDE, _ABOVE, _BELOW = 1.2, 2.1, 0.2
_KEYLINE_COLOR: Rgb = (10, 8, 22)


class OutlineStyle(NamedTuple):
    """How a figure is drawn unlit, as a line round its silhouette."""

    color: Rgb
    fill: float = 0  # how opaque the silhouette is
    keyline: bool = False  # a dark line outside it, for pale walls
    accents: bool = False  # whether the thief's scarf and eyes show


def draw_figure(
    surface: pygame.Surface,
    character: Character,
    clip: str,
    phase: float,
    facing: int,
    feet: tuple[float, float],
    scale: float,
    outline: Rgb | None = None,
) -> None:
    """Draw a figure facing left (-1) or right (1), whose body's bottom centre is at the pixel `feet`.

    `clip` is a key of `CLIPS[character]`. With an `outline` colour, only a thin line round the silhouette is drawn.
    """
    surface.blit(
        *figure_picture(
            pose_figure(character, clip, phase), facing, feet, scale, OutlineStyle(outline) if outline else None
        )
    )


def pose_figure(character: Character, clip: str, phase: float) -> Figure:
    """Return the character posed at a phase of the named clip.

    A looping clip repeats each time `phase` grows by 1. Any other clip runs from 0 to 1, and holds at its ends.
    """
    frame = math.floor(phase * _FRAMES_PER_CLIP)
    return _figure_at_frame(
        character,
        clip,
        frame % _FRAMES_PER_CLIP if CLIPS[character][clip].loops else min(max(frame, 0), _FRAMES_PER_CLIP),
    )


def figure_picture(
    figure: Figure, facing: int, feet: tuple[float, float], scale: float, outline: OutlineStyle | None = None
) -> tuple[pygame.Surface, pygame.Rect]:
    """Return the figure's picture, which is shared and must not be drawn on, and the place to blit it."""
    return _picture(figure, facing < 0, scale, outline), _pixel_box(figure, scale).move(round(feet[0]), round(feet[1]))


@lru_cache(maxsize=2048)
def _figure_at_frame(character: Character, name: str, frame: int) -> Figure:
    clip = CLIPS[character][name]
    phase = frame / _FRAMES_PER_CLIP
    return Figure(character, clip.at(phase), clip.held, clip.seat, clip.eyes_shut, clip.wind, phase)


def _pixel_box(figure: Figure, scale: float) -> pygame.Rect:
    # The box is the same on both sides of the feet, so that a mirrored picture goes in the same place.
    reaches = _SIDE / figure.stretch, _ABOVE * figure.stretch, _BELOW
    side, above, below = (math.ceil(reach * scale) + 2 for reach in reaches)
    return pygame.Rect(-side, -above, 2 * side, above + below)


@cached_picture
def _picture(figure: Figure, mirrored: bool, scale: float, outline: OutlineStyle | None) -> pygame.Surface:
    if outline is None:
        return _rasterise_figure(costumes.figure_markup(figure), figure, mirrored, scale)
    body = _picture(figure, mirrored, scale, None)
    width = line_width(scale)
    picture = outline_of(body, outline.color, width)
    if outline.keyline:
        line = picture
        picture = outline_of(body, _KEYLINE_COLOR, 2 * width, 0.55)
        picture.blit(line)
    if outline.fill:
        picture.blit(faded(silhouette_of(body, outline.color), outline.fill))
    if outline.accents:
        picture.blit(_rasterise_figure(costumes.accent_markup(figure), figure, mirrored, scale))
    return picture


def _rasterise_figure(markup: str, figure: Figure, mirrored: bool, scale: float) -> pygame.Surface:
    picture = rasterise(markup, _pixel_box(figure, scale), scale / figure.stretch, scale * figure.stretch)
    return pygame.transform.flip(picture, mirrored, False)
