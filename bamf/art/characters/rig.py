"""A jointed body, facing right. Lengths are in hundredths of a tile from between the feet, with y upward."""

import math
from typing import Literal, NamedTuple

SPINE = 52
NECK = 22
LEG_BONE = 40
ARM_BONE = 29
_LOWEST_JOINT = 9  # a knee rests on the floor

Point = tuple[float, float]
Character = Literal["thief", "guard", "helmeted", "captive"]


class Keyframe(NamedTuple):
    """One key frame. Knees and elbows are worked out. Angles are in degrees, and positive tips forward."""

    hip: Point
    lean: float
    near_foot: Point
    far_foot: Point
    near_hand: Point
    far_hand: Point
    nod: float = 0.0

    def other_side(self) -> "Keyframe":
        """The same moment of the next step."""
        return self._replace(
            near_foot=self.far_foot, far_foot=self.near_foot, near_hand=self.far_hand, far_hand=self.near_hand
        )

    def narrowed(self, share: float) -> "Keyframe":
        """As seen part-way through a turn: with 0, everything is drawn in to the middle."""

        def draw_in(point: Point) -> Point:
            return point[0] * share, point[1]

        feet = draw_in(self.near_foot), draw_in(self.far_foot)
        hands = draw_in(self.near_hand), draw_in(self.far_hand)
        return Keyframe(draw_in(self.hip), self.lean * share, *feet, *hands, self.nod)

    def towards(self, other: "Keyframe", share: float) -> "Keyframe":
        def mix(start: float, end: float) -> float:
            return start + (end - start) * share

        def move(start: Point, end: Point) -> Point:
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


class Pose(NamedTuple):
    """Evenly spaced key frames, which loop or play once. `held` and `seat` name drawings in `assets/art/figures`."""

    keyframes: tuple[Keyframe, ...]
    held: str | None = None
    seat: str | None = None
    eyes_shut: bool = False
    # How far loose clothes swing back from hanging straight down, in degrees.
    wind: float = 20.0
    loops: bool = True

    def at(self, phase: float) -> Keyframe:
        """`phase` runs from 0 to 1."""
        count = len(self.keyframes)
        index, share = divmod(phase * (count if self.loops else count - 1), 1)
        return self.keyframes[int(index) % count].towards(self.keyframes[(int(index) + 1) % count], share)


class Figure(NamedTuple):
    """All that decides one picture of somebody."""

    who: Character
    keyframe: Keyframe
    held: str | None
    seat: str | None
    eyes_shut: bool
    wind: float
    ripple: float  # how far a wave has run down his loose clothes, from 0 to 1
    twist: float = 1.0  # -1 while the body still faces away from where the head looks
    stretch: float = 1.0  # of his height; he is thinner by as much
    carrying: bool = False

    def eased_from(self, start: "Figure", share: float) -> "Figure":
        keyframe = start.keyframe.towards(self.keyframe, share)
        return self._replace(keyframe=keyframe, wind=start.wind + (self.wind - start.wind) * share)


class Limb(NamedTuple):
    root: Point
    joint: Point
    tip: Point


class Skeleton(NamedTuple):
    neck: Point
    head: Point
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
            _reach(keyframe.hip, keyframe.near_foot, LEG_BONE, bend=-1),
            _reach(keyframe.hip, keyframe.far_foot, LEG_BONE, bend=-1),
            _reach(shoulder, keyframe.near_hand, ARM_BONE, bend=1),
            _reach(shoulder, keyframe.far_hand, ARM_BONE, bend=1),
        )


def along(start: Point, angle: float, length: float) -> Point:
    """The point at an angle clockwise from straight up."""
    return start[0] + length * math.sin(math.radians(angle)), start[1] + length * math.cos(math.radians(angle))


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1]))


def _reach(root: Point, target: Point, bone: float, bend: int) -> Limb:
    """Two equal bones that end on the target, or point straight at it if it is too far."""
    span = min(math.dist(root, target), 2 * bone)
    angle = bearing(root, target)
    fold = math.degrees(math.acos(span / (2 * bone)))
    x, y = along(root, angle + bend * fold, bone)
    return Limb(root, (x, max(y, _LOWEST_JOINT)), along(root, angle, span))
