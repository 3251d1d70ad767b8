"""Every pose, as key frames: hip, lean, near foot, far foot, near hand, far hand, nod."""

from bamf.art.rig import Pose, Stance


def _steps(*stances: Stance) -> tuple[Stance, ...]:
    """A whole gait from the frames of one step."""
    return (*stances, *(stance.other_side() for stance in stances))


def _breaths(stance: Stance, nod: float = 0.0) -> tuple[Stance, ...]:
    x, y = stance.hip
    return stance, stance._replace(hip=(x, y - 2), lean=stance.lean + 2, nod=stance.nod + nod)


_CLIMB = _steps(Stance((-12, 78), 8, (14, 44), (6, 6), (28, 112), (32, 158), -15))

THIEF = {
    "idle": Pose(_breaths(Stance((-3, 83), 4, (-15, 6), (13, 6), (-9, 76), (19, 78))), wind=32),
    "run": Pose(
        _steps(
            Stance((-6, 76), 26, (40, 14), (-60, 34), (-34, 96), (56, 112), 8),
            Stance((-6, 70), 29, (2, 6), (-42, 52), (-4, 76), (38, 84), 10),
            Stance((-6, 80), 25, (-50, 10), (16, 40), (50, 100), (-26, 90), 6),
        ),
        wind=84,
    ),
    "sneak": Pose(
        _steps(
            Stance((-14, 66), 30, (32, 6), (-38, 8), (36, 92), (48, 98)),
            Stance((-14, 74), 24, (-4, 6), (6, 34), (42, 100), (40, 102), -4),
        ),
        wind=45,
    ),
    "jump": Pose((Stance((-4, 84), 10, (14, 48), (-24, 10), (-38, 92), (42, 160), -10),), wind=28),
    "fall": Pose(
        (
            Stance((-2, 82), 6, (16, 16), (-20, 30), (-46, 144), (48, 142), 16),
            Stance((-2, 82), 8, (12, 20), (-22, 24), (-44, 152), (50, 134), 16),
        ),
        wind=150,
    ),
    "plummet": Pose(
        (
            Stance((4, 80), -14, (52, 44), (-34, 16), (-58, 150), (26, 180), 20),
            Stance((4, 80), -6, (8, 8), (-10, 46), (-36, 176), (52, 140), 28),
            Stance((4, 80), -16, (-40, 26), (50, 36), (-62, 112), (40, 164), 14),
            Stance((4, 80), -8, (-6, 46), (14, 6), (-44, 168), (6, 184), 26),
        ),
        wind=172,
    ),
    "dead": Pose((Stance((8, 14), -84, (86, 9), (62, 8), (24, 8), (-100, 7), -48),), eyes_shut=True, wind=88),
    "crouch": Pose(_breaths(Stance((-28, 30), 62, (-20, 6), (10, 6), (30, 8), (38, 30), 14)), wind=72),
    "crawl": Pose(
        _steps(
            Stance((-26, 38), 76, (-28, 6), (-76, 8), (14, 6), (54, 6), 20),
            Stance((-26, 40), 76, (-54, 6), (-54, 14), (34, 16), (32, 6), 20),
        ),
        wind=84,
    ),
    "slide": Pose((Stance((0, 18), -58, (76, 9), (40, 7), (-64, 6), (10, 56), -12),), wind=98),
    "hang": Pose(_breaths(Stance((0, 80), -4, (12, 12), (2, 4), (40, 156), (38, 164), -24))),
    "climb": Pose(_CLIMB),
    "work": Pose(
        (
            Stance((-14, 72), 24, (-30, 6), (16, 6), (46, 108), (52, 88), 14),
            Stance((-14, 71), 27, (-30, 6), (16, 6), (52, 94), (46, 106), 18),
        )
    ),
}

_MARCH = _steps(
    Stance((0, 79), 2, (28, 6), (-28, 8), (-22, 76), (28, 80)),
    Stance((0, 84), 1, (0, 6), (-4, 18), (2, 72), (4, 72)),
)

GUARD = {
    "idle": Pose(_breaths(Stance((0, 85), -3, (-13, 6), (14, 6), (-22, 84), (-20, 84), -2))),
    "walk": Pose(_MARCH),
    "run": Pose(
        _steps(
            Stance((-4, 76), 17, (38, 12), (-50, 28), (-34, 96), (48, 112), 4),
            Stance((-4, 73), 19, (0, 6), (-32, 42), (-2, 80), (28, 86), 6),
            Stance((-4, 81), 16, (-42, 10), (14, 32), (42, 102), (-24, 90), 4),
        )
    ),
    "peer": Pose(_breaths(Stance((-10, 80), 22, (-26, 6), (18, 6), (46, 152), (-26, 92), 2), nod=-6)),
    "search": Pose(tuple(step._replace(lean=9, near_hand=(48, 120), far_hand=(-16, 82)) for step in _MARCH), "torch"),
    "aim": Pose((Stance((-6, 78), 8, (-32, 6), (26, 6), (56, 121), (52, 119), 5),), held="pistol"),
    "climb": Pose(_CLIMB),
    "sleep": Pose(
        _breaths(Stance((-8, 52), -10, (52, 8), (30, 6), (12, 66), (16, 70), 38), nod=8), seat="chair", eyes_shut=True
    ),
    "down": Pose(_breaths(Stance((-26, 16), 22, (52, 9), (36, 8), (-10, 6), (16, 22), 78)), eyes_shut=True),
}

CAPTIVE = {
    "idle": Pose(_breaths(Stance((-8, 52), 2, (24, 6), (28, 6), (-28, 60), (-26, 60), 6), nod=10), seat="chair"),
    "carried": Pose(_breaths(Stance((-6, 128), -122, (20, 60), (28, 66), (-52, 52), (-44, 54), -140))),
}
