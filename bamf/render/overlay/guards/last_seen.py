"""A guard who passes out of sight leaves a fading mark of his kind, where he was and which way he faced.

The marks follow from the ticks that have been played, and from nothing that the thief has not seen.
"""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from bamf.art.characters.figures import OutlineStyle, pose_figure
from bamf.art.vector import Rgb
from bamf.render.draw.brush import Brush
from bamf.render.draw.rays import Visibility, in_tiles
from bamf.render.frame import RenderFrame
from bamf.render.world.actors import Actor, guard_pose
from bamf.sim import tuning
from bamf.sim.state import AlertState

MARK_LASTS = tuning.ticks(8)
_MAX_MARKS = 512  # Old marks are kept for a rewind or a retry to bring back.
_CHALK: Rgb = (214, 222, 244)
_ARROW = np.array([(0.62, -0.26), (0.92, 0), (0.62, 0.26)])


@dataclass
class _Mark:
    """A guard as he was last seen. It shows from the tick `since`, and before `until`, when he is seen again."""

    guard: int
    actor: Actor
    since: int
    until: float = math.inf


class LastSeenGuards:
    """Holds the marks of one run."""

    def __init__(self) -> None:
        self._marks: deque[_Mark] = deque(maxlen=_MAX_MARKS)
        self._frame: RenderFrame | None = None
        self._in_sight: set[int] = set()

    def observe(self, frame: RenderFrame) -> None:
        """Take note of a tick. If time has gone back, the marks return to how they were then."""
        before, tick, in_sight = self._frame, frame.state.tick, set(Visibility(frame).guards)
        if before and before.state.tick == tick - 1:
            for index in sorted(self._in_sight - in_sight):
                if before.state.guards[index].alert_state != AlertState.DOWN:
                    self._marks.append(_Mark(index, _as_he_stood(before, index), tick))
        else:
            self._go_back_to(tick)
        if found := in_sight - self._in_sight:
            for mark in self._marks:
                if mark.guard in found:
                    mark.until = min(mark.until, tick)
        self._frame, self._in_sight = frame, in_sight

    def draw(self, brush: Brush, tick: int) -> None:
        for mark in reversed(self._marks):
            if tick - mark.since >= MARK_LASTS:
                break
            if mark.since <= tick < mark.until and brush.view.shows(mark.actor.feet, margin=2):
                _draw_mark(brush, mark.actor, (tick - mark.since) / MARK_LASTS)

    def _go_back_to(self, tick: int) -> None:
        while self._marks and self._marks[-1].since > tick:
            self._marks.pop()
        for mark in self._marks:
            if mark.until > tick:
                mark.until = math.inf
        self._in_sight = set()


def _as_he_stood(frame: RenderFrame, index: int) -> Actor:
    pose = guard_pose(frame, index)
    return Actor(pose_figure(pose.who, "sleep" if pose.pose == "sleep" else "idle", 0), pose.facing, pose.feet)


def _draw_mark(brush: Brush, actor: Actor, age: float) -> None:
    """Draw a chalk figure, which no living guard looks like, and an arrowhead before his eyes."""
    opacity = 0.8 * min(1.5 * (1 - age), 1)
    actor.draw_unlit(brush, OutlineStyle(_CHALK, fill=0.4, keyline=True), opacity)
    arrow = _ARROW * (actor.facing, 1) + in_tiles((actor.feet[0], actor.head[1]))
    brush.line(_CHALK, arrow, [0.03, 0.075, 0.03], opacity, shaded=True)
