"""Replay text, recordings, and the three ways of failing."""

import json

import pytest
from helpers.campaign import shipped_runtime
from helpers.support import BRIGHT, Played, bamf, level_text, play, replay_of, runtime_of, shaft
from hypothesis import given
from hypothesis import strategies as st

from bamf.replay.format import format_replay, parse_replay
from bamf.replay.playback import play_back
from bamf.replay.timeline import REWIND_LIMIT, RetryMode, Run
from bamf.sim import tuning
from bamf.sim.state import Command
from bamf.textfile import BadFileError

YARD = shaft(19, ".@....!.........!......>\n" + "#" * 24)


def test_a_replay_as_people_type_it():
    clean = parse_replay("bamf-replay 1\n0 +right\n30 teleport 41.5 12.1\n90 end\n")
    assert (
        parse_replay("\ufeff\r\nBAMF-Replay  1 \r\n; go\r\n 0\t+RIGHT\r\n\r\n030 Teleport +41.50 12.1000\r\n90 END")
        == clean
    )


def test_a_tap_within_one_tick_counts_for_that_tick():
    assert play(YARD, "5 +jump; 5 -jump; 60 end") == play(YARD, "5 +jump; 6 -jump; 60 end")


def test_the_end_tick_is_run_and_without_one_the_run_plays_out():
    assert (len(play(YARD, "90 end")), len(play(YARD, "90 +sneak"))) == (91, 391)


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ("4 +left", 1, "after tick 5"),
        ("6.5 +left", 1, "not a tick"),
        ("-6 +left", 1, "not a tick"),
        ("99999999999 end", 1, "24 hours"),
        ("6", 1, "no action"),
        ("6 +rihgt", 3, "did you mean '\\+right'"),
        ("6 jump", 3, "did you mean"),
        ("6 +left +jump", 9, "too many"),
        ("6 teleport 1", 3, "needs a place"),
        ("6 teleport 1,5 2", 12, "with a point"),
        ("6 teleport nan 2", 12, "not a number"),
        ("5 teleport 1 2", 14, "already has a teleport"),
    ],
)
def test_errors_are_located(line, column, words):
    with pytest.raises(BadFileError, match=f"^<replay>:3:{column}: error: .*{words}[^\\n]*$"):
        parse_replay(f"bamf-replay 1\n5 teleport 3 3\n{line}")


@given(
    st.lists(
        st.lists(
            st.sampled_from(["0", "7", "teleport", "+jump", "-jump", "end", "1e400", ":", "level"])
            | st.text(max_size=3),
            max_size=5,
        )
    )
)
def test_any_text_gives_a_replay_or_located_errors(lines):
    try:
        replay = parse_replay("\n".join(["bamf-replay 1", *map(" ".join, lines)]))
    except BadFileError as error:
        assert all(problem.line > 1 for problem in error.problems)
    else:
        assert list(parse_replay(format_replay(replay)).commands()) == list(replay.commands())


def advance(run, actions):
    for command in replay_of(actions).commands():
        run.advance(command)


def replayed(run):
    *_, last = play_back(run.runtime, parse_replay(format_replay(run.replay())))
    return last


