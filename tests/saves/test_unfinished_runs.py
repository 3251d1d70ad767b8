"""Tests that an unfinished run is never lost: not by quitting, restarting, retrying, editing or a second window."""

import errno
import json
import os
import shutil
from types import SimpleNamespace

import pygame
import pytest
from helpers.campaign import played
from helpers.player import launched
from helpers.support import BRIGHT, level_text
from helpers.yard import YARD, finish, folder_contents, play_a_while, win, write_yard
from PIL import Image
from pytest import approx

from bamf.app.game import Game
from bamf.app.hot_reload import WatchedLevel
from bamf.level.files import campaign_names
from bamf.replay import timeline
from bamf.saves.saves import Saves
from bamf.sim.state import Command

pytestmark = pytest.mark.usefixtures("no_display")


@pytest.fixture
def yard(home):
    return write_yard(home / "levels")


def lengths(home):
    """Return the length in ticks of every saved run, the shortest first."""
    return sorted(saved.ticks for saved in Saves(home).runs.values())


def fast_forward(player, commands):
    """Play without drawing."""
    for command in commands:
        player.app.scene.run.advance(command)


def earlier_runs(player):
    """Open Earlier runs from the pause menu, and return the runs that it lists."""
    player.keys("ESCAPE")
    player.choose("Earlier runs")
    return player.labels[:-1]


def test_quitting_in_mid_air_resumes_there_with_the_checkpoints_and_the_map(yard):
    with launched() as player:
        play_a_while(player, yard)
        player.click_tile(5, 20)
        player.wait(0.3)
        left, seen = player.state, player.app.scene.session.explored.pack()
        looks = player.app.scene.session.explored.last_seen.pack()
    yard.write_text(level_text("@\n#", light=BRIGHT))  # The save holds the level as it was.
    with launched() as player:
        player.choose("Continue")
        player.wait(1)
        assert (player.state, player.app.scene.session.explored.pack()) == (left, seen)
        assert player.app.scene.session.explored.last_seen.pack() == looks != "[]"
        player.keys("R")
        assert player.place[0] == approx(9.5, abs=0.1)


@pytest.mark.early
def test_a_long_run_resumes_to_the_same_state_and_retries_as_before(home, monkeypatch):
    _, commands, states = played("gasworks.other")
    with launched() as player:
        Game(player.app, has_title=True).start("gasworks")
        fast_forward(player, commands[:4000])
        never_left = player.app.scene.run
    replay, steps = never_left.replay(), []
    retried = [never_left.retry() or never_left.state for _ in range(5)]
    [path] = (home / "unfinished").glob("*.json")
    saved = json.loads(path.read_bytes())
    monkeypatch.setattr(timeline, "step", lambda *tick, step=timeline.step: steps.append(1) or step(*tick))
    for damage in ({}, {"checkpoints": ["[1, 2]", ""]}):
        shutil.rmtree(path.parent)
        path.parent.mkdir()
        path.write_text(json.dumps(saved | damage))
        steps.clear()
        with launched() as player:
            player.choose("Continue")
            assert (player.state, player.app.scene.run.replay()) == (states[4000], replay)
            assert (len(steps) < 3500) == (not damage), "it is played from a checkpoint, if those are sound"
            for state in retried:
                player.keys("R")
                assert player.state == state and state.tick


def test_a_kill_loses_only_the_last_few_seconds(yard, home):
    with launched() as player:
        play_a_while(player, yard, seconds=11)
        player.app.saves.refresh()
        shutil.copytree(home, home.with_name("killed"))
    shutil.rmtree(home)
    home.with_name("killed").rename(home)
    with launched() as player:
        player.choose("Continue")
        assert player.state.tick >= 600


def test_each_level_keeps_its_own_run(yard):
    with launched() as player:
        play_a_while(player, yard)
        player.keys("ESCAPE")
        player.choose("Title screen", "Levels")
        player.keys("RETURN RETURN SPACE")
        player.wait(0.3)
    with launched() as player:
        player.choose("Levels", "Your own levels", "yard", "Carry on")
        assert player.state.tick == 120


def test_a_win_leaves_nothing_to_continue(yard, home):
    with launched() as player:
        play_a_while(player, yard)
    with launched() as player:
        player.choose("Continue")
        player.keys("F1")
        finish(player)
    assert lengths(home) == []


def test_dropping_a_file_offers_its_run(yard, home):
    with launched() as player:
        play_a_while(player, yard)
        player.send(pygame.WINDOWFOCUSLOST)
        player.app.saves.refresh()
        assert lengths(home) == [120], "going to another window saves"
    with launched() as player:
        player.drop(yard, afresh=False)
        player.choose("Carry on")
        assert player.state.tick == 120


def restart_by_key(player, yard):
    player.keys("BACKSPACE")


def restart_by_pause_menu(player, yard):
    player.keys("ESCAPE")
    player.choose("Start again")


