"""The wayfinder holds the goal that the player has picked, and draws the map and the pointer that lead to it."""

from collections.abc import Callable, Iterable

from bamf.art.layout.exterior import Exterior
from bamf.geometry import Cell, square_distance
from bamf.level import Level
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.overlay.wayfinding.goal_pointer import draw_goal_pointer
from bamf.render.overlay.wayfinding.goals import Goal, goals_of, is_time_to_leave
from bamf.render.overlay.wayfinding.map_view import MapView
from bamf.render.view import Pixel, View
from bamf.saves.bindings import Action
from bamf.sim.state import Status

# The key offers at most this many objectives before the exit. The map offers more.
_MAX_OFFERED = 9


class Wayfinder:
    """Points to one goal at a time: the one that was picked until it is taken, or else the exit when it is time."""

    def __init__(self, level: Level, exterior: Exterior, explored: ExploredMap) -> None:
        self._explored = explored
        self._map = MapView(level, exterior, explored)
        self.map_zoom = self._map.zoom
        self._known: tuple[object, list[Goal]] = None, []  # the goals, with all that decides them
        self._picked: Cell | None = None
        self._offered: set[Cell] = set()  # what the key has gone through since the pointer was last away
        self._is_exit_dismissed = False

    def copy_from(self, other: "Wayfinder") -> None:
        """Point to the goal that was picked in another version of the level, if it is still there."""
        self._picked, self._is_exit_dismissed = other._picked, other._is_exit_dismissed

    def goal(self, frame: RenderFrame) -> Goal | None:
        """Return the goal that is being pointed to."""
        is_leaving = is_time_to_leave(frame.runtime, frame.state)
        self._is_exit_dismissed &= is_leaving
        if not (self._picked or is_leaving):
            return None
        goals = self._goals(frame)
        if picked := next((goal for goal in goals if goal.cell == self._picked), None):
            return picked
        exits = (goal for goal in goals if goal.kind == "exit")
        return next(iter(_by_distance(frame, exits)), None) if is_leaving and not self._is_exit_dismissed else None

    def press(self, action: Action, pixel: Pixel, frame: RenderFrame, is_map_open: bool) -> bool:
        """Pick the next goal or take hold of the map, and return whether the press did either."""
        if action == Action.POINT:
            self._pick_next(frame)
        elif action == Action.TELEPORT and is_map_open:
            self.map_zoom.grab(pixel)
        else:
            return False
        return True

    def release(self, pixel: Pixel, frame: RenderFrame) -> None:
        """Let go of the map. Unless it was dragged, pick the goal under the pixel, or drop it if it was picked."""
        if self.map_zoom.let_go(pixel) and (clicked := self._map.goal_at(pixel)):
            self._offered.clear()
            self._pick(None if clicked == self.goal(frame) else clicked)

    def draw_map(self, ui: UiCanvas, frame: RenderFrame, key_for: Callable[[Action], str]) -> None:
        advice = f"{key_for(Action.TELEPORT)} on a mark, or {key_for(Action.POINT)}, points the way"
        self._map.draw(ui, frame, self._goals(frame), self.goal(frame), advice)

    def draw_pointer(self, ui: UiCanvas, view: View, frame: RenderFrame) -> None:
        """Draw the pointer, clear of all the text that has been drawn in this frame. So it comes last."""
        if frame.state.status == Status.PLAYING and (goal := self.goal(frame)):
            draw_goal_pointer(ui, view, frame, goal, list(ui.clearance.texts) if ui.clearance else [])

    def _goals(self, frame: RenderFrame) -> list[Goal]:
        key = frame.state.taken, self._explored.revision
        if key != self._known[0]:
            self._known = key, goals_of(frame, self._explored)
        return self._known[1]

    def _pick_next(self, frame: RenderFrame) -> None:
        """Go to the nearest objective that has not been offered, then to the nearest exit, and then to nothing."""
        current = self.goal(frame)
        self._offered = self._offered | {current.cell} if current else set()
        goals = _by_distance(frame, self._goals(frame))
        exits = [goal for goal in goals if goal.kind == "exit"]
        left = [goal for goal in goals if goal.kind != "exit" and goal.cell not in self._offered]
        if left and len(self._offered) < _MAX_OFFERED:
            self._pick(left[0])
        else:
            self._pick(exits[0] if exits and self._offered.isdisjoint(goal.cell for goal in exits) else None)

    def _pick(self, goal: Goal | None) -> None:
        self._picked = goal.cell if goal else None
        self._is_exit_dismissed = goal is None


def _by_distance(frame: RenderFrame, goals: Iterable[Goal]) -> list[Goal]:
    return sorted(goals, key=lambda goal: square_distance(goal.place, frame.thief.centre))
