"""Starts the game, and sees that a recording is written however it ends."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame

from bamf.app.game import Game
from bamf.app.loading import warm_up
from bamf.app.watched import WatchedLevel
from bamf.app.window import Window, open_window
from bamf.level import Level
from bamf.sim.replay import Replay, format_replay
from bamf.sim.run import Mode, Run
from bamf.sim.stage import Stage
from bamf.textfile import replacing

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def opened(backend: str) -> Iterator[Window]:
    """A window, whose frames run out when the process is told to end."""
    window = open_window("Bamf", backend)
    handlers = {ending: signal.signal(ending, lambda *_: window.stop()) for ending in _ENDING_SIGNALS}
    try:
        yield window
    finally:
        window.close()
        pygame.quit()
        for ending, handler in handlers.items():
            signal.signal(ending, handler)


def play(source: WatchedLevel, backend: str, mode: Mode, record: Path | None = None, from_title: bool = False) -> None:
    game = None
    with opened(backend) as window:
        try:
            if warm_up(window):
                game = Game(window, Run(Stage(source.level), mode), source, from_title=from_title)
                game.loop()
        finally:
            if record:
                with replacing(record) as file:
                    file.write(format_replay(game.run_to_record.replay() if game else Replay({}, 1, {})).encode())


def watch(level: Level, replay: Replay, backend: str) -> None:
    with opened(backend) as window:
        if warm_up(window):
            Game(window, Run(Stage(level)), script=replay.commands()).loop()
