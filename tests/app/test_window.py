"""These tests drive the real window with real key and mouse events."""

import json
import signal
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from helpers.driver import TIMEOUT, YARD, menu_is_up, play_the_yard, recorded, running
from pytest import approx

from bamf.app.session import Session
from bamf.bench.frames import shipped_run
from bamf.level.files import campaign_names
from bamf.replay.format import parse_replay
from bamf.replay.timeline import Run
from bamf.sim.runtime import LevelRuntime


@pytest.fixture
def playing(display, tmp_path):
    @contextmanager
    def start(*options, **settings):
        with running(display, "-m", "bamf", *play_the_yard(tmp_path), *options, **settings) as game:
            game.wait_for_thief(1.5, 28)
            yield game

    return start


def test_a_level_is_won_with_mouse_and_keys(playing, tmp_path, backend):
    with playing("--backend", backend) as game:
        game.click(8.5, 23)
        game.wait_for_thief(8.5, 25)
        for column in (30.5, 47):  # the loot, and a few steps from the exit
            game.click(column, 28)
            game.wait_for_thief(column, 28)
        game.xdotool("keydown", "d")
        game.wait_until(menu_is_up)
        game.xdotool("keyup", "d", "key", "q")
        assert game.process.wait(TIMEOUT) == 0
    last = recorded(tmp_path)[-1]
    assert (last.status, last.tally.teleports) == ("won", 3)


def test_a_death_and_an_instant_retry(playing, tmp_path):
    with playing() as game:
        game.click(5, 3)
        game.wait_until(lambda screen: (screen[50:80, 300:980] == (255, 72, 72)).all(axis=2).sum() > 200)
        game.xdotool("key", "r")
        game.wait_for_thief(1.5, 28)
        assert game.close() == 0
    assert {state.status for state in recorded(tmp_path)} == {"playing"}


def test_a_stall_does_not_throw_the_thief_through_a_wall(playing, tmp_path):
    started = time.monotonic()
    with playing() as game:
        game.xdotool("keydown", "Right")
        game.process.send_signal(signal.SIGSTOP)
        time.sleep(5)
        game.process.send_signal(signal.SIGCONT)
        game.wait_for_thief(7.65, 28)
        game.xdotool("keyup", "Right")
        assert game.close() == 0
    states = recorded(tmp_path)
    assert 6.5 < max(state.thief.x for state in states) / 36000 <= 7.65
    assert len(states) / 60 < time.monotonic() - started - 4.8, "the stall was not played through"


def test_the_cursor_is_true_in_a_resized_window(playing, tmp_path, backend):
    with playing("--backend", backend) as game:
        # 960 x 540 of picture, with bars of 90 above and below.
        game.xdotool("windowsize", "--sync", game.window, 960, 720)
        game.wait_for_thief(1.5, 28 + 6, scale=15)
        game.click(6, 27 + 6, scale=15)
        game.wait_for_thief(6, 28 + 6, scale=15)
        assert (game.close(), game.process.stderr.read()) == (0, ""), "it did not fall back to the CPU"
    arrival = next(state for state in recorded(tmp_path) if state.tally.teleports)
    assert [units / 36000 for units in arrival.thief.centre] == approx([6, 27], abs=0.05)


@pytest.mark.parametrize(
    "fault",
    [{"LIBGL_DRIVERS_PATH": "/nonexistent"}, {"MESA_GL_VERSION_OVERRIDE": "2.1"}, {}],
    ids=["broken", "old", "software"],
)
def test_without_good_gl_it_says_so_in_one_line_and_plays_on_the_cpu(playing, fault):
    with playing(**fault) as game:
        assert game.close() == 0
        [line] = game.process.stderr.read().splitlines()
    assert line.startswith("bamf: ") and line.endswith("playing on the CPU")


