"""The lines that come up over play without stopping it."""

from bamf.render import ink as colors
from bamf.render.ink import Ink
from bamf.sim import tuning
from bamf.sim.light import Band
from bamf.sim.run import Mode, Run
from bamf.sim.state import Cause, State

_FIRST_HINT = "Click to teleport anywhere you can see.   A and D run.   Esc lists the keys."
_HINT_LASTS = tuning.ticks(12)
_MOST_ERRORS = 6


def draw_notices(ink: Ink, run: Run, watching: bool, rewinding: bool, from_editor: bool) -> None:
    state, place = run.state, (ink.width / 2, 120 * ink.unit)
    if state.death:
        draw_death(ink, state, None if watching else run.mode)
    elif rewinding:
        ink.label("Rewinding", place, colors.MAGIC, size=17)
    elif run.checkpoint_tick and state.tick - run.checkpoint_tick < tuning.TICKS_PER_SECOND:
        ink.label("Checkpoint", place, colors.SAFE)
    elif from_editor:
        ink.label("P or Esc: back to the editor", (ink.width - 14 * ink.unit, 46 * ink.unit), anchor="topright")
    elif run.is_from_the_start and not (watching or state.tally.teleports) and state.tick < _HINT_LASTS:
        ink.label(_FIRST_HINT, place, size=16)


def draw_errors(ink: Ink, errors: list[str]) -> None:
    more = [f"and {len(errors) - _MOST_ERRORS} more"] if len(errors) > _MOST_ERRORS else []
    for row, line in enumerate(reversed(errors[:_MOST_ERRORS] + more)):
        ink.label(line, (14 * ink.unit, ink.height - (58 + 26 * row) * ink.unit), colors.DANGER, "bottomleft")


def cause_of_death(state: State) -> str:
    assert state.death
    speed = f"{state.death.speed / tuning.speed(1):.0f} tiles a second"
    match state.death.cause:
        case Cause.SHOT if Band.of(state.light) == Band.DARK:
            return "Shot. This close, a guard sees you even in the dark."
        case Cause.SHOT:
            return f"Shot. The guard saw you in {Band.of(state.light).name.lower()} light."
        case Cause.LANDING:
            return f"You landed at {speed}, and {tuning.FATAL // tuning.speed(1)} kills. A teleport keeps your speed."
        case Cause.CAPTIVE:
            return f"You landed at {speed}. A captive cannot survive a loud landing."
    return "You fell out of the level."


def draw_death(ink: Ink, state: State, mode: Mode | None) -> None:
    """Only a banner, so that the cause stays in view."""
    way_back = {
        Mode.CHECKPOINTS: "R: retry",
        Mode.REWIND: "Hold R: rewind",
        Mode.IRONMAN: "The run is over. R: start again",
    }
    ink.label(cause_of_death(state), (ink.width / 2, 64 * ink.unit), colors.DANGER, size=20)
    if mode:
        ink.label(way_back[mode], (ink.width / 2, 102 * ink.unit), size=17)
