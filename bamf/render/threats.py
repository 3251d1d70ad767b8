"""Shows what guards and cameras are doing: their cones, meters and moods, and their aim."""

import math

import pygame

from bamf.art.figures import draw_figure
from bamf.geometry import TILE, Point
from bamf.render import ink as colors
from bamf.render.actors import draw_guard
from bamf.render.ink import Ink, Rgb
from bamf.render.moment import Moment
from bamf.render.rays import Fan
from bamf.render.view import Pixel, View
from bamf.sim import tuning
from bamf.sim.light import gaze, is_watching
from bamf.sim.state import Guard, Mood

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


def draw_threats(ink: Ink, view: View, moment: Moment, reveal: bool) -> None:
    """With `reveal`, as in a picture of a whole level, those out of the thief's sight show too."""
    state = moment.state
    killer = state.death and state.death.guard
    for index, guard in enumerate(state.guards):
        near = view.shows(guard.eye, margin=tuning.SIGHT / TILE)
        in_sight = near and (reveal or index == killer or moment.sees_guard(index))
        if in_sight:
            _draw_guard(ink, view, moment, index, guard)
        if guard.unseen < tuning.METER_HOLDS and not (in_sight and view.shows(guard.eye)):
            _point_at(ink, view, moment, guard.eye, guard.meter, _MOOD_COLORS[guard.mood])
    for spot in {guard.spot for guard in state.guards if guard.mood == Mood.SEARCHING and not guard.chore}:
        if spot and view.shows(spot):
            feet = view.pixel((spot[0], spot[1] + tuning.HEIGHT // 2))
            draw_figure(ink.surface, "thief", "idle", 0, 1, feet, view.scale, colors.AMBER)
    for watcher, lens in zip(moment.level.watchers, state.lenses, strict=True):
        eye = watcher.cell.centre
        color = colors.DANGER if lens.meter else colors.PAPER
        if view.shows(eye, margin=watcher.radius) and is_watching(moment.stage, state, watcher):
            if reveal or moment.sees(eye):
                _draw_cone(
                    ink, view, moment, eye, gaze(watcher, state.tick), watcher.cone, round(watcher.radius * TILE), color
                )
                ink.dot(colors.DANGER, view.pixel(eye), 2.5)
                _draw_meter(ink, view.pixel((eye[0], eye[1] - TILE)), lens.meter, color)
            if lens.unseen < tuning.METER_HOLDS and not view.shows(eye):
                _point_at(ink, view, moment, eye, lens.meter, color)


def _draw_guard(ink: Ink, view: View, moment: Moment, index: int, guard: Guard) -> None:
    (x, y), color = moment.guard_feet(index), _MOOD_COLORS[guard.mood]
    if guard.mood != Mood.DOWN and not guard.asleep:
        eye = x, y + guard.eye[1] - guard.y
        _draw_cone(ink, view, moment, eye, 90 * guard.facing, tuning.CONE_DEGREES, tuning.SIGHT, color)
    draw_guard(ink.surface, view, moment, index, _OUTLINE)
    above = view.pixel((x, y - tuning.HEIGHT - TILE // 2))
    _draw_meter(ink, above, guard.meter, color)
    if (
        sign := "z z"
        if guard.asleep and not guard.startle
        else _MOOD_SIGNS.get(guard.mood, "?" if guard.startle else "")
    ):
        ink.label(sign, (above[0], above[1] - 5 * ink.unit), color, "midbottom")
    if guard.mood == Mood.ALERT and guard.spot:
        muzzle = view.pixel((x + round(_MUZZLE[0] * TILE) * guard.facing, y - round(_MUZZLE[1] * TILE)))
        ink.line(colors.DANGER, [muzzle, view.pixel(guard.spot)], 1 + 2 * guard.aim / tuning.AIM)
        ink.dot(colors.DANGER, view.pixel(guard.spot), 26 - 20 * guard.aim / tuning.AIM, 1.5)


def _draw_cone(
    ink: Ink, view: View, moment: Moment, eye: Point, direction: float, width: float, reach: int, color: Rgb
) -> None:
    """Edges and dotted arcs. A filled cone would look like light, and lie about where it is dark."""
    fan, apex = Fan(moment, eye, direction, width, reach), view.pixel(eye)
    muted = pygame.Color(color).lerp(colors.NIGHT, 0.3)
    color = muted.r, muted.g, muted.b
    for edge in fan.tips(view, fan.lengths)[:: len(fan.lengths) - 1]:
        ink.line(color, [apex, edge])
    ink.specks(color, fan.arcs(view, _ARC_SPACING), 2)


def _draw_meter(ink: Ink, place: Pixel, meter: int, color: Rgb) -> None:
    if meter:
        ink.bar(ink.box(-13, -2, 26, 4, place), meter / tuning.METER, color)


def _point_at(ink: Ink, view: View, moment: Moment, eye: Point, meter: int, color: Rgb) -> None:
    """An arrow beside the thief, towards somebody off screen or out of sight who is noticing him."""
    centre = pygame.Vector2(view.pixel(moment.thief.centre))
    angle = math.degrees(math.atan2(eye[1] - moment.thief.centre[1], eye[0] - moment.thief.x))
    arrow = [centre + pygame.Vector2(corner).rotate(angle) * ink.unit for corner in ((52, -9), (68, 0), (52, 9))]
    pygame.draw.polygon(ink.surface, color, arrow)
    _draw_meter(ink, (arrow[1].x, arrow[1].y - 18 * ink.unit), meter, color)