def test_from_a_first_launch_through_a_level_to_quitting_and_continuing(display, home):
    level, replay = shipped_run(campaign_names()[0])
    first, second = [command.teleport for command in replay.commands() if command.teleport][:2]

    def play_and_quit(aim, view):
        with running(display, "-m", "bamf") as game:
            game.wait_until(menu_is_up)
            # The camera soon leans towards the cursor, which keeps its place. So aim before the level shows.
            game.xdotool("mousemove", *map(round, view.pixel(aim)), "key", "Return")
            game.wait_until(lambda screen: not menu_is_up(screen))
            game.xdotool("key", "Shift_L", "click", 1)
            clock = game.screen()[14:40, 1200:1266]
            game.wait_until(lambda screen: (screen[14:40, 1200:1266] != clock).any())
            game.xdotool("key", "Escape")
            game.wait_until(menu_is_up)
            game.xdotool("key", "Up", "key", "Return")
            assert game.process.wait(TIMEOUT) == 0
        [path] = (home / "unfinished").glob("*.json")
        saved = json.loads(path.read_text())
        run = Run(LevelRuntime(level))
        for command in parse_replay(saved["replay"]).commands():
            run.advance(command)
        assert run.state.thief.x / 36000 == approx(aim[0] / 36000, abs=0.1)
        return run

    assert not home.exists()
    left = play_and_quit(first, Session(Run(LevelRuntime(level))).view((1280, 720)))
    assert play_and_quit(second, Session(left).view((1280, 720))).state.tally.teleports == 2


def test_going_to_another_window_pauses(playing, display):
    with playing() as game, running(display, Path(__file__).parents[2] / "examples" / "torchlight.py") as other:
        other.xdotool("windowmove", other.window, 1290, 0)
        game.wait_until(lambda screen: (screen[95:125, 440:840] == (255, 208, 92)).all(axis=2).sum() > 200)


def test_a_watched_replay_plays_in_the_window_and_closes(display, tmp_path):
    (tmp_path / "yard.bamf").write_text(YARD)
    (tmp_path / "a.replay").write_text("bamf-replay 1\n30 teleport 6 28\n60 end")
    with running(display, "-m", "bamf", "replay", tmp_path / "yard.bamf", tmp_path / "a.replay", "--watch") as game:
        game.wait_for_thief(6, 28)
        assert game.process.wait(TIMEOUT) == 0


def test_a_save_shows_in_the_running_game_and_a_broken_one_shows_its_errors(playing, tmp_path):
    with playing() as game:
        game.click(5, 28)
        game.wait_for_thief(5, 28)
        (tmp_path / "yard.bamf").write_text(YARD.replace("$", "X"))
        game.wait_until(lambda screen: (screen[635:665, :400] == (255, 72, 72)).all(axis=2).sum() > 100)
        (tmp_path / "yard.bamf").write_text(YARD.replace("#" * 64, "###....." + "#" * 56, 1))
        game.wait_for_thief(5, 29)
        assert game.close() == 0
    assert recorded(tmp_path)[-1].tally.teleports == 1, "the run up to the reload is what is recorded"


def test_the_players_own_levels_are_in_the_menu(display, home):
    (home / "levels").mkdir(parents=True)
    (home / "levels" / "yard.bamf").write_text(YARD)
    with running(display, "-m", "bamf") as game:
        game.wait_until(menu_is_up)
        game.xdotool("key", "Down", "Return", "Up", "Return", "Return", "Return", "Shift_L")
        game.wait_for_thief(1.5, 28)


# With no window manager nothing can be dragged, so the event that SDL makes of a drop is posted in its place.
DROP = """
import sys, threading, time, pygame
from bamf.cli import app

def drop():
    while not pygame.display.get_init():
        time.sleep(0.1)
    pygame.event.post(pygame.Event(pygame.DROPFILE, file=sys.argv[1]))

threading.Thread(target=drop).start()
app([])
"""


def test_a_dropped_file_is_played(display, tmp_path):
    (tmp_path / "yard.bamf").write_text(YARD)
    with running(display, "-c", DROP, tmp_path / "yard.bamf") as game:
        game.wait_for_thief(1.5, 28)