def test_a_run_with_retries_records_as_one_clean_replay():
    run = Run(runtime_of(YARD))
    advance(run, "0 +right; 45 +jump; 100 teleport 12 2; 220 end")
    assert run.state.status == "dead"
    run.retry()
    assert (run.state.status, run.state.thief.x // 36000) == ("playing", 15)
    advance(run, "3 teleport 20.123 19; 5 +right; 90 end")
    assert (run.state.status, replayed(run)) == ("won", run.state)


@given(st.lists(st.tuples(st.integers(0, 90), st.integers(0, 70)), min_size=1, max_size=4))
def test_rewinding_returns_to_the_very_state_and_records_cleanly(spells):
    run = Run(runtime_of(YARD), RetryMode.REWIND)
    timeline = [run.state]
    for forward, back in spells:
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
    run = Run(runtime_of(YARD), RetryMode.REWIND)
    advance(run, f"{REWIND_LIMIT + 500} teleport 9 2; {REWIND_LIMIT + 600} end")
    died_on = run.state.tick
    run.rewind(1)
    assert (run.state.tick, run.state.status) == (died_on - 1, "playing")
    run.rewind(10 * REWIND_LIMIT)
    assert died_on - run.state.tick == pytest.approx(REWIND_LIMIT, abs=20)


@pytest.mark.parametrize(("x", "back_at"), [(8.5, 8), (10.5, 1)])
def test_landing_near_a_pennant_is_enough(x, back_at):
    run = Run(runtime_of(YARD))
    advance(run, f"0 teleport {x} 19; 10 teleport 12 2; 220 end")
    run.retry()
    assert (run.state.thief.x // 36000, len(run.active_checkpoints)) == (back_at, back_at > 1)


def test_ironman_has_no_checkpoints():
    run = Run(runtime_of(YARD), RetryMode.IRONMAN)
    advance(run, "0 +right; 100 teleport 12 2; 220 end")
    run.retry()
    assert run.state.tick == 0


def test_a_death_never_costs_a_minute_even_with_no_checkpoint_on_the_map():
    run = Run(runtime_of(YARD))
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
    run = Run(runtime_of(YARD))
    advance(run, "0 +right; 115 -right; 300 end")
    places = []
    for _ in range(3):
        run.retry()
        places.append(run.state.thief.x // 36000)
    assert places == [15, 5, 1]


@pytest.fixture
def recorded(tmp_path):
    run = Run(runtime_of(YARD))
    advance(run, "0 +right; 200 end")
    (tmp_path / "run.replay").write_text(format_replay(run.replay()))
    (tmp_path / "yard.bamf").write_text(level_text(YARD))
    return tmp_path / "yard.bamf", tmp_path / "run.replay"


def test_a_recording_is_silent_on_its_own_level_however_that_is_retyped(recorded):
    recorded[0].write_text(level_text(YARD, light="; new comment\ntitle: New Name").replace("\n", " \r\n"))
    result = bamf("replay", *recorded)
    assert (result.exit_code, result.stderr, result.stdout[:3]) == (0, "", "won")


def test_a_recording_says_when_the_level_has_changed(recorded):
    recorded[0].write_text(level_text(YARD.replace("!......>", "!...#..>")))
    result = bamf("replay", *recorded, "--trace")
    assert ("different level" in result.stderr, "did not end as" in result.stderr) == (True, True)
    assert json.loads(result.stdout.splitlines()[-1])["status"] == "playing"


def test_a_recording_that_still_ends_as_it_did_gives_no_warning(recorded, monkeypatch):
    recorded[0].write_text(level_text(YARD.replace(".", "#", 1)))
    monkeypatch.setattr(tuning, "REVISION", tuning.REVISION + 1)
    assert bamf("replay", *recorded).stderr == ""


@pytest.mark.parametrize("retype", [str, lambda text: "\ufeff" + text.replace("\n", " \r\n")], ids=["as is", "retyped"])
def test_a_recording_runs_by_itself_when_its_level_is_gone(recorded, retype):
    expected = bamf("replay", *recorded, "--trace").stdout
    recorded[0].unlink()
    recorded[1].write_bytes(retype(recorded[1].read_text()).encode())
    result = bamf("replay", recorded[1], "--trace")
    assert (result.stdout, result.stderr) == (expected, "")


def test_a_hand_written_replay_needs_a_level(tmp_path):
    (tmp_path / "a.replay").write_text("bamf-replay 1\n9 end")
    result = bamf("replay", tmp_path / "a.replay")
    assert (result.exit_code, "does not carry its level" in result.stderr) == (1, True)


@pytest.mark.parametrize(("line", "is_refused"), [(";| ; ", False), ("; ", True)])
def test_the_limit_of_size_leaves_out_the_copy_of_the_level(recorded, line, is_refused):
    recorded[1].write_text(recorded[1].read_text() + line + "x" * 4_200_000)
    assert ("over the limit of 4 MB" in bamf("replay", *recorded).stderr) == is_refused


def test_a_recording_says_when_the_rules_have_changed(recorded, monkeypatch):
    monkeypatch.setattr(tuning, "REVISION", tuning.REVISION + 1)
    monkeypatch.setattr(tuning, "GROUND_GRIP", tuning.GROUND_GRIP // 2)
    assert "different rules" in bamf("replay", *recorded).stderr


def test_the_command_prints_the_trace_and_nothing_else(tmp_path):
    rows = ".@......G>\n##########"
    (tmp_path / "a.bamf").write_text(level_text(rows, "G = guard facing=left", BRIGHT))
    (tmp_path / "a.replay").write_text("bamf-replay 1\n0 +right\n99 end")
    result = bamf("replay", tmp_path / "a.bamf", tmp_path / "a.replay", "--trace", "--no-guards")
    assert list(map(json.loads, result.stdout.splitlines())) == Played(
        runtime_of(rows.replace("G", "."), light=BRIGHT), "0 +right; 99 end"
    )


def test_a_hand_written_replay_is_told_what_went_wrong(tmp_path):
    (tmp_path / "a.bamf").write_text(level_text("..+..\n@.+$>\n#####"))
    (tmp_path / "a.replay").write_text("bamf-replay 1\n7 teleport 4 1\n9 end")
    result = bamf("replay", tmp_path / "a.bamf", tmp_path / "a.replay")
    assert result.stderr.endswith("warning: the teleport on tick 7 was refused: mesh in the way\n")
    assert result.stdout.startswith("still playing on tick 9") and "objectives left 1" in result.stdout


def test_teleporting_from_one_checkpoint_to_the_next_takes_both():
    run = Run(runtime_of(YARD))
    advance(run, "10 teleport 6.5 19.125; 50 teleport 16.5 19.125; 90 end")
    assert run.checkpoint_tick == 51
