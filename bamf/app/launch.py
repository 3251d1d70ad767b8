"""Starts the game, and sees that a recording is written however it ends."""

import signal
from pathlib import Path
from threading import Event

import pygame

from bamf.app.game import Game
from bamf.app.loading import warm_up
from bamf.app.window import open_window
from bamf.level import Level
from bamf.sim.replay import Replay, format_replay
from bamf.sim.run import Mode, Run
from bamf.sim.stage import Stage
from bamf.textfile import replacing

_ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")


def launch(
    level: Level,
    backend: str,
    mode: Mode = Mode.CHECKPOINTS,
    record: Path | None = None,
    watch: Replay | None = None,
    from_title: bool = False,
) -> None:
    told_to_quit = Event()
    endings = [getattr(signal, name) for name in _ENDING_SIGNALS if hasattr(signal, name)]
    handlers = {ending: signal.signal(ending, lambda *_: told_to_quit.set()) for ending in endings}
    window = open_window("Bamf", backend)
    run = None
    try:
        if warm_up(window, told_to_quit.is_set):
            run = Run(Stage(level), mode)
            Game(window, run, watch.commands() if watch else None, from_title).loop(told_to_quit.is_set)
    finally:
        if record:
            with replacing(record) as file:
                file.write(format_replay(run.replay() if run else Replay({}, 1, {})).encode())
        window.close()
        pygame.quit()
        for ending, handler in handlers.items():
            signal.signal(ending, handler)
