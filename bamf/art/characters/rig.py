"""The skeletal rig that every character shares, with its keyframes and animation clips.

The body faces right. Lengths are in hundredths of a tile from between the feet, with y upward.
"""

import math
from typing import Literal, NamedTuple, TypeVar

SPINE = 52
NECK = 20
LEG_BONE = 40
ARM_BONE = 29
ANKLE = 6  # the height of a planted foot
_LOWEST_JOINT = 11  # a knee rests on the floor
_STRAIGHT = 0.965  # A limb that is stretched to this share of its length locks straight.

T = TypeVar("T")
RigPoint = tuple[float, float]
BystanderLook = Literal["pawnbroker", "artisan", "lord", "lady", "labourer", "scholar"]
Character = Literal[
    "thief", "guard", "helmeted", "sentry", "helmeted sentry", "marksman", "helmeted marksman", "captive", BystanderLook
]
Load = Character | Literal["sandbag", "lantern"]
Expression = Literal["calm", "glad", "shut", "wary", "fierce", "shocked", "out"]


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

    @property
    def neck(self) -> RigPoint:
        return along(self.hip, self.lean, SPINE)

    @property
    def head(self) -> RigPoint:
        return along(self.neck, (self.lean + self.nod) / 2, NECK)

    def with_sides_swapped(self) -> "Keyframe":
        """Return the pose at the same moment of the next step."""
        return self._replace(
            near_foot=self.far_foot, far_foot=self.near_foot, near_hand=self.far_hand, far_hand=self.near_hand
        )

    def moved(self, forward: float, up: float) -> "Keyframe":
        points = self.hip, self.near_foot, self.far_foot, self.near_hand, self.far_hand
        hip, near_foot, far_foot, near_hand, far_hand = ((x + forward, y + up) for x, y in points)
        return Keyframe(hip, self.lean, near_foot, far_foot, near_hand, far_hand, self.nod)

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


class Acting(NamedTuple):
    """What a character does with his face and hands during a clip. The strings name files in `assets/art/figures`."""

    face: Expression = "calm"
    hands: str = "fist"
    held: str | None = None
    far_held: str | None = None
    seat: str | None = None
    bonds: str | None = None  # drawn over the torso
    gathers_skirt: bool = False
    needs_both_hands: bool = False  # A load then stays on the back or the belt by itself.


class AnimationClip(NamedTuple):
    """An animation clip: evenly spaced keyframes, which loop or play once, and are drawn as `frames` pictures."""

    keyframes: tuple[Keyframe, ...]
    acting: Acting = Acting()
    # How far loose clothes swing back from hanging straight down, in degrees, at evenly spaced moments.
    wind: tuple[float, ...] = (8,)
    loops: bool = True
    frames: int = 16
    stride: float = 0  # the tiles that a walk cycle covers
    blinks: bool = False

    def at(self, phase: float) -> Keyframe:
        """Return the pose at a phase from 0 to 1. It lies on a Catmull-Rom spline, so that limbs move in arcs."""
        (before, start, end, after), t = self._around(self.keyframes, phase)
        # This is the Barry-Goldman form of the spline, which needs only linear interpolation.
        early, middle, late = before.lerp(start, t + 1), start.lerp(end, t), end.lerp(after, t - 1)
        return early.lerp(middle, (t + 1) / 2).lerp(middle.lerp(late, t / 2), t)

    def wind_at(self, phase: float) -> float:
        (_, start, end, _), fraction = self._around(self.wind, phase)
        return start + (end - start) * fraction

    def _around(self, values: tuple[T, ...], phase: float) -> tuple[list[T], float]:
        """Return the two values on each side of a phase, and how far it lies between the middle two."""
        count = len(values)
        index, fraction = divmod(phase * (count if self.loops else count - 1), 1)
        places = range(int(index) - 1, int(index) + 3)
        return [values[each % count if self.loops else min(max(each, 0), count - 1)] for each in places], fraction


class Figure(NamedTuple):
    """A posed character. It holds all that decides one picture, and so serves as that picture's cache key."""

    character: Character
    keyframe: Keyframe
    acting: Acting = Acting()
    wind: float = 0
    ripple: float = 0  # how far a wave has run down the loose clothes, from 0 to 1
    twist: float = 1.0  # -1 while the body still faces away from where the head looks
    stretch: float = 1.0  # squash and stretch: the height is multiplied by this, and the width divided
    load: Load | None = None  # what he carries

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
        shoulder = along(keyframe.hip, keyframe.lean, SPINE - 8)
        return cls(
            keyframe.neck,
            keyframe.head,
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
    target = target[0], max(target[1], ANKLE)
    span = min(math.dist(root, target), 2 * bone)
    bone = max(span / 2, bone * _STRAIGHT)
    angle = bearing(root, target)
    fold = math.degrees(math.acos(span / (2 * bone)))
    x, y = along(root, angle + bend * fold, bone)
    return Limb(root, (x, max(y, _LOWEST_JOINT)), along(root, angle, span))
