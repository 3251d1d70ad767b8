"""This module dresses a posed rig in its costume, and returns the result as SVG markup.

Heads, faces, torsos, hands, feet and held things are files in `assets/art/figures`. Limbs and cloth are computed.
"""

import math
from typing import get_args

from bamf.art.characters.clips import OVER_THE_SHOULDER
from bamf.art.characters.costumes import COSTUMES, Costume
from bamf.art.characters.rig import (
    ANKLE,
    SPINE,
    Acting,
    BystanderLook,
    Figure,
    Keyframe,
    Limb,
    RigPoint,
    Skeleton,
    along,
    bearing,
)
from bamf.art.characters.shapes import part, polygon, ribbon, shaded, tapered

_MUZZLE_UP = -82  # A weapon in the far hand points at the ceiling, so that it never seems to be aimed.
_TOE = 20  # the length of a foot in front of its ankle
_LANTERN_HANDLE = 58  # the height of the handle in the lantern's sprite
_SANDBAG_NECK = 60


def figure_markup(figure: Figure) -> str:
    """Return the whole figure, drawn from back to front."""
    costume, acting = COSTUMES[figure.character], figure.acting
    keyframe = _keyframe_of(figure)
    skeleton = Skeleton.of(keyframe)
    body = (
        _arm(costume, skeleton.far_arm, acting.hands, acting.far_held, is_far=True),
        _slung(figure, keyframe),
        _loose_clothes(figure, keyframe),
        _leg(costume, keyframe, skeleton.far_leg, is_far=True),
        _load_on_the_back(figure, keyframe, skeleton),
        _scarf(figure, keyframe, skeleton),
        _leg(costume, keyframe, skeleton.near_leg, is_far=False),
        part((acting.gathers_skirt and costume.gathered_torso) or costume.torso, keyframe.hip, keyframe.lean),
        part(costume.collar, keyframe.hip, keyframe.lean),
        part(acting.bonds, keyframe.hip, keyframe.lean),
    )
    arm = skeleton.near_arm
    front = (
        _lantern(figure, keyframe, arm),
        _arm(costume, arm, acting.hands, acting.held, is_far=False),
        part(costume.shoulder, arm.root, keyframe.lean),
    )
    head = part(costume.head, _head_of(figure, skeleton), keyframe.nod) + _face(figure, skeleton)
    return part(acting.seat, (0, 0)) + _twisted("".join(body), figure) + head + _twisted("".join(front), figure)


def accent_markup(figure: Figure) -> str:
    """Return the thief's scarf, eyes and near glove, which show even in the dark."""
    keyframe = _keyframe_of(figure)
    skeleton = Skeleton.of(keyframe)
    glove = _hand(COSTUMES[figure.character], skeleton.near_arm, figure.acting.hands)
    return _twisted(_scarf(figure, keyframe, skeleton), figure) + _face(figure, skeleton) + _twisted(glove, figure)


def _keyframe_of(figure: Figure) -> Keyframe:
    """Return the figure's pose, narrowed by its turn and with a hand on any load."""
    keyframe = figure.keyframe.narrowed(abs(figure.twist))
    if figure.load is None or figure.acting.needs_both_hands:
        return keyframe
    x, y = along(keyframe.hip, keyframe.lean, SPINE)
    forward, down = {"lantern": (34, 14), "sandbag": (8, 14)}.get(figure.load, (28, 26))
    lowest = _LANTERN_HANDLE if figure.load == "lantern" else ANKLE
    return keyframe._replace(near_hand=(x + forward, max(y - down, lowest)))


def _body_width(figure: Figure) -> float:
    """Return the body's horizontal scale. A body seen end-on is narrower, but not flat."""
    return math.copysign(0.75 + 0.25 * abs(figure.twist), figure.twist)


def _twisted(markup: str, figure: Figure) -> str:
    return f'<g transform="scale({_body_width(figure):.2f} 1)">{markup}</g>'


