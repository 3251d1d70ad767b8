"""These tests follow a player from the title through levels, wins, ghosts and replays."""

import pytest
from helpers.hint_yard import win_the_yard
from helpers.player import launched
from pytest import approx

from bamf.bench.frames import shipped_run
from bamf.geometry import TILE
from bamf.level.files import campaign_names
from bamf.saves.saves import Saves

pytestmark = pytest.mark.usefixtures("no_display")


def test_play_is_one_click_from_a_first_teleport_and_the_clock_waits_for_it():
    level, replay = shipped_run(campaign_names()[0])
    aim = next(command.teleport for command in replay.commands() if command.teleport)
    with launched() as player:
        player.keys("RETURN")
        player.wait(2)
        assert (player.app.scene.run.runtime.level, player.state.tick) == (level, 0)
        player.click_tile(aim[0] / TILE, aim[1] / TILE)
        player.wait(0.1)
        assert player.state.tally.teleports == 1


def test_a_win_leads_on_and_opens_two_more_levels():
    with launched() as player:
        player.choose("Play")
        player.win_as(shipped_run(campaign_names()[0])[1])
        player.choose("Next level")
        assert player.app.scene.run.runtime.level == shipped_run(campaign_names()[1])[0]
    with launched() as player:
        assert player.widget("Continue").note.startswith("2. ")
        player.choose("Levels")
        assert [tile.is_unlocked for tile in player.app.pages[-1].widgets()[:5]] == [True, True, True, False, False]
        player.choose("4.")
        assert "Your own levels" in player.labels


def test_an_ironman_run_has_no_second_chance():
    with launched() as player:
        player.keys("DOWN DOWN LEFT UP UP RETURN")
        player.win_as(shipped_run(campaign_names()[0])[1])
        assert "Play again" not in player.labels
        player.choose("Next level")
        player.keys("SPACE")
        player.wait(0.5)
        player.keys("R BACKSPACE ESCAPE")
        assert player.state.tick > 20 and "Start again" not in player.labels
        player.choose("Settings")
        assert "Mode" not in player.labels
    with launched() as player:
        assert player.widget("Continue run").note.startswith("2. ")
        player.keys("RETURN F1")
        # He hangs in the air, gathering speed, until the fall kills him.
        x, y = player.place
        for _ in range(14):
            player.click_tile(x, y - 4)
            player.wait(0.1)
        player.wait(1)
        assert player.state.death and "Begin a new run" in player.labels
    with launched() as player:
        assert "won 1 of 12" in player.widget("Begin an ironman run").help


def test_the_best_time_and_every_medal_are_kept(hint_yard):
    # A level offers these medals only if it has a secret and a guard.
    hint_yard.write_text(hint_yard.read_text().replace("$", "?").replace(".@", "G@") + "G = guard asleep=yes\n")
    with launched() as player:
        player.drop(hint_yard)
        for dawdle in (1, 0, 2):
            win_the_yard(player, dawdle)
            player.choose("Play again")
    with launched() as player:
        [[record]] = player.app.saves.progress.records.values()
        assert (record.ticks / 60, len(record.medals)) == (approx(0.4, abs=0.1), 3)


def test_the_ghost_runs_the_best_run_and_follows_a_restart(hint_yard):
    with launched() as player:
        player.drop(hint_yard)
        win_the_yard(player, dawdle=1)
        player.choose("Race your best")
        ghost, places = player.app.scene.ghost, []
        for keys, seconds in (("SPACE", 0.6), ("F1", 2), ("BACKSPACE", 0)):
            player.keys(keys)
            player.wait(seconds)
            places.append(ghost.frame_at(player.app.scene.session.frame()).thief.x / TILE)
        assert places == approx([33.5, 61.5, 1.5], abs=0.1)
        assert not player.state.won and not player.state.taken


def test_a_watched_run_can_be_paused_and_sped_up_and_comes_back_to_the_results(hint_yard):
    with launched() as player:
        player.drop(hint_yard)
        win_the_yard(player, dawdle=2)
        player.choose("Watch", "Pause")
        player.wait(0.5)
        assert player.state.tick == 0
        player.choose("Play", "Speed")
        player.wait(0.5)
        assert (player.state.tick, player.place[0]) == (60, approx(33.5, abs=0.1))
        player.click((0, 358))
        assert player.state.tick == 0
        player.keys("RIGHT")
        assert player.state.won
        player.wait(2.5)
        assert "Play again" in player.labels


def test_the_titles_thief_is_never_caught():
    with launched() as player:
        scene = player.app.scene
        for _ in range(1200):
            scene.update(0.1, True)
        assert (player.state.status, player.state.tally.seen) == ("playing", 0)
        assert player.state.tally.teleports > 40


@pytest.mark.parametrize(
    ("ending", "run_is_at", "offer"),
    [("with_ironman_death", 0, "Begin a new run"), ("with_ironman_win", 2, "Next level")],
)
def test_a_win_in_a_window_left_behind_never_revives_an_ironman_run(home, ending, run_is_at, offer):
    with launched() as player:
        player.keys("DOWN DOWN LEFT UP UP RETURN")
        player.win_as(shipped_run(campaign_names()[0])[1])
        player.choose("Next level")
        other_window = Saves(home)
        other_window.change_progress(lambda progress: getattr(progress, ending)(campaign_names()[1]))
        other_window.close()
        player.win_as(shipped_run(campaign_names()[1])[1])
        player.choose(offer)
        assert player.app.scene.run.runtime.level == shipped_run(campaign_names()[run_is_at])[0]
    progress = Saves(home).progress
    assert (progress.ironman, progress.best_ironman) == (run_is_at, 2)
