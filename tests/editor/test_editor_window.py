"""Tests that drive the editor's real window with real key and mouse events."""

import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from conftest import lacking
from helpers.driver import TIMEOUT, menu_is_up, running
from helpers.editor import TEXT, cell_pixel, form_row_pixel, palette_pixel
from helpers.tutorial import apply_tutorial

from bamf.editor.document import Document
from bamf.editor.editor import MIN_WINDOW_SIZE
from bamf.editor.entity_traits import palette_kinds
from bamf.geometry import Cell
from bamf.level import load_level
from bamf.level.entity_types import ENTITY_TYPES

LIT_BUTTON, TOOLBAR, SELECTED = (186, 142, 255), (22, 24, 38), (69, 74, 112)


class EditorDriver:
    """An EditorDriver works an editor whose 1280 x 720 window shows the starter."""

    def __init__(self, window, path):
        self.window, self.path = window, path
        # A dialog's first button is lit at this pixel. The progress bar, which looks much like one, is narrower.
        window.wait_until(lambda screen: tuple(screen[371, 410]) == LIT_BUTTON or self.is_up(screen))

    @staticmethod
    def is_up(screen):
        return (screen[6, :300] == LIT_BUTTON).all(axis=1).sum() > 30

    def do(self, *words):
        self.window.xdotool(*words)
        time.sleep(0.15)

    def choose(self, name):
        x, y = palette_pixel(name)
        self.do("mousemove", x, y, "click", 1)
        self.window.wait_until(lambda screen: tuple(screen[y, x]) == LIT_BUTTON)

    def drag(self, start, end=None, button=1):
        (x0, y0), (x1, y1) = cell_pixel(*start), cell_pixel(*(end or start))
        self.do("mousemove", x0, y0, "mousedown", button, "mousemove", x1, y1, "mouseup", button)

    def set_field(self, index, typed=None):
        x, y = form_row_pixel(index)
        self.do("mousemove", x, y, "click", 1)
        if typed:
            self.window.wait_until(lambda screen: (screen[y - 8 : y + 8, 1056:1270] == SELECTED).all(axis=2).any())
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
        editor.set_field(0, "7")
        editor.set_field(2, "#80b0ff")
        editor.choose("sentry")
        editor.drag((18, 10))
        editor.set_field(0)
        editor.set_field(list(ENTITY_TYPES["sentry"].fields).index("asleep"))
        editor.do("mousemove", 311, 17, "click", 1)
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
        editor.window.wait_until(lambda screen: tuple(screen[2, 1000]) != TOOLBAR)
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


def test_in_the_smallest_window_the_palette_scrolls_and_the_longest_form_is_in_reach(editing):
    with editing("--backend", "cpu") as editor:
        window = editor.window
        editor.do("windowsize", window.window, *MIN_WINDOW_SIZE)
        window.wait_until(lambda screen: tuple(screen[228, 702]) == TOOLBAR)
        x = 706 + 75 * ((len(palette_kinds()) - 1) % 4)
        editor.do("mousemove", x, 206)
        editor.do("click", "--repeat", 6, 5)
        time.sleep(0.5)
        editor.do("click", 1)
        editor.drag((5, 1))
        editor.do("mousemove", 730, 240, "click", 1)
        editor.do("mousemove", 900, 552, "click", 1)  # The last row adds cells at the bottom.
        window.wait_until(lambda screen: (screen[544:560, 800:1014] == SELECTED).all(axis=2).any())
        editor.do("type", "2")
        editor.do("key", "Return")
        expected = Document(TEXT).with_entry("b", palette_kinds()[-1]).with_cells({Cell(5, 1): "b"})
        editor.save(expected.resized(0, 0, 0, 2).text)
