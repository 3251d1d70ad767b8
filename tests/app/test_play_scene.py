"""These tests check when the clock runs and how fast, where a click lands, and when a hint shows."""

import pygame
import pytest
from helpers.player import LEGIBLE, launched
from helpers.support import BRIGHT, level_text, shaft
from pytest import approx

pytestmark = pytest.mark.usefixtures("no_display")


def test_losing_focus_pauses_and_the_click_that_returns_is_no_teleport(hint_yard):
    with launched() as player:
        player.drop(hint_yard)
        player.keys("SPACE")
        player.send(pygame.WINDOWFOCUSLOST)
        player.wait(1)
        assert player.state.tick == 0
        player.click_tile(20, 28)
        player.wait(0.5)
        assert (player.state.tick, player.state.tally.teleports) == (30, 0)


def test_after_starting_again_the_clock_waits_for_a_move(hint_yard):
    with launched() as player:
        player.drop(hint_yard)
        ticks = []
        for key in ("SPACE", "BACKSPACE", "TAB TAB", "D"):
            player.keys(key)
            player.wait(0.5)
            ticks.append(player.state.tick)
        assert ticks == [30, 0, 0, 30]


def test_game_speed_and_slow_motion_while_aiming(hint_yard):
    with launched() as player:
        player.choose("Settings")
        player.keys("DOWN DOWN LEFT LEFT LEFT LEFT LEFT LEFT DOWN RIGHT")
    with launched() as player:
        player.drop(hint_yard)
        player.keys("SPACE")
        player.wait(1)
        assert player.state.tick == 30
        player.click_tile(10, 28, kinds=[pygame.MOUSEBUTTONDOWN])
        player.wait(1)
        assert (player.state.tick, player.state.tally.teleports) == (36, 0)
        player.click_tile(20, 28, kinds=[pygame.MOUSEBUTTONUP])
        player.wait(0.1)
        assert player.place[0] == approx(20, abs=0.1)


def test_rewinding_goes_at_one_speed_whatever_the_games(hint_yard):
    with launched() as player:
        player.choose("Mode", "Settings")
        player.keys("DOWN DOWN LEFT LEFT LEFT LEFT LEFT LEFT")
        player.drop(hint_yard)
        player.keys("SPACE")
        player.wait(3)
        assert player.state.tick == 90
        player.down("R")
        player.wait(0.5)
        assert player.state.tick == 30


def test_a_hint_comes_near_its_place_names_the_players_key_and_fades(hint_yard):
    def keycap_width(player):
        band = player.picture()[200:440, 9:24]
        return (band == (186, 142, 255)).all(axis=2).sum()

    with launched(LEGIBLE) as player:
        player.drop(hint_yard)
        player.keys("E")
        player.wait(1)
        far = keycap_width(player)
        player.click_tile(9.5, 28)
        player.wait(1)
        for_space = keycap_width(player)
        player.keys("ESCAPE")
        player.choose("Settings", "Keys", "Space")
        player.keys("J ESCAPE ESCAPE")
        for_j = keycap_width(player)
        player.click_tile(25, 28)
        player.wait(4)
        assert far == keycap_width(player) == 0 < for_j < 0.7 * for_space


@pytest.mark.parametrize("size", [(1024, 576), (1000, 900), (3840, 2160)], ids=str)
def test_the_cursor_is_true_in_every_corner_and_on_a_menu(tmp_path, size):
    (tmp_path / "air.bamf").write_text(
        level_text(shaft(34, "@" + "." * 63 + "\n" + "#" * 64), light=f"{BRIGHT}\nview: 64")
    )
    with launched(size) as player:
        player.choose("Settings", "Back")
        player.drop(tmp_path / "air.bamf")
        width, height = player.app.window.viewport.size
        for x, y in ((1, 1), (63, 1), (63, 34), (1, 34)):
            player.click((x * width // 64, y * height // 36))
            player.app.frame(1 / 60 + 1e-9, [])
            assert player.place == approx([x, y], abs=0.07)
