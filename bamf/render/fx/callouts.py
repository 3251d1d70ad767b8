"""Callouts say what a guard has just noticed: a few words by his head, and a dashed line to the place."""

from typing import NamedTuple

from bamf.geometry import TILE, Point
from bamf.render.draw import colors
from bamf.render.draw.brush import Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.rays import Visibility
from bamf.render.frame import RenderFrame
from bamf.render.overlay.bent_lines import draw_dashed_path
from bamf.sim.events import BellRung, BodyFound, Ducked, Event, LossNoticed, SearchCalled, ThiefHeard, TrailSeen
from bamf.sim.state import OUT_OF_ACTION

_WORDS_SECONDS, _LINE_SECONDS = 2.0, 1.2
# The words go beside a guard's icon, since above it they would hide a thief who is dropping on him.
_ASIDE, _ABOVE = 15, 16  # UI units


class _Callout(NamedTuple):
    words: str
    spot: Point | None
    born: float


class Callouts:
    """Holds each guard's latest callout. One shows only while the thief can see the guard, and a chorus once."""

    def __init__(self) -> None:
        self._by_guard: dict[int, _Callout] = {}

    def add(self, event: Event, frame: RenderFrame, now: float) -> None:
        """Start the callout for an event, if it has one."""
        match event:
            case TrailSeen(guard=guard) | ThiefHeard(guard=guard) if not frame.state.guards[guard].detection.unseen:
                pass  # He sees the thief himself, so naming a lesser clue would mislead.
            case TrailSeen(guard=guard, spot=spot):
                self._by_guard[guard] = _Callout("A trail!", spot, now)
            case ThiefHeard(guard=guard, spot=spot):
                is_overhead = spot[1] < frame.state.guards[guard].box.top
                self._by_guard[guard] = _Callout("Up there?" if is_overhead else "Who's that?", spot, now)
            case LossNoticed(guard=guard, spot=spot):
                self._by_guard[guard] = _Callout("We've been robbed!", spot, now)
            case BodyFound(guard=guard, spot=spot):
                self._by_guard[guard] = _Callout("Man down!", spot, now)
            case Ducked(guard=guard):
                self._by_guard[guard] = _Callout("Missed me!", None, now)
            case BellRung(guard=guard, muffled=True):
                self._by_guard[guard] = _Callout("It's muffled!", None, now)
            case SearchCalled(guard=guard):
                # The reason for a search says more than the call to it does.
                self._by_guard.setdefault(guard, _Callout("Search here!", None, now))

    def expire(self, now: float) -> None:
        self._by_guard = {guard: each for guard, each in self._by_guard.items() if now - each.born < _WORDS_SECONDS}

    def draw(self, ui: UiCanvas, brush: Brush, sight: Visibility, frame: RenderFrame, now: float) -> None:
        said = set()
        for index, (words, spot, born) in self._by_guard.items():
            guard = frame.state.guards[index]
            if guard.alert_state in OUT_OF_ACTION or not (brush.view.shows(guard.eye) and sight.sees_any(guard.eye)):
                continue
            if words in said:
                continue
            said.add(words)
            if spot and now - born < _LINE_SECONDS and not guard.aim:
                line = frame.terrain.sight_line(guard.eye, spot, guard.facing) if frame.terrain.mirrors.lines else None
                corners = (guard.eye, line.bend, spot) if line and line.bend else (guard.eye, spot)
                _draw_pointer(ui, brush, sight, corners, min(3 * (1 - (now - born) / _LINE_SECONDS), 1))
            x, y = frame.guard_feet(index)
            left, top = brush.view.pixel((x, y - guard.type.height - TILE // 2))
            side, anchor = (-1, "midright") if spot and spot[0] > x else (1, "midleft")
            ui.label(words, (left + side * _ASIDE * ui.unit, top - _ABOVE * ui.unit), colors.GOLD, anchor, 12)


def _draw_pointer(ui: UiCanvas, brush: Brush, sight: Visibility, corners: tuple[Point, ...], opacity: float) -> None:
    """Draw a dashed line from a guard's eye to a ring round the spot, as far as the thief can see them."""
    draw_dashed_path(brush, sight, corners, colors.GOLD, opacity)
    if sight.sees_any(spot := corners[-1]):
        ui.dot(colors.GOLD, brush.view.pixel(spot), 0.5 * brush.view.scale / ui.unit, 2)
