"""Starts the game, and sees that saves, a recording and a crash's log are written however it ends."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame

from bamf.app.game import Game
from bamf.app.loading import warm_up
from bamf.app.pages.watching import WatchingPage
from bamf.app.screening import Screening
from bamf.app.shell import Shell
from bamf.app.signals import stopping_on_signals
from bamf.app.watched import WatchedLevel
from bamf.app.window import open_window
from bamf.data import home
from bamf.level import Level
from bamf.lighting import BackendError
from bamf.saves.crash import CrashError
from bamf.saves.saves import Saves
from bamf.sim.replay import Replay, format_replay
from bamf.sim.run import Mode
from bamf.textfile import replacing


@contextmanager
def opened(backend: str | None) -> Iterator[Shell]:
    """Its window's frames run out when the process is told to end. With no `backend`, the settings choose."""
    saves = Saves(home())
    # A setting that this machine cannot honour must not keep the player from the page where it is changed.
    window = open_window("Bamf", backend or saves.settings.backend, insist=bool(backend))
    shell = Shell(window, saves)
    with stopping_on_signals(window.stop):
        try:
            yield shell
        except BackendError:
            raise  # It names what this machine lacks, which is no crash.
        except Exception as error:
            raise CrashError(home() / "crashes", error, _evidence(shell)) from error
        finally:
            shell.close()
            pygame.display.quit()


def from_the_title(backend: str | None) -> None:
    with opened(backend) as shell:
        if _get_ready(shell):
            Game(shell, has_title=True).to_title()
            shell.loop()


def play(source: WatchedLevel, backend: str | None, mode: Mode | None, record: Path | None) -> None:
    playing, was_opened = None, False
    try:
        with opened(backend) as shell:
            was_opened = True
            if _get_ready(shell):
                playing = Game(shell, has_title=False, mode=mode).play(source)
                if record:
                    shell.on_drop = None  # The recording is of this level alone.
                shell.loop()
    finally:
        if record and was_opened:
            _write_recording(record, playing.recording if playing else Replay({}, 1, {}))


def watch(level: Level, text: str, replay: Replay, backend: str | None) -> None:
    with opened(backend) as shell:
        if _get_ready(shell):
            screening = Screening(shell, level, text, replay, done=shell.quit)
            shell.show(screening, WatchingPage(screening))
            shell.loop()


def _get_ready(shell: Shell) -> bool:
    if shell.settings.fullscreen:
        shell.window.fill_screen(True)
    return warm_up(shell.window)


def _write_recording(path: Path, recording: Replay) -> None:
    was_played = any(command.held or command.teleport for command in recording.changes.values())
    if not was_played and path.is_file() and path.stat().st_size:
        print(f"bamf: nothing was played, so {path} is left as it was", file=sys.stderr)
        return
    with replacing(path) as file:
        file.write(format_replay(recording).encode())


def _evidence(shell: Shell) -> dict[str, str]:
    if not shell.scene:
        return {}
    replay = format_replay(shell.scene.session.run.replay_to_crash())
    return {"level.bamf": shell.scene.level_text, "run.replay": replay}