def _head_of(figure: Figure, skeleton: Skeleton) -> RigPoint:
    return skeleton.head[0] * _body_width(figure), skeleton.head[1]


def _face(figure: Figure, skeleton: Skeleton) -> str:
    face = f"{COSTUMES[figure.character].face}-{figure.acting.face}"
    return part(face, _head_of(figure, skeleton), figure.keyframe.nod)


# Limbs


def _arm(costume: Costume, arm: Limb, hand: str, held: str | None, is_far: bool) -> str:
    cuff = along(arm.tip, bearing(arm.joint, arm.tip), -8)
    return (
        part(held, arm.tip, _MUZZLE_UP if is_far else bearing(arm.root, arm.tip) - 90)
        + tapered((arm.root, arm.joint, cuff), costume.arm_radii, costume.sleeves, is_far)
        + _hand(costume, arm, "fist" if held else hand)
    )


def _hand(costume: Costume, arm: Limb, name: str) -> str:
    forearm = bearing(arm.joint, arm.tip)
    # A hand on the floor lies flat.
    angle = math.copysign(90, forearm) if arm.tip[1] < 2 * ANKLE else forearm
    return part(name, along(arm.tip, forearm, -5), angle - 90, costume.gloves)


def _leg(costume: Costume, keyframe: Keyframe, leg: Limb, is_far: bool) -> str:
    shin = bearing(leg.tip, leg.joint)
    _, knee, ankle = costume.leg_radii
    above_ankle = along(leg.tip, shin, 3)
    markup = tapered((leg.root, leg.joint, above_ankle), costume.leg_radii, costume.trousers, is_far)
    if costume.boot_height:
        boot_top = along(leg.tip, shin, costume.boot_height)
        markup += tapered((boot_top, above_ankle), ((knee + ankle) / 2 + 1, ankle), costume.boots, in_shadow=True)
    markup += part(costume.foot, leg.tip, _foot_angle(leg, shin), costume.boots)
    return markup + (_skirt(keyframe, leg, costume.greatcoat, is_far) if costume.greatcoat else "")


def _foot_angle(leg: Limb, shin: float) -> float:
    """Return how far a foot tips forward. It is square to the shin, except that the floor flattens it."""
    clearance = max(leg.tip[1] - ANKLE, 0)
    if shin < -60:
        return shin
    on_tiptoe = math.degrees(math.asin(clearance / _TOE)) if clearance < _TOE else 180
    return max(min(shin + 10, on_tiptoe), -7 * clearance)


# Cloth


def _skirt(keyframe: Keyframe, leg: Limb, color: str, is_far: bool) -> str:
    """Return the half of a greatcoat's skirt that one leg carries with it."""
    waist = along(keyframe.hip, keyframe.lean, 6)
    below_knee = along(leg.joint, bearing(leg.joint, leg.tip), 10)
    hang = bearing(keyframe.hip, below_knee)
    hem = along(keyframe.hip, hang, 52)
    front = along(waist, keyframe.lean + 90, 16), along(leg.joint, hang - 90, 14), along(hem, hang - 90, 16)
    back = along(hem, hang + 84, 24), along(waist, keyframe.lean - 90, 16)
    trim = front[-1], back[0], along(back[0], hang, -6), along(front[-1], hang, -6)
    return polygon((*front, *back), shaded(color) if is_far else color) + polygon(trim, "#e0384a")


def _loose_clothes(figure: Figure, keyframe: Keyframe) -> str:
    """Return the coat tails or cape that hang behind the body. Being heavier than a scarf, they swing less."""
    costume, wind, ripple = COSTUMES[figure.character], figure.wind, figure.ripple

    def on_the_back(height: float, depth: float) -> RigPoint:
        return along(along(keyframe.hip, keyframe.lean, height), keyframe.lean - 90, depth)

    if color := costume.coat_tails:
        root, widths = on_the_back(12, 4), (7, 10, 10, 7, 0.5)
        far = ribbon(root, wind * 0.7 + 14, ripple + 0.5, widths, 13, shaded(color))
        return far + ribbon(root, wind * 0.7, ripple + 0.3, widths, 14, color)
    if color := costume.greatcoat:
        return ribbon(on_the_back(8, 5), wind * 0.7 + 12, ripple, (10, 13, 16, 17), 18, shaded(color))
    if color := costume.cape:
        return ribbon(on_the_back(52, 6), wind * 0.7 + 12, ripple, (8, 15, 18, 20, 17), 18, color)
    return ""


