"""The skeletal rig that every character shares, with its keyframes and animation clips.

The body faces right. Lengths are in hundredths of a tile from between the feet, with y upward.
"""

import math
from typing import Literal, NamedTuple

SPINE = 52
NECK = 22
LEG_BONE = 40
ARM_BONE = 29
_LOWEST_JOINT = 9  # a knee rests on the floor

RigPoint = tuple[float, float]
Character = Literal[
    "thief", "guard", "helmeted", "sentry", "helmeted sentry", "marksman", "helmeted marksman", "captive"
]


class Keyframe(NamedTuple):
    """One pose of the rig. Inverse kinematics (IK) places the knees and elbows.

    Angles are in degrees, and a positive angle tips forward. The near limbs are those on the viewer's side.
    """

    hip: RigPoint
    lean: float
    near_foot: RigPoint
    far_foot: RigPoint
    near_hand: RigPoint
    far_hand: RigPoint
    nod: float = 0.0

    def with_sides_swapped(self) -> "Keyframe":
        """Return the pose at the same moment of the next step."""
        return self._replace(
            near_foot=self.far_foot, far_foot=self.near_foot, near_hand=self.far_hand, far_hand=self.near_hand
        )

    def narrowed(self, fraction: float) -> "Keyframe":
        """Return the pose as seen part-way through a turn. A fraction of 0 puts every joint on the centre line."""

        def narrow(point: RigPoint) -> RigPoint:
            return point[0] * fraction, point[1]

        feet = narrow(self.near_foot), narrow(self.far_foot)
        hands = narrow(self.near_hand), narrow(self.far_hand)
        return Keyframe(narrow(self.hip), self.lean * fraction, *feet, *hands, self.nod)

    def lerp(self, other: "Keyframe", fraction: float) -> "Keyframe":
        """Interpolate linearly from this pose to the other."""

        def mix(start: float, end: float) -> float:
            return start + (end - start) * fraction

        def move(start: RigPoint, end: RigPoint) -> RigPoint:
            return mix(start[0], end[0]), mix(start[1], end[1])

        return Keyframe(
            move(self.hip, other.hip),
            mix(self.lean, other.lean),
            move(self.near_foot, other.near_foot),
            move(self.far_foot, other.far_foot),
            move(self.near_hand, other.near_hand),
            move(self.far_hand, other.far_hand),
            mix(self.nod, other.nod),
        )


class AnimationClip(NamedTuple):
    """An animation clip: evenly spaced keyframes, which loop or play once.

    `held` and `seat` name drawings in `assets/art/figures`.
    """

    keyframes: tuple[Keyframe, ...]
    held: str | None = None
    seat: str | None = None
    eyes_shut: bool = False
    # How far loose clothes swing back from hanging straight down, in degrees.
    wind: float = 20.0
    loops: bool = True

    def at(self, phase: float) -> Keyframe:
        """Return the pose at a phase from 0 to 1."""
        count = len(self.keyframes)
        index, fraction = divmod(phase * (count if self.loops else count - 1), 1)
        return self.keyframes[int(index) % count].lerp(self.keyframes[(int(index) + 1) % count], fraction)


class Figure(NamedTuple):
    """A posed character. It holds all that decides one picture, and so serves as that picture's cache key."""

    character: Character
    keyframe: Keyframe
    held: str | None
    seat: str | None
    eyes_shut: bool
    wind: float
    ripple: float  # how far a wave has run down the loose clothes, from 0 to 1
    twist: float = 1.0  # -1 while the body still faces away from where the head looks
    stretch: float = 1.0  # squash and stretch: the height is multiplied by this, and the width divided
    carrying: bool = False  # a captive

    def eased_from(self, start: "Figure", fraction: float) -> "Figure":
        """Return the blend that lies this fraction of the way from `start` to this figure."""
        keyframe = start.keyframe.lerp(self.keyframe, fraction)
        return self._replace(keyframe=keyframe, wind=start.wind + (self.wind - start.wind) * fraction)


class Limb(NamedTuple):
    """An arm or a leg: shoulder, elbow and hand, or hip, knee and foot."""

    root: RigPoint
    joint: RigPoint
    tip: RigPoint


class Skeleton(NamedTuple):
    """The positions of all the joints in one pose."""

    neck: RigPoint
    head: RigPoint
    near_leg: Limb
    far_leg: Limb
    near_arm: Limb
    far_arm: Limb

    @classmethod
    def of(cls, keyframe: Keyframe) -> "Skeleton":
        neck = along(keyframe.hip, keyframe.lean, SPINE)
        shoulder = along(keyframe.hip, keyframe.lean, SPINE - 8)
        return cls(
            neck,
            along(neck, (keyframe.lean + keyframe.nod) / 2, NECK),
            _two_bone_ik(keyframe.hip, keyframe.near_foot, LEG_BONE, bend=-1),
            _two_bone_ik(keyframe.hip, keyframe.far_foot, LEG_BONE, bend=-1),
            _two_bone_ik(shoulder, keyframe.near_hand, ARM_BONE, bend=1),
            _two_bone_ik(shoulder, keyframe.far_hand, ARM_BONE, bend=1),
        )


def along(start: RigPoint, angle: float, length: float) -> RigPoint:
    """Return the point at this distance from `start`, at an angle in degrees clockwise from straight up."""
    return start[0] + length * math.sin(math.radians(angle)), start[1] + length * math.cos(math.radians(angle))


def bearing(start: RigPoint, end: RigPoint) -> float:
    """Return the angle from `start` to `end`, in degrees clockwise from straight up."""
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1]))


def _two_bone_ik(root: RigPoint, target: RigPoint, bone: float, bend: int) -> Limb:
    """Solve two-bone IK: two equal bones end on the target, or point straight at it if it is too far."""
    span = min(math.dist(root, target), 2 * bone)
    angle = bearing(root, target)
    fold = math.degrees(math.acos(span / (2 * bone)))
    x, y = along(root, angle + bend * fold, bone)
    return Limb(root, (x, max(y, _LOWEST_JOINT)), along(root, angle, span))
