"""A click lands on what it was aimed at while the camera moves, zooms and shakes. These tests send window events."""

import pygame
import pytest
from helpers.player import launched
from helpers.support import BRIGHT, level_text, shaft
from pygame import Vector2
from pytest import approx

from bamf.geometry import TILE
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.view import ZOOM_STEPS
from bamf.saves.bindings import Action

FIELD = shaft(39, "." * 60 + "@" + "." * 99 + "\n" + "\n".join(["#" * 160] * 20))
TICK = 1 / 60 + 1e-9
SIZE = 640, 360


class Mouse:
    """A mouse moves the system's pointer by so much, from wherever the game has warped it."""

    def __init__(self, player):
        self.player, self.app = player, player.app
        self.echoes_warps = True  # X11 reports a warp as a motion, and Wayland does not.
        self.pointer, self._reported, self._events = Vector2(), (0, 0), []

    @property
    def view(self):
        return self.app.last_drawn[0]

    def warp(self, position):
        self.pointer = Vector2(position)
        if self.echoes_warps:
            self.move((0, 0))

    def move(self, by):
        self.pointer = Vector2(
            [max(0, min(axis, size - 1)) for axis, size in zip(self.pointer + by, SIZE, strict=True)]
        )
        self._reported = tuple(round(self.pointer))
        self._events.append(pygame.Event(pygame.MOUSEMOTION, pos=self._reported))

    def move_to(self, x, y):
        """Move by the distance on the screen between the cursor and a place, as a player would."""
        self.move(round(Vector2(self.view.pixel((x * TILE, y * TILE))) - (0.5, 0.5) - self.app.cursor_pixel))

    def button(self, number=1, kinds=(pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)):
        self._events += [pygame.Event(kind, pos=self._reported, button=number) for kind in kinds]

    def scroll(self, amount, across=0, flipped=False):
        self._events.append(pygame.Event(pygame.MOUSEWHEEL, precise_x=across, precise_y=amount, flipped=flipped))

    def frame(self, seconds=TICK):
        events, self._events = self._events, []
        self.app.frame(seconds, events)

    def teleport_to(self, x, y):
        self.move_to(x, y)
        self.button()
        self.frame()

    def assert_a_click_lands_at(self, x, y):
        self.button()
        self.frame()
        assert self.player.place == approx([x, y], abs=0.6 / self.view.scale)


@pytest.fixture
def mouse(no_display, tmp_path, monkeypatch):
    """Yield the mouse of a game in an open field. Nothing is painted, since these tests look at no picture."""
    (tmp_path / "field.bamf").write_text(level_text(FIELD, light=BRIGHT))
    monkeypatch.setattr("bamf.app.session.Session.paint", lambda *_: None)
    monkeypatch.setattr("bamf.app.window.window.Window.present", lambda _: None)
    with launched(SIZE) as player:
        player.drop(tmp_path / "field.bamf")
        mouse = Mouse(player)
        monkeypatch.setattr(pygame.mouse, "set_pos", mouse.warp)
        mouse.move((320, 180))
        mouse.frame(0)
        yield mouse


@pytest.mark.parametrize("echoes_warps", [True, False])
def test_a_click_aimed_just_after_a_teleport_lands_there_at_any_delay_and_zoom(mouse, echoes_warps):
    mouse.echoes_warps = echoes_warps
    for _ in ZOOM_STEPS:
        mouse.scroll(1)
    for width in ZOOM_STEPS:
        for delay in (0, 1, 2, 5, 10, 20, 31, 45, 120):
            mouse.frame(0)
            mouse.player.keys("BACKSPACE")
            assert mouse.view.tiles.w == approx(width)
            start = mouse.view
            mouse.teleport_to(60 + 0.4 * width, 39.1)
            mouse.move_to(60 + 0.1 * width, 35)
            for _ in range(delay):
                mouse.frame()
            mouse.assert_a_click_lands_at(60 + 0.1 * width, 35)
        assert mouse.view.left - start.left > 0.3 * SIZE[0], "the camera did recentre"
        mouse.scroll(-1)


def test_a_mouse_that_never_rests_loses_no_motion_and_is_not_stopped_by_the_edge(mouse):
    mouse.teleport_to(80, 39.1)
    mouse.move_to(80, 35)
    for _ in range(60):
        mouse.frame()
        mouse.move((4, 0))
    mouse.assert_a_click_lands_at(80 + 240 / mouse.view.scale, 35)


def test_screen_shake_does_not_move_a_click(mouse):
    mouse.teleport_to(60, 31)
    mouse.move_to(66, 36)
    session = mouse.app.scene.session
    for _ in range(60):
        mouse.frame()
        if session.view(SIZE) != mouse.view:
            break
    else:
        pytest.fail("the landing did not shake the screen")
    mouse.assert_a_click_lands_at(66, 36)


