"""The time bar is under the map. It scrubs through the guards' rounds, or through a winning route."""

from collections.abc import Mapping
from functools import partial

import pygame

from bamf.editor.commands import Command
from bamf.editor.gui import theme
from bamf.editor.gui.gui import Control, Gui
from bamf.editor.gui.widgets import button, button_width, slider
from bamf.editor.panels.toolbar import command_control
from bamf.editor.workspace import Workspace
from bamf.sim import tuning

_BUTTON_HEIGHT, _CLOCK_WIDTH = 26, 52


def draw_time_bar(gui: Gui, box: pygame.Rect, space: Workspace, commands: Mapping[str, Command]) -> None:
    gui.panel("time bar", box)
    timeline, top, right = space.timeline, box.centery - _BUTTON_HEIGHT // 2, box.right - theme.GAP

    def from_the_right(width: int) -> pygame.Rect:
        nonlocal right
        right -= width + 2
        return pygame.Rect(right, top, width, _BUTTON_HEIGHT)

    if space.prover.route_for(space.parsed):
        place = from_the_right(button_width("Watch", has_icon=True))
        button(gui, command_control("Watch", commands["Watch"], place), "Watch", "watch")
        help_text = "Draw the winning route and scrub through it, or else leave the guards undisturbed"
        toggle = partial(setattr, space, "shows_route", not space.shows_route)
        control = Control("route", from_the_right(button_width("route")), help_text, on_click=toggle)
        button(gui, control, "route", is_on=space.shows_route)
    stages = len(space.parsed.level.lockdown)
    for stage in range(stages, -1, -1) if stages and not space.route else ():
        label = str(stage) if stage else "calm"
        help_text = (
            f"Show the level at stage {stage} of its lockdown" if stage else "Show the level before any lockdown"
        )
        place, choose = from_the_right(button_width(label)), partial(setattr, space, "stage", stage)
        button(gui, Control(f"stage {stage}", place, help_text, on_click=choose), label, is_on=stage == timeline.stage)
    clock = from_the_right(_CLOCK_WIDTH)
    gui.ink.text(
        f"{timeline.tick / tuning.TICKS_PER_SECOND:.1f} s", (clock.right - 6, clock.centery), anchor="midright"
    )
    run = pygame.Rect(box.left + theme.GAP, top, 30, _BUTTON_HEIGHT)
    icon = "pause" if timeline.is_playing else "play"
    button(gui, command_control("Run time", commands["Run time"], run), icon=icon, rest=None)
    track = pygame.Rect(run.right, top, clock.left - run.right, _BUTTON_HEIGHT)
    control = Control("time", track, "Drag to see the patrols, the cones and the light at any moment")
    length = max(timeline.length, 1)
    slider(gui, control, timeline.tick / length, lambda share: timeline.seek(share * length))
