"""The animation clips of the characters that a level places. Each stands in a way of his own, and gestures to talk."""

from bamf.art.characters.clips import breathing
from bamf.art.characters.rig import Acting, AnimationClip, Character, Keyframe, RigPoint
from bamf.art.characters.thief_clips import TIED


def _clips(lean: float, near_hand: RigPoint, far_hand: RigPoint, nod: float) -> dict[str, AnimationClip]:
    standing = Keyframe((-lean / 2, 83), lean, (-11, 6), (12, 6), near_hand, far_hand, nod)
    gestures = standing._replace(near_hand=(40, 118), nod=nod - 5), standing._replace(near_hand=(44, 100), nod=nod + 4)
    return {
        "idle": breathing(standing, Acting(), nod=3, frames=12)._replace(blinks=True),
        "talk": AnimationClip(gestures, Acting(hands="open-hand"), frames=12),
        "tied": TIED._replace(acting=TIED.acting._replace(bonds="rope", gathers_skirt=True)),
    }


BYSTANDERS: dict[Character, dict[str, AnimationClip]] = {
    "pawnbroker": _clips(12, (34, 104), (38, 108), 0),
    "artisan": _clips(-2, (-6, 96), (20, 84), -3),
    "lord": _clips(-6, (-24, 88), (-22, 88), -8),
    "lady": _clips(-2, (22, 96), (24, 98), -6),
    "labourer": _clips(3, (4, 78), (16, 80), 2),
    "scholar": _clips(7, (26, 96), (30, 100), 5),
}
