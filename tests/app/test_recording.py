"""`bamf play --record` writes the run however the game ends, and never replaces a replay with nothing."""

import signal

import pygame
import pytest
from helpers.driver import play_the_yard

from bamf.app import launch
from bamf.app.hot_reload import WatchedLevel
from bamf.app.window.window import Window


@pytest.fixture
def record(no_display, tmp_path, monkeypatch):
    """Return a function that plays the yard in this process, with some keys down, until a signal ends it."""

    def play(*keys, ending=signal.SIGTERM):
        def frames(window):
            yield 0.1, [pygame.Event(pygame.KEYDOWN, scancode=key) for key in keys]
            signal.raise_signal(ending)
            assert window.is_stopping

        monkeypatch.setattr(Window, "frames", frames)
        _, level, _, path = play_the_yard(tmp_path)
        launch.play(WatchedLevel(level), "cpu", None, path)
        return path.read_text()

    return play


@pytest.mark.parametrize("name", [name for name in ("SIGINT", "SIGHUP", "SIGBREAK") if hasattr(signal, name)])
def test_the_run_is_recorded_however_the_game_is_told_to_end(record, name):
    assert "+right" in record(pygame.KSCAN_D, ending=getattr(signal, name))


def test_closing_with_nothing_played_never_replaces_a_replay(record, tmp_path, capsys):
    assert "\n5 end\n" in record()
    (tmp_path / "run.replay").write_text(good := "bamf-replay 1\n30 teleport 6 28\n60 end\n")
    assert record() == good
    assert "is left as it was" in capsys.readouterr().err
    assert "+right" in record(pygame.KSCAN_D)
