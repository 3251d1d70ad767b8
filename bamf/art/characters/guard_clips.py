"""The animation clips of each kind of guard, by name.

A guard's state reads from his outline. Calm, he leans back with his arms in. Suspicious, he cranes forward. Searching,
he has a torch out and a pistol up. Running for a bell, he is headlong and shouting. Alert, he stands wide and low.
"""

from bamf.art.characters.clips import CLIMB, OVER_THE_SHOULDER, breathing, gait, once, varied
from bamf.art.characters.rig import Acting, AnimationClip, Keyframe

AIM_SWEEP = 100  # degrees

_CALM = Acting()
_WARY = Acting("wary", "open-hand")
_PEERING = Acting("wary", "flat-hand")
_SHOCKED = Acting("shocked", "open-hand")
_SEARCHING = Acting("wary", held="torch", far_held="pistol")
_SHOUTING = Acting("shocked", "open-hand", held="torch")
_PISTOL = Acting("fierce", held="pistol")
_OUT = Acting("out", "open-hand")

_STROLL = gait(
    Keyframe((0, 79), -3, (36, 9), (-38, 12), (-26, 80), (30, 82), -2),
    Keyframe((0, 80), -1, (13, 6), (-26, 22), (-12, 72), (18, 74), 3),
    Keyframe((0, 84), -4, (-13, 6), (10, 16), (14, 74), (-10, 72), -3),
    acting=_CALM,
    stride=1.55,
)
_MARCH = gait(
    Keyframe((0, 79), -1, (37, 9), (-38, 12), (-38, 88), (48, 112), -5),
    Keyframe((0, 83), 0, (13, 6), (-16, 24), (-16, 72), (26, 80), -3),
    Keyframe((0, 85), -2, (-13, 6), (46, 24), (26, 80), (-16, 72), -5),
    acting=_CALM,
    stride=1.55,
)
_CREEP = gait(
    Keyframe((-10, 72), 24, (34, 9), (-44, 12), (0, 0), (0, 0)),
    Keyframe((-10, 71), 26, (8, 6), (-32, 26), (0, 0), (0, 0)),
    Keyframe((-10, 77), 22, (-18, 6), (10, 26), (0, 0), (0, 0)),
    acting=_WARY,
    stride=1.6,
    wind=(24,),
)
_DASH = gait(
    Keyframe((-4, 76), 17, (42, 13), (-56, 36), (-34, 96), (48, 112), 4),
    Keyframe((-4, 71), 21, (0, 6), (-34, 44), (-2, 80), (28, 86), 9),
    Keyframe((-4, 80), 16, (-46, 16), (16, 36), (42, 102), (-24, 90), 3),
    acting=_CALM,
    stride=2.8,
    wind=(62, 76, 66),
    frames=18,
)
_AIMING = Keyframe((-6, 74), 8, (-42, 6), (32, 6), (58, 117), (52, 113), 5)
_READY = Keyframe((-12, 68), 14, (-44, 6), (32, 6), (50, 132), (44, 122), 0)
_LOOKING_UP = Keyframe((6, 81), -18, (-24, 6), (22, 6), (-14, 88), (14, 172), -46)
_DUCKING = Keyframe((-26, 42), 52, (-28, 8), (18, 6), (22, 100), (44, 108), 30)
_SWAYED = Keyframe((-4, 66), -34, (-42, 6), (34, 9), (18, 120), (6, 150), -20)
_FLAT = Keyframe((8, 25), -88, (84, 12), (58, 6), (4, 8), (-92, 9), -36)
_THROWN = Keyframe((8, 26), -44, (56, 62), (62, 36), (26, 92), (-44, 108), -14)
_SHOULDERED = OVER_THE_SHOULDER.moved(0, 134)
_FLOPPING = _FLAT._replace(near_foot=(74, 62), far_foot=(78, 40), near_hand=(-2, 66), far_hand=(-84, 52), nod=-24)

