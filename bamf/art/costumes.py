"""Dresses the rig. Heads, torsos and whatever is held are files in `assets/art/figures`; limbs are strokes."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from bamf.art.rig import Limb, Point, Pose, Skeleton, Stance, along, bearing
from bamf.art.vector import Tint, load_drawing

_FAR_SIDE = Tint((12, 10, 28), haze=0.3)
# Loose clothes rest on the floor and do not hang through it.
_FLOOR = 3
_ANKLE = 6


class Costume(NamedTuple):
    head: str
    eyes: str
    torso: str
    sleeves: str
    hands: str
    trousers: str
    boots: str
    limb_width: float
    scarf: str | None = None
    coat_tails: str | None = None


THIEF = Costume(
    "thief-head", "thief-eyes", "thief-torso", "#4d4370", "#f1e9dc", "#27233b", "#17141f", 13, "#f5384a", "#382f56"
)
GUARD = Costume("guard-head", "guard-eyes", "guard-torso", "#4079e0", "#ffffff", "#24407f", "#15172a", 19)
HELMETED = GUARD._replace(head="helmeted-head", torso="helmeted-torso")
CAPTIVE = Costume("captive-head", "guard-eyes", "captive-torso", "#ffb43c", "#f6c9a0", "#7a4a34", "#3a2620", 14)


def dress(costume: Costume, pose: Pose, phase: float) -> str:
    """The whole figure as SVG markup, from back to front."""
    stance = pose.at(phase)
    bones = Skeleton.of(stance)
    return "".join(
        (
            _part(pose.seat, (0, 0)),
            _FAR_SIDE.apply(_arm(costume, bones.far_arm) + _leg(costume, bones.far_leg)),
            _leg(costume, bones.near_leg),
            _loose_clothes(costume, stance, bones, pose.wind, phase),
            _part(costume.torso, stance.hip, stance.lean),
            _part(costume.head, bones.head, stance.nod),
            eyes(costume, pose, phase),
            _part(pose.held, bones.near_arm.tip),
            _arm(costume, bones.near_arm),
        )
    )


def eyes(costume: Costume, pose: Pose, phase: float) -> str:
    stance = pose.at(phase)
    return _part("shut-eyes" if pose.eyes_shut else costume.eyes, Skeleton.of(stance).head, stance.nod)


def _part(name: str | None, origin: Point, angle: float = 0.0) -> str:
    if name is None:
        return ""
    markup = load_drawing(f"figures/{name}").markup
    return f'<g transform="translate({_points([origin])}) rotate({angle:.1f})">{markup}</g>'


def _arm(costume: Costume, arm: Limb) -> str:
    hand = along(arm.tip, bearing(arm.joint, arm.tip), 2)
    return _stroke(arm, costume.sleeves, costume.limb_width - 2) + _stroke(
        (arm.tip, hand), costume.hands, costume.limb_width * 0.4 + 6
    )


def _leg(costume: Costume, leg: Limb) -> str:
    shin = bearing(leg.tip, leg.joint)
    boot_top = along(leg.tip, shin, 16)
    # A planted foot lies flat; a lifted one, or one on a leg that is lying down, is square to the shin.
    planted = leg.tip[1] <= _ANKLE + 1 and abs(shin) < 70
    toe = along(leg.tip, 90 if planted else shin + 95, 13)
    toe = toe[0], max(toe[1], _ANKLE)
    return (
        _stroke((leg.root, leg.joint), costume.trousers, costume.limb_width + 3)
        + _stroke((leg.joint, boot_top), costume.trousers, costume.limb_width - 1)
        + _stroke((boot_top, leg.tip, toe), costume.boots, costume.limb_width * 0.5 + 5)
    )


def _loose_clothes(costume: Costume, stance: Stance, bones: Skeleton, wind: float, phase: float) -> str:
    markup = ""
    if costume.coat_tails:
        waist = along(stance.hip, stance.lean, 10)
        markup += _streamer(waist, wind * 0.7, phase + 0.3, (13, 15, 15, 12, 1), 14, costume.coat_tails)
    if costume.scarf:
        nape = along(bones.neck, stance.lean - 90, 8)
        markup += _streamer(nape, wind, phase, (5, 5, 6, 7, 8, 8, 1), 12, costume.scarf)
    return markup


def _streamer(root: Point, wind: float, phase: float, half_widths: tuple[int, ...], link: float, color: str) -> str:
    """A strip of cloth with a wave running down it."""
    spine = root
    left: list[Point] = []
    right: list[Point] = []
    for index, half_width in enumerate(half_widths):
        angle = 180 + wind + min(wind / 4, 22) * math.sin(index * 1.3 - phase * math.tau)
        left.append(along(spine, angle - 90, half_width))
        right.append(along(spine, angle + 90, half_width))
        spine = along(spine, angle, link)
    edge = ((x, max(y, _FLOOR)) for x, y in (*left, *reversed(right)))
    return f'<polygon points="{_points(edge)}" fill="{color}"/>'


def _stroke(points: Iterable[Point], color: str, width: float) -> str:
    return (
        f'<polyline points="{_points(points)}" fill="none" stroke="{color}" stroke-width="{width}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{-y:.1f}" for x, y in points)
