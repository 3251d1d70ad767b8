"""Starts the game, and sees that saves, a recording and a crash's log are written however it ends."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame

from bamf.app.game import Game
from bamf.app.loading import warm_up
from bamf.app.pages.watching import WatchingPage
from bamf.app.screening import Screening
from bamf.app.shell import Shell
from bamf.app.watched import WatchedLevel
from bamf.app.window import Window, open_window
from bamf.data import home
from bamf.level import Level
from bamf.lighting import BackendError
from bamf.saves.crash import CrashError
from bamf.saves.saves import Saves
from bamf.sim.replay import Replay, format_replay
from bamf.sim.run import Mode
from bamf.textfile import replacing

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def opened(backend: str | None) -> Iterator[Shell]:
    """Its window's frames run out when the process is told to end. With no `backend`, the settings choose."""
    saves = Saves(home())
    window = open_window("Bamf", backend) if backend else _window_as_set(saves.settings.backend)
    shell = Shell(window, saves)
    handlers = {ending: signal.signal(ending, lambda *_: window.stop()) for ending in _ENDING_SIGNALS}
    try:
        yield shell
    except Exception as error:
        raise CrashError(home() / "crashes", error, _evidence(shell)) from error
    finally:
        shell.close()
        pygame.display.quit()
        for ending, handler in handlers.items():
            signal.signal(ending, handler)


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
            with replacing(record) as file:
                file.write(format_replay(playing.recording if playing else Replay({}, 1, {})).encode())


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


def _window_as_set(backend: str) -> Window:
    """A setting that this machine cannot honour must not keep the player from the page where it is changed."""
    try:
        return open_window("Bamf", backend)
    except BackendError:
        if backend != "gl":
            raise
        return open_window("Bamf", "auto")


def _evidence(shell: Shell) -> dict[str, str]:
    if not shell.scene:
        return {}
    replay = format_replay(shell.scene.session.run.replay_to_crash())
    return {"level.bamf": shell.scene.level_text, "run.replay": replay}