def _scarf(figure: Figure, keyframe: Keyframe, skeleton: Skeleton) -> str:
    color = COSTUMES[figure.character].scarf
    if color is None:
        return ""
    nape = along(skeleton.neck, keyframe.lean - 90, 13)
    short_end = ribbon(nape, figure.wind + 20, figure.ripple + 0.35, (3, 4, 5, 5.5, 5), 10, shaded(color))
    if figure.load not in (None, "lantern"):  # A load on the back pins the long end down.
        return short_end
    return short_end + ribbon(nape, figure.wind, figure.ripple, (4, 4, 5, 5.5, 6, 6.5, 7, 7), 10, color)


# Things that are carried


def _slung(figure: Figure, keyframe: Keyframe) -> str:
    name = COSTUMES[figure.character].slung
    if name == figure.acting.held:
        return ""
    x, y = along(along(keyframe.hip, keyframe.lean, 18), keyframe.lean - 90, 20)
    return part(name, (x, max(y, 26)), max(keyframe.lean, -70) - 106)


def _lantern(figure: Figure, keyframe: Keyframe, arm: Limb) -> str:
    """Return a lantern that swings from the hand, or from the belt while both hands are busy."""
    if figure.load != "lantern":
        return ""
    x, y = along(keyframe.hip, keyframe.lean - 60, 18) if figure.acting.needs_both_hands else arm.tip
    swing = min(figure.wind, 90) / 5 + 7 * math.sin(figure.ripple * 2 * math.tau) - 5
    return part("lantern", along((x, max(y, _LANTERN_HANDLE)), 180 + swing, _LANTERN_HANDLE), swing, folder="sprites")


def _load_on_the_back(figure: Figure, keyframe: Keyframe, skeleton: Skeleton) -> str:
    """Return a sandbag or a body over the shoulder. It swings with each step, and stays out of the floor."""
    if figure.load is None or figure.load == "lantern":
        return ""
    swing = 5 * math.sin(figure.ripple * math.tau)
    if figure.load == "sandbag":
        x, y = along(skeleton.neck, keyframe.lean - 70, 12)
        angle = 46 + max(keyframe.lean, 0) * 0.5 + swing
        x, y = along((x, y), 180 + angle, _SANDBAG_NECK)
        return part("sandbag", (max(x, -70), max(y, 36 * math.sin(math.radians(angle)))), angle, folder="sprites")
    # When the thief is low, the body lies along his back, so that its head stays off the floor.
    neck_x, neck_y = skeleton.neck
    lowness = min(max((110 - neck_y) / 50, 0), 1)
    # When he leans back, it lies across his lap.
    neck_x, neck_y = max(neck_x, 4), max(neck_y - 28 * lowness, 24)

    def hung(point: RigPoint, swing: float = 0) -> RigPoint:
        return neck_x + point[0] + swing, neck_y + point[1]

    hip, lean, near_foot, far_foot, near_hand, far_hand, nod = OVER_THE_SHOULDER
    feet, hands = (hung(near_foot, swing), hung(far_foot, -swing)), (hung(near_hand, -swing), hung(far_hand, swing))
    pose = Keyframe(hung(hip), lean + 24 * lowness, *feet, *hands, nod + 60 * lowness)
    is_awake = figure.load in ("captive", *get_args(BystanderLook))
    acting = Acting("calm" if is_awake else "out", "open-hand", gathers_skirt=True)
    return figure_markup(Figure(figure.load, pose, acting))
