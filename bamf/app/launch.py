"""These are the game's entry points. They see that saves, a recording and a crash log are written however it ends."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pygame

from bamf.app.app import App
from bamf.app.game import Game
from bamf.app.hot_reload import WatchedLevel
from bamf.app.menus.replay_controls import ReplayControlsPage
from bamf.app.menus.title import TitlePage
from bamf.app.scenes.replay import ReplayScene
from bamf.app.unlit_title import run_unlit_title
from bamf.app.window.kernel_loader import KernelLoader
from bamf.app.window.loading import PROGRESS_DELAY, warm_up, warm_up_for
from bamf.app.window.optics_kernels import OPTICS_KERNELS
from bamf.app.window.signals import stopping_on_signals
from bamf.app.window.window import open_window
from bamf.data import home
from bamf.level import Level
from bamf.lighting import BackendError
from bamf.replay.format import Replay, format_replay
from bamf.replay.timeline import RetryMode
from bamf.saves.crash import CrashError
from bamf.saves.saves import Saves
from bamf.textfile import atomic_write


@contextmanager
def opened(backend: str | None) -> Iterator[App]:
    """Open the app with its window, and close it afterwards. With no `backend`, the settings choose one.

    A signal to end the process makes the window's frames run out. An unexpected exception becomes a `CrashError`.
    """
    saves = Saves(home())
    # A setting that this machine cannot honour must not keep the player from the page where it is changed.
    window = open_window("Bamf", backend or saves.settings.backend, insist=bool(backend))
    app = App(window, saves)
    with stopping_on_signals(window.stop):
        try:
            yield app
        except BackendError:
            raise  # It names what this machine lacks, which is no crash.
        except Exception as error:
            raise CrashError(home() / "crashes", error, _crash_attachments(app)) from error
        finally:
            OPTICS_KERNELS.stop_compiling()
            app.close()
            pygame.display.quit()


def play_from_title(
    backend: str | None,
    mode: RetryMode | None = None,
    pack: Path | None = None,
    editor: Callable[[App], None] | None = None,
) -> None:
    """Show the title screen, which does not wait for the kernels to compile. A `pack` is listed over it."""
    with opened(backend) as app, closing(KernelLoader(app.window.is_on_gl)) as kernels:
        _apply_fullscreen(app)
        game = Game(app, has_title=True, mode=mode)
        game.editor = editor
        app.push_page(TitlePage(game))
        if pack:
            game.show_pack(pack)
        kernels.loads_from_cache(PROGRESS_DELAY)
        if run_unlit_title(app, kernels):
            app.run()


def play(source: WatchedLevel, backend: str | None, mode: RetryMode | None, record: Path | None) -> None:
    """Play one level with no title screen, and afterwards write the run to `record` if that is given."""
    scene = None
    was_opened = False
    try:
        with opened(backend) as app:
            was_opened = True
            if _start_up(app, source.level):
                scene = Game(app, has_title=False, mode=mode).play(source)
                if record:
                    app.on_drop = None  # The recording is of this level alone.
                app.run()
    finally:
        if record and was_opened:
            _write_recording(record, scene.recording if scene else Replay({}, 1, {}))


def watch(level: Level, replay: Replay, backend: str | None) -> None:
    """Show a replay in a window until it ends."""
    with opened(backend) as app:
        if _start_up(app, level):
            replay_scene = ReplayScene(app, level, replay, on_done=app.quit)
            app.show(replay_scene, ReplayControlsPage(replay_scene))
            app.run()


def _start_up(app: App, level: Level) -> bool:
    """Apply the full screen setting and show the loading screen. Return False if the player closed the window."""
    _apply_fullscreen(app)
    return warm_up(app.window) and warm_up_for(app.window, level)


def _apply_fullscreen(app: App) -> None:
    if app.settings.fullscreen:
        app.window.set_fullscreen(True)


def _write_recording(path: Path, recording: Replay) -> None:
    """Write a replay, unless nothing was played and that would replace a file."""
    was_played = any(command.held or command.teleport for command in recording.changes.values())
    if not was_played and path.is_file() and path.stat().st_size:
        print(f"bamf: nothing was played, so {path} is left as it was", file=sys.stderr)
        return
    with atomic_write(path) as file:
        file.write(format_replay(recording).encode())


def _crash_attachments(app: App) -> dict[str, str]:
    """Return, by file name, the level and the replay that reproduce a crash."""
    if not app.scene:
        return {}
    replay = format_replay(app.scene.session.run.replay_to_crash())
    return {"level.bamf": app.scene.session.run.runtime.level.text, "run.replay": replay}
