"""The animation clips of every character, by name.

A keyframe's values are hip, lean, near foot, far foot, near hand, far hand and nod.
"""

from bamf.art.characters.rig import AnimationClip, Keyframe


def _gait(*keyframes: Keyframe) -> tuple[Keyframe, ...]:
    """Return a whole walk cycle, given the keyframes of one step."""
    return (*keyframes, *(keyframe.with_sides_swapped() for keyframe in keyframes))


def _breathing(keyframe: Keyframe, nod: float = 0.0) -> tuple[Keyframe, ...]:
    """Return the two keyframes of an idle loop in which the body sinks and rises a little."""
    x, y = keyframe.hip
    return keyframe, keyframe._replace(hip=(x, y - 2), lean=keyframe.lean + 2, nod=keyframe.nod + nod)


def _once(*keyframes: Keyframe, wind: float = 20, held: str | None = None, eyes_shut: bool = False) -> AnimationClip:
    """Return a clip that plays once and does not loop."""
    return AnimationClip(keyframes, held, eyes_shut=eyes_shut, wind=wind, loops=False)


_SPRAWLED = Keyframe((8, 14), -84, (86, 9), (62, 8), (24, 8), (-100, 7), -48)
_CLIMB = _gait(Keyframe((-12, 78), 8, (14, 44), (6, 6), (28, 112), (32, 158), -15))

