"""The editor in this process, given the events of one frame at a time."""

from contextlib import ExitStack

import pygame
import pytest
from pygame import K_BACKSPACE, K_HOME, K_RETURN, KEYDOWN, MOUSEBUTTONDOWN, MOUSEBUTTONUP, MOUSEMOTION, Event

from bamf.app.launch import opened
from bamf.data import STARTER
from bamf.editor.editor import Editor
from bamf.editor.level_file import LevelFile
from bamf.render.draw.text import Face, render_paragraph, render_word

TEXT = STARTER.read_text("utf-8")
LEVEL_PAGE, TITLE_BOX, PANEL = (1050, 305), (1200, 359), (1200, 600)


def at(column, row):
    """In a 1280 x 720 window that shows the starter."""
    return 58 + 20 * column, 232 + 20 * row


def move(pixel):
    return Event(MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))


def down(pixel):
    return Event(MOUSEBUTTONDOWN, pos=pixel, button=1)


def up(pixel):
    return Event(MOUSEBUTTONUP, pos=pixel, button=1)


def key(code, mod=0):
    scancode = getattr(pygame, f"KSCAN_{pygame.key.name(code).upper()}")
    return Event(KEYDOWN, key=code, scancode=scancode, mod=mod, unicode="")


def ctrl(letter):
    return key(ord(letter), pygame.KMOD_CTRL)


class User:
    def __init__(self, app, path):
        self.app, self.path, self.editor = app, path, Editor(app, LevelFile(path))

    def send(self, *events):
        """All in one frame, and then whatever the widgets post in answer."""
        self.editor.frame(0.02, events)
        if posted := pygame.event.get():
            self.editor.frame(0.02, posted)

    def click(self, pixel):
        self.send(down(pixel), up(pixel))

    def saved(self):
        self.send(ctrl("s"))
        return self.path.read_bytes().decode()

    def rows(self):
        return self.saved().split("[map]\n")[1].splitlines()


@pytest.fixture
def editing(no_display, tmp_path):
    with ExitStack() as stack:

        def start(text=TEXT):
            (tmp_path / "a.bamf").write_bytes(text.encode())
            app = stack.enter_context(opened("cpu"))
            pygame.font.init()
            user = User(app, tmp_path / "a.bamf")
            stack.callback(user.editor.file_controller.finish)
            return user

        yield start


def test_a_paste_goes_where_the_cursor_was_at_the_key_press_and_never_behind_a_panel(editing):
    user = editing()
    user.send(key(pygame.K_m), down(at(10, 4)), up(at(11, 4)), ctrl("c"))
    user.send(move(at(3, 1)), ctrl("v"), move(at(20, 1)))
    user.send(Event(pygame.MOUSEWHEEL, y=1), move(PANEL), ctrl("v"))
    rows = TEXT.split("[map]\n")[1].splitlines()
    rows[1] = "...##".ljust(46, ".")
    assert user.rows() == rows


def test_the_wheel_zooms_about_where_the_cursor_was(editing):
    user = editing()
    user.send(move(at(20, 1)), Event(pygame.MOUSEWHEEL, y=2), down(at(20, 1)), up(at(20, 1)), move(at(0, 0)))
    assert user.rows()[1] == "." * 20 + "#" + "." * 25


