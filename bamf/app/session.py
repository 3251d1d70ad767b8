"""A session runs one level on a fixed timestep, with its camera, explored map and painter. It needs no window."""

from bisect import bisect_left
from collections.abc import Callable, Iterable

from bamf.geometry import TILE
from bamf.render.camera import Camera
from bamf.render.compose.compositor import Compositor
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.frame import RenderFrame
from bamf.render.framing import Subjects, Target, subjects_in
from bamf.render.overlay.guards.last_seen import LastSeenGuards
from bamf.render.painter import Painter
from bamf.render.view import View
from bamf.replay.format import Replay
from bamf.replay.timeline import Run
from bamf.sim import tuning
from bamf.sim.events import Event
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, State, Status

_TICK = 1 / tuning.TICKS_PER_SECOND
# After a stall the game carries on from where it was. Catching up would play it blind.
_MAX_FRAME_SECONDS = 0.1
_REWIND_SPEED = 2
_ANTICIPATION = tuning.ticks(1)  # how long before a replay's teleport the camera starts to show its target


class Session:
    """A session turns real time into ticks of a run, which is being played or watched, and draws the result."""

    def __init__(
        self,
        run: Run,
        hear: Callable[[LevelRuntime, State, list[Event]], None] = lambda *_: None,
        replay: Replay | None = None,
    ) -> None:
        """Begin a session. After each tick, `hear` is called with the level's runtime, the state and the events.

        If the run is the playback of a `replay`, the camera shows the target of each teleport before it is made.
        """
        changes = replay.changes if replay else {}
        self._teleports = sorted((tick, command.teleport) for tick, command in changes.items() if command.teleport)
        self.run, self._hear = run, hear
        self.explored = ExploredMap(run.runtime)
        self.painter = Painter(run.runtime, self.explored)
        self.speed = 1.0
        self._before = run.state  # the state before the latest tick
        self._accumulator = 0.0  # seconds that do not yet add up to a tick
        self._frame: RenderFrame | None = None
        self._frame_key: tuple[object, ...] = ()
        self.camera = Camera(run.runtime.level, self._subjects())
        self._observe()

    def frame(self) -> RenderFrame:
        """Return the instant to draw. It is built only once, however many callers ask before time moves on."""
        run = self.run
        alpha = self._accumulator / _TICK if run.state.status == Status.PLAYING else 1
        key = run, run.runtime, alpha, run.state, self._before
        if self._frame is None or key != self._frame_key:
            self._frame = RenderFrame(run.runtime, run.state, self._before, alpha)
            self._frame.active_checkpoints = run.active_checkpoints
            self._frame_key = key
        return self._frame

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
        """Paint a frame, and add what the thief sees in it to the explored map. `reveal` lifts the cover instead."""
        if not (reveal or self.explored.revision):
            self.explored.explore(frame, view)
        self.painter.paint(compositor, view, frame, interface, reveal)
        if not reveal:
            # New cells are in plain sight, so their cover can wait a frame. That spreads the cost of a long teleport.
            self.explored.explore(frame, view)

    def paint_interface(
        self, compositor: Compositor, view: View, frame: RenderFrame, interface: Callable[[UiCanvas], None]
    ) -> None:
        """Paint a frame whose interface covers every pixel, as the map does, without the level under it."""
        self.explored.explore(frame, view)
        layer = DrawList(view.size)
        interface(UiCanvas(layer, text_size=self.painter.display.text_size))
        compositor.show_only(layer)

    def play(self, seconds: float, next_command: Callable[[], Command | None]) -> None:
        """Let time pass. Each tick asks for a command, and does not run if there is none."""
        for _ in range(self._take_ticks(seconds, self.speed)):
            self._tick(next_command)
        self._animate(seconds, self.speed)

    def play_tick(self, next_command: Callable[[], Command | None]) -> None:
        """Let exactly one tick pass. The frame then shows the state after it, with nothing interpolated."""
        self._tick(next_command)
        self._accumulator = _TICK
        self._animate(_TICK, 1)

    def rewind(self, seconds: float) -> None:
        """Run time back for `seconds`, at one speed however much play is slowed."""
        self.run.rewind(_REWIND_SPEED * self._take_ticks(seconds, 1))
        self._before = self.run.state
        self.painter.effects.clear_news()
        self._observe()
        self._animate(seconds, 1, looks_ahead=False)

    def look(self, cursor: tuple[float, float], seconds: float) -> None:
        """Look far for `seconds`, with a cursor that is given from 0 to 1 across the screen and down."""
        self.camera.look(cursor, min(seconds, _MAX_FRAME_SECONDS), self.frame(), self.explored)

    def skip(self, commands: Iterable[Command]) -> None:
        """Run commands at once, with no sound or effects."""
        for command in commands:
            self.run.advance(command)
            self._observe()
        self.cut()

    def go_back(self, to_the_start: bool) -> None:
        """Restart the run, or retry from its last checkpoint."""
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
        self._rebuild_painter()

    def change_run(self, run: Run) -> None:
        """Switch to another run on any version of the level. What has been explored stays known."""
        old = self.run
        self.run = run
        self._before = run.state
        if run.runtime is not old.runtime:
            self._rebuild_painter()
        self.painter.last_seen = LastSeenGuards()
        self._observe()

    def cut(self) -> None:
        """Snap the camera to the thief and clear the effects, as is needed when the run has jumped in time."""
        self._before = self.run.state
        self.painter.effects.clear()
        self._observe()
        self.camera.cut_to(self._subjects())

    def _tick(self, next_command: Callable[[], Command | None]) -> None:
        self._before = self.run.state
        command = next_command()
        events = self.run.advance(command) if command else []
        if self.run.state is not self._before:
            self.painter.effects.add(events, self._observe())
            self._hear(self.run.runtime, self.run.state, events)

    def _observe(self) -> RenderFrame:
        """Note which guards are in sight after the latest tick, and return that instant."""
        frame = RenderFrame(self.run.runtime, self.run.state)
        self.painter.last_seen.observe(frame)
        return frame

    def _rebuild_painter(self) -> None:
        known, old = self.explored, self.painter
        self.explored = ExploredMap(self.run.runtime)
        self.explored.copy_from(known)
        self.painter = Painter(self.run.runtime, self.explored, old)
        self.painter.last_seen = old.last_seen
        self.painter.wayfinder.copy_from(old.wayfinder)
        self.camera.change_level(self.run.runtime.level)

    def _take_ticks(self, seconds: float, speed: float) -> int:
        """Add time to the accumulator, and take out as many whole ticks as it holds."""
        ticks, self._accumulator = divmod(self._accumulator + min(seconds, _MAX_FRAME_SECONDS) * speed, _TICK)
        return int(ticks)

    def _animate(self, seconds: float, speed: float, looks_ahead: bool = True) -> None:
        """Move the effects and the camera, which run on the frame's time and not on ticks."""
        seconds = min(seconds, _MAX_FRAME_SECONDS) * speed
        self.painter.effects.update(seconds)
        self.camera.follow(self._subjects(looks_ahead), seconds)

    def _subjects(self, looks_ahead: bool = True) -> Subjects:
        return subjects_in(self.frame(), self._next_target(), looks_ahead)

    def _next_target(self) -> Target | None:
        """Return where the replay that is being watched is about to teleport."""
        now = self.run.state.tick
        index = bisect_left(self._teleports, (now,))
        if index == len(self._teleports) or self.run.state.status != Status.PLAYING:
            return None
        tick, (x, y) = self._teleports[index]
        return Target((x / TILE, y / TILE), (tick - now) * _TICK) if tick - now <= _ANTICIPATION else None