THIEF = {
    "idle": AnimationClip(_breathing(Keyframe((-3, 83), 4, (-15, 6), (13, 6), (-9, 76), (19, 78))), wind=32),
    "run": AnimationClip(
        _gait(
            Keyframe((-6, 76), 26, (40, 14), (-60, 34), (-34, 96), (56, 112), 8),
            Keyframe((-6, 70), 29, (2, 6), (-42, 52), (-4, 76), (38, 84), 10),
            Keyframe((-6, 80), 25, (-50, 10), (16, 40), (50, 100), (-26, 90), 6),
        ),
        wind=84,
    ),
    "sneak": AnimationClip(
        _gait(
            Keyframe((-14, 66), 30, (32, 6), (-38, 8), (36, 92), (48, 98)),
            Keyframe((-14, 74), 24, (-4, 6), (6, 34), (42, 100), (40, 102), -4),
        ),
        wind=45,
    ),
    # The jump runs from the push, through a tuck at the top, to reaching for the ground.
    "jump": _once(
        Keyframe((-2, 84), 8, (-4, 10), (-22, 8), (-34, 84), (36, 174), -16),
        Keyframe((-4, 86), 12, (20, 50), (-26, 14), (-42, 96), (46, 156), -10),
        Keyframe((-8, 86), 26, (16, 48), (-18, 44), (-38, 128), (60, 122), 8),
        Keyframe((-4, 84), 12, (20, 24), (-22, 36), (-46, 138), (52, 136), 14),
        wind=62,
    ),
    "land": _once(
        Keyframe((-16, 50), 36, (-22, 6), (22, 6), (-34, 92), (52, 74), 16),
        Keyframe((-12, 60), 26, (-20, 6), (18, 6), (-22, 66), (38, 62), 8),
        wind=70,
    ),
    "crash": _once(
        Keyframe((-20, 30), 58, (-52, 7), (16, 6), (30, 7), (-36, 86), 40),
        Keyframe((-22, 26), 62, (-54, 7), (16, 6), (32, 6), (-40, 76), 44),
        Keyframe((-18, 38), 48, (-46, 6), (16, 6), (32, 14), (-32, 58), 0),
        wind=104,
    ),
    "fall": AnimationClip(
        (
            Keyframe((-2, 82), 6, (16, 16), (-20, 30), (-46, 144), (48, 142), 16),
            Keyframe((-2, 82), 8, (12, 20), (-22, 24), (-44, 152), (50, 134), 16),
        ),
        wind=150,
    ),
    "plummet": AnimationClip(
        (
            Keyframe((4, 80), -14, (52, 44), (-34, 16), (-58, 150), (26, 180), 20),
            Keyframe((4, 80), -6, (8, 8), (-10, 46), (-36, 176), (52, 140), 28),
            Keyframe((4, 80), -16, (-40, 26), (50, 36), (-62, 112), (40, 164), 14),
            Keyframe((4, 80), -8, (-6, 46), (14, 6), (-44, 168), (6, 184), 26),
        ),
        wind=172,
    ),
    "collapse": _once(
        Keyframe((6, 80), -24, (26, 10), (-10, 6), (34, 136), (-52, 150), -34),
        Keyframe((8, 56), -52, (58, 34), (24, 8), (16, 120), (-70, 122), -30),
        Keyframe((8, 15), -80, (76, 46), (62, 24), (0, 70), (-88, 44), -36),
        Keyframe((8, 19), -80, (84, 20), (62, 12), (16, 30), (-98, 14), -56),
        _SPRAWLED,
        wind=88,
        eyes_shut=True,
    ),
    "dead": AnimationClip((_SPRAWLED,), eyes_shut=True, wind=88),
    "crouch": AnimationClip(_breathing(Keyframe((-28, 30), 62, (-20, 6), (10, 6), (30, 8), (38, 30), 14)), wind=72),
    "crawl": AnimationClip(
        _gait(
            Keyframe((-26, 38), 76, (-28, 6), (-76, 8), (14, 6), (54, 6), 20),
            Keyframe((-26, 40), 76, (-54, 6), (-54, 14), (34, 16), (32, 6), 20),
        ),
        wind=84,
    ),
    "slide": AnimationClip((Keyframe((0, 18), -58, (76, 9), (40, 7), (-64, 6), (10, 56), -12),), wind=98),
    "hang": AnimationClip(_breathing(Keyframe((0, 80), -4, (12, 12), (2, 4), (40, 156), (38, 164), -24))),
    # The phase is how much of the thief's height has risen past the ledge, so that the hands stay on it.
    "mantle": _once(
        Keyframe((0, 80), -4, (12, 12), (2, 4), (40, 168), (38, 170), -24),
        Keyframe((-6, 76), 14, (26, 40), (0, 10), (42, 131), (38, 131), -6),
        Keyframe((-8, 70), 40, (24, 50), (-8, 8), (46, 90), (40, 90), 14),
        Keyframe((-6, 62), 58, (34, 50), (-18, 10), (52, 48), (44, 48), 20),
        Keyframe((-4, 56), 42, (30, 8), (-24, 14), (56, 44), (-14, 60), 8),
    ),
    "takedown": AnimationClip(
        (
            Keyframe((-8, 76), 8, (-36, 6), (20, 6), (52, 128), (44, 148), 10),
            Keyframe((-14, 72), -2, (-36, 6), (20, 6), (42, 124), (36, 144), -4),
        ),
        wind=56,
    ),
    "climb": AnimationClip(_CLIMB),
    "work": AnimationClip(
        (
            Keyframe((-14, 72), 24, (-30, 6), (16, 6), (46, 108), (52, 88), 14),
            Keyframe((-14, 71), 27, (-30, 6), (16, 6), (52, 94), (46, 106), 18),
        )
    ),
}

_MARCH = _gait(
    Keyframe((0, 79), 2, (28, 6), (-28, 8), (-22, 76), (28, 80)),
    Keyframe((0, 84), 1, (0, 6), (-4, 18), (2, 72), (4, 72)),
)

_DASH = _gait(
    Keyframe((-4, 76), 17, (38, 12), (-50, 28), (-34, 96), (48, 112), 4),
    Keyframe((-4, 73), 19, (0, 6), (-32, 42), (-2, 80), (28, 86), 6),
    Keyframe((-4, 81), 16, (-42, 10), (14, 32), (42, 102), (-24, 90), 4),
)
AIM_SWEEP = 100  # degrees
_AIMING = Keyframe((-6, 78), 8, (-32, 6), (26, 6), (58, 121), (52, 119), 5)
_LOOKING_UP = Keyframe((4, 80), -14, (-22, 6), (20, 6), (16, 160), (-26, 84), -44)
_DUCKING = Keyframe((-24, 42), 48, (-26, 6), (18, 6), (34, 112), (14, 116), 30)
_SLUMPED = Keyframe((-2, 25), 88, (-80, 16), (-72, 20), (20, 7), (92, 7), 74)

