"""These are the two ways into the editor: `bamf edit`, and the title screen."""

import pygame

from bamf.app.app import App
from bamf.app.launch import opened
from bamf.app.window.loading import warm_up
from bamf.editor.chooser import Chooser
from bamf.editor.editor import Editor
from bamf.editor.files.level_file import LevelFile
from bamf.editor.panels.layout import MIN_WINDOW_SIZE


def launch_editor(level_file: LevelFile, backend: str | None) -> None:
    """Open a window, and edit a level in it until the user closes it."""
    with opened(backend) as app:
        if warm_up(app.window):
            pygame.font.init()
            app.window.set_minimum_size(MIN_WINDOW_SIZE)
            Editor(app, level_file).loop()


def edit_from_title(app: App) -> None:
    """Ask which level to edit, and edit it in the game's window. Closing the window closes the game too."""
    app.window.set_minimum_size(MIN_WINDOW_SIZE)
    chooser = Chooser(app.window)
    chooser.loop()
    if chooser.chosen:
        editor = Editor(app, chooser.chosen)
        editor.loop()
        if editor.is_quitting:
            pygame.event.post(pygame.Event(pygame.QUIT))
    app.window.set_minimum_size()
    app.window.is_letterboxed = True
