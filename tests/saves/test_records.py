"""Tests that a record outlasts changes to its level, the level's name, the player's folder and the rules."""

import pytest
from helpers.player import launched
from helpers.yard import YARD, finish, play_a_while, win, write_yard

from bamf.sim import tuning
from bamf.sim.guard_types import GUARD_TYPES

pytestmark = pytest.mark.usefixtures("no_display")


@pytest.fixture
def yard(home):
    return write_yard(home / "levels")


def watch_to_the_end(player, *labels):
    """Open a replay from the menus, skip to its end, and return the status and tick there."""
    player.choose(*labels)
    player.keys("DOWN RIGHT RIGHT")
    return player.state.status, player.state.tick


def test_an_old_best_is_kept_beside_the_new_one_and_can_be_watched(yard):
    with launched() as player:
        win(player, yard, seconds=1)
        old = player.state.tick
    yard.write_text(YARD.replace("..>", ">>>").replace("!", "#"))
    with launched() as player:
        player.choose("Levels", "Your own levels")
        assert player.widget("yard").note.startswith("Old best 0:01")
        player.choose("yard", "Play")
        player.keys("SPACE")
        player.wait(2)
        player.click_tile(12, 20)
        player.wait(0.1)
        finish(player)
        new = player.state.tick
    with launched() as player:
        player.choose("Levels", "Your own levels", "yard")
        assert watch_to_the_end(player, "Watch your best") == ("won", new)
        player.choose("Close", "Earlier runs")
        assert watch_to_the_end(player, player.labels[0]) == ("won", old)
    yard.write_text(YARD)
    with launched() as player:
        player.choose("Levels", "Your own levels", "yard")
        assert watch_to_the_end(player, "Watch your best") == ("won", old), "undoing the edit brings it back"


def test_finishing_an_old_version_keeps_the_new_versions_best(yard):
    with launched() as player:
        play_a_while(player, yard, seconds=0.5)
    yard.write_text(YARD.replace("!", "."))
    with launched() as player:
        win(player, yard)
        best = player.state.tick
    with launched() as player:
        player.choose("Levels", "Your own levels", "yard", "Earlier runs")
        player.keys("RETURN F1")
        finish(player)
        assert player.state.tick < best
        player.choose("Title screen", "Levels", "Your own levels", "yard")
        assert watch_to_the_end(player, "Watch your best") == ("won", best)


@pytest.mark.parametrize("change", ["rename", "copy", "move the folder and edit"])
def test_records_and_runs_follow_a_level(yard, home, change, monkeypatch):
    with launched() as player:
        win(player, yard)
        play_a_while(player, yard, seconds=1)
    if change == "rename":
        yard.rename(yard.with_stem("court"))
    elif change == "copy":
        yard.with_stem("court").write_text(YARD)
    else:
        yard.write_text(YARD.replace("!", "."))
        monkeypatch.setenv("BAMF_HOME", str(home.rename(home.with_name("moved"))))
    with launched() as player:
        player.choose("Levels", "Your own levels")
        assert all("est 0:02" in player.widget(label).note for label in player.labels[:-1])
        player.choose("court" if change == "rename" else "yard", "Carry on")
        assert player.state.tick == 60


def test_a_level_that_is_like_an_early_version_of_a_renamed_one_takes_only_that_record(yard):
    """Every level that `bamf new` writes begins with the same fingerprint."""
    with launched() as player:
        win(player, yard, seconds=0.5)
        yard.write_text(YARD.replace("!", "."))
        win(player, yard, seconds=1)
        play_a_while(player, yard, seconds=1)
    yard.rename(yard.with_stem("court"))
    yard.with_stem("another").write_text(YARD)
    with launched() as player:
        player.choose("Levels", "Your own levels", "another")
        assert player.labels == ["Play", "Race your best", "Watch your best", "Back"]
        player.choose("Back", "court", "Carry on")
        assert player.state.tick == 60


@pytest.mark.parametrize("still_wins", [True, False])
def test_under_new_rules_a_record_stands_if_it_still_wins_and_is_kept_either_way(yard, monkeypatch, still_wins):
    with launched() as player:
        win(player, yard)
    monkeypatch.setattr(tuning, "REVISION", tuning.REVISION + 1)
    if not still_wins:
        guard = GUARD_TYPES["guard"]
        monkeypatch.setitem(GUARD_TYPES, "guard", guard._replace(walk_speed=guard.walk_speed + 1))
    with launched() as player:
        player.choose("Levels", "Your own levels", "yard")
        assert ("Race your best" in player.labels, "Earlier runs" in player.labels) == (still_wins, not still_wins)
        win(player, yard, seconds=3)
        [records] = player.app.saves.progress.records.values()
        assert [record.ticks // 60 for record in records] == ([2] if still_wins else [2, 3])
