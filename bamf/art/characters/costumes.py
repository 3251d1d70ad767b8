"""Costumes turn a posed rig into SVG markup.

Heads, torsos and held things are files in `assets/art/figures`, and limbs are strokes.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from bamf.art.characters.clips import OVER_THE_SHOULDER
from bamf.art.characters.rig import SPINE, Character, Figure, Keyframe, Limb, RigPoint, Skeleton, along, bearing
from bamf.art.vector import Tint, load_drawing

_FAR_SIDE_TINT = Tint((12, 10, 28), haze=0.3)
# Loose clothes rest on the floor and do not hang through it.
_FLOOR = 3
_ANKLE = 6  # the height of a planted foot


class Costume(NamedTuple):
    """A character's look. `head`, `eyes`, `torso` and `slung` name drawings, and the other strings are colours."""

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
    greatcoat: str | None = None
    slung: str | None = None  # a drawing that hangs on the back whenever it is not in hand


THIEF = Costume(
    head="thief-head",
    eyes="thief-eyes",
    torso="thief-torso",
    sleeves="#4d4370",
    hands="#f1e9dc",
    trousers="#27233b",
    boots="#17141f",
    limb_width=13,
    scarf="#f5384a",
    coat_tails="#382f56",
)
GUARD = Costume("guard-head", "guard-eyes", "guard-torso", "#4079e0", "#ffffff", "#24407f", "#15172a", 19)
HELMETED = GUARD._replace(head="helmeted-head", torso="helmeted-torso")
# Each kind of guard has a silhouette of its own, since in the dark only an outline shows.
SENTRY = Costume(
    "sentry-head", "guard-eyes", "sentry-torso", "#2bb07e", "#ffffff", "#1c3a34", "#15172a", 16, greatcoat="#1a805a"
)
MARKSMAN = Costume(
    "marksman-head", "guard-eyes", "marksman-torso", "#d6a254", "#3a2620", "#6a5636", "#2e2018", 13, slung="rifle"
)
CAPTIVE = Costume("captive-head", "guard-eyes", "captive-torso", "#ffb43c", "#f6c9a0", "#7a4a34", "#3a2620", 14)
_COSTUMES: dict[Character, Costume] = {
    "thief": THIEF,
    "guard": GUARD,
    "helmeted": HELMETED,
    "sentry": SENTRY,
    "helmeted sentry": SENTRY._replace(head="helmeted-sentry-head", torso="helmeted-sentry-torso"),
    "marksman": MARKSMAN,
    "helmeted marksman": MARKSMAN._replace(head="helmeted-marksman-head", torso="helmeted-marksman-torso"),
    "captive": CAPTIVE,
}


def figure_markup(figure: Figure) -> str:
    """Return the whole figure as SVG markup, drawn from back to front."""
    costume = _COSTUMES[figure.character]
    keyframe = _keyframe_of(figure)
    skeleton = Skeleton.of(keyframe)
    body = (
        _FAR_SIDE_TINT.apply(_arm(costume, skeleton.far_arm) + _leg(costume, skeleton.far_leg)),
        _leg(costume, skeleton.near_leg),
        _coat_tails(figure, keyframe),
        _greatcoat(costume, keyframe, skeleton),
        _slung(figure, keyframe),
        _scarf(figure, keyframe, skeleton),
        _part(costume.torso, keyframe.hip, keyframe.lean),
        _carried_captive(skeleton.neck, figure.ripple) if figure.carrying else "",
    )
    arm = skeleton.near_arm
    front = _part(figure.held, arm.tip, bearing(arm.root, arm.tip) - 90) + _arm(costume, arm)
    head = _part(costume.head, _head_of(figure, skeleton), keyframe.nod) + _eyes(figure, skeleton)
    return _part(figure.seat, (0, 0)) + _twisted("".join(body), figure) + head + _twisted(front, figure)


def accent_markup(figure: Figure) -> str:
    """Return the markup of the thief's scarf and eyes, which show even in the dark."""
    keyframe = _keyframe_of(figure)
    skeleton = Skeleton.of(keyframe)
    return _twisted(_scarf(figure, keyframe, skeleton), figure) + _eyes(figure, skeleton)


def _keyframe_of(figure: Figure) -> Keyframe:
    """Return the figure's pose, narrowed by its turn and with its hands on any captive that it carries."""
    keyframe = figure.keyframe.narrowed(abs(figure.twist))
    if not figure.carrying:
        return keyframe
    x, y = along(keyframe.hip, keyframe.lean, SPINE)
    return keyframe._replace(near_hand=(x + 36, max(y - 24, _ANKLE)), far_hand=(x + 24, y + 6))


def _body_width(figure: Figure) -> float:
    """Return the body's horizontal scale. A body seen end-on is narrower, but not flat."""
    return math.copysign(0.75 + 0.25 * abs(figure.twist), figure.twist)


