"""This module draws every panel in its place."""

from collections.abc import Mapping

import pygame

from bamf.editor.commands import Command
from bamf.editor.gui.gui import Gui
from bamf.editor.panels.inspector import draw_inspector
from bamf.editor.panels.layout import Layout
from bamf.editor.panels.palette import draw_palette
from bamf.editor.panels.problems import draw_problems, problems_box
from bamf.editor.panels.status_bar import draw_notices, draw_status_bar
from bamf.editor.panels.time_bar import draw_time_bar
from bamf.editor.panels.toolbar import draw_toolbar
from bamf.editor.workspace import Workspace
from bamf.geometry import Cell
from bamf.render.draw.draw_list import DrawList


def draw_panels(
    gui: Gui, layer: DrawList, space: Workspace, commands: Mapping[str, Command], cursor: Cell | None
) -> None:
    layout = Layout.of(layer.size)
    problems = problems_box(layout.side, space.findings)
    with gui.drawing_on(layer):
        draw_notices(gui, layout.map, space)
        draw_toolbar(gui, layout.toolbar, commands)
        draw_palette(gui, layout.palette, space)
        draw_inspector(gui, pygame.Rect(layout.side.topleft, (layout.side.w, layout.side.h - problems.h)), space)
        draw_problems(gui, problems, space)
        draw_time_bar(gui, layout.time_bar, space, commands)
        draw_status_bar(gui, layout.status_bar, space, cursor)
