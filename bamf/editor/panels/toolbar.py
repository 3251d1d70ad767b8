"""The toolbar has a button for each of the commands that are used most."""

from collections.abc import Mapping

import pygame

from bamf.editor.commands import Command
from bamf.editor.gui import theme
from bamf.editor.gui.gui import Control, Gui
from bamf.editor.gui.widgets import button, button_width
from bamf.editor.tools import Tool
from bamf.editor.workspace import OVERLAYS

_BUTTON = 30  # pixels
_ICON_GROUPS = ([str(tool) for tool in Tool], ["Flip across", "Flip over"], ["Undo", "Redo"], ["Zoom to fit"])
_AT_THE_RIGHT = "Solve", "Play", "Save"


def draw_toolbar(gui: Gui, box: pygame.Rect, commands: Mapping[str, Command]) -> None:
    gui.panel("toolbar", box)
    gui.ink.fill(pygame.Rect(box.left, box.bottom - 1, box.w, 1), theme.RULE)
    place = pygame.Rect(box.left + 6, box.centery - _BUTTON // 2, 0, _BUTTON)
    for group in (*_ICON_GROUPS, OVERLAYS):
        for name in group:
            label = name if group is OVERLAYS else ""
            place.w = button_width(label) if label else _BUTTON
            control = command_control(name, commands[name], place)
            button(gui, control, label, "" if label else _icon_of(name), commands[name].is_on(), rest=None)
            place = place.move(place.w + 2, 0)
        if group is not OVERLAYS:
            gui.ink.fill(pygame.Rect(place.x + 3, place.y + 5, 1, _BUTTON - 10), theme.RAISED)
            place = place.move(9, 0)
    place = pygame.Rect(box.right - 6 - _BUTTON, place.y, _BUTTON, _BUTTON)
    button(gui, command_control("Close", commands["Close"], place), icon="close", rest=None)
    for name in reversed(_AT_THE_RIGHT):
        width = button_width(name, has_icon=True)
        place = pygame.Rect(place.left - theme.GAP - width, place.y, width, _BUTTON)
        button(gui, command_control(name, commands[name], place), name, _icon_of(name), commands[name].is_on())


def command_control(name: str, command: Command, box: pygame.Rect) -> Control:
    """Return a control that runs a command, and whose tooltip gives its shortcut."""
    title = f"{name}  ({command.keys[0].title()})"
    return Control(name, box.copy(), command.help, title, command.run if command.is_enabled() else None)


def _icon_of(name: str) -> str:
    return name.lower().replace(" ", "-")
