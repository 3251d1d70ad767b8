"""Slow motion is offered at the first teleport in mid-air, and one key switches it."""

import pygame
import pytest
from helpers.player import launched

from bamf.saves.settings import SlowAim

pytestmark = pytest.mark.usefixtures("no_display")


@pytest.fixture
def is_offered(hint_yard, monkeypatch):
    """Return a function that launches the game, makes a teleport, and says whether slow motion was then offered."""
    said = []
    monkeypatch.setattr("bamf.ui.hints._render_hint", lambda parts, *_: said.append(parts) or pygame.Surface((1, 1)))

    def is_offered(in_mid_air, keys="", **settings):
        said.clear()
        with launched() as player:
            player.app.change_settings(**settings)
            player.drop(hint_yard)
            player.keys(keys)
            if in_mid_air:
                player.down("SPACE")
                player.wait(0.2)
            player.click_tile(20.5, 27)
            for _ in range(10):
                player.wait(0.5)
            assert player.state.tally.teleports == 1
        return any("slow motion" in parts[-1] and parts[1] == "T" for parts in said)

    return is_offered


def test_it_is_offered_once_and_only_after_a_teleport_in_mid_air(is_offered):
    assert [is_offered(in_mid_air) for in_mid_air in (False, True, True)] == [False, True, False]


def test_it_is_not_offered_to_a_player_who_has_it(is_offered):
    assert not is_offered(True, slow_aim=SlowAim.AIRBORNE)


def test_it_is_not_offered_to_a_player_who_has_just_turned_it_on(is_offered):
    assert not is_offered(True, keys="T")


def test_its_key_keeps_the_choice_of_a_held_button(hint_yard):
    with launched() as player:
        player.app.change_settings(slow_aim=SlowAim.HELD)
        player.drop(hint_yard)
        player.keys("T T")
        assert player.app.settings.slow_aim == SlowAim.HELD


def test_its_key_slows_time_in_the_air_until_it_is_pressed_again(hint_yard):
    def ticks_in_a_fall():
        player.click_tile(20.5, 20)
        player.wait(0.1)
        before = player.state.tick
        player.wait(0.3)
        ticks = player.state.tick - before
        player.wait(3)
        return ticks

    with launched() as player:
        player.drop(hint_yard)
        player.keys("T")
        assert ticks_in_a_fall() == pytest.approx(18 * 0.45, abs=1)
        player.keys("T")
        assert ticks_in_a_fall() == 18
