"""Tests that drive the editor's real window with real key and mouse events."""

import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from conftest import lacking
from helpers.driver import TIMEOUT, menu_is_up, running
from helpers.editor import TEXT, box_of, cell_pixel, starter_panels
from helpers.tutorial import apply_tutorial

from bamf.editor.editing.areas import grown
from bamf.editor.editing.document import Document
from bamf.editor.panels.layout import MIN_WINDOW_SIZE
from bamf.level import load_level

LIT_BUTTON, TOOLBAR, SELECTED = (186, 142, 255), (22, 24, 38), (69, 74, 112)


class EditorDriver:
    """An EditorDriver works an editor whose 1280 x 720 window shows the starter."""

    def __init__(self, window, path):
        self.window, self.path = window, path
        # A dialog's first button is lit at this pixel. The progress bar, which looks much like one, is narrower.
        window.wait_until(lambda screen: tuple(screen[371, 410]) == LIT_BUTTON or self.is_up(screen))

    @staticmethod
    def is_up(screen):
        return (screen[8, :300] == LIT_BUTTON).all(axis=1).sum() > 15

    def do(self, *words):
        self.window.xdotool(*words)
        time.sleep(0.15)

    def click(self, name, **state):
        box = box_of(starter_panels(**state), name)
        self.do("mousemove", *box.center, "click", 1)
        return box

    def choose(self, kind):
        box = self.click(kind)
        self.window.wait_until(lambda screen: tuple(screen[box.top + 12, box.left + 3]) == SELECTED)

    def drag(self, start, end=None, button=1):
        (x0, y0), (x1, y1) = cell_pixel(*start), cell_pixel(*(end or start))
        self.do("mousemove", x0, y0, "mousedown", button, "mousemove", x1, y1, "mouseup", button)

    def fill_in(self, name, typed, **state):
        box = self.click(name, **state)
        self.window.wait_until(lambda screen: tuple(screen[box.top, box.centerx]) == LIT_BUTTON)
        self.do("type", typed)
        self.do("key", "Return")

    def save(self, expected):
        self.do("key", "ctrl+s")
        self.wait_for(expected)

    def wait_for(self, expected):
        deadline = time.monotonic() + 20
        while self.path.read_text("utf-8") != expected and time.monotonic() < deadline:
            time.sleep(0.05)
        assert self.path.read_text("utf-8") == expected


@pytest.fixture
def editing(display, tmp_path):
    (tmp_path / "first.bamf").write_bytes(TEXT.encode())

    @contextmanager
    def start(*options):
        with running(display, "-m", "bamf", "edit", tmp_path / "first.bamf", *options) as window:
            yield EditorDriver(window, tmp_path / "first.bamf")

    return start


def test_the_tutorial_in_the_editor_gives_the_same_file_and_undo_takes_it_back(editing):
    with editing() as editor:
        editor.choose("glass")
        editor.drag((13, 4), (16, 4))
        editor.choose("lamp")
        editor.drag((18, 5))
        editor.fill_in("lamp radius", "7", brush="lamp")
        editor.fill_in("lamp color", "#80b0ff", brush="lamp")
        editor.choose("sentry")
        editor.drag((18, 10))
        editor.click("sentry facing=left", brush="sentry")
        editor.click("sentry asleep", brush="sentry")
        editor.click("Link")
        editor.drag((13, 9))
        editor.drag((18, 5))
        editor.save(apply_tutorial(TEXT))
        editor.do("key", *["ctrl+z"] * 8)
        editor.save(TEXT)


def test_a_radius_set_by_dragging_a_lamps_ring_survives_a_playtest(editing, backend):
    with editing("--backend", backend) as editor:
        editor.do("key", "i")
        editor.drag((29, 5))
        editor.drag((39, 5), (35, 5))
        editor.do("key", "p")
        editor.window.wait_until(lambda screen: tuple(screen[2, 900]) != TOOLBAR)
        editor.do("key", "p")
        editor.window.wait_until(editor.is_up)
        editor.save(TEXT.replace("radius=10", "radius=6"))
        editor.do("key", "ctrl+q")
        assert editor.window.process.wait(TIMEOUT) == 0


def test_unsaved_work_survives_a_kill_and_a_change_outside_is_asked_about(editing, home):
    with editing() as editor:
        editor.drag((0, 0), (2, 0))
        editor.window.wait_until(lambda _: list(home.glob("drafts/*.json")))
    editor.path.write_text(TEXT.replace("First", "Their"), "utf-8", newline="")
    with editing() as editor:
        editor.window.wait_until(menu_is_up)
        editor.do("key", "Return")
        editor.window.wait_until(lambda screen: not menu_is_up(screen))
        editor.do("key", "ctrl+s")
        editor.window.wait_until(menu_is_up)
        assert load_level(editor.path).title == "Their Job"
        editor.do("key", "Escape")
        editor.window.wait_until(lambda screen: not menu_is_up(screen))
        editor.do("key", "ctrl+s", "Up", "Return")
        editor.save(TEXT.replace("[map]\n...", "[map]\n###"))


# These are X11 key codes, named by what a US keyboard has there.
CODES = {"ctrl": 37, "q": 24, "w": 25, "s": 39, ";": 47, "z": 52, "/": 61}


def test_shortcuts_go_by_the_letter_or_by_position_in_a_layout_without_it(editing, display):
    def use_layout(*words):
        subprocess.run(["setxkbmap", "-display", display, *words], check=True)

    def press(*keys):
        editor.do("key", *(f"{CODES['ctrl']}+{CODES[each]}" for each in keys))

    if not shutil.which("setxkbmap"):
        lacking("setxkbmap")
    with editing("--backend", "cpu") as editor:
        try:
            layouts = [
                ("fr", "w", "s", "z"),
                ("us(dvorak)", "/", ";", "z"),
                ("ru", "z", "s", "w"),
                ("gr", "z", "s", "w"),
            ]
            for count, (layout, undo, save, nothing) in enumerate(layouts, 1):
                use_layout(layout)
                editor.drag((count - 1, 0))
                editor.drag((9, 2))
                press(undo, nothing, save)
                editor.wait_for(TEXT.replace("[map]\n" + "." * count, "[map]\n" + "#" * count))
            press("q")
            assert editor.window.process.wait(TIMEOUT) == 0
        finally:
            use_layout("us")


def test_in_the_smallest_window_the_palette_scrolls_and_the_last_field_is_in_reach(editing):
    with editing("--backend", "cpu") as editor:
        window, size = editor.window, MIN_WINDOW_SIZE
        editor.do("windowsize", window.window, *size)
        window.wait_until(lambda screen: tuple(screen[300, size[0] - 288]) == TOOLBAR)
        editor.do("mousemove", 100, 300, "click", "--repeat", 3, 5)
        window.wait_until(lambda screen: tuple(screen[606, 242]) == SELECTED)  # The scroll bar has reached the bottom.
        editor.click("level tab", size=size)
        editor.fill_in("size add bottom", "2", tab="level", size=size)
        editor.save(grown(Document(TEXT), 0, 0, 0, 2).text)
