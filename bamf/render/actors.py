"""Chooses each figure's pose."""

import pygame

from bamf.art.figures import Who, draw_figure
from bamf.geometry import TILE
from bamf.render.ink import Rgb
from bamf.render.moment import Moment
from bamf.render.view import View
from bamf.sim import tuning
from bamf.sim.state import Mood, Stance, Thief

_IDLE_CYCLE = 2.4  # seconds


def draw_thief(surface: pygame.Surface, view: View, moment: Moment, outline: Rgb | None = None) -> None:
    thief = moment.thief
    pose, phase = ("dead", 0.0) if moment.state.death else thief_pose(thief, moment.seconds)
    feet = view.pixel((thief.x, thief.y))
    draw_figure(surface, "thief", pose, phase, thief.facing, feet, view.scale, outline)
    if thief.captive is not None and outline is None:
        shoulders = view.pixel((thief.x, thief.y + (tuning.HEIGHT - thief.height) * 3 // 4))
        draw_figure(surface, "captive", "carried", phase, thief.facing, shoulders, view.scale)


def thief_pose(thief: Thief, seconds: float) -> tuple[str, float]:
    """Cycles follow the distance covered, so that feet do not skate."""
    along, fast = thief.x * thief.facing / TILE, abs(thief.vx) > tuning.SNEAK
    if thief.crouched:
        return ("slide", 0) if fast else ("crawl", along / 1.4) if thief.vx else ("crouch", seconds / _IDLE_CYCLE)
    if thief.stance in (Stance.CLIMBING, Stance.MANTLING):
        return "climb", -thief.y / TILE / 2
    if thief.stance == Stance.HANGING:
        return "hang", seconds / _IDLE_CYCLE
    if thief.stance == Stance.AIRBORNE:
        return "plummet" if thief.vy >= tuning.FATAL else "fall" if thief.vy > 0 else "jump", seconds * 2.5
    if thief.task:
        return "work", seconds * 2
    return ("run", along / 4.2) if fast else ("sneak", along / 2.2) if thief.vx else ("idle", seconds / _IDLE_CYCLE)


def draw_guard(surface: pygame.Surface, view: View, moment: Moment, index: int, outline: Rgb | None = None) -> None:
    guard, was, feet = moment.state.guards[index], moment.before.guards[index], moment.guard_feet(index)
    walking, along = (guard.x, guard.y) != (was.x, was.y), feet[0] * guard.facing / TILE
    phase = moment.seconds / _IDLE_CYCLE + index / 3
    if guard.mood == Mood.DOWN or guard.asleep:
        pose = "sleep" if guard.asleep else "down"
    elif guard.mood == Mood.ALERT:
        pose = "aim"
    elif guard.came.column == guard.going.column and guard.came != guard.going:
        pose, phase = "climb", -feet[1] / TILE / 2
    elif guard.torch:
        pose, phase = "search", along / 2.2
    elif walking:
        pose, phase = "walk", along / 2
    else:
        pose = "idle" if guard.mood == Mood.CALM else "peer"
    who: Who = "helmeted" if moment.level.posts[index].helmet else "guard"
    draw_figure(surface, who, pose, phase, guard.facing, view.pixel(feet), view.scale, outline)
