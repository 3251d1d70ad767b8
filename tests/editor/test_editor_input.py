"""Tests that run the editor in this process, and give it the events of one frame at a time."""

import pygame
import pytest
from helpers.editor import TEXT, cell_pixel, ctrl, down, editors_in, key, move, typed, up
from pygame import K_BACKSPACE, K_HOME, K_RETURN, MOUSEMOTION, Event

from bamf.editor.panels.palette import palette_groups
from bamf.level.entity_types import ENTITY_TYPES, EntityType, Field
from bamf.level.field_types import Glyphs, Number, Target
from bamf.render.draw import colors

PANEL = 1030, 600


@pytest.fixture
def editing(no_display, tmp_path):
    with editors_in(tmp_path) as start:
        yield start


def test_a_paste_goes_where_the_cursor_was_at_the_key_press_and_never_behind_a_panel(editing):
    user = editing()
    user.send(key(pygame.K_m), down(cell_pixel(10, 4)), up(cell_pixel(11, 4)), ctrl("c"))
    user.send(move(cell_pixel(3, 1)), ctrl("v"), move(cell_pixel(20, 1)))
    user.send(move(PANEL), ctrl("v"))
    rows = TEXT.split("[map]\n")[1].splitlines()
    rows[1] = "...##".ljust(46, ".")
    assert user.rows() == rows


def test_the_wheel_zooms_about_where_the_cursor_was(editing):
    user = editing()
    user.send(
        move(cell_pixel(20, 1)),
        Event(pygame.MOUSEWHEEL, y=2),
        down(cell_pixel(20, 1)),
        up(cell_pixel(20, 1)),
        move(cell_pixel(0, 0)),
    )
    assert user.rows()[1] == "." * 20 + "#" + "." * 25


def test_a_playtest_begins_where_the_cursor_was_with_the_draft_written(editing, home, monkeypatch):
    playtests = []
    user = editing()
    monkeypatch.setattr(
        "bamf.editor.trials.playtest",
        lambda _, run, *__: playtests.append((run.state.thief.x // 36_000, len(list(home.glob("drafts/*.json"))))),
    )
    user.send(
        down(cell_pixel(0, 0)), up(cell_pixel(0, 0)), move(cell_pixel(6, 10)), key(pygame.K_p), move(cell_pixel(8, 10))
    )
    assert playtests == [(6, 1)]


@pytest.mark.parametrize("tool", ["b", "r"])
def test_a_drag_onto_the_side_panel_paints_only_what_shows(editing, tool):
    user = editing()
    user.send(Event(MOUSEMOTION, pos=(300, 300), rel=(160, 0), buttons=(0, 1, 0)), key(ord(tool)))
    user.send(down(cell_pixel(45, 1)), move(cell_pixel(54, 1)), up(cell_pixel(54, 1)))
    assert user.rows()[1] == "." * 35 + "##" + "." * 9


def test_a_stroke_goes_on_when_it_comes_back_from_the_panel(editing):
    user = editing()
    user.send(Event(MOUSEMOTION, pos=(300, 300), rel=(160, 0), buttons=(0, 1, 0)))
    user.send(down(cell_pixel(45, 0)), move(cell_pixel(54, 0)), move(cell_pixel(54, 2)), up(cell_pixel(45, 2)))
    assert [row[34:38] for row in user.rows()[:3]] == [".##.", "....", ".##."]


@pytest.mark.parametrize("interruption", ["playtest", "question", "focus"])
@pytest.mark.parametrize("tool", ["i", "b"])
def test_a_drag_that_is_let_go_elsewhere_changes_nothing(editing, interruption, tool):
    user = editing()
    user.send(
        key(pygame.K_i),
        down(cell_pixel(29, 5)),
        up(cell_pixel(29, 5)),
        key(ord(tool)),
        down(cell_pixel(39, 5)),
        move(cell_pixel(37, 5)),
    )
    if interruption == "playtest":
        for event in (up(cell_pixel(37, 5)), key(pygame.K_p)):
            pygame.event.post(event)
        user.send(key(pygame.K_p))
    elif interruption == "question":
        user.path.unlink()
        user.send(ctrl("q"), up(cell_pixel(37, 5)), key(pygame.K_ESCAPE))
    else:
        user.send(Event(pygame.WINDOWFOCUSLOST))
    user.send(move(cell_pixel(33, 7)), up(cell_pixel(33, 7)))
    user.send(down(PANEL), up(PANEL))
    assert user.saved() == TEXT


@pytest.mark.parametrize("odd", ["\u200b", "\u0301", "\ufe0f\u200d", "\0"], ids=ascii)
def test_text_with_no_width_is_shown_edited_and_kept(editing, odd):
    text = TEXT.replace("title: First Job", f"title: {odd}A{odd}\nintro: {odd}\ntheme: {odd}")
    user = editing(text)
    user.click("level tab")
    user.click("level title")
    user.send(key(K_HOME), *[key(pygame.K_RIGHT)] * (len(odd) + 1))
    user.send(key(K_BACKSPACE))
    user.send(typed("B"), key(K_RETURN))
    assert user.saved() == text.replace(f"{odd}A", f"{odd}B")


def test_text_input_is_on_only_in_a_box(editing, monkeypatch):
    user, calls = editing(), []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))
    user.click("level tab")
    for leave in ([key(K_RETURN)], [key(pygame.K_ESCAPE)], [down(PANEL), up(PANEL)], [ctrl("s")]):
        user.click("level title")
        assert calls == ["on"]
        user.send(*leave)
        assert calls == ["on", "off"]
        calls.clear()