GUARD = {
    "idle": AnimationClip(_breathing(Keyframe((0, 85), -3, (-13, 6), (14, 6), (-22, 84), (-20, 84), -2))),
    "walk": AnimationClip(_MARCH),
    "prowl": AnimationClip(
        tuple(step._replace(lean=16, near_hand=(34, 98), far_hand=(-24, 88), nod=-2) for step in _MARCH)
    ),
    "run": AnimationClip(tuple(step._replace(near_hand=(58, 116)) for step in _DASH), "torch"),
    "startled": AnimationClip((Keyframe((-4, 84), -10, (-18, 6), (18, 6), (24, 122), (-42, 112), -14),)),
    "peer": AnimationClip(_breathing(Keyframe((-10, 80), 22, (-26, 6), (18, 6), (46, 152), (-26, 92), 2), nod=-6)),
    "search": AnimationClip(
        tuple(step._replace(lean=9, near_hand=(48, 120), far_hand=(-16, 82)) for step in _MARCH), "torch"
    ),
    "scan": AnimationClip(
        _breathing(Keyframe((-6, 81), 10, (-24, 6), (20, 6), (50, 120), (-24, 88), -6), nod=14), "torch"
    ),
    # The phase sweeps the pistol through `AIM_SWEEP`, from low to high.
    "aim": _once(
        _AIMING._replace(lean=16, near_hand=(44, 76), far_hand=(40, 78), nod=30),
        _AIMING,
        _AIMING._replace(lean=-2, near_hand=(36, 158), far_hand=(30, 152), nod=-26),
        held="pistol",
    ),
    "shoot": _once(
        _AIMING,
        _AIMING._replace(hip=(-12, 77), lean=-6, near_hand=(30, 150), far_hand=(30, 128), nod=-10),
        _AIMING._replace(hip=(-10, 77), lean=0, near_hand=(42, 138), far_hand=(38, 122), nod=-2),
        _AIMING,
        held="pistol",
    ),
    "work": AnimationClip(
        (
            Keyframe((-12, 76), 24, (-26, 6), (16, 6), (52, 110), (44, 92), 16),
            Keyframe((-12, 74), 28, (-26, 6), (16, 6), (54, 92), (46, 104), 20),
        )
    ),
    "struggle": AnimationClip(
        (
            Keyframe((10, 76), -20, (52, 30), (8, 6), (14, 126), (40, 162), -30),
            Keyframe((6, 72), -14, (30, 6), (22, 12), (8, 120), (52, 128), -18),
            Keyframe((12, 76), -24, (12, 6), (58, 38), (10, 128), (-4, 178), -36),
            Keyframe((6, 72), -16, (24, 10), (28, 6), (16, 118), (44, 146), -22),
        )
    ),
    "slump": _once(
        Keyframe((2, 72), -6, (14, 6), (-8, 6), (6, 62), (-8, 64), 24),
        Keyframe((-12, 46), 4, (-44, 8), (-36, 8), (-4, 36), (-16, 38), 40),
        Keyframe((-8, 42), 40, (-56, 8), (-46, 8), (14, 24), (34, 28), 56),
        Keyframe((-2, 24), 88, (-70, 32), (-62, 20), (14, 14), (84, 8), 76),
        Keyframe((-2, 27), 84, (-72, 36), (-66, 26), (18, 10), (90, 10), 66),
        _SLUMPED,
        eyes_shut=True,
    ),
    "rise": _once(
        _SLUMPED,
        Keyframe((-18, 40), 68, (-62, 8), (-54, 8), (28, 7), (40, 7), 40),
        Keyframe((-16, 48), 30, (-52, 8), (16, 6), (22, 112), (30, 52), 30),
        Keyframe((-6, 80), 10, (-22, 6), (16, 6), (20, 150), (-18, 82), 12),
    ),
    "climb": AnimationClip(_CLIMB),
    "sleep": AnimationClip(
        _breathing(Keyframe((-8, 52), -10, (52, 8), (30, 6), (12, 66), (16, 70), 38), nod=8),
        seat="chair",
        eyes_shut=True,
    ),
    "down": AnimationClip((_SLUMPED, _SLUMPED._replace(lean=86)), eyes_shut=True),
    "look up": AnimationClip(_breathing(_LOOKING_UP, nod=-4)),
    "scan up": AnimationClip(_breathing(_LOOKING_UP._replace(near_hand=(22, 164)), nod=-4), "torch"),
    "prowl up": AnimationClip(tuple(step._replace(lean=-6, near_hand=(20, 162), nod=-40) for step in _MARCH)),
    "search up": AnimationClip(tuple(step._replace(lean=-6, near_hand=(22, 166), nod=-40) for step in _MARCH), "torch"),
    "duck": _once(_DUCKING._replace(hip=(-16, 62), lean=26), _DUCKING, _DUCKING, _DUCKING._replace(lean=34)),
    "glance": AnimationClip(_breathing(Keyframe((-8, 80), 12, (-30, 6), (10, 6), (-22, 84), (34, 96), -6))),
    "sprint": AnimationClip(
        tuple(step._replace(lean=step.lean + 12, near_hand=(66, 110), nod=-4) for step in _DASH), "torch"
    ),
    "ring": AnimationClip(
        (
            Keyframe((-12, 83), 6, (-26, 6), (12, 6), (36, 120), (24, 176), -24),
            Keyframe((-22, 64), 18, (-26, 6), (12, 6), (36, 104), (30, 74), -8),
        ),
        "torch",
    ),
}


