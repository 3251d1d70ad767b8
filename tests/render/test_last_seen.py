"""A guard who passes out of sight leaves a fading mark, which says nothing of where he is now."""

import numpy as np
import pygame
import pytest
from helpers.recording import SCALE, Recording
from helpers.support import DARK, replay_of

from bamf.render.draw.brush import Brush
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.software import flattened
from bamf.render.overlay.guards.last_seen import MARK_LASTS
from bamf.replay.timeline import RetryMode
from bamf.saves.bindings import Action
from bamf.sim.runtime import LevelRuntime

# From the floor the thief sees the guard, and from the far end of the loft he does not.
ROOMS = """
    ##############################
    #............................#
    #............................#
    ##################...........#
    #............................#
    #............................#
    #............................#
    #.1.....G.......2...@........#
    ##############################
"""
HIDE = "0 teleport 20.5 2; 1 teleport 2.5 2.1"


def recording_of(guard="guard facing=left", **options):
    return Recording(ROOMS, f"G = {guard}; 1 = marker; 2 = marker", DARK, **options)


def marks(recording):
    """Return the opacity of the marks, indexed [x, y]."""
    layer, session = DrawList(recording.view.size), recording.session
    session.painter.last_seen.draw(Brush(layer, recording.view), session.run.state.tick)
    return pygame.surfarray.array_alpha(flattened(layer)).astype(int)


def test_a_mark_stands_where_he_was_and_fades_away():
    recording = recording_of().after("5 end")
    assert not marks(recording).any()
    fresh = marks(recording.after(f"{HIDE}; 10 end"))
    assert fresh[7 * SCALE : 10 * SCALE, 5 * SCALE : 9 * SCALE].sum() == fresh.sum() > 0
    with_mark = recording.picture()
    assert 0 < marks(recording.after(f"{MARK_LASTS * 3 // 4} end")).sum() < fresh.sum() / 2
    assert not marks(recording.after(f"{MARK_LASTS // 4} end")).any()
    his_place = np.s_[8 * SCALE : 9 * SCALE, 6 * SCALE : 8 * SCALE]
    assert with_mark[his_place].mean() > recording.picture()[his_place].mean() + 20


def test_a_mark_shows_his_kind_and_which_way_he_faced():
    kinds = "guard facing=left", "guard facing=right", "sentry facing=left", "marksman facing=left"
    left, right, *others = (marks(recording_of(kind).after(f"{HIDE}; 10 end")) for kind in kinds)
    assert left[: 8 * SCALE - 1].sum() > left[9 * SCALE + 1 :].sum()
    assert right[: 8 * SCALE - 1].sum() < right[9 * SCALE + 1 :].sum()
    assert len({each.tobytes() for each in (left, *others)}) == 3


def test_a_mark_does_not_follow_him():
    stays, walks = (recording_of(f"guard facing=left {more}").after(f"{HIDE}; 200 end") for more in ("", "patrol=1,2"))
    assert walks.session.run.state.guards[0].x < stays.session.run.state.guards[0].x
    assert marks(walks)[7 * SCALE : 10 * SCALE].sum() == marks(walks).sum() > 0


def test_a_guard_who_was_never_seen_or_is_seen_again_has_no_mark():
    hidden = Recording(
        ROOMS.replace("@", ".").replace("...#\n    ###", ".@.#\n    ###", 1), "G = guard; 1 = marker; 2 = marker"
    )
    assert not marks(hidden.after("30 end")).any()
    assert not marks(recording_of().after(f"{HIDE}; 20 teleport 20.5 2; 22 teleport 20.5 7.1; 30 end")).any()


@pytest.mark.parametrize("ticks_back", [20, 60, 96])
def test_a_rewind_puts_the_marks_back_as_they_were(ticks_back):
    recording = recording_of(mode=RetryMode.REWIND)
    actions = "10 teleport 20.5 2; 11 teleport 2.5 2.1; 50 teleport 20.5 2; 51 teleport 20.5 7.1; 100 end"
    history = {frame.state.tick: marks(recording) for frame in recording.play(actions)}
    for _ in range(ticks_back // 2):
        recording.session.rewind(1 / 60)
    assert np.array_equal(marks(recording), history[100 - ticks_back])
    assert marks(recording).any() == (ticks_back == 60)


def test_a_restart_forgets_the_marks():
    recording = recording_of().after(f"{HIDE}; 10 end")
    recording.session.go_back(to_the_start=True)
    assert not marks(recording.after("20 end")).any()


def test_seeking_in_a_replay_leaves_the_marks_that_watching_it_does():
    watched, sought = recording_of().after(f"{HIDE}; 40 end"), recording_of()
    sought.session.skip(replay_of(f"{HIDE}; 40 end").commands())
    assert marks(watched).any()
    assert np.array_equal(marks(watched), marks(sought))


def test_a_change_of_scenery_keeps_the_marks_and_the_goal_that_was_picked():
    recording = Recording(ROOMS.replace("1", "$"), "G = guard facing=left; 2 = marker", DARK).after(f"{HIDE}; 10 end")
    session, before = recording.session, marks(recording)
    session.painter.wayfinder.press(Action.POINT, (0, 0), session.frame(), is_map_open=False)
    session.change_scenery(LevelRuntime(session.run.runtime.level))
    assert before.any() and np.array_equal(marks(recording), before)
    assert session.painter.wayfinder.goal(session.frame()).kind == "loot"
