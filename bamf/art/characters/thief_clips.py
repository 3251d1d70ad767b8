"""The animation clips of the thief and of the captives, by name. He is light on his feet, and enjoys his work."""

from bamf.art.characters.clips import CLIMB, breathing, gait, once
from bamf.art.characters.rig import Acting, AnimationClip, Keyframe

_EASY = Acting("calm", "open-hand")
_GLAD = Acting("glad", "open-hand")
_SLY = Acting("wary", "open-hand")
_DARING = Acting("fierce")
_SCARED = Acting("shocked", "open-hand")
_DEAD = Acting("out", "open-hand")
_BUSY = Acting("wary", "open-hand", needs_both_hands=True)

_STANDING = Keyframe((2, 82), -3, (-12, 6), (19, 6), (-2, 90), (24, 76), -3)
_SPRAWLED = Keyframe((8, 14), -84, (86, 10), (56, 6), (16, 8), (-98, 8), -48)
_SPLAT = Keyframe((20, 84), -2, (26, 22), (22, 8), (30, 104), (32, 176), -34)
_STOOPED = Keyframe((-22, 50), 58, (-26, 6), (14, 6), (34, 16), (44, 22), 26)

THIEF = {
    "idle": breathing(_STANDING, Acting(), nod=3, wind=24, frames=24)._replace(blinks=True),
    "run": gait(
        Keyframe((-4, 76), 26, (48, 16), (-66, 44), (-42, 104), (62, 118), 6),
        Keyframe((-4, 68), 31, (0, 6), (-40, 52), (-8, 74), (40, 80), 12),
        Keyframe((-4, 79), 26, (-54, 20), (20, 44), (50, 100), (-28, 90), 6),
        acting=_DARING,
        stride=3.8,
        wind=(80, 92, 84),
    ),
    # He leans back against his own speed, and the scarf overtakes him.
    "stop": once(
        Keyframe((-8, 70), 4, (-24, 6), (38, 9), (-34, 96), (40, 104), 4),
        Keyframe((4, 76), 12, (-16, 8), (24, 6), (18, 80), (34, 84), 8),
        _STANDING,
        acting=_EASY,
        wind=(76, 30, -14, 6, 24),
    ),
    "sneak": gait(
        Keyframe((-12, 64), 30, (42, 12), (-46, 14), (40, 92), (50, 100), 2),
        Keyframe((-12, 66), 34, (12, 9), (-38, 34), (44, 92), (50, 96), 6),
        Keyframe((-12, 76), 20, (-18, 11), (14, 42), (38, 110), (34, 106), -6),
        acting=_SLY,
        stride=1.9,
        wind=(48, 56, 42),
    ),
    # The jump runs from the push, through a tuck at the top, to reaching for the ground.
    "jump": once(
        Keyframe((-2, 84), 8, (-6, 12), (-24, 12), (-34, 84), (40, 168), -16),
        Keyframe((-4, 86), 12, (20, 52), (-28, 14), (-44, 98), (54, 150), -10),
        Keyframe((-8, 86), 28, (16, 50), (-18, 46), (-40, 130), (62, 120), 8),
        Keyframe((-4, 84), 12, (20, 22), (-22, 36), (-48, 138), (54, 136), 14),
        acting=_EASY,
        wind=(26, 40, 72, 122),
        frames=18,
    ),
    "land": once(
        Keyframe((-16, 50), 36, (-22, 6), (22, 6), (-34, 92), (52, 74), 16),
        Keyframe((-12, 60), 26, (-20, 6), (18, 6), (-22, 66), (38, 62), 8),
        acting=_SLY,
        wind=(120, 56),
        frames=4,
    ),
    "crash": once(
        Keyframe((-20, 30), 58, (-56, 12), (16, 6), (30, 7), (-36, 90), 40),
        Keyframe((-22, 26), 62, (-58, 12), (16, 6), (32, 6), (-40, 80), 44),
        Keyframe((-18, 38), 48, (-46, 10), (16, 6), (32, 14), (-32, 58), 0),
        acting=_DARING,
        wind=(150, 100, 56),
    ),
    "fall": AnimationClip(
        (
            Keyframe((-2, 82), 6, (16, 16), (-20, 32), (-50, 136), (52, 138), 16),
            Keyframe((-2, 82), 8, (12, 20), (-22, 26), (-48, 146), (54, 130), 16),
        ),
        _EASY,
        (146,),
        frames=8,
    ),
    "plummet": AnimationClip(
        (
            Keyframe((4, 80), -14, (52, 44), (-34, 16), (-66, 130), (40, 168), 20),
            Keyframe((4, 80), -6, (8, 12), (-10, 46), (-46, 160), (52, 140), 28),
            Keyframe((4, 80), -16, (-40, 26), (50, 36), (-62, 112), (40, 164), 14),
            Keyframe((4, 80), -8, (-6, 46), (14, 12), (-52, 150), (26, 176), 26),
        ),
        _SCARED,
        (166,),
        frames=12,
    ),
    # In sideways flight his shoulder and knee lead. The pose still fills his upright box, which is what hits things.
    "fly": AnimationClip(
        (
            Keyframe((-16, 88), 42, (12, 46), (-62, 24), (-36, 112), (74, 134), 12),
            Keyframe((-16, 88), 44, (10, 48), (-66, 28), (-36, 118), (75, 130), 12),
        ),
        _DARING,
        (92,),
        frames=6,
    ),
    "soar": AnimationClip(
        (
            Keyframe((0, 86), 2, (-2, 12), (6, 40), (-16, 76), (38, 172), -30),
            Keyframe((0, 86), 3, (-4, 12), (4, 42), (-18, 76), (39, 171), -32),
        ),
        _DARING,
        (10,),
        frames=6,
    ),
    "ride": AnimationClip(
        (Keyframe((-14, 58), -18, (46, 12), (26, 8), (-72, 126), (18, 150), -6),), _GLAD, (124,), frames=4
    ),
    "skid": AnimationClip(
        (
            Keyframe((-12, 66), -6, (-36, 8), (40, 10), (-64, 108), (42, 122), 6),
            Keyframe((-12, 64), -9, (-36, 8), (42, 10), (-66, 116), (40, 112), 8),
        ),
        Acting("fierce", "open-hand"),
        (90,),
        frames=8,
    ),
    "collapse": once(
        Keyframe((6, 80), -24, (26, 10), (-10, 6), (34, 136), (-52, 150), -34),
        Keyframe((8, 56), -52, (58, 34), (24, 8), (16, 120), (-70, 122), -30),
        Keyframe((8, 17), -80, (76, 46), (62, 24), (0, 70), (-88, 44), -36),
        Keyframe((8, 20), -80, (84, 20), (60, 12), (16, 30), (-96, 14), -52),
        _SPRAWLED,
        acting=_DEAD,
        wind=(20, 150, 110, 88),
        frames=20,
    ),
    # He is flattened against the wall, sticks for a moment, and peels off backwards.
    "splat": once(
        _SPLAT,
        _SPLAT._replace(hip=(22, 82), nod=-26),
        _SPLAT._replace(hip=(18, 76), lean=-14),
        Keyframe((-4, 52), -48, (26, 44), (24, 14), (24, 100), (-30, 140), -36),
        Keyframe((-14, 17), -80, (24, 72), (26, 50), (-20, 66), (-100, 50), -36),
        Keyframe((-14, 14), -84, (26, 66), (26, 40), (-6, 8), (-104, 8), -48),
        acting=_DEAD,
        wind=(96, 20, 10, 90, 50, 40),
        frames=20,
    ),
    "bump": once(
        _SPLAT, _SPLAT._replace(hip=(10, 80), lean=-12), _STANDING, acting=_SCARED, wind=(96, 0, 24), frames=6
    ),
    "dead": AnimationClip((_SPRAWLED,), _DEAD, (88,), frames=1),
    "crouch": breathing(
        Keyframe((-28, 28), 64, (-22, 8), (8, 6), (28, 7), (40, 28), 10), _SLY, wind=66, frames=24
    )._replace(blinks=True),
    "crawl": gait(
        Keyframe((-26, 36), 78, (-26, 12), (-78, 14), (12, 6), (56, 6), 14),
        Keyframe((-26, 38), 78, (-54, 12), (-54, 20), (34, 18), (32, 6), 16),
        acting=_BUSY,
        stride=1.2,
        wind=(78,),
        frames=16,
    ),
    "slide": AnimationClip(
        (Keyframe((0, 17), -60, (76, 11), (38, 7), (-66, 6), (10, 58), -12),), _DARING, (88,), frames=6
    ),
    "hang": breathing(Keyframe((0, 80), -4, (22, 30), (4, 10), (38, 150), (38, 166), -24), _BUSY, wind=14, frames=12),
    # The phase is how much of the thief's height has risen past the ledge, so that the hands stay on it.
    "mantle": once(
        Keyframe((0, 80), -4, (22, 30), (4, 10), (40, 168), (38, 170), -24),
        Keyframe((-6, 76), 14, (26, 40), (0, 10), (42, 131), (38, 131), -6),
        Keyframe((-8, 70), 40, (24, 50), (-8, 8), (46, 90), (40, 90), 14),
        Keyframe((-6, 62), 58, (34, 50), (-18, 10), (52, 48), (44, 48), 20),
        Keyframe((-4, 56), 42, (30, 8), (-24, 14), (56, 44), (-14, 60), 8),
        acting=_BUSY,
        wind=(14, 30, 70),
        frames=24,
    ),
    "takedown": AnimationClip(
        (
            Keyframe((-8, 74), 8, (-40, 8), (20, 6), (52, 122), (44, 148), 10),
            Keyframe((-14, 70), -4, (-40, 6), (20, 6), (40, 118), (36, 144), -4),
        ),
        _DARING._replace(needs_both_hands=True),
        (44, 24),
        frames=8,
    ),
    "climb": CLIMB,
    "work": AnimationClip(
        (
            Keyframe((-16, 70), 28, (-34, 10), (16, 6), (48, 100), (54, 84), 14),
            Keyframe((-16, 69), 31, (-34, 10), (16, 6), (54, 88), (48, 102), 20),
        ),
        _BUSY,
        (40,),
        frames=12,
    ),
    "pick up": once(
        _STOOPED,
        Keyframe((-14, 58), 26, (-24, 6), (16, 6), (30, 84), (40, 76), 0),
        _STANDING._replace(hip=(0, 76), lean=-8),
        _STANDING,
        acting=_DARING,
        wind=(90, 50, 10, 24),
        frames=9,
    ),
    "release": once(
        Keyframe((-12, 88), 34, (-8, 44), (-40, 36), (48, 84), (56, 96), 26),
        Keyframe((-8, 86), 16, (-12, 30), (-44, 30), (58, 122), (-54, 132), 20),
        acting=_GLAD,
        wind=(90, 120),
        frames=6,
    ),
    "let go": once(
        Keyframe((-4, 76), 16, (-26, 8), (22, 6), (56, 104), (54, 116), 6),
        Keyframe((0, 80), 8, (-20, 8), (22, 6), (50, 128), (-36, 104), -4),
        _STANDING,
        acting=_EASY,
        wind=(50, 10, 24),
        frames=8,
    ),
}
THIEF["crumpled"] = AnimationClip(THIEF["splat"].keyframes[-1:], _DEAD, (40,), frames=1)

_TIED_UP = Keyframe((-8, 52), 2, (24, 6), (28, 6), (-30, 60), (-28, 60), 6)
TIED = breathing(_TIED_UP, Acting(seat="chair"), nod=10, frames=12)._replace(blinks=True)
CAPTIVE = {"idle": TIED, "tied": TIED}