def _at_the_ready(clip: AnimationClip) -> AnimationClip:
    """Return the clip with a rifle in both hands, its butt at the shoulder and its muzzle low."""
    keyframes = (
        each._replace(near_hand=(24, each.hip[1] + 28), far_hand=(44, each.hip[1] + 14)) for each in clip.keyframes
    )
    return clip._replace(keyframes=tuple(keyframes), held="rifle")


def _with_room_for_a_hat(clip: AnimationClip) -> AnimationClip:
    """Return a clip of lying down in which a big hat neither goes through the floor nor leaves the picture."""
    keyframes = (each._replace(hip=(each.hip[0] - 6, each.hip[1]), nod=min(each.nod, 42)) for each in clip.keyframes)
    return clip._replace(keyframes=tuple(keyframes))


SENTRY = GUARD | {name: _with_room_for_a_hat(GUARD[name]) for name in ("slump", "down", "rise")}

_SIGHTING = Keyframe((-12, 76), 10, (-40, 6), (22, 6), (28, 119), (52, 121), 12)

MARKSMAN = {
    **SENTRY,
    **{name: _at_the_ready(GUARD[name]) for name in ("idle", "walk", "prowl", "peer", "startled")},
    "aim": _once(
        _SIGHTING._replace(lean=18, near_hand=(24, 96), far_hand=(42, 82), nod=34),
        _SIGHTING,
        _SIGHTING._replace(lean=0, near_hand=(10, 142), far_hand=(26, 160), nod=-22),
        held="rifle",
    ),
    "shoot": _once(
        _SIGHTING,
        _SIGHTING._replace(hip=(-18, 76), lean=-6, near_hand=(6, 130), far_hand=(28, 140), nod=-8),
        _SIGHTING._replace(hip=(-15, 76), lean=2, near_hand=(17, 125), far_hand=(40, 130), nod=2),
        _SIGHTING,
        held="rifle",
    ),
}

CAPTIVE = {
    "idle": AnimationClip(
        _breathing(Keyframe((-8, 52), 2, (24, 6), (28, 6), (-28, 60), (-26, 60), 6), nod=10), seat="chair"
    ),
}
# A carried captive holds this pose, which is measured from the thief's neck.
OVER_THE_SHOULDER = Keyframe((6, 2), -112, (26, -66), (34, -60), (-44, -64), (-34, -62), -130)