def _twisted(markup: str, figure: Figure) -> str:
    return f'<g transform="scale({_body_width(figure):.2f} 1)">{markup}</g>'


def _head_of(figure: Figure, skeleton: Skeleton) -> RigPoint:
    return skeleton.head[0] * _body_width(figure), skeleton.head[1]


def _eyes(figure: Figure, skeleton: Skeleton) -> str:
    eyes = "shut-eyes" if figure.eyes_shut else _COSTUMES[figure.character].eyes
    return _part(eyes, _head_of(figure, skeleton), figure.keyframe.nod)


def _carried_captive(neck: RigPoint, ripple: float) -> str:
    """Return the markup of a captive over the shoulder, whose limbs swing and do not trail through the floor."""
    swing = 5 * math.sin(ripple * math.tau)

    def hung(point: RigPoint, swing: float = 0) -> RigPoint:
        return neck[0] + point[0] + swing, max(neck[1] + point[1], _ANKLE)

    hip, lean, near_foot, far_foot, near_hand, far_hand, nod = OVER_THE_SHOULDER
    feet = hung(near_foot, swing), hung(far_foot, -swing)
    hands = hung(near_hand, -swing), hung(far_hand, swing)
    return figure_markup(Figure("captive", Keyframe(hung(hip), lean, *feet, *hands, nod), None, None, False, 0, 0))


def _part(name: str | None, origin: RigPoint, angle: float = 0.0) -> str:
    """Return the markup of a file in `assets/art/figures`, moved and rotated into place."""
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


def _coat_tails(figure: Figure, keyframe: Keyframe) -> str:
    color = _COSTUMES[figure.character].coat_tails
    waist = along(keyframe.hip, keyframe.lean, 10)
    return _cloth_strip(waist, figure.wind * 0.7, figure.ripple + 0.3, (13, 15, 15, 12, 1), 14, color) if color else ""


def _greatcoat(costume: Costume, keyframe: Keyframe, skeleton: Skeleton) -> str:
    """Return the markup of a coat's skirt, which is open at the front and spreads as the legs do."""
    if not costume.greatcoat:
        return ""
    waist = along(keyframe.hip, keyframe.lean, 6)
    # Angles are measured from the spine, so that the legs keep their order when the body lies down.
    legs = (bearing(leg.root, joint) for leg in (skeleton.near_leg, skeleton.far_leg) for joint in leg[1:])
    front, *_, back = sorted(keyframe.lean + (angle - keyframe.lean) % 360 for angle in legs)
    hem = [along(keyframe.hip, angle, 62) for angle in (front - 20, (front + back) / 2, back + 8, back + 36)]
    buckle = along(waist, keyframe.lean + 90, 18)
    lining = _cloth((buckle, hem[0], hem[1], waist), costume.trousers)
    return lining + _cloth((buckle, *hem[1:], along(waist, keyframe.lean - 90, 18)), costume.greatcoat)


def _slung(figure: Figure, keyframe: Keyframe) -> str:
    name = _COSTUMES[figure.character].slung
    if name == figure.held:
        return ""
    back = along(along(keyframe.hip, keyframe.lean, 22), keyframe.lean - 90, 18)
    return _part(name, (back[0], max(back[1], 30)), keyframe.lean - 106)


def _scarf(figure: Figure, keyframe: Keyframe, skeleton: Skeleton) -> str:
    color = _COSTUMES[figure.character].scarf
    nape = along(skeleton.neck, keyframe.lean - 90, 8)
    return _cloth_strip(nape, figure.wind, figure.ripple, (5, 5, 6, 7, 8, 8, 1), 12, color) if color else ""


def _cloth_strip(
    root: RigPoint, wind: float, phase: float, half_widths: tuple[int, ...], link: float, color: str
) -> str:
    """Return the markup of a strip of cloth with a sine wave running down it."""
    spine = root
    left: list[RigPoint] = []
    right: list[RigPoint] = []
    for index, half_width in enumerate(half_widths):
        angle = 180 + wind + min(wind / 4, 22) * math.sin(index * 1.3 - phase * math.tau)
        left.append(along(spine, angle - 90, half_width))
        right.append(along(spine, angle + 90, half_width))
        spine = along(spine, angle, link)
    return _cloth((*left, *reversed(right)), color)


def _cloth(edge: Iterable[RigPoint], color: str) -> str:
    resting = ((x, max(y, _FLOOR)) for x, y in edge)
    return f'<polygon points="{_points(resting)}" fill="{color}"/>'


def _stroke(points: Iterable[RigPoint], color: str, width: float) -> str:
    return (
        f'<polyline points="{_points(points)}" fill="none" stroke="{color}" stroke-width="{width}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _points(points: Iterable[RigPoint]) -> str:
    """Format points for SVG, whose y runs downward."""
    return " ".join(f"{x:.1f},{-y:.1f}" for x, y in points)
