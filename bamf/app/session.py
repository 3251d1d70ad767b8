"""One level being played or watched: its clock, its camera and its picture. It needs no window."""

from collections.abc import Callable, Iterable

from bamf.geometry import TILE
from bamf.render.camera import Camera
from bamf.render.compose.compositor import Compositor
from bamf.render.draw.canvas import UiCanvas
from bamf.render.fog.explored_map import ExploredMap
from bamf.render.frame import RenderFrame
from bamf.render.painter import Painter
from bamf.render.view import View
from bamf.replay.timeline import Run
from bamf.sim import tuning
from bamf.sim.events import Event, Teleported
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, State, Status

_TICK = 1 / tuning.TICKS_PER_SECOND
# After a stall the game carries on from where it was. Catching up would play it blind.
_LONGEST_FRAME = 0.1
_REWIND_SPEED = 2


class Session:
    def __init__(
        self, run: Run, hear: Callable[[LevelRuntime, State, State, list[Event]], None] = lambda *_: None
    ) -> None:
        """`hear` gets the stage, the states before and after each tick, and its events."""
        self.run, self._hear = run, hear
        self.explored = ExploredMap(run.runtime)
        self.painter = Painter(run.runtime, self.explored)
        self._before, self._unspent, self.speed = run.state, 0.0, 1.0
        self.camera = Camera(run.runtime.level, self._focus())

    def frame(self) -> RenderFrame:
        share = self._unspent / _TICK if self.run.state.status == Status.PLAYING else 1
        frame = RenderFrame(self.run.runtime, self.run.state, self._before, share)
        frame.active_checkpoints = self.run.active_checkpoints
        return frame

    def view(self, size: tuple[int, int]) -> View:
        return self.camera.view(size, self.painter.effects.shake)

    def paint(
        self,
        compositor: Compositor,
        view: View,
        frame: RenderFrame,
        interface: Callable[[UiCanvas], None],
        reveal: bool = False,
    ) -> None:
        """Paint a frame, and add what the thief sees in it to the explored map. `reveal` lifts the fog instead."""
        if not (reveal or self.explored.revision):
            self.explored.explore(frame, view)
        self.painter.paint(compositor, view, frame, interface, reveal)
        if not reveal:
            # New cells are in plain sight, so their fog can wait a frame. That spreads the cost of a long teleport.
            self.explored.explore(frame, view)

    def play(self, seconds: float, next_command: Callable[[], Command | None]) -> None:
        """Let time pass. Each tick asks for a command, and does not run if there is none."""
        for _ in range(self._ticks_in(seconds, self.speed)):
            self._before = self.run.state
            command = next_command()
            events = self.run.advance(command) if command else []
            self.painter.effects.add(events, RenderFrame(self.run.runtime, self.run.state))
            if self.run.state is not self._before:
                self._hear(self.run.runtime, self._before, self.run.state, events)
            if any(isinstance(event, Teleported) for event in events):
                self.camera.hold_still()
        self._settle(seconds, self.speed)

    def rewind(self, seconds: float) -> None:
        """Run time back, at one speed however much play is slowed."""
        self.run.rewind(_REWIND_SPEED * self._ticks_in(seconds, 1))
        self._before = self.run.state
        self._settle(seconds, 1)

    def skip(self, commands: Iterable[Command]) -> None:
        for command in commands:
            self.run.advance(command)
        self.cut()

    def go_back(self, to_the_start: bool) -> None:
        if to_the_start:
            self.run.restart()
        else:
            self.run.retry()
        self.cut()

    def change_level(self, runtime: LevelRuntime) -> None:
        """Begin a run on a new version of the level, with the thief and the camera where they were."""
        old = self.run
        is_under_way = old.state.status == Status.PLAYING and (old.has_input or not old.is_from_the_start)
        self.change_run(Run(runtime, old.mode, old.state.thief if is_under_way else None))

    def change_scenery(self, runtime: LevelRuntime) -> None:
        """Carry on with the same run, in a level that has the same fingerprint."""
        self.run.runtime = runtime
        self._prepare_painter()

    def change_run(self, run: Run) -> None:
        """Take up another run on any version of the level. What has been explored stays known."""
        old, self.run, self._before = self.run, run, run.state
        if run.runtime is not old.runtime:
            self._prepare_painter()

    def cut(self) -> None:
        """For when the run has jumped in time."""
        self._before = self.run.state
        self.painter.effects.clear()
        self.camera.cut_to(self._focus())

    def _prepare_painter(self) -> None:
        known, level = self.explored, self.run.runtime.level
        self.explored = ExploredMap(self.run.runtime)
        self.explored.copy_from(known)
        self.painter = Painter(self.run.runtime, self.explored)
        self.camera.extent = level.width, level.height

    def _ticks_in(self, seconds: float, speed: float) -> int:
        ticks, self._unspent = divmod(self._unspent + min(seconds, _LONGEST_FRAME) * speed, _TICK)
        return int(ticks)

    def _settle(self, seconds: float, speed: float) -> None:
        seconds = min(seconds, _LONGEST_FRAME) * speed
        self.painter.effects.update(seconds)
        self.camera.follow(self._focus(), seconds)

    def _focus(self) -> tuple[float, float]:
        thief = self.frame().thief
        return thief.x / TILE, (thief.y - tuning.HEIGHT / 2) / TILE
