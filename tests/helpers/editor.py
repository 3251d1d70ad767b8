"""These are the level texts, the window positions and the simulated user that the editor's tests share."""

from contextlib import ExitStack, contextmanager

import pygame
from pygame import K_RETURN, KEYDOWN, MOUSEBUTTONDOWN, MOUSEBUTTONUP, MOUSEMOTION, Event

from bamf.app.launch import opened
from bamf.data import STARTER
from bamf.editor.commands import make_commands
from bamf.editor.editor import Editor
from bamf.editor.files.level_file import LevelFile
from bamf.editor.gui.gui import Gui
from bamf.editor.panels.all_panels import draw_panels
from bamf.editor.panels.layout import Layout
from bamf.editor.trials import Trials
from bamf.editor.workspace import Workspace
from bamf.geometry import Cell
from bamf.render.draw.draw_list import DrawList

PALETTE_ROWS = 7  # The rest must be scrolled to.
TEXT = STARTER.read_text("utf-8")
# This is the starter with a byte order mark, Windows line endings, odd spacing and no final newline.
UNTIDY = "\ufeff" + TEXT.replace("radius=10", "RADIUS  =  10").replace("....\n", "  \n").replace("\n", "\r\n").rstrip()


def cell_pixel(column, row):
    """Return the middle of a cell, in a 1280 x 720 window that shows the starter."""
    return 258 + 16 * column, 254 + 16 * row


def starter_panels(brush="wall", tab="brush", size=(1280, 720)):
    """Return the GUI of an editor that shows the starter. This needs no window."""
    space, gui = Workspace(LevelFile(STARTER), Layout.of(size).map), Gui()
    space.choose_brush(brush)
    space.open_tab(tab)
    draw_panels(gui, DrawList(size), space, make_commands(space, Trials(None, space), lambda: None), None)
    return gui


def box_of(gui, name):
    (box,) = (control.box for control in gui.controls if control.name == name)
    return box


def move(pixel):
    return Event(MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))


def down(pixel, button=1):
    return Event(MOUSEBUTTONDOWN, pos=pixel, button=button)


def up(pixel, button=1):
    return Event(MOUSEBUTTONUP, pos=pixel, button=button)


def key(code, mod=0):
    scancode = getattr(pygame, f"KSCAN_{pygame.key.name(code).upper()}")
    return Event(KEYDOWN, key=code, scancode=scancode, mod=mod, unicode="")


def ctrl(letter):
    return key(ord(letter), pygame.KMOD_CTRL)


def typed(text):
    return Event(pygame.TEXTINPUT, text=text)


class EditorUser:
    """An EditorUser sends events to an editor, and reads back what it saves."""

    def __init__(self, app, path):
        self.app, self.path, self.editor = app, path, Editor(app, LevelFile(path))
        self.space = self.editor.space
        self.send()

    def send(self, *events):
        self.editor.frame(0.02, events)

    def settle(self):
        self.send()
        while not self.editor.is_settled:
            self.send()

    def pixel(self, place):
        """Return the middle of a control, which is given by its name, or of a cell."""
        if isinstance(place, str):
            return box_of(self.editor.gui, place).center
        return tuple(map(round, self.space.viewport.view().pixel(Cell(*place).centre)))

    def click(self, *places):
        for place in places:
            self.drag(place, place)

    def drag(self, start, end, button=1):
        start, end = self.pixel(start), self.pixel(end)
        self.send(down(start, button), move(end), up(end, button))

    def fill_in(self, name, text):
        self.click(name)
        self.send(ctrl("a"), typed(text), key(K_RETURN))

    def saved(self):
        self.send(ctrl("s"))
        return self.path.read_bytes().decode()

    def picture(self):
        return self.app.window.compositor().picture()

    def color_at(self, pixel):
        return tuple(self.picture().get_at(pixel))[:3]

    def rows(self):
        return self.saved().split("[map]\n")[1].splitlines()


@contextmanager
def editors_in(folder):
    """Yield a function that opens an editor in this process, on a level's text that it writes to the folder."""
    with ExitStack() as stack:

        def start(text=TEXT):
            (folder / "a.bamf").write_bytes(text.encode())
            app = stack.enter_context(opened("cpu"))
            pygame.font.init()
            user = EditorUser(app, folder / "a.bamf")
            stack.callback(user.editor.finish)
            return user

        yield start
