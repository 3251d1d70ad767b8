"""Tests of playing replays and recordings back, and of the warnings that `bamf replay` gives."""

import json

import pytest
from helpers.runs import CHECKPOINT_YARD, advance
from helpers.support import BRIGHT, Played, bamf, level_text, runtime_of

from bamf.replay.format import format_replay
from bamf.replay.timeline import Run
from bamf.sim import tuning


@pytest.fixture
def recorded(tmp_path):
    run = Run(runtime_of(CHECKPOINT_YARD))
    advance(run, "0 +right; 200 end")
    (tmp_path / "run.replay").write_text(format_replay(run.replay()))
    (tmp_path / "yard.bamf").write_text(level_text(CHECKPOINT_YARD))
    return tmp_path / "yard.bamf", tmp_path / "run.replay"


def test_a_recording_is_silent_on_its_own_level_however_that_is_retyped(recorded):
    recorded[0].write_text(level_text(CHECKPOINT_YARD, light="; new comment\ntitle: New Name").replace("\n", " \r\n"))
    result = bamf("replay", *recorded)
    assert (result.exit_code, result.stderr, result.stdout[:3]) == (0, "", "won")


def test_a_recording_says_when_the_level_has_changed(recorded):
    recorded[0].write_text(level_text(CHECKPOINT_YARD.replace("!......>", "!...#..>")))
    result = bamf("replay", *recorded, "--trace")
    assert ("different level" in result.stderr, "did not end as" in result.stderr) == (True, True)
    assert json.loads(result.stdout.splitlines()[-1])["status"] == "playing"


def test_a_recording_that_still_ends_as_it_did_gives_no_warning(recorded, monkeypatch):
    recorded[0].write_text(level_text(CHECKPOINT_YARD.replace(".", "#", 1)))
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