def test_the_cursor_keeps_its_place_through_zooming_and_looking(mouse):
    mouse.move_to(70, 33)
    mouse.scroll(1)
    mouse.frame()
    for kind, width in ((pygame.MOUSEBUTTONDOWN, 96), (pygame.MOUSEBUTTONUP, 40)):
        mouse.button(3, [kind])
        mouse.frame()
        mouse.frame()
        assert mouse.view.tiles.w == approx(width)
    mouse.button()
    mouse.frame()
    assert mouse.player.place == approx([70, 33], abs=0.2)


def test_a_cursor_that_is_left_behind_is_dragged_along_and_the_runner_sees_ahead(mouse):
    mouse.player.down("D")
    for _ in range(50):
        mouse.frame(0.1)
    assert mouse.app.cursor.position[0] == approx(0.02, abs=0.01)
    assert sum(mouse.view.tiles[::2]) - mouse.player.place[0] > 21
    mouse.player.up("D")
    for _ in range(20):
        mouse.frame(0.1)
    assert sum(mouse.view.tiles[::2]) - mouse.player.place[0] == approx(24, abs=1), "it does not lead back to it"


@pytest.mark.parametrize("reason", ["pen", "unfocused", "paused", "retry"])
def test_the_pointer_is_left_alone_when_it_is_not_the_games_to_move(mouse, reason):
    mouse.app.change_settings(pen_input=reason == "pen")
    mouse.teleport_to(82, 39.1)
    if reason == "unfocused":
        mouse.player.send(pygame.WINDOWFOCUSLOST)
    elif reason == "paused":
        mouse.player.keys("ESCAPE")
    elif reason == "retry":
        for _ in range(10):
            mouse.frame(0.1)
        mouse.player.keys("BACKSPACE")
        assert mouse.pointer.x == approx(320, abs=2)
    before = mouse.pointer.copy()
    for _ in range(10):
        mouse.frame(0.1)
    assert mouse.pointer == before


@pytest.mark.parametrize(
    ("scrolls", "width"),
    [
        ([(-1,), (-1,)], 64),
        ([(-1, 0, True)], 40),
        ([(0.05,)] * 10, 48),
        ([(0.25,)] * 5, 40),
        ([(3.5,)] * 12, 40),
        ([(0.5, 2)] * 12, 48),
    ],
    ids=["notches", "flipped", "a brush", "a slow swipe", "a flick", "sideways"],
)
def test_wheels_and_trackpads_zoom_by_whole_steps(mouse, scrolls, width):
    for scroll in scrolls:
        mouse.scroll(*scroll)
        mouse.frame()
    assert mouse.view.tiles.w == approx(width)


def test_a_wheel_that_is_bound_to_an_action_does_not_zoom(mouse):
    mouse.app.change_settings(bindings=mouse.app.settings.bindings | {Action.JUMP: ("button 4",)})
    mouse.scroll(1)
    mouse.frame()
    assert mouse.view.tiles.w == approx(48)


def test_scrolling_over_a_window_that_has_lost_the_focus_does_not_end_its_pause(mouse):
    mouse.teleport_to(65, 39)
    mouse.player.send(pygame.WINDOWFOCUSLOST)
    tick = mouse.player.state.tick
    mouse.button(pygame.BUTTON_WHEELUP)
    mouse.scroll(1)
    mouse.frame(0.1)
    assert mouse.player.state.tick == tick


@pytest.mark.parametrize(("jump", "is_listed"), [("key 44", True), ("button 4", False)])
def test_the_pause_menu_says_that_the_wheel_zooms_only_if_it_does(mouse, monkeypatch, jump, is_listed):
    said = []
    monkeypatch.setattr("bamf.app.menus.pause.draw_text", lambda _, words, *__: said.append(words))
    mouse.app.change_settings(bindings=mouse.app.settings.bindings | {Action.JUMP: (jump,)})
    mouse.player.keys("ESCAPE")
    mouse.app.pages[-1].draw(UiCanvas(DrawList(SIZE)))
    assert ("Zoom in and out" in said) == is_listed


def test_a_level_opens_at_its_own_view_and_the_wheel_can_come_back_to_it(mouse, tmp_path):
    mouse.scroll(-1)
    mouse.frame()
    (tmp_path / "close.bamf").write_text(level_text(FIELD.replace(".", "#", 1), light="view: 43"))
    mouse.player.drop(tmp_path / "close.bamf")
    widths = [mouse.view.tiles.w]
    for amount in (1, -1, -1):
        mouse.scroll(amount)
        mouse.frame()
        widths.append(mouse.view.tiles.w)
    assert widths == approx([43, 32, 43, 48])
