"""Tests of going back in a run: checkpoints, rewinding and ironman mode."""

import pytest
from helpers.campaign import shipped_runtime
from helpers.runs import CHECKPOINT_YARD, advance
from helpers.support import BRIGHT, corridor, replay_of, runtime_of, shaft
from hypothesis import given
from hypothesis import strategies as st

from bamf.replay.format import format_replay, parse_replay
from bamf.replay.playback import play_back
from bamf.replay.timeline import REWIND_LIMIT, RetryMode, Run
from bamf.sim import tuning
from bamf.sim.state import Command


def replayed(run):
    *_, last = play_back(run.runtime, parse_replay(format_replay(run.replay())))
    return last


def test_a_run_with_retries_records_as_one_clean_replay():
    run = Run(runtime_of(CHECKPOINT_YARD))
    advance(run, "0 +right; 45 +jump; 100 teleport 12 2; 220 end")
    assert run.state.status == "dead"
    run.retry()
    assert (run.state.status, run.state.thief.x // 36000) == ("playing", 15)
    advance(run, "3 teleport 20.123 19; 5 +right; 90 end")
    assert (run.state.status, replayed(run)) == ("won", run.state)


@given(st.lists(st.tuples(st.integers(0, 90), st.integers(0, 70)), min_size=1, max_size=4))
def test_rewinding_returns_to_the_very_state_and_records_cleanly(legs):
    run = Run(runtime_of(CHECKPOINT_YARD), RetryMode.REWIND)
    timeline = [run.state]
    for forward, back in legs:
        for command in replay_of(
            f"0 +right; {forward // 3} +jump; {forward // 2} teleport 9 2; {forward} end"
        ).commands():
            run.advance(command)
            timeline[run.state.tick :] = [run.state]
        run.rewind(back // 2)
        run.rewind(back - back // 2)
        assert run.state == timeline[run.state.tick]
    advance(run, "0 +left; 5 end")
    assert replayed(run) == run.state


def test_rewinding_works_from_death_and_is_bounded():
    run = Run(runtime_of(CHECKPOINT_YARD), RetryMode.REWIND)
    advance(run, f"{REWIND_LIMIT + 500} teleport 9 2; {REWIND_LIMIT + 600} end")
    died_on = run.state.tick
    run.rewind(1)
    assert (run.state.tick, run.state.status) == (died_on - 1, "playing")
    run.rewind(10 * REWIND_LIMIT)
    assert died_on - run.state.tick == pytest.approx(REWIND_LIMIT, abs=20)


@pytest.mark.parametrize(("x", "back_at"), [(8.5, 8), (10.5, 1)])
def test_landing_near_a_checkpoint_is_enough(x, back_at):
    run = Run(runtime_of(CHECKPOINT_YARD))
    advance(run, f"0 teleport {x} 19; 10 teleport 12 2; 220 end")
    run.retry()
    assert (run.state.thief.x // 36000, len(run.active_checkpoints)) == (back_at, back_at > 1)


def test_ironman_has_no_checkpoints():
    run = Run(runtime_of(CHECKPOINT_YARD), RetryMode.IRONMAN)
    advance(run, "0 +right; 100 teleport 12 2; 220 end")
    run.retry()
    assert run.state.tick == 0


def test_a_death_never_costs_a_minute_even_with_no_checkpoint_on_the_map():
    run = Run(runtime_of(CHECKPOINT_YARD))
    advance(run, "5000 teleport 12 2; 5100 end")
    run.retry()
    assert 5000 - run.state.tick < tuning.ticks(60)


@pytest.mark.parametrize(("floor", "guard", "kept"), [("#", ".", True), ("#", "G", False), (":", ".", False)])
def test_a_checkpoint_that_is_a_trap_is_skipped(floor, guard, kept):
    """The guard is about to turn round, and the floor about to go."""
    rows = shaft(19, f"@.%......!......1{guard}2\n#########{floor}#########")
    run = Run(runtime_of(rows, "G = guard patrol=2,1; 1 = marker; 2 = marker", BRIGHT))
    advance(run, "0 +right; 24 -right; 60 teleport 9.5 19.125; 160 teleport 5 2; 300 end")
    assert (run.state.status, run.checkpoint_tick) == ("dead", 61)
    run.retry()
    assert run.state.tick == (61 if kept else 0)


@pytest.mark.parametrize("arrival", range(240, 420, 30))
@pytest.mark.parametrize("x", [16.5, 18.5, 19.5])
def test_a_retry_never_returns_into_an_alarm_or_a_cameras_suspicion(arrival, x):
    run = Run(shipped_runtime("house"))
    advance(run, f"10 teleport 10.5 37.125; {arrival} teleport {x} 37.125; {arrival + 200} end")
    run.retry()
    for _ in range(tuning.ticks(1.5)):
        assert not run.state.alarm and not any(camera_state.meter for camera_state in run.state.cameras)
        run.advance(Command())


def test_retrying_again_at_once_goes_further_back():
    run = Run(runtime_of(CHECKPOINT_YARD))
    advance(run, "0 +right; 115 -right; 300 end")
    places = []
    for _ in range(3):
        run.retry()
        places.append(run.state.thief.x // 36000)
    assert places == [15, 5, 1]


def test_teleporting_from_one_checkpoint_to_the_next_takes_both():
    run = Run(runtime_of(CHECKPOINT_YARD))
    advance(run, "10 teleport 6.5 19.125; 50 teleport 16.5 19.125; 90 end")
    assert run.checkpoint_tick == 51


@pytest.mark.parametrize(
    ("floor", "actions"),
    [
        ("@.........G.%.......", "1190 teleport 8.5 3.125; 1200 teleport 0.5 3.125"),
        ("@s..................", "1150 +use"),
    ],
    ids=["a guard has heard him", "he is cracking a safe"],
)
def test_a_timed_checkpoint_waits_for_a_lull(floor, actions):
    run = Run(runtime_of(corridor(floor), "G = guard facing=right; s = safe time=3"))
    advance(run, f"{actions}; 1260 end")
    assert not run.checkpoints
    advance(run, "600 end")
    (checkpoint,) = run.checkpoints
    assert not checkpoint.thief.task
    assert all(guard.alert_state == "calm" for guard in checkpoint.guards)
