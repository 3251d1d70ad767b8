"""Tests that stored key bindings survive a second game, and actions that come and go between versions."""

import json

import pytest

from bamf.saves.bindings import DEFAULT_BINDINGS, Action, action_of
from bamf.saves.saves import Saves


def test_two_games_keep_each_others_settings_and_keys(home):
    first, second = Saves(home), Saves(home)
    first.change_settings(hints=False, bindings=first.settings.bindings | {"jump": ("key 13",)})
    first.close()
    second.change_settings(text_size=1.2, bindings=second.settings.bindings | {"use": ("key 11",)})
    second.close()
    both = Saves(home).settings
    assert (both.hints, both.text_size, both.bindings["jump"], both.bindings["use"]) == (
        False,
        1.2,
        ("key 13",),
        ("key 11",),
    )


@pytest.mark.parametrize("action", Action)
def test_an_action_that_is_new_or_unknown_resets_nothing(home, action):
    """The new action's default control has been put to another use."""
    other = Action.JUMP if action != Action.JUMP else Action.USE
    default = () if action == Action.PAUSE else DEFAULT_BINDINGS[action]
    bindings = {each: DEFAULT_BINDINGS[each] for each in Action if each != action} | {other: default or ("key 13",)}
    home.mkdir()
    stored = {"version": 1, "hints": False, "of_a_later_bamf": 3, "bindings": bindings | {"fly": ["key 99"]}}
    (home / "settings.json").write_text(json.dumps(stored))
    saves = Saves(home)
    assert saves.settings.bindings.items() >= bindings.items() and not saves.settings.hints and not saves.new_problems()
    assert action_of(saves.settings.bindings, saves.settings.bindings[action][0]) == action
