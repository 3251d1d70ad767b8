"""These tests rebind keys and buttons on the options page, and then play with them."""

import pytest
from helpers.player import launched

from bamf.app.app import LoopState

pytestmark = pytest.mark.usefixtures("no_display")


def test_the_teleport_can_go_on_a_key_and_jumping_on_the_left_button(hint_yard):
    with launched() as player:
        player.choose("Settings", "Keys", "Left click")
        player.keys("Q")
        player.choose("Space")
        player.click((5, 5))
        assert player.app.state is LoopState.RUNNING and "Q" in player.labels and "Space" not in player.labels
    with launched() as player:
        player.drop(hint_yard)
        player.keys("E")
        player.wait(0.2)
        player.click_tile(20, 28)
        player.wait(0.1)
        assert player.state.thief.vy < 0 and not player.state.tally.teleports
        player.keys("Q")
        player.wait(0.1)
        assert player.state.tally.teleports == 1


def test_the_menus_keys_work_whatever_is_bound_to_them(hint_yard):
    with launched() as player:
        player.choose("Settings", "Keys", "Escape")
        player.keys("RETURN")
        player.choose("Backspace")
        player.keys("DOWN")
        player.drop(hint_yard)
        player.keys("ESCAPE DOWN DOWN RETURN")
        assert "Keys" in player.labels and player.app.settings.bindings["pause"] == ("key 40",)
