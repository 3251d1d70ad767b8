"""Characters move smoothly between poses, and stay where the rules have them."""

from itertools import permutations

import numpy as np
import pytest
from helpers.recording import EMPTY, GUARDED, Recording, hall
from helpers.support import DARK

from bamf.art.characters.figures import CLIPS, pose_figure
from bamf.geometry import TILE
from bamf.render.world.actors import guard_pose, thief_pose
from bamf.render.world.animation import Animator
from bamf.replay.timeline import RetryMode

TAKEDOWN = "0 +sneak; 0 +right; 16 -right; 22 +use; 130 end"


def test_a_harder_landing_squashes_the_thief_more():
    def flattest(height):
        recording = Recording(EMPTY)
        return min(
            recording.effects.animator.thief(each).figure.stretch
            for each in recording.play(f"0 teleport 6 {height}; 90 end")
        )

    assert flattest(3) < flattest(7.5) - 0.03


def longest_jump(stances):
    heads = [(stance.hip[1], stance.lean) for stance in stances]
    return np.abs(np.diff(heads, axis=0)).max()


def test_a_guard_struggles_and_then_falls_over_several_frames():
    recording = Recording(GUARDED, "G = guard facing=right")
    frames = [(guard_pose(each, 0), recording.effects.animator.guard(each, 0)) for each in recording.play(TAKEDOWN)]
    assert list(dict.fromkeys(request.pose for request, _ in frames)) == ["idle", "struggle", "down"]
    assert longest_jump([actor.figure.keyframe for _, actor in frames]) < 15
    assert frames[-1][1].figure == frames[-1][0].figure


def test_rewinding_stands_a_guard_up_at_once():
    recording = Recording(GUARDED, "G = guard facing=right", mode=RetryMode.REWIND)
    for frame in recording.play(TAKEDOWN.replace("130", "80")):
        recording.effects.animator.guard(frame, 0)
    assert guard_pose(frame, 0).pose == "down"
    while guard_pose(frame, 0).pose == "down":
        recording.session.rewind(1 / 60)
        shown = recording.effects.animator.guard(frame := recording.session.frame(), 0)
    assert shown.figure == guard_pose(frame, 0).figure


def test_a_turning_guard_looks_round_at_once_and_his_body_follows():
    recording = Recording(GUARDED, "G = guard facing=right", DARK)
    frames = [
        (each.state.guards[0], recording.effects.animator.guard(each, 0))
        for each in recording.play("0 teleport 4 10.1; 60 end")
    ]
    assert all(guard.facing == actor.facing for guard, actor in frames)
    twists = [actor.figure.twist for guard, actor in frames if guard.facing < 0]
    assert twists == sorted(twists)
    assert (twists[0] < -0.5, twists[-1], len(set(twists)) > 8) == (True, 1, True)


def test_the_thiefs_hands_stay_on_the_ledge_that_he_climbs():
    rows = "\n".join([*["." * 12] * 5, *[".......#####"] * 3, "....@..#####", "#" * 12])
    poses = [thief_pose(each) for each in Recording(rows).play("0 +right; 0 +jump; 90 end")]
    hands = [
        request.feet[1] / TILE - request.figure.keyframe.near_hand[1] / 100
        for request in poses
        if request.pose == "mantle"
    ]
    assert hands[1:7] == pytest.approx([5] * 6, abs=0.15)


def test_a_thief_who_is_shot_in_the_air_comes_down():
    recording = Recording(hall("#...@.......G..........#"), "G = guard facing=left")
    frames = [(each, recording.effects.animator.thief(each)) for each in recording.play("45 +jump; 140 end")]
    frame, actor = frames[-1]
    assert frame.thief.y < 10 * TILE
    assert (actor.feet[1], actor.figure) == (11 * TILE, pose_figure("thief", "dead", 0))


def test_figures_do_not_depend_on_the_frame_rate():
    """Each new figure must be rasterised, so four times the frames must not need many more of them."""

    def figures(frames_per_tick):
        animator, seen = Animator(), set()
        for frame in frames:
            if frame.state.tick % 40 == 0:
                animator.stretch_thief(0.3)
            for _ in range(frames_per_tick):
                animator.update(1 / 60 / frames_per_tick)
                seen.add(animator.thief(frame).figure)
        return len(seen)

    frames = list(Recording(EMPTY).play("0 +right; 20 +jump; 60 -right; 60 +left; 90 -left; 130 end"))
    assert figures(4) < 1.25 * figures(1)


@pytest.mark.parametrize("kind", ["guard", "sentry", "marksman"])
def test_a_guard_can_be_drawn_going_from_any_pose_to_any_other(kind, monkeypatch):
    frame = Recording(GUARDED, f"G = {kind}").session.frame()
    standing = guard_pose(frame, 0)
    for poses in permutations(CLIPS[standing.who], 2):
        animator = Animator()
        for pose in poses:
            request = standing._replace(pose=pose)
            monkeypatch.setattr("bamf.render.world.animation.guard_pose", lambda *_, request=request: request)
            animator.update(1 / 60)
            animator.guard(frame, 0)
        animator.update(1)
        assert animator.guard(frame, 0).figure == request.figure