GUARD = {
    "idle": breathing(Keyframe((3, 84), -7, (-12, 6), (15, 6), (-27, 82), (-25, 82), -2), _CALM, nod=3),
    "walk": _STROLL,
    "startled": AnimationClip(
        (Keyframe((-2, 83), -12, (-16, 8), (24, 30), (38, 116), (36, 158), -10),), _SHOCKED, (40,), frames=1
    ),
    "peer": breathing(Keyframe((-16, 80), 32, (-34, 10), (14, 6), (-12, 84), (50, 146), 4), _PEERING, nod=-6),
    "prowl": varied(_CREEP, _PEERING, lean=6, near_hand=(-14, 80), far_hand=(54, 138), nod=2),
    "glance": breathing(Keyframe((-8, 80), 12, (-30, 6), (10, 6), (-22, 84), (34, 96), -6), _WARY),
    "scan": breathing(Keyframe((-4, 79), -8, (-12, 6), (34, 12), (42, 124), (-58, 138), -6), _SEARCHING, nod=14),
    "search": varied(_CREEP, _SEARCHING, lean=-16, near_hand=(46, 117), far_hand=(-48, 134), nod=2),
    "run": varied(_DASH, _SEARCHING, near_hand=(58, 116), far_hand=(-38, 136)),
    "look up": breathing(_LOOKING_UP, _PEERING, nod=-4),
    "scan up": breathing(_LOOKING_UP._replace(near_hand=(32, 152), far_hand=(-54, 104)), _SEARCHING, nod=-4),
    "prowl up": varied(_STROLL, _PEERING, lean=-10, near_hand=(-18, 86), far_hand=(14, 170), nod=-42),
    "search up": varied(_STROLL, _SEARCHING, lean=-8, near_hand=(32, 152), far_hand=(-54, 104), nod=-42),
    "sprint": varied(_DASH, _SHOUTING, lean=22, near_hand=(74, 92), far_hand=(-28, 146), nod=0),
    "ring": AnimationClip(
        (
            Keyframe((-12, 83), 6, (-26, 10), (12, 6), (36, 116), (30, 176), -24),
            Keyframe((-22, 62), 20, (-26, 6), (12, 6), (36, 100), (34, 74), -8),
        ),
        _SHOUTING._replace(hands="fist"),
        frames=12,
    ),
    "ready": breathing(_READY, _PISTOL, nod=4),
    # The phase sweeps the pistol through `AIM_SWEEP`, from low to high.
    "aim": once(
        _AIMING._replace(lean=16, near_hand=(44, 72), far_hand=(40, 74), nod=30),
        _AIMING,
        _AIMING._replace(lean=-2, near_hand=(36, 154), far_hand=(30, 148), nod=-26),
        acting=_PISTOL,
        frames=24,
    ),
    "shoot": once(
        _AIMING,
        _AIMING._replace(hip=(-12, 73), lean=-6, near_hand=(32, 146), far_hand=(30, 124), nod=-10),
        _AIMING._replace(hip=(-10, 73), lean=0, near_hand=(42, 134), far_hand=(38, 118), nod=-2),
        _AIMING,
        acting=_PISTOL,
        wind=(8, -20, 20, 8),
    ),
    "duck": once(
        _DUCKING._replace(hip=(-16, 62), lean=26),
        _DUCKING,
        _DUCKING,
        _DUCKING._replace(lean=38),
        acting=_SHOCKED,
        wind=(30, 100, 60, 30),
        frames=9,
    ),
    # He sways back out of the way of something that flies at his face.
    "dodge": once(
        _AIMING,
        _SWAYED,
        _SWAYED._replace(lean=-26),
        _AIMING,
        acting=_SHOCKED,
        wind=(8, 70, 50, 8),
        frames=9,
    ),
    "work": AnimationClip(
        (
            Keyframe((-12, 76), 24, (-26, 6), (16, 6), (52, 110), (44, 92), 16),
            Keyframe((-12, 74), 28, (-26, 6), (16, 6), (54, 92), (46, 104), 20),
        ),
        _WARY,
        frames=8,
    ),
    "climb": CLIMB,
    "sleep": breathing(
        Keyframe((-4, 54), -16, (62, 10), (44, 8), (-14, 42), (24, 74), 30),
        Acting("shut", "open-hand", seat="chair"),
        nod=12,
        frames=12,
    ),
    "struggle": AnimationClip(
        (
            Keyframe((10, 76), -20, (56, 34), (8, 6), (10, 118), (40, 158), -30),
            Keyframe((6, 72), -14, (30, 6), (22, 12), (6, 114), (52, 128), -18),
            Keyframe((12, 76), -24, (12, 6), (60, 40), (8, 118), (14, 172), -36),
            Keyframe((6, 72), -16, (24, 10), (28, 6), (14, 112), (44, 146), -22),
        ),
        _SHOCKED,
        frames=12,
    ),
    # His knees go, he sits down hard and topples, and his feet come down last.
    "slump": once(
        Keyframe((6, 72), -14, (22, 6), (10, 6), (4, 62), (-14, 64), 4),
        Keyframe((4, 50), -10, (36, 6), (26, 6), (4, 46), (-22, 52), 26),
        Keyframe((6, 26), -26, (72, 14), (56, 8), (14, 40), (-38, 44), 24),
        Keyframe((8, 25), -60, (78, 40), (66, 20), (10, 58), (-60, 70), 0),
        _FLOPPING,
        _FLAT._replace(near_foot=(84, 22), near_hand=(6, 20), nod=-42),
        _FLAT,
        acting=_OUT,
        frames=30,
    ),
    # Bowled over, he is swept off his feet and comes down flat on his back.
    "topple": once(
        Keyframe((-10, 84), 6, (34, 22), (20, 10), (46, 122), (42, 144), 20),
        Keyframe((-2, 82), -40, (66, 70), (62, 36), (22, 130), (-16, 164), -10),
        Keyframe((8, 66), -72, (62, 120), (80, 84), (-6, 112), (-76, 96), -44),
        _FLOPPING,
        _FLAT._replace(hip=(8, 31), near_foot=(84, 30), near_hand=(6, 30), nod=-42),
        _FLAT,
        acting=_OUT,
        wind=(-40, -60, 20, 8),
        frames=20,
    ),
    "thrown": AnimationClip(
        (_THROWN, _THROWN._replace(lean=-50, near_foot=(62, 42), far_foot=(54, 60), near_hand=(14, 100))),
        _OUT,
        (-40,),
        frames=8,
    ),
    # This pose is drawn as part of the thief. As a clip, it says where the head is and starts the blend of a throw.
    "carried": AnimationClip((_SHOULDERED,), _OUT, frames=1),
    "flop": once(_FLOPPING, _FLAT._replace(hip=(8, 30), near_foot=(84, 26), nod=-42), _FLAT, acting=_OUT, frames=8),
    "down": AnimationClip((_FLAT, _FLAT._replace(hip=(8, 27), nod=-39)), _OUT, frames=4),
    "rise": once(
        _FLAT,
        Keyframe((4, 25), -30, (66, 10), (44, 6), (-26, 10), (14, 108), 10),
        Keyframe((-14, 44), 30, (-10, 6), (22, 6), (24, 50), (40, 116), 26),
        Keyframe((-6, 80), 10, (-22, 6), (16, 6), (-8, 82), (32, 156), 12),
        acting=_WARY,
        frames=15,
    ),
}

