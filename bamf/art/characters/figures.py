"""These functions pose a character and rasterise it, in full colour or as an outline."""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame

from bamf.art.cache import cached_picture
from bamf.art.characters import bystander_clips, dressing, guard_clips, thief_clips
from bamf.art.characters.rig import AnimationClip, Character, Figure
from bamf.art.outlines import faded, line_width, outline_of, silhouette_of
from bamf.art.vector import Rgb, rasterise

CLIPS: dict[Character, dict[str, AnimationClip]] = {
    "thief": thief_clips.THIEF,
    "guard": guard_clips.GUARD,
    "helmeted": guard_clips.GUARD,
    "sentry": guard_clips.SENTRY,
    "helmeted sentry": guard_clips.SENTRY,
    "marksman": guard_clips.MARKSMAN,
    "helmeted marksman": guard_clips.MARKSMAN,
    "captive": thief_clips.CAPTIVE,
    **bystander_clips.BYSTANDERS,
}

# No figure reaches farther than this from its feet, in tiles.
_SIDE, _ABOVE, _BELOW = 1.35, 2.15, 0.15
_ROUNDING_SLACK = 1e-9  # A phase such as 1/3 must not fall just short of its frame.
_KEYLINE_COLOR: Rgb = (10, 8, 22)


class OutlineStyle(NamedTuple):
    """How a figure is drawn unlit, as a line round its silhouette."""

    color: Rgb
    fill: float = 0  # how opaque the silhouette is
    keyline: bool = False  # a dark line outside it, for pale walls
    accents: bool = False  # whether the thief's scarf and eyes show


def pose_figure(character: Character, clip: str, phase: float) -> Figure:
    """Return the character posed at a phase of the named clip.

    A looping clip repeats each time `phase` grows by 1. Any other clip runs from 0 to 1, and holds at its ends.
    """
    animation = CLIPS[character][clip]
    count = animation.frames
    frame = math.floor(phase * count + _ROUNDING_SLACK)
    return _figure_at_frame(character, clip, frame % count if animation.loops else min(max(frame, 0), count))


def key_figure(character: Character, clip: str, phase: float) -> Figure:
    """Return the character posed at the keyframe that is nearest to a phase. A clip has only a few of these."""
    animation = CLIPS[character][clip]
    spans = len(animation.keyframes) - (0 if animation.loops else 1)
    return pose_figure(character, clip, round(phase * spans) / spans)


def figure_picture(
    figure: Figure, facing: int, feet: tuple[float, float], scale: float, outline: OutlineStyle | None = None
) -> tuple[pygame.Surface, pygame.Rect]:
    """Return the figure's picture, which is shared and must not be drawn on, and the place to blit it."""
    picture = _picture(figure, facing < 0, scale, outline)
    return picture, _box_of(picture.size, scale).move(round(feet[0]), round(feet[1]))


@lru_cache(maxsize=2048)
def _figure_at_frame(character: Character, name: str, frame: int) -> Figure:
    clip = CLIPS[character][name]
    phase = frame / clip.frames
    acting = clip.acting._replace(face="shut") if clip.blinks and frame == clip.frames - 1 else clip.acting
    return Figure(character, clip.at(phase), acting, clip.wind_at(phase), phase)


def _box_of(size: tuple[int, int], scale: float) -> pygame.Rect:
    """Return where a picture lies from the feet. It is centred on them, so a mirrored one goes in the same place."""
    return pygame.Rect((-size[0] // 2, _padded(_BELOW, scale) - size[1]), size)


def _padded(tiles: float, scale: float) -> int:
    return math.ceil(tiles * scale) + 2


@cached_picture
def _picture(figure: Figure, mirrored: bool, scale: float, outline: OutlineStyle | None) -> pygame.Surface:
    if outline is None:
        return (
            pygame.transform.flip(_picture(figure, False, scale, None), True, False)
            if mirrored
            else _body(figure, scale)
        )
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
        picture.blit(pygame.transform.flip(_accents(figure, body.size, scale), mirrored, False))
    return picture


@cached_picture  # They serve for both facings and every light.
def _accents(figure: Figure, size: tuple[int, int], scale: float) -> pygame.Surface:
    return _rasterise_figure(dressing.accent_markup(figure), figure, size, scale)


def _body(figure: Figure, scale: float) -> pygame.Surface:
    """Return the figure facing right, cropped at the sides and the top to leave just enough room for its outlines."""
    size = 2 * _padded(_SIDE / figure.stretch, scale), _padded(_ABOVE * figure.stretch, scale) + _padded(_BELOW, scale)
    picture = _rasterise_figure(dressing.figure_markup(figure), figure, size, scale)
    drawn, room = picture.get_bounding_rect(), 2 * line_width(scale) + 1
    side, top = max(min(drawn.left, size[0] - drawn.right) - room, 0), max(drawn.top - room, 0)
    return picture.subsurface(side, top, size[0] - 2 * side, size[1] - top).copy()


def _rasterise_figure(markup: str, figure: Figure, size: tuple[int, int], scale: float) -> pygame.Surface:
    return rasterise(markup, _box_of(size, scale), scale / figure.stretch, scale * figure.stretch)
