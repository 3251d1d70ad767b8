"""Tests of the report that a crash leaves behind."""

import pytest
from helpers.player import launched
from helpers.support import bamf
from helpers.yard import win, write_yard

from bamf.replay import timeline
from bamf.saves.crash import CrashError

pytestmark = pytest.mark.usefixtures("no_display")


@pytest.fixture
def yard(tmp_path):
    return write_yard(tmp_path)


def test_a_crash_leaves_a_log_and_a_replay_that_crashes_again(yard, home, monkeypatch):
    def faulty(runtime, state, command, step=timeline.step):
        if command.teleport and state.tally.teleports:
            raise ZeroDivisionError("a bug")
        return step(runtime, state, command)

    monkeypatch.setattr(timeline, "step", faulty)
    with pytest.raises(CrashError, match="crashes") as crash, launched() as player:
        win(player, yard)
    [report] = (home / "crashes").iterdir()
    assert str(report) in str(crash.value) and "ZeroDivisionError: a bug" in (report / "crash.log").read_text()
    monkeypatch.setattr("bamf.replay.playback.step", faulty)
    with pytest.raises(ZeroDivisionError):
        bamf("replay", report / "level.bamf", report / "run.replay")
