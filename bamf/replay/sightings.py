"""Says when, where and by whom the thief was seen in a run."""

from bamf.geometry import TILE, Point
from bamf.level import Level
from bamf.sim import tuning
from bamf.sim.events import Event, Observer, Seen
from bamf.sim.light import LightBand
from bamf.sim.state import State


class SightingLog:
    """Collects a line for each sighting. A camera that keeps the thief in view has only one."""

    def __init__(self, level: Level) -> None:
        self.lines: list[str] = []
        self._level = level
        self._sounded_at: dict[int, int] = {}  # the tick of each camera's last alarm

    def add(self, state: State, events: list[Event]) -> None:
        """Note the sightings of a tick, given the state after it."""
        for event in events:
            if isinstance(event, Seen) and not self._is_repeat(event, state.tick):
                who = (self._level.guards if event.by == Observer.GUARD else self._level.cameras)[event.index]
                when = f"on tick {state.tick - 1}, after {state.tick / tuning.TICKS_PER_SECOND:.2f} s"
                light = _LIGHT_WORDS[LightBand.of(state.light)]
                by = f"the {who.kind} {who.glyph!r} at {_in_tiles(event.place)}"
                self.lines.append(f"seen {when}, at {_in_tiles(event.thief)} {light}, by {by}")

    def _is_repeat(self, event: Seen, tick: int) -> bool:
        if event.by != Observer.CAMERA:
            return False
        earlier, self._sounded_at[event.index] = self._sounded_at.get(event.index), tick
        return earlier is not None and tick - earlier < 2 * tuning.ALARM_REPEATS


_LIGHT_WORDS = {LightBand.DARK: "in the dark", LightBand.DIM: "in dim light", LightBand.BRIGHT: "in bright light"}


def _in_tiles(point: Point) -> str:
    return f"({point[0] / TILE:.1f}, {point[1] / TILE:.1f})"
