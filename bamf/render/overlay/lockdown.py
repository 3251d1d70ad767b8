"""This module shows the lockdown: its stage, the banner when it rises, and the bells that guards are running for."""

import pygame

from bamf.art.cache import cached_picture
from bamf.art.sprites import art_picture
from bamf.geometry import TILE
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.rays import Visibility
from bamf.render.draw.software import flattened
from bamf.render.draw.text import Typeface, render_line
from bamf.render.frame import RenderFrame
from bamf.render.overlay.wire_effects import effects_of, summary_of
from bamf.render.view import Pixel, View
from bamf.sim import tuning
from bamf.sim.bitset import has

_BANNER_SECONDS, _FADE_SECONDS = 5.5, 0.4
_GONG_HEIGHT = tuning.length(1.46)  # above the floor of a bell's cell


def draw_stage(ui: UiCanvas, stage: int, top: float) -> None:
    """Draw a row of padlocks at the right of the HUD, of which one is filled for each stage reached."""
    corner, color = (ui.width, top * ui.unit), colors.AMBER if stage else colors.FAINT
    ui.panel(ui.box(-168, 0, 154, 27, corner))
    ui.text("LOCKDOWN", ui.box(-164, 14, 0, 0, corner).topleft, 12, color, "midleft", within=90 * ui.unit)
    for each in range(tuning.LOCKDOWN_STAGES):
        name, lock_color = ("lock", color) if each < stage else ("lock-hollow", colors.FAINT)
        ui.icon(name, ui.box(-66 + 19 * each, 13, 0, 0, corner).topleft, 17, lock_color)


def draw_banner(ui: UiCanvas, frame: RenderFrame, age: float) -> None:
    """Fade in and out a small banner that says what the lockdown has changed, given how many seconds ago it rose."""
    if age < _BANNER_SECONDS and (stage := frame.state.lockdown.stage):
        effects = effects_of(frame.level, frame.level.lockdown[stage - 1], frame.runtime.flipped(frame.state))
        banner = _banner(stage, tuple(summary_of(frame.level, effects)), ui.unit * ui.text_size)
        opacity = min(age, _BANNER_SECONDS - age) / _FADE_SECONDS
        ui.layer.picture(banner, banner.get_rect(midtop=(ui.width / 2, 130 * ui.unit)), opacity)


@cached_picture
def _banner(stage: int, changes: tuple[str, ...], unit: float) -> pygame.Surface:
    width = max([340, *(84 + render_line(each, 15, colors.PAPER, Typeface.BOLD).width for each in changes)])
    ui = UiCanvas(DrawList((int(width * unit), int((66 + 20 * len(changes)) * unit))), unit)
    ui.panel(ui.layer.rect, 0.88)
    ui.icon("lock", (36 * unit, 32 * unit), 38, colors.AMBER)
    ui.text(f"Lockdown: stage {stage} of {tuning.LOCKDOWN_STAGES}", (62 * unit, 22 * unit), 21, colors.AMBER, "midleft")
    for row, change in enumerate(changes):
        ui.text(change, (64 * unit, (48 + 20 * row) * unit), 15, colors.PAPER, "midleft")
    last_row = 64 * unit, (48 + 20 * len(changes)) * unit
    ui.text("It lasts for the rest of the run.", last_row, 14, colors.FAINT, "midleft", Typeface.PLAIN)
    return flattened(ui.layer)


def draw_bell_signs(ui: UiCanvas, view: View, sight: Visibility, frame: RenderFrame, explored: ExploredMap) -> None:
    """Put a runner's sign on the bell that he is making for, and a bar that fills while he hauls on its rope.

    The sign needs the runner to be in sight and the bell to be known, so that it finds neither for the thief.
    A muffled bell is marked in green, since it is no threat.
    """
    for guard in frame.state.guards:
        if not (guard.is_running_for_a_bell and guard.report and guard.report.bell is not None):
            continue
        cell = frame.level.bells[guard.report.bell].cell
        if sight.sees_any(guard.eye, guard.centre) and (cell in explored or sight.sees_any(cell.centre)):
            x, y = view.pixel((cell.foot[0], cell.foot[1] - _GONG_HEIGHT))
            is_muffled = has(frame.state.devices.muffled, guard.report.bell)
            color = colors.SAFE if is_muffled else colors.DANGER
            if not view.shows(cell.centre):
                ui.label(_pointing_off_screen("muffled bell" if is_muffled else "bell", ui, (x, y)), (x, y), color)
            elif guard.report.progress:
                bar = ui.box(-20, 6, 40, 6, view.pixel(cell.foot))  # Over the bell it would hide the ringer's icon.
                ui.layer.rectangle(colors.PAPER, bar.inflate(4, 4))  # The empty part must show in the dark too.
                ui.bar(bar, guard.report.progress / guard.type.chore_time, color)
            else:
                for paint, width in ((colors.NIGHT, 4), (color, 2)):
                    ui.dot(paint, (x, y), 0.8 * view.scale / ui.unit + width / 2, width)
                above = view.pixel((cell.foot[0], cell.foot[1] - _GONG_HEIGHT - TILE))
                if not is_muffled:
                    ui.layer.picture(*art_picture("effects/bell", above, 20 * ui.unit))


def _pointing_off_screen(name: str, ui: UiCanvas, place: Pixel) -> str:
    """Return a name with a mark or a word that says which edge of the screen its place lies beyond."""
    x, y = place
    if 0 < x < ui.width:
        return f"{name} above" if y < ui.height / 2 else f"{name} below"
    return f"< {name}" if x <= 0 else f"{name} >"
