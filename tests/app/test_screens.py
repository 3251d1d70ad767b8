"""The menus, settings and hints, worked as a player works them."""

import pygame
import pytest
from helpers.player import LEGIBLE, launched
from helpers.support import BRIGHT, level_text, shaft
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from bamf.app.app import LoopState
from bamf.bench.frames import shipped_run
from bamf.geometry import TILE
from bamf.level.files import CAMPAIGN
from bamf.saves.bindings import DEFAULT_BINDINGS, Action, action_of, check_bindings, with_binding, without_binding
from bamf.ui.page import Page

pytestmark = pytest.mark.usefixtures("no_display")

ROWS = shaft(28, ".@.......h.......................$...........................>..\n" + ("#" * 64 + "\n") * 7)


@pytest.fixture
def yard(tmp_path):
    (tmp_path / "yard.bamf").write_text(level_text(ROWS, 'h = hint radius=2 text="{jump} jumps"', BRIGHT))
    return tmp_path / "yard.bamf"


def win_the_yard(player, dawdle=0.0):
    player.click_tile(33.5, 28)
    player.wait(0.3 + dawdle)
    player.click_tile(61.5, 28)
    player.wait(0.3)
    assert player.state.won


def test_play_is_one_click_from_a_first_teleport_and_the_clock_waits_for_it():
    level, replay = shipped_run(CAMPAIGN[0])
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
        player.win_as(shipped_run(CAMPAIGN[0])[1])
        player.choose("Next level")
        assert player.app.scene.run.runtime.level == shipped_run(CAMPAIGN[1])[0]
    with launched() as player:
        assert player.widget("Continue").note.startswith("2. ")
        player.choose("Levels")
        assert [tile.is_unlocked for tile in player.app.pages[-1].widgets()[:5]] == [True, True, True, False, False]
        player.choose("4.")
        assert "Your own levels" in player.labels


def test_an_ironman_run_has_no_second_chance():
    with launched() as player:
        player.keys("DOWN DOWN LEFT UP UP RETURN")
        player.win_as(shipped_run(CAMPAIGN[0])[1])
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


def test_the_best_time_and_every_medal_are_kept(yard):
    with launched() as player:
        player.drop(yard)
        for dawdle in (1, 0, 2):
            win_the_yard(player, dawdle)
            player.choose("Play again")
    with launched() as player:
        [[record]] = player.app.saves.progress.records.values()
        assert (record.ticks / 60, len(record.medals)) == (approx(0.4, abs=0.1), 3)


def test_the_ghost_runs_the_best_run_and_follows_a_restart(yard):
    with launched() as player:
        player.drop(yard)
        win_the_yard(player, dawdle=1)
        player.choose("Race your best")
        ghost, places = player.app.scene.ghost, []
        for keys, seconds in (("SPACE", 0.6), ("F1", 2), ("BACKSPACE", 0)):
            player.keys(keys)
            player.wait(seconds)
            places.append(ghost.frame_at(player.app.scene.session.frame()).thief.x / TILE)
        assert places == approx([33.5, 61.5, 1.5], abs=0.1)
        assert not player.state.won and not player.state.taken


def test_a_watched_run_can_be_paused_and_sped_up_and_comes_back_to_the_results(yard):
    with launched() as player:
        player.drop(yard)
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


def test_losing_focus_pauses_and_the_click_that_returns_is_no_teleport(yard):
    with launched() as player:
        player.drop(yard)
        player.keys("SPACE")
        player.send(pygame.WINDOWFOCUSLOST)
        player.wait(1)
        assert player.state.tick == 0
        player.click_tile(20, 28)
        player.wait(0.5)
        assert (player.state.tick, player.state.tally.teleports) == (30, 0)


def test_after_starting_again_the_clock_waits_for_a_move(yard):
    with launched() as player:
        player.drop(yard)
        ticks = []
        for key in ("SPACE", "BACKSPACE", "TAB TAB", "D"):
            player.keys(key)
            player.wait(0.5)
            ticks.append(player.state.tick)
        assert ticks == [30, 0, 0, 30]


def test_game_speed_and_slow_motion_while_aiming(yard):
    with launched() as player:
        player.choose("Settings")
        player.keys("DOWN DOWN LEFT LEFT LEFT LEFT LEFT LEFT DOWN RIGHT")
    with launched() as player:
        player.drop(yard)
        player.keys("SPACE")
        player.wait(1)
        assert player.state.tick == 30
        player.click_tile(10, 28, kinds=[pygame.MOUSEBUTTONDOWN])
        player.wait(1)
        assert (player.state.tick, player.state.tally.teleports) == (36, 0)
        player.click_tile(20, 28, kinds=[pygame.MOUSEBUTTONUP])
        player.wait(0.1)
        assert player.place[0] == approx(20, abs=0.1)


def test_rewinding_goes_at_one_speed_whatever_the_games(yard):
    with launched() as player:
        player.choose("Mode", "Settings")
        player.keys("DOWN DOWN LEFT LEFT LEFT LEFT LEFT LEFT")
        player.drop(yard)
        player.keys("SPACE")
        player.wait(3)
        assert player.state.tick == 90
        player.down("R")
        player.wait(0.5)
        assert player.state.tick == 30


def test_the_teleport_can_go_on_a_key_and_jumping_on_the_left_button(yard):
    with launched() as player:
        player.choose("Settings", "Keys", "Left click")
        player.keys("Q")
        player.choose("Space")
        player.click((5, 5))
        assert player.app.state is LoopState.RUNNING and "Q" in player.labels and "Space" not in player.labels
    with launched() as player:
        player.drop(yard)
        player.keys("E")
        player.wait(0.2)
        player.click_tile(20, 28)
        player.wait(0.1)
        assert player.state.thief.vy < 0 and not player.state.tally.teleports
        player.keys("Q")
        player.wait(0.1)
        assert player.state.tally.teleports == 1


