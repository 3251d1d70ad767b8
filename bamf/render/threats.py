"""Shows what guards and cameras are doing: their cones, meters and moods, and their aim."""

import math

import pygame

from bamf.art.figures import draw_figure
from bamf.geometry import TILE, Point
from bamf.level.model import Watcher
from bamf.render import ink as colors
from bamf.render.actors import draw_guard
from bamf.render.ink import Ink, Rgb
from bamf.render.moment import Moment
from bamf.render.rays import Cone, in_sight, on_screen
from bamf.render.view import Pixel, View
from bamf.sim import tuning
from bamf.sim.light import gaze, is_watching
from bamf.sim.state import Guard, Lens, Mood

_MOOD_COLORS = {
    Mood.CALM: colors.PAPER,
    Mood.SUSPICIOUS: colors.GOLD,
    Mood.SEARCHING: colors.AMBER,
    Mood.ALERT: colors.DANGER,
    Mood.DOWN: colors.FAINT,
}
_MOOD_SIGNS = {Mood.SUSPICIOUS: "?", Mood.SEARCHING: "?!", Mood.ALERT: "!"}
_OUTLINE: Rgb = (150, 104, 96)
_ARC_SPACING = 1.5  # tiles
_MUZZLE = 0.9, 1.3  # tiles forward and up


class Threats:
    """With `reveal`, as in a picture of a whole level, what is out of the thief's sight shows too."""

    def __init__(self, ink: Ink, view: View, moment: Moment, reveal: bool) -> None:
        self._ink, self._view, self._moment, self._reveal = ink, view, moment, reveal

    def draw(self) -> None:
        view, moment, state = self._view, self._moment, self._moment.state
        killer = state.death and state.death.guard
        for index, guard in enumerate(state.guards):
            near = view.shows(guard.eye, margin=tuning.SIGHT / TILE)
            shown = near and (self._reveal or index == killer or moment.sees_guard(index))
            if shown:
                self._draw_guard(index, guard)
            if guard.unseen < tuning.METER_HOLDS and not (shown and view.shows(guard.eye)):
                self._point_at(guard.eye, guard.meter, _MOOD_COLORS[guard.mood])
        for spot in {guard.spot for guard in state.guards if guard.mood == Mood.SEARCHING and not guard.chore}:
            if spot and view.shows(spot):
                feet = view.pixel((spot[0], spot[1] + tuning.HEIGHT // 2))
                draw_figure(self._ink.surface, "thief", "idle", 0, 1, feet, view.scale, colors.AMBER)
        for watcher, lens in zip(moment.level.watchers, state.lenses, strict=True):
            if view.shows(watcher.cell.centre, margin=watcher.radius) and is_watching(moment.stage, state, watcher):
                self._draw_watcher(watcher, lens)

    def _draw_guard(self, index: int, guard: Guard) -> None:
        ink, view = self._ink, self._view
        (x, y), color = self._moment.guard_feet(index), _MOOD_COLORS[guard.mood]
        if guard.mood != Mood.DOWN and not guard.asleep:
            eye = x, y + guard.eye[1] - guard.y
            self._draw_cone(Cone(self._moment, eye, 90 * guard.facing, tuning.CONE_DEGREES, tuning.SIGHT), color)
        draw_guard(ink.surface, view, self._moment, index, _OUTLINE)
        above = view.pixel((x, y - tuning.HEIGHT - TILE // 2))
        self._draw_meter(above, guard.meter, color)
        if sign := _MOOD_SIGNS.get(guard.mood) or ("?" if guard.startle else "z z" if guard.asleep else ""):
            ink.label(sign, (above[0], above[1] - 5 * ink.unit), color, "midbottom")
        if guard.mood == Mood.ALERT and guard.spot:
            muzzle = view.pixel((x + round(_MUZZLE[0] * TILE) * guard.facing, y - round(_MUZZLE[1] * TILE)))
            ink.line(colors.DANGER, [muzzle, view.pixel(guard.spot)], 1 + 2 * guard.aim / tuning.AIM)
            ink.dot(colors.DANGER, view.pixel(guard.spot), 26 - 20 * guard.aim / tuning.AIM, 1.5)

    def _draw_watcher(self, watcher: Watcher, lens: Lens) -> None:
        view, moment, eye = self._view, self._moment, watcher.cell.centre
        color, shown = colors.DANGER if lens.meter else colors.PAPER, self._reveal or moment.sees(eye)
        if shown:
            direction, reach = gaze(watcher, moment.state.tick), tuning.length(watcher.radius)
            self._draw_cone(Cone(moment, eye, direction, watcher.cone, reach), color)
            self._ink.dot(colors.DANGER, view.pixel(eye), 2.5)
            self._draw_meter(view.pixel((eye[0], eye[1] - TILE)), lens.meter, color)
        if lens.unseen < tuning.METER_HOLDS and not (shown and view.shows(eye)):
            self._point_at(eye, lens.meter, color)

    def _draw_cone(self, cone: Cone, color: Rgb) -> None:
        """Only dots: a filled cone would look like light, and lie about where it is dark."""
        dots, muted = cone.dots(_ARC_SPACING), pygame.Color(color).lerp(colors.NIGHT, 0.3)
        dots = dots if self._reveal else in_sight(self._moment, dots)
        self._ink.specks((muted.r, muted.g, muted.b), on_screen(self._view, dots), 2)

    def _draw_meter(self, place: Pixel, meter: int, color: Rgb) -> None:
        if meter:
            self._ink.bar(self._ink.box(-13, -2, 26, 4, place), meter / tuning.METER, color)

    def _point_at(self, eye: Point, meter: int, color: Rgb) -> None:
        """An arrow beside the thief, towards somebody off screen or out of sight who is noticing him."""
        (x, y), unit = self._moment.thief.centre, self._ink.unit
        centre, angle = pygame.Vector2(self._view.pixel((x, y))), math.degrees(math.atan2(eye[1] - y, eye[0] - x))
        arrow = [centre + pygame.Vector2(corner).rotate(angle) * unit for corner in ((52, -9), (68, 0), (52, 9))]
        pygame.draw.polygon(self._ink.surface, color, arrow)
        self._draw_meter((arrow[1].x, arrow[1].y - 18 * unit), meter, color)
