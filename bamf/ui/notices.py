"""Notices are the messages that come up over play without stopping it."""

import pygame

from bamf.art.cache import cached_picture
from bamf.geometry import TILE
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Typeface, render_paragraph
from bamf.render.overlay.hud import clock_time
from bamf.replay.timeline import RetryMode, Run
from bamf.saves.settings import SlowAim
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.light import LightBand
from bamf.sim.state import DeathCause, State

_MAX_ERRORS = 6
_MAX_TOASTS = 3
_TOAST_SECONDS = 12
_BRIEFING_SECONDS = 4
_BRIEFING_FADE_SECONDS = 0.6
_BRIEFING_WIDTH = 280  # of its text, which leaves room for a hint beside it
_SLOW_AIM_NOTICES = {
    SlowAim.OFF: "Slow motion is off",
    SlowAim.AIRBORNE: "Slow motion in mid-air is on",
    SlowAim.HELD: "Slow motion is on the teleport's button, as chosen in Settings",
}


class Briefing:
    """A briefing shows a level's title and story until a little after the first move."""

    def __init__(self, title: str, story: str) -> None:
        self._title, self._story = title, story
        self._seconds_left = float(_BRIEFING_SECONDS)

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds

    def draw(self, ui: UiCanvas) -> None:
        """Draw the card in the bottom right corner, or higher up if it would cover the action there."""
        if self._seconds_left <= 0 or not (self._title or self._story):
            return
        card = _briefing_card(self._title, self._story, ui.unit * ui.text_size)
        place = card.get_rect(bottomright=(ui.width - 14 * ui.unit, ui.height - 46 * ui.unit))
        with ui.giving_way("briefing"):
            ui.layer.picture(card, place, self._seconds_left / _BRIEFING_FADE_SECONDS)


@cached_picture
def _briefing_card(title: str, story: str, unit: float) -> pygame.Surface:
    width, margin = round(_BRIEFING_WIDTH * unit), round(10 * unit)
    heading = render_paragraph(title, round(19 * unit), colors.GOLD, Typeface.DISPLAY, width, False)
    text = render_paragraph(story, round(14 * unit), colors.PAPER, Typeface.STORY, width, False)
    parts = [picture for picture, words in ((heading, title), (text, story)) if words]
    size = max(part.width for part in parts) + 2 * margin, sum(part.height for part in parts) + margin + margin // 2
    card = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(card, (*colors.NIGHT, 220), card.get_rect(), border_radius=round(7 * unit))
    top = margin * 2 // 3
    for part in parts:
        top = card.blit(part, (margin, top)).bottom
    return card


class Toasts:
    """Toasts report problems that the player must hear of, over whatever is on screen, a few at a time."""

    def __init__(self) -> None:
        self._queue: list[str] = []
        self._shown_for = 0.0

    def add(self, text: str) -> None:
        if text not in self._queue:
            self._queue.append(text)
            self._shown_for = 0

    def update(self, seconds: float) -> None:
        self._shown_for += min(seconds, 0.1)
        if self._shown_for > _TOAST_SECONDS:
            self._queue = self._queue[_MAX_TOASTS:]
            self._shown_for = 0

    def draw(self, ui: UiCanvas) -> None:
        top = 10 * ui.unit
        for text in self._queue[:_MAX_TOASTS]:
            picture = ui.paragraph(text, 900, 15, colors.AMBER)
            box = picture.get_rect(midtop=(ui.width / 2, top + 6 * ui.unit))
            with ui.giving_way():
                ui.panel(box.inflate(28 * ui.unit, 12 * ui.unit), 0.96)
                top = ui.layer.picture(picture, box).bottom + 10 * ui.unit