def test_the_menus_keys_work_whatever_is_bound_to_them(yard):
    with launched() as player:
        player.choose("Settings", "Keys", "Escape")
        player.keys("RETURN")
        player.choose("Backspace")
        player.keys("DOWN")
        player.drop(yard)
        player.keys("ESCAPE DOWN DOWN RETURN")
        assert "Keys" in player.labels and player.app.settings.bindings["pause"] == ("key 40",)


CONTROLS = st.sampled_from(["key 99", "button 2", *(each for both in DEFAULT_BINDINGS.values() for each in both)])


@given(st.lists(st.tuples(st.sampled_from(Action), st.integers(0, 1), st.none() | CONTROLS), max_size=40))
def test_no_rebinding_leaves_an_action_without_a_control(changes):
    bindings = DEFAULT_BINDINGS
    for action, slot, control in changes:
        try:
            bindings = (
                with_binding(bindings, action, slot, control) if control else without_binding(bindings, action, slot)
            )
            assert control is None or control in bindings[action]
        except ValueError:
            assert slot == len(bindings[action]) or "key 41" in (control, bindings[action][slot])
        check_bindings(bindings)
        assert all(action_of(bindings, each) == action for action in Action for each in bindings[action])
        assert all(1 <= len(controls) <= 2 for controls in bindings.values())


def test_a_hint_comes_near_its_place_names_the_players_key_and_fades(yard):
    def keycap_width(player):
        band = player.picture()[200:440, 9:24]
        return (band == (186, 142, 255)).all(axis=2).sum()

    with launched(LEGIBLE) as player:
        player.drop(yard)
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


def pages(player, yard):
    """Go to each menu in turn."""
    for labels in ([], ["Levels"], [-14], ["Back", "Your own levels"], ["Back", "Back", "Settings"]):
        for label in labels:
            player.choose(player.labels[label] if isinstance(label, int) else label)
        yield
    for tab in ("Picture", "Sound", "Keys"):
        player.choose(tab)
        yield
    player.drop(yard)
    player.keys("ESCAPE")
    yield
    player.keys("ESCAPE")
    player.click_tile(9.5, 28)
    player.wait(0.2)
    player.keys("BACKSPACE SPACE")
    player.wait(0.2)
    player.keys("ESCAPE")
    player.choose("Earlier runs")
    yield
    player.keys("ESCAPE ESCAPE")
    win_the_yard(player)
    yield
    player.choose("Watch")
    yield


def test_the_arrow_keys_reach_everything_on_every_menu(yard):
    with launched() as player:
        for _ in pages(player, yard):
            page, labels = player.app.pages[-1], player.labels
            start = page._focus
            reached, waiting = {start}, [start]
            while waiting:
                origin = waiting.pop()
                for key in ("UP", "DOWN", "LEFT", "RIGHT")[: 2 if hasattr(page.widgets()[origin], "value") else 4]:
                    page._focus = origin
                    Page.handle(page, pygame.Event(pygame.KEYDOWN, scancode=getattr(pygame, f"KSCAN_{key}")))
                    if page._focus not in reached:
                        reached.add(page._focus)
                        waiting.append(page._focus)
            page._focus = start
            assert [label for index, label in enumerate(labels) if index not in reached] == []


@pytest.mark.parametrize("size", [(1024, 576), (1000, 900), (3840, 2160)], ids=str)
def test_the_cursor_is_true_in_every_corner_and_on_a_menu(tmp_path, size):
    (tmp_path / "air.bamf").write_text(level_text(shaft(34, "@" + "." * 63 + "\n" + "#" * 64), light=BRIGHT))
    with launched(size) as player:
        player.choose("Settings", "Back")
        player.drop(tmp_path / "air.bamf")
        width, height = player.app.window.viewport.size
        for x, y in ((1, 1), (63, 1), (63, 34), (1, 34)):
            player.click((x * width // 64, y * height // 36))
            player.app.frame(1 / 60 + 1e-9, [])
            assert player.place == approx([x, y], abs=0.07)


def test_both_back_ends_show_the_same_menus(gl, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    pictures = {}
    for backend in ("cpu", gl):
        with launched(LEGIBLE, backend) as player:
            player.choose("Settings", "Picture")
            pictures[backend] = player.picture()
    assert (abs(pictures["cpu"] - pictures[gl]).max(axis=2) > 6).mean() < 0.004


def test_text_size_enlarges_the_words_and_brightness_lifts_the_dark(tmp_path):
    (tmp_path / "dark.bamf").write_text(level_text(ROWS.replace("h", "."), light="ambient: intensity=0.15"))
    pictures = []
    for keys in ("", "RIGHT DOWN RIGHT RIGHT RIGHT RIGHT RIGHT DOWN LEFT"):
        with launched(LEGIBLE) as player:
            player.choose("Settings")
            player.keys(keys)
            player.drop(tmp_path / "dark.bamf")
            pictures.append(player.picture())
    lettering = [(picture[540:, :40].min(axis=2) > 120).sum() for picture in pictures]
    assert lettering[1] > 1.5 * lettering[0]
    assert pictures[1][200:500, 100:200].mean() > 1.25 * pictures[0][200:500, 100:200].mean()


def test_the_titles_thief_is_never_caught():
    with launched() as player:
        scene = player.app.scene
        for _ in range(1200):
            scene.update(0.1, True)
        assert (player.state.status, player.state.tally.seen) == ("playing", 0)
        assert player.state.tally.teleports > 40
