"""A jointed body, facing right. Lengths are in hundredths of a tile from between the feet, with y upward."""

import math
from typing import NamedTuple

SPINE = 52
NECK = 22
LEG_BONE = 40
ARM_BONE = 29

Point = tuple[float, float]


class Stance(NamedTuple):
    """One key frame. Knees and elbows are worked out. Angles are in degrees, and positive tips forward."""

    hip: Point
    lean: float
    near_foot: Point
    far_foot: Point
    near_hand: Point
    far_hand: Point
    nod: float = 0.0

    def other_side(self) -> "Stance":
        """The same moment of the next step."""
        return self._replace(
            near_foot=self.far_foot, far_foot=self.near_foot, near_hand=self.far_hand, far_hand=self.near_hand
        )

    def towards(self, other: "Stance", share: float) -> "Stance":
        def mix(start: float, end: float) -> float:
            return start + (end - start) * share

        def move(start: Point, end: Point) -> Point:
            return mix(start[0], end[0]), mix(start[1], end[1])

        return Stance(
            move(self.hip, other.hip),
            mix(self.lean, other.lean),
            move(self.near_foot, other.near_foot),
            move(self.far_foot, other.far_foot),
            move(self.near_hand, other.near_hand),
            move(self.far_hand, other.far_hand),
            mix(self.nod, other.nod),
        )


class Pose(NamedTuple):
    """A loop of evenly spaced key frames. `held` and `seat` name drawings in `assets/art/figures`."""

    stances: tuple[Stance, ...]
    held: str | None = None
    seat: str | None = None
    eyes_shut: bool = False
    # How far loose clothes swing back from hanging straight down, in degrees.
    wind: float = 20.0

    def at(self, phase: float) -> Stance:
        index, share = divmod(phase * len(self.stances), 1)
        return self.stances[int(index)].towards(self.stances[(int(index) + 1) % len(self.stances)], share)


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
    def of(cls, stance: Stance) -> "Skeleton":
        neck = along(stance.hip, stance.lean, SPINE)
        shoulder = along(stance.hip, stance.lean, SPINE - 8)
        return cls(
            neck,
            along(neck, (stance.lean + stance.nod) / 2, NECK),
            _reach(stance.hip, stance.near_foot, LEG_BONE, bend=-1),
            _reach(stance.hip, stance.far_foot, LEG_BONE, bend=-1),
            _reach(shoulder, stance.near_hand, ARM_BONE, bend=1),
            _reach(shoulder, stance.far_hand, ARM_BONE, bend=1),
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
    return Limb(root, along(root, angle + bend * fold, bone), along(root, angle, span))