def test_ctrl_q_in_a_box_takes_what_was_typed_and_asks(editing):
    user = editing()
    user.click("level tab")
    user.click("level title")
    user.send(key(pygame.K_q, pygame.KMOD_LCTRL | pygame.KMOD_RALT), typed("@"))
    user.send(typed("Café"), ctrl("q"))
    user.send(key(K_RETURN))
    assert (user.space.files.is_closed, "title: @Café\n" in user.path.read_text("utf-8")) == (True, True)


def test_a_new_row_of_the_entity_table_can_be_placed_edited_and_linked(editing, monkeypatch):
    fields = {
        "radius": Field(Number(0, 64), "3", "How far it is heard"),
        "wires": Field(Glyphs(Target.WIRABLE), "", "What it switches"),
        "route": Field(Glyphs(), "", "Where it goes"),
    }
    # The row is named for a sprite that exists, since the renderer draws it by its name.
    monkeypatch.setitem(ENTITY_TYPES, "checkpoint", EntityType("Rings", fields))
    user = editing()
    user.click("checkpoint")
    user.click((5, 5))
    user.click("checkpoint radius")
    user.send(typed("2"), key(K_RETURN))
    assert user.saved().endswith("b = checkpoint radius=2\n")
    user.send(key(pygame.K_i), down(cell_pixel(7, 5)), move(cell_pixel(9, 5)), up(cell_pixel(9, 5)), key(pygame.K_l))
    for cell in ((5, 5), (29, 5), (2, 2)):
        user.click(cell)
    assert user.saved().endswith("b = checkpoint radius=4 wires=a route=3\n3 = marker\n")
    assert (user.rows()[5][5], user.rows()[2][2]) == ("b", "3")
    user.send(key(pygame.K_ESCAPE))
    wire = cell_pixel(8, 5)
    assert user.color_at(wire) == colors.SAFE
    user.send(key(pygame.K_4))
    assert user.color_at(wire) != colors.SAFE


def test_the_lockdowns_stages_are_wired_by_clicking_and_follow_an_erased_thing(editing):
    user = editing()
    user.click("lockdown tab")
    assert user.saved() == TEXT
    for stage, cells in (("first", [(29, 5), (29, 10), (29, 10)]), ("second", [(21, 9), (5, 5), (29, 10)])):
        user.click(f"lockdown {stage} button")
        for cell in cells:
            user.click(cell)
    user.send(key(pygame.K_ESCAPE))
    user.click((21, 9))
    assert "\nlockdown: first=a second=/,S\n" in user.saved()
    user.send(key(pygame.K_m), down(cell_pixel(29, 5)), up(cell_pixel(29, 10)), key(K_BACKSPACE))
    assert "\nlockdown: second=/\n" in user.saved()


def test_the_palette_has_every_kind_once_and_the_sentry_before_the_other_guards():
    groups = palette_groups()
    assert sorted(kind for kinds in groups.values() for kind in kinds) == sorted(ENTITY_TYPES)
    assert groups["Security"][:3] == ["sentry", "guard", "marksman"]


def test_a_painted_trigger_is_outlined_and_wired_and_a_need_that_is_not_met_is_only_an_error(editing):
    user = editing()
    user.click("trigger")
    user.send(key(pygame.K_r), down(cell_pixel(4, 4)), up(cell_pixel(6, 6)), key(pygame.K_l))
    for cell in ((5, 5), (29, 5)):
        user.click(cell)
    assert user.saved().endswith("b = trigger wires=a\n")
    user.send(key(pygame.K_ESCAPE), key(pygame.K_i))
    x, y = cell_pixel(4, 5)
    assert colors.SAFE in [user.color_at((x - dx, y + 5)) for dx in range(5, 11)]
    user.click((29, 5))
    user.click("lamp needs")
    user.send(typed("3"), key(K_RETURN))
    assert "color=#ffd9a0 needs=3\n" in user.saved()