_AT_ATTENTION = Keyframe((0, 85), -1, (-5, 6), (7, 6), (-3, 70), (2, 70), -6)

SENTRY = GUARD | {"idle": breathing(_AT_ATTENTION, _CALM), "walk": _MARCH}

_SIGHTING = Keyframe((-12, 74), 10, (-46, 6), (26, 6), (28, 117), (52, 119), 12)
_WITH_A_PISTOL_UP = [name for name, clip in GUARD.items() if clip.acting == _SEARCHING]
_RIFLE = Acting("fierce", held="rifle")
_RIFLE_AT_EASE = Acting(held="rifle")
_RIFLE_WARY = Acting("wary", held="rifle")

MARKSMAN = GUARD | {
    # He has no pistol, so he searches with the torch alone.
    **{name: varied(GUARD[name], Acting("wary", held="torch"), far_hand=(-26, 84)) for name in _WITH_A_PISTOL_UP},
    "startled": varied(GUARD["startled"], _RIFLE._replace(face="shocked"), near_hand=(12, 104), far_hand=(28, 90)),
    "glance": varied(GUARD["glance"], _RIFLE_WARY, near_hand=(22, 104), far_hand=(40, 90)),
    "idle": breathing(Keyframe((-4, 83), 5, (-18, 6), (14, 6), (20, 106), (36, 92), 6), _RIFLE_AT_EASE),
    "walk": varied(_STROLL, _RIFLE_AT_EASE, lean=8, near_hand=(24, 103), far_hand=(40, 90)),
    "peer": breathing(
        Keyframe((-18, 78), 30, (-38, 10), (14, 6), (28, 100), (50, 142), 2),
        _RIFLE_WARY._replace(hands="flat-hand"),
        nod=-6,
    ),
    "prowl": varied(_CREEP, _RIFLE_WARY, near_hand=(30, 100), far_hand=(52, 90), nod=2),
    "ready": breathing(_READY._replace(near_hand=(24, 122), far_hand=(42, 132)), _RIFLE, nod=4),
    "aim": once(
        _SIGHTING._replace(lean=18, near_hand=(24, 94), far_hand=(42, 80), nod=34),
        _SIGHTING,
        _SIGHTING._replace(lean=0, near_hand=(10, 140), far_hand=(26, 158), nod=-22),
        acting=_RIFLE,
        frames=24,
    ),
    "shoot": once(
        _SIGHTING,
        _SIGHTING._replace(hip=(-18, 74), lean=-6, near_hand=(6, 128), far_hand=(28, 138), nod=-8),
        _SIGHTING._replace(hip=(-15, 74), lean=2, near_hand=(17, 123), far_hand=(40, 128), nod=2),
        _SIGHTING,
        acting=_RIFLE,
        wind=(8, -20, 20, 8),
    ),
}
