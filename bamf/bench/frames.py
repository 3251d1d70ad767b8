"""Whole frames of the game: a tick, the world, the light, sight, the composite and the overlay."""

import math
from collections.abc import Callable, Iterator

from bamf.app.controls import aim_under
from bamf.app.hints import Hints
from bamf.app.session import Session
from bamf.audio import Audio
from bamf.bench.accuracy import Sample
from bamf.data import LEVELS
from bamf.level import Level, load_level
from bamf.render.compositor import Compositor
from bamf.render.ink import Ink
from bamf.sim import tuning
from bamf.sim.light import scene_of
from bamf.sim.replay import Replay, parse_replay
from bamf.sim.run import Run
from bamf.sim.stage import Stage
from bamf.sim.state import Command, Status
from bamf.textfile import read_text


def shipped_run(name: str) -> tuple[Level, Replay]:
    return load_level(LEVELS / f"{name}.bamf"), parse_replay(read_text(LEVELS / f"{name}.replay"))


class Playthrough:
    """A replay shown as a player would see it, with the cursor wandering about so that its preview is never cached."""

    def __init__(
        self,
        level: Level,
        replay: Replay,
        compositor: Compositor,
        present: Callable[[], None] | None = None,
        audio: Audio | None = None,
    ) -> None:
        self.session = Session(Run(Stage(level)), audio.hear if audio else lambda *_: None)
        self._audio, self._hints = audio, Hints(level, is_newcomer=False)
        self._replay, self.compositor, self._present = replay, compositor, present or compositor.light.finish

    def commands(self) -> Iterator[Command]:
        for command in self._replay.commands():
            if self.session.run.state.status != Status.PLAYING:
                return
            yield command

    def frame(self, command: Command) -> None:
        session, (width, height) = self.session, self.compositor.size
        session.play(1 / tuning.TICKS_PER_SECOND, lambda: command)
        view, moment = session.view((width, height)), session.moment()
        (x, y), turn = view.pixel(moment.thief.centre), moment.seconds * 2
        aim = aim_under((x + math.cos(turn) * width / 10, y - abs(math.sin(turn)) * height / 8), view, moment)
        self._hints.update(1 / tuning.TICKS_PER_SECOND, moment)
        if self._audio:
            self._audio.update(1 / tuning.TICKS_PER_SECOND, (moment.stage, moment.state))

        def interface(ink: Ink) -> None:
            self._hints.draw(ink, view.pixel(moment.thief.centre), str.capitalize)
            session.painter.draw_controls(ink, view, moment, aim, "E")

        session.painter.paint(self.compositor, view, moment, interface)
        self._present()

    def sample(self) -> Sample:
        """Of the light in the last frame."""
        run, view = self.session.run, self.session.camera.view(self.compositor.size).tiles
        scene = scene_of(run.stage, run.state)
        return Sample(self.compositor.light.render(scene, view).to_array(), view, list(scene.solids), scene.lights)