def restart_by_retries(player, yard):
    player.keys("R R")


def restart_by_level_page(player, yard):
    player.drop(yard)


@pytest.mark.parametrize("restart", [restart_by_key, restart_by_pause_menu, restart_by_retries, restart_by_level_page])
@pytest.mark.parametrize("quits", [False, True], ids=["at once", "after quitting"])
def test_a_restart_can_be_undone(yard, restart, quits):
    with launched() as player:
        play_a_while(player, yard)
        before = player.state
        restart(player, yard)
        assert player.state.tick == 0
        player.keys("SPACE")
        player.wait(0.5)
        if not quits:
            player.keys("U")
    with launched() as player:
        player.choose("Continue")
        if quits:
            assert player.state.tick == 30
            player.keys("U")
        assert player.state == before
        player.keys("R")
        assert player.place[0] == approx(9.5, abs=0.1), "its checkpoint came back too"


def test_restarting_and_quitting_before_a_move_leaves_the_run_to_continue(yard):
    with launched() as player:
        play_a_while(player, yard)
        player.keys("BACKSPACE BACKSPACE")
    with launched() as player:
        player.choose("Continue")
        assert player.state.tick == 120


def test_many_short_attempts_and_a_win_never_crowd_out_a_long_run(yard, home):
    with launched() as player:
        play_a_while(player, yard)
        fast_forward(player, [Command()] * 3480)
        for _ in range(15):
            player.keys("BACKSPACE SPACE")
            player.wait(0.2)
        player.keys("BACKSPACE")
        win(player, yard, seconds=0.2)
    assert len(lengths(home)) <= 7
    with launched() as player:
        player.choose("Levels", "Your own levels", "yard")
        assert "Carry on" not in player.labels
        player.choose("Earlier runs", "Carry on at 1:00.0")
        assert player.state.tick == 3600


def test_undoing_keeps_the_newer_run_and_is_not_offered_deep_into_it(yard):
    with launched() as player:
        play_a_while(player, yard)
        player.keys("BACKSPACE SPACE")
        player.wait(0.5)
        fast_forward(player, [Command()] * 690)
        player.keys("U")
        assert player.state.tick == 720
        assert earlier_runs(player) == ["Carry on at 0:02.0"]
        player.keys("RETURN")
        assert (player.state.tick, earlier_runs(player)) == (120, ["Carry on at 0:12.0"])


def test_retrying_a_long_way_back_keeps_the_run_as_it_was(yard):
    with launched() as player:
        play_a_while(player, yard)
        fast_forward(player, [Command()] * 7080)
        player.keys("R R")
        assert 4000 < player.state.tick < 7000
        player.keys("R R R")
        assert earlier_runs(player) == ["Carry on at 2:00.0"]


def test_a_level_played_by_itself_can_undo_after_quitting_and_leaves_continue_alone(yard):
    with launched() as player:
        play_a_while(player, yard)
    for is_first in (True, False):
        with launched() as player:
            Game(player.app, has_title=False).play(WatchedLevel(yard))
            player.app.pages.clear()
            if is_first:
                player.keys("SPACE")
                player.wait(3)
                player.keys("BACKSPACE")
            else:
                assert earlier_runs(player) == ["Carry on at 0:03.0", "Carry on at 0:02.0"]
    with launched() as player:
        player.choose("Continue")
        assert player.state.tick == 120


@pytest.mark.parametrize(("first_plays_on", "kept"), [(0, [180]), (0.5, [150, 180])])
def test_closing_a_window_that_sat_paused_overwrites_nothing(yard, home, first_plays_on, kept):
    with launched() as first:
        play_a_while(first, yard)
        first.keys("ESCAPE")
        first.app.saves.refresh()
        with first.beside() as second:
            second.choose("Continue")
            second.keys("F1")
            second.wait(1)
        first.keys("ESCAPE")
        first.wait(first_plays_on)
    assert lengths(home) == kept


@pytest.mark.parametrize("ending", ["with_ironman_win", "with_ironman_death"])
def test_a_window_left_behind_never_takes_the_ironman_run_back(home, ending):
    stale, ahead = Saves(home), Saves(home)
    for name in campaign_names()[:7]:
        ahead.change_progress(lambda progress, name=name: progress.with_ironman_win(name))
    ahead.close()
    stale.change_progress(lambda progress: getattr(progress, ending)(campaign_names()[0]))
    stale.refresh()
    assert (stale.progress.ironman, Saves(home).progress.ironman) == (7, 7)


