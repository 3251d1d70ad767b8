"""The benchmark of whole frames. Each has a tick, the world, the light, sight, the composite and the overlay."""

import math
from collections.abc import Callable, Iterator

from bamf.app.session import Session
from bamf.audio import Audio
from bamf.bench.accuracy import AccuracySample
from bamf.data import LEVELS
from bamf.input.pointer import aim_under
from bamf.level import Level, load_level
from bamf.render.compose.compositor import Compositor
from bamf.render.draw.canvas import UiCanvas
from bamf.replay.format import Replay, parse_replay
from bamf.replay.timeline import Run
from bamf.sim import tuning
from bamf.sim.light import scene_of
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, Status
from bamf.textfile import read_text
from bamf.ui.hints import Hints


def shipped_run(name: str) -> tuple[Level, Replay]:
    """Return a shipped level and its winning replay."""
    return load_level(LEVELS / f"{name}.bamf"), parse_replay(read_text(LEVELS / f"{name}.replay"))


class Playthrough:
    """A replay that is drawn as a player would see it. The cursor wanders, so that its preview is never cached."""

    def __init__(
        self,
        level: Level,
        replay: Replay,
        compositor: Compositor,
        present: Callable[[], None] | None = None,
        audio: Audio | None = None,
    ) -> None:
        self.session = Session(Run(LevelRuntime(level)), audio.hear if audio else lambda *_: None)
        self.is_map_open = False
        self._audio, self._hints = audio, Hints(level)
        self._replay, self.compositor, self._present = replay, compositor, present or compositor.light.finish

    def commands(self) -> Iterator[Command]:
        """Yield the replay's commands until it ends or the level is won or lost."""
        for command in self._replay.commands():
            if self.session.run.state.status != Status.PLAYING:
                return
            yield command

    def frame(self, command: Command) -> None:
        """Play one tick, and draw and present its frame."""
        self.session.play(1 / tuning.TICKS_PER_SECOND, lambda: command)
        self.draw()

    def draw(self) -> None:
        session, (width, height) = self.session, self.compositor.size
        view, frame = session.view((width, height)), session.frame()
        (x, y), turn = view.pixel(frame.thief.centre), frame.seconds * 2
        aim = aim_under((x + math.cos(turn) * width / 10, y - abs(math.sin(turn)) * height / 8), view, frame)
        self._hints.update(1 / tuning.TICKS_PER_SECOND, frame)
        if self._audio:
            self._audio.update(1 / tuning.TICKS_PER_SECOND, (frame.runtime, frame.state))

        def interface(ui: UiCanvas) -> None:
            if self.is_map_open:
                session.painter.wayfinder.draw_map(ui, frame, str.capitalize)
                return
            self._hints.draw(ui, view, frame, str.capitalize)
            session.painter.draw_player_ui(ui, view, frame, aim, "E")

        paint = session.paint_interface if self.is_map_open else session.paint
        paint(self.compositor, view, frame, interface)
        self._present()

    def sample(self) -> AccuracySample:
        """Return a sample of the light in the last frame."""
        run, view = self.session.run, self.session.camera.view(self.compositor.size).tiles
        scene = scene_of(run.runtime, run.state)
        light = self.compositor.light.render(scene, view).to_array()
        return AccuracySample(light, view, list(scene.solids), scene.lights, list(scene.glass), list(scene.mirrors))