def draw_notices(ui: UiCanvas, run: Run, rewinding: bool, retry_key: str) -> None:
    """Draw the banner for a death, for rewinding or for a checkpoint that has just been reached."""
    state = run.state
    place = ui.width / 2, 110 * ui.unit
    retry_prompts = {
        RetryMode.CHECKPOINTS: f"{retry_key}: retry",
        RetryMode.REWIND: f"Hold {retry_key}: rewind",
        RetryMode.IRONMAN: f"The run is over. {retry_key}: start again",
    }
    if state.death:
        banner = draw_death(ui, state)
        ui.label(retry_prompts[run.mode], (banner.centerx, banner.bottom + 16 * ui.unit), anchor="midtop", size=17)
    elif rewinding:
        ui.label("Rewinding", place, colors.MAGIC, size=17)
    elif run.mode == RetryMode.CHECKPOINTS and run.checkpoint_tick > max(state.tick - tuning.ticks(1), 0):
        ui.label("Checkpoint", place, colors.SAFE)


def draw_suspended(ui: UiCanvas) -> None:
    """Draw the banner which says that play is suspended until the next press."""
    ui.label("Paused. Click, or press a key, to carry on", (ui.width / 2, 110 * ui.unit), colors.GOLD, size=20)


def draw_undo(ui: UiCanvas, key: str, ticks: int) -> None:
    """Draw the offer to undo a restart, and so go back to a run that is `ticks` long."""
    corner = ui.width - 14 * ui.unit, ui.height - 14 * ui.unit
    ui.label(f"Press {key} to go back to your run of {clock_time(ticks)}", corner, colors.GOLD, "bottomright", 15)


def draw_slow_aim(ui: UiCanvas, slow_aim: SlowAim) -> None:
    """Say how slow motion is set, above the place of the offer to undo."""
    corner = ui.width - 14 * ui.unit, ui.height - (14 + 26 * ui.text_size) * ui.unit
    ui.label(_SLOW_AIM_NOTICES[slow_aim], corner, colors.GOLD, "bottomright", 15)


def draw_errors(ui: UiCanvas, errors: list[str]) -> None:
    """List the errors in the level's file at the bottom left."""
    more = [f"and {len(errors) - _MAX_ERRORS} more"] if len(errors) > _MAX_ERRORS else []
    for row, line in enumerate(reversed(errors[:_MAX_ERRORS] + more)):
        above = (58 + 26 * row * ui.text_size) * ui.unit
        ui.label(line, (14 * ui.unit, ui.height - above), colors.DANGER, "bottomleft")


def cause_of_death(state: State) -> str:
    """Return a sentence or two that tell the player why the thief died."""
    assert state.death
    speed = f"{state.death.speed / tuning.speed(1):.0f} tiles a second"
    match state.death.cause:
        case DeathCause.SHOT:
            assert state.death.guard is not None
            return f"Shot. {_reason_for_shot(state, state.death.guard)}"
        case DeathCause.LANDING:
            fatal = tuning.FATAL // tuning.speed(1)
            return f"You fell too fast: {speed}, where {fatal} is fatal. No teleport slows a fall."
        case DeathCause.CRASH:
            return f"You crashed at {speed}, where {tuning.FATAL // tuning.speed(1)} is fatal. Hay stops you safely."
        case DeathCause.CAPTIVE:
            return f"You landed at {speed}. A captive cannot survive a loud landing."
    return "You fell out of the level."


def _reason_for_shot(state: State, shooter: int) -> str:
    guard, band = state.guards[shooter], LightBand.of(state.light)
    if guard.was_alerted_by_mirror:
        return f"The {guard.kind} saw you in a mirror, and then got a clear shot."
    if band == LightBand.DARK:
        return f"This close, a {guard.kind} sees you even in the dark."
    clue = "noticed your teleport, and " if any(has(trail.noticed_by, shooter) for trail in state.trails) else ""
    sighting = f"The {guard.kind} {clue}saw you in {band.name.lower()} light"
    distance = abs(guard.x - state.thief.x)
    is_long_shot = guard.type.dim_sight_range < min(distance, guard.type.sight_range)
    return f"{sighting}, from {distance // TILE} tiles away." if is_long_shot else f"{sighting}."


def draw_death(ui: UiCanvas, state: State) -> pygame.Rect:
    """Draw the cause of death as a small banner, so that the scene stays in view, and return its box."""
    return ui.label(cause_of_death(state), (ui.width / 2, 64 * ui.unit), colors.DANGER, size=20)