def test_a_trial_begins_where_the_cursor_was_with_the_draft_written(editing, home, monkeypatch):
    trials = []
    user = editing()
    monkeypatch.setattr(
        "bamf.editor.editor.try_out",
        lambda _, run, *__: trials.append((run.state.thief.x // 36_000, len(list(home.glob("drafts/*.json"))))),
    )
    user.send(down(at(0, 0)), up(at(0, 0)), move(at(6, 10)), key(pygame.K_p), move(at(8, 10)))
    assert trials == [(6, 1)]


@pytest.mark.parametrize("tool", ["b", "r"])
def test_a_drag_onto_the_side_panel_paints_only_what_shows(editing, tool):
    user = editing()
    user.send(Event(MOUSEMOTION, pos=(0, 0), rel=(200, 0), buttons=(0, 1, 0)), key(ord(tool)))
    user.send(down(at(45, 1)), move(at(54, 1)), up(at(54, 1)))
    assert user.rows()[1] == "." * 35 + "####" + "." * 7


def test_a_stroke_goes_on_when_it_comes_back_from_the_panel(editing):
    user = editing()
    user.send(Event(MOUSEMOTION, pos=(0, 0), rel=(200, 0), buttons=(0, 1, 0)))
    user.send(down(at(47, 0)), move(at(54, 0)), move(at(54, 2)), up(at(47, 2)))
    assert [row[36:40] for row in user.rows()[:3]] == [".##.", "....", ".##."]


@pytest.mark.parametrize("interruption", ["trial", "question", "focus"])
@pytest.mark.parametrize("tool", ["i", "b"])
def test_a_drag_that_is_let_go_elsewhere_changes_nothing(editing, interruption, tool):
    user = editing()
    user.send(key(pygame.K_i), down(at(29, 5)), up(at(29, 5)), key(ord(tool)), down(at(39, 5)), move(at(37, 5)))
    if interruption == "trial":
        for event in (up(at(37, 5)), key(pygame.K_p)):
            pygame.event.post(event)
        user.send(key(pygame.K_p))
    elif interruption == "question":
        user.path.unlink()
        user.send(ctrl("q"), up(at(37, 5)), key(pygame.K_ESCAPE))
    else:
        user.send(Event(pygame.WINDOWFOCUSLOST))
    user.send(move(at(33, 7)), up(at(33, 7)))
    user.click(PANEL)
    assert user.saved() == TEXT


@pytest.mark.parametrize("odd", ["\u200b", "\u0301", "\ufe0f\u200d", "\0"], ids=ascii)
def test_text_with_no_width_is_shown_edited_and_kept(editing, odd):
    text = TEXT.replace("title: First Job", f"title: {odd}A{odd}\nintro: {odd}\ntheme: {odd}")
    user = editing(text)
    user.click(LEVEL_PAGE)
    user.click(TITLE_BOX)
    user.send(key(K_HOME), *[key(pygame.K_RIGHT)] * (len(odd) + 1))
    user.send(key(K_BACKSPACE))
    user.send(Event(pygame.TEXTINPUT, text="B"), key(K_RETURN))
    assert user.saved() == text.replace(f"{odd}A", f"{odd}B")


def test_text_input_is_on_only_in_a_box(editing, monkeypatch):
    user, calls = editing(), []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))
    user.click(LEVEL_PAGE)
    for leave in ([key(K_RETURN)], [key(pygame.K_ESCAPE)], [down(PANEL), up(PANEL)], [ctrl("s")]):
        user.click(TITLE_BOX)
        assert calls == ["on"]
        user.send(*leave)
        assert calls == ["on", "off"]
        calls.clear()


@pytest.mark.parametrize("face", Face)
@pytest.mark.parametrize("pixels", [0, 1, 2, 3, 13])
def test_text_with_no_width_can_be_lettered_at_any_size(face, pixels):
    for odd in ("", "\u200b", "\u0301", "\0"):
        assert render_word(odd, pixels, (0, 0, 0), face).get_width() > 0
        assert render_paragraph(odd, pixels, (0, 0, 0), face, 60, True).get_width() > 0


def test_ctrl_q_in_a_box_takes_what_was_typed_and_asks(editing):
    user = editing()
    user.click(LEVEL_PAGE)
    user.click(TITLE_BOX)
    user.send(key(pygame.K_q, pygame.KMOD_LCTRL | pygame.KMOD_RALT), Event(pygame.TEXTINPUT, text="@"))
    user.send(Event(pygame.TEXTINPUT, text="Café"), ctrl("q"))
    user.send(key(K_RETURN))
    assert (user.editor.file_controller.is_closed, "title: @Café\n" in user.path.read_text("utf-8")) == (True, True)
