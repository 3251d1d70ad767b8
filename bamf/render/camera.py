"""The game camera, which follows the thief without pulling the world from under the cursor."""

import math

from pygame import Vector2

from bamf.level import Level
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.frame import RenderFrame
from bamf.render.framing import LAG_SECONDS, THIEF_MARGIN, Axis, Subjects, TilePoint
from bamf.render.look import LOOK_TILES_ACROSS, near_known, pan_velocity
from bamf.render.view import TILES_ACROSS, TILES_DOWN, ZOOM_STEPS, View

# The camera starts to move once its goal is this far off, as a share of half the view across and down.
_DEAD_ZONE = 0.17, 0.3
_STOP_DISTANCE = 0.05
_CUT_DISTANCE = 5.0  # If the thief is farther than this off screen, the camera cuts to him.
_MIN_LOOK_SECONDS = 0.2  # A shorter look at a replay's target would only be a flash.


class Camera:
    """A follow camera with a dead zone and a critically damped spring. Positions are in tiles.

    `cursor` is the place in the world that the player points at. The camera keeps it on screen for as long as the thief
    allows, and the app keeps the cursor on it. The camera sets it to None when the cursor should stay where it is on
    the screen instead. Since the camera's own motion does not change that place, leading towards it cannot feed back.
    """

    def __init__(self, level: Level, subjects: Subjects) -> None:
        self.cursor: TilePoint | None = None
        self.is_steady = False  # A steady camera does not lead, and moves only when a subject nears the edge.
        self.tiles_across = level.view
        self._level = level
        self._centre = list(subjects.thief)
        self._looking_at: TilePoint | None = None
        self._long_shot: TilePoint | None = None  # the target of a replay for which the camera is looking far
        self.cut_to(subjects)

    def change_level(self, level: Level) -> None:
        """Take on a new version of the level. The player's zoom stays, unless the level now asks for another."""
        if level.view != self._level.view:
            self.tiles_across = level.view
        self._level = level

    def cut_to(self, subjects: Subjects) -> None:
        """Jump to the thief with no smoothing."""
        self.cursor = self._looking_at = self._long_shot = None
        self._jump_to(subjects)

    def follow(self, subjects: Subjects, seconds: float) -> None:
        """Let time pass, and move towards the best view of the subjects."""
        self._subjects = subjects
        self._look_at_a_long_shot()
        if self._looking_at or not seconds:
            return
        for axis in self._axes(self.tiles_across):
            self._follow_along(axis, seconds)
        if any(
            abs(subjects.thief[axis.number] - self._centre[axis.number]) > axis.half + _CUT_DISTANCE
            for axis in self._axes(self.tiles_across)
        ):
            self.cut_to(subjects)
        self._keep_the_thief_on_screen()

    def zoom(self, steps: int) -> None:
        """Zoom in by some steps, or out if they are negative, about the cursor or else the thief."""
        if self._looking_at:
            return
        # The level's own view takes the place of the nearest step, so that the wheel can come back to it.
        widths: list[float] = list(ZOOM_STEPS)
        widths[min(range(len(widths)), key=lambda step: abs(widths[step] - self._level.view))] = self._level.view
        width = widths[max(0, min(widths.index(self.tiles_across) - steps, len(widths) - 1))]
        pivot, ratio = self.cursor or self._subjects.thief, width / self.tiles_across
        self._centre = [fixed + (middle - fixed) * ratio for fixed, middle in zip(pivot, self._centre, strict=True)]
        self.tiles_across = width
        self._keep_the_thief_on_screen()

    def look(self, cursor: tuple[float, float], seconds: float, frame: RenderFrame, explored: ExploredMap) -> None:
        """Zoom far out, and pan towards a cursor that is given from 0 to 1 across the screen and down."""
        across, down = self._axes(LOOK_TILES_ACROSS)
        x, y = self._looking_at or self._centre
        x, y = across.on_the_map.clamp(x), down.on_the_map.clamp(y)
        speed_x, speed_y = pan_velocity(cursor)
        if speed_x or speed_y:
            self.cursor = None  # The cursor must stay at the edge to go on panning.
            goal = near_known((x + speed_x * seconds, y + speed_y * seconds), (across, down), frame, explored)
            # If the thief has lost sight of what was in view, the way back is no faster than a pan.
            x, y = Vector2(x, y).move_towards(goal, math.hypot(speed_x, speed_y) * seconds)
        self._looking_at = x, y

    def stop_looking(self) -> None:
        """Go back to the thief. The cursor keeps its place if there is room on the screen for both."""
        if not self._looking_at:
            return
        self._looking_at = None
        if self.cursor and not self._fits_with_the_thief(self.cursor, self.tiles_across):
            self.cursor = None
        self._jump_to(self._subjects)

    def view(self, size: tuple[int, int], shake: TilePoint = (0, 0)) -> View:
        """Return what the camera shows in a frame of `size` pixels, offset by `shake`."""
        width = LOOK_TILES_ACROSS if self._looking_at else self.tiles_across
        centre = self._looking_at or self._centre
        x, y = (axis.on_the_map.clamp(centre[axis.number]) + shake[axis.number] for axis in self._axes(width))
        return View.around((x, y), size, size[0] / width)

    def _axes(self, width: float) -> tuple[Axis, Axis]:
        height = width * TILES_DOWN / TILES_ACROSS
        return Axis(0, width / 2, self._level.width), Axis(1, height / 2, self._level.height)

    def _fits_with_the_thief(self, place: TilePoint, width: float) -> bool:
        return all(
            abs(place[axis.number] - self._subjects.thief[axis.number]) <= 2 * (axis.half - THIEF_MARGIN)
            for axis in self._axes(width)
        )

    def _look_at_a_long_shot(self) -> None:
        """Look far, as a player would have, at a replay's target that is too distant for the ordinary view."""
        target, (x, y) = self._subjects.target, self._subjects.thief
        if self._long_shot and self._long_shot != (target and target.place):
            self.cut_to(self._subjects)
        if not target or self.is_steady:
            return
        is_long = target.seconds >= _MIN_LOOK_SECONDS and not self._fits_with_the_thief(target.place, self.tiles_across)
        if self._long_shot or (is_long and self._fits_with_the_thief(target.place, LOOK_TILES_ACROSS)):
            self._long_shot = target.place
            self._looking_at = (x + target.place[0]) / 2, (y + target.place[1]) / 2

    def _jump_to(self, subjects: Subjects) -> None:
        self._subjects = subjects
        still = subjects._replace(velocity=(0, 0))  # A jump has no lag to make up for.
        cursor = self.cursor or still.thief
        self._centre = [
            axis.allowed(still, self.cursor, cursor[axis.number]).clamp(axis.ideal(still, None))
            for axis in self._axes(self.tiles_across)
        ]
        self._velocity = [0.0, 0.0]
        self._is_moving = [False, False]

    def _follow_along(self, axis: Axis, seconds: float) -> None:
        number, subjects, centre = axis.number, self._subjects, self._centre[axis.number]
        target = subjects.target
        if target and target.seconds < LAG_SECONDS:
            subjects = subjects._replace(velocity=(0, 0), ahead=(0, 0))  # The thief will not get any farther.
        lead_towards = None if self.is_steady else target.place if target else self.cursor
        allowed = axis.allowed(subjects, self.cursor, centre)
        goal = allowed.clamp(axis.ideal(subjects, lead_towards))
        is_far = not self.is_steady and abs(goal - centre) > _DEAD_ZONE[number] * axis.half
        # Once moving, go on all the way to the goal, so that the player sees as far ahead as behind.
        must_move = self._is_moving[number] or is_far or allowed.clamp(centre) != centre
        self._is_moving[number] = must_move and abs(goal - centre) > _STOP_DISTANCE
        if not self._is_moving[number]:
            self._velocity[number] = 0
            return
        offset, self._velocity[number] = _spring(centre - goal, self._velocity[number], seconds)
        moved = goal + offset
        if target:  # However soon a replay teleports, the view gets there first.
            in_view = axis.showing(target.place[number], THIEF_MARGIN).including(goal)
            moved += (in_view.clamp(moved) - moved) * seconds / max(target.seconds, seconds)
        if self.cursor:
            kept = axis.keeping(self.cursor, centre).including(goal).clamp(moved)
            if kept != moved:
                moved, self._velocity[number] = kept, 0
        self._centre[number] = moved

    def _keep_the_thief_on_screen(self) -> None:
        for axis in self._axes(self.tiles_across):
            limits = axis.on_the_map.narrowed(axis.showing(self._subjects.thief[axis.number], THIEF_MARGIN))
            self._centre[axis.number] = limits.clamp(self._centre[axis.number])


def _spring(offset: float, velocity: float, seconds: float) -> tuple[float, float]:
    """Return the offset and velocity of a critically damped spring after some time. This is exact at any frame rate."""
    rate = 2 / LAG_SECONDS
    drift, decay = (velocity + rate * offset) * seconds, math.exp(-rate * seconds)
    return (offset + drift) * decay, (velocity - rate * drift) * decay