def refuse(*_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_a_run_stays_on_a_disk_that_is_too_full_for_its_win(yard, home, monkeypatch):
    with launched() as player:
        play_a_while(player, yard)
    before = folder_contents(home)
    monkeypatch.setattr(os, "fsync", refuse)
    with launched() as player:
        player.choose("Continue")
        player.keys("F1")
        finish(player)
    assert folder_contents(home) == before


@pytest.mark.parametrize("then", [[], ["Title screen"]], ids=["quits", "goes to the title"])
def test_what_a_full_disk_refused_is_saved_once_there_is_room(yard, home, monkeypatch, then):
    with launched() as player:
        play_a_while(player, yard)
    with launched() as player:
        with monkeypatch.context() as full:
            full.setattr(os, "fsync", refuse)
            player.choose("Continue")
            player.keys("F1")
            finish(player)
            player.choose("Title screen", "Mode")
            play_a_while(player, yard, seconds=1)
            player.keys("ESCAPE")
            player.app.saves.refresh()
        player.choose(*then)
    saves = Saves(home)
    assert (saves.settings.mode, len(saves.progress.records), lengths(home)) == ("rewind", 1, [60])


def test_a_restart_can_be_undone_after_many_later_and_longer_runs(yard):
    with launched() as player:
        play_a_while(player, yard)
    with launched() as player:
        Game(player.app, has_title=False).play(WatchedLevel(yard))
        for _ in range(3):
            player.keys("SPACE")
            player.wait(2.5)
            player.keys("BACKSPACE")
    with launched() as player:
        play_a_while(player, yard, seconds=0.5)
        player.keys("ESCAPE ESCAPE U")
        assert player.state.tick == 120


@pytest.mark.parametrize("now", [-5.0, 2.0**35])
def test_a_run_is_kept_whatever_the_clock_says(yard, home, monkeypatch, now):
    monkeypatch.setattr("bamf.app.autosave.time", SimpleNamespace(time=lambda: now))
    with launched() as player:
        play_a_while(player, yard, seconds=1)
        play_a_while(player, yard, seconds=0.5)
    assert lengths(home) == [30, 60]


def test_a_resumed_run_stays_on_a_disk_that_is_too_full_for_its_successor(yard, home, monkeypatch):
    with launched() as player:
        play_a_while(player, yard)
    before = folder_contents(home)
    monkeypatch.setattr(os, "fsync", refuse)
    with launched() as player:
        player.choose("Continue")
        player.keys("F1")
        player.wait(1)
        player.keys("ESCAPE")
        player.choose("Title screen", "Continue")
        assert player.state.tick == 180, "it holds in memory"
    assert folder_contents(home) == before


@pytest.mark.parametrize(
    "change", [str, lambda text: text.replace("[map]", "; a note\ntheme: palace\n[map]")], ids=["none", "scenery"]
)
def test_a_change_that_means_nothing_for_play_leaves_the_run_alone(yard, change):
    with launched() as player:
        play_a_while(player, yard)
        yard.write_text(change(YARD))
        player.wait(0.5)
        assert (player.state.tick, player.app.scene.run.runtime.level.text) == (150, change(YARD))
        finish(player)
        assert player.app.saves.progress.records


def test_a_real_change_to_the_level_keeps_the_run_that_it_interrupts(yard, home):
    with launched() as player:
        play_a_while(player, yard)
        yard.write_text(YARD.replace("!", "."))
        player.wait(0.5)
        finish(player)
        assert not player.app.saves.progress.records
    with launched() as player:
        player.choose("Continue")
        assert 120 <= player.state.tick <= 126 and player.app.scene.run.runtime.checkpoints


@pytest.mark.parametrize("restart", [restart_by_key, restart_by_pause_menu, restart_by_retries])
def test_restarting_a_continued_run_plays_the_level_as_it_is_now(yard, restart):
    with launched() as player:
        play_a_while(player, yard)
    yard.write_text(YARD.replace("!", "."))
    with launched() as player:
        player.choose("Continue")
        restart(player, yard)
        assert (player.state.tick, player.app.scene.run.runtime.checkpoints) == (0, frozenset())
        player.keys("U")
        assert player.state.tick == 120 and player.app.scene.run.runtime.checkpoints


@pytest.mark.parametrize("lost", ["b.png", "yard.bamf"])
def test_a_run_continues_without_its_levels_files(yard, lost):
    Image.new("RGB", (4, 4)).save(yard.with_name("b.png"))
    yard.write_text(YARD.replace("bamf 1", "bamf 1\nbackground: b.png"))
    with launched() as player:
        play_a_while(player, yard)
    yard.with_name(lost).unlink()
    with launched() as player:
        player.choose("Continue")
        assert player.state.tick == 120


def test_a_run_that_new_rules_would_kill_begins_again_and_is_kept(home, monkeypatch):
    with launched() as player:
        player.keys("DOWN DOWN LEFT UP UP RETURN SPACE")
        player.wait(1.5)
    monkeypatch.setattr("bamf.sim.tuning.FATAL", 1)
    with launched() as player:
        player.choose("Continue run")
        assert (player.state.status, player.state.tick) == ("playing", 0)
    assert lengths(home) == [90]
