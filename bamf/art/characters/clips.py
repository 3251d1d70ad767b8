"""These functions build animation clips, and hold the poses that several characters share.

A keyframe's values are hip, lean, near foot, far foot, near hand, far hand and nod.
"""

from bamf.art.characters.rig import Acting, AnimationClip, Keyframe


def gait(
    *step: Keyframe, acting: Acting, stride: float, wind: tuple[float, ...] = (14,), frames: int = 24
) -> AnimationClip:
    """Return a walk cycle that covers `stride` tiles, given the keyframes and the wind of its first step."""
    keyframes = (*step, *(keyframe.with_sides_swapped() for keyframe in step))
    return AnimationClip(keyframes, acting, wind * 2, frames=frames, stride=stride)


def breathing(keyframe: Keyframe, acting: Acting, nod: float = 0.0, wind: float = 8, frames: int = 8) -> AnimationClip:
    """Return an idle loop in which the body sinks and rises a little."""
    x, y = keyframe.hip
    sunk = keyframe._replace(hip=(x, y - 1), lean=keyframe.lean + 2, nod=keyframe.nod + nod)
    return AnimationClip((keyframe, sunk), acting, (wind,), frames=frames)


def once(*keyframes: Keyframe, acting: Acting, wind: tuple[float, ...] = (8,), frames: int = 12) -> AnimationClip:
    """Return a clip that plays once and does not loop."""
    return AnimationClip(keyframes, acting, wind, loops=False, frames=frames)


def varied(clip: AnimationClip, acting: Acting, lean: float = 0, **fixed: tuple[float, float] | float) -> AnimationClip:
    """Return a clip with other acting, a further lean, and some values held the same in every keyframe."""
    keyframes = (
        Keyframe._make((each._asdict() | fixed | {"lean": each.lean + lean}).values()) for each in clip.keyframes
    )
    return clip._replace(keyframes=tuple(keyframes), acting=acting)


CLIMB = gait(
    Keyframe((-14, 80), 8, (14, 46), (6, 8), (28, 108), (32, 162), -15),
    Keyframe((-18, 78), 12, (10, 26), (-2, 28), (18, 128), (32, 136), -10),
    acting=Acting("wary", needs_both_hands=True),
    stride=2,
    frames=16,
)
# A carried body holds this pose, which is measured from the thief's neck.
OVER_THE_SHOULDER = Keyframe((-2, 14), -116, (30, -54), (42, -44), (-36, -62), (-54, -58), -100)
