"""What is kept between launches, and what becomes of it when things go wrong."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pygame
import pytest
from campaign import played
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from player import launched
from pytest import approx
from support import BRIGHT, bamf, level_text, shaft

from bamf.app import ledger
from bamf.level.files import name_of, path_of
from bamf.render.blueprint import Blueprint
from bamf.saves.crash import CrashError
from bamf.saves.saves import Saves
from bamf.sim import run

pytestmark = pytest.mark.usefixtures("no_display")

ROWS = shaft(28, ".@.......!.........G.............$...........................>..\n" + ("#" * 64 + "\n") * 7)
YARD = level_text(ROWS, "G = guard patrol=$,G", "ambient: intensity=0.1")
RELEASED = Path(__file__).parent / "released"


@pytest.fixture
def yard(tmp_path):
    (tmp_path / "yard.bamf").write_text(YARD)
    return tmp_path / "yard.bamf"


def play_a_while(player, yard, x=9.5):
    player.drop(yard)
    player.click_tile(x, 28)
    player.wait(2)


def win(player, yard):
    play_a_while(player, yard, 33.5)
    player.click_tile(61.5, 28)
    player.wait(0.3)
    assert player.state.won


def contents(home):
    return {
        str(path.relative_to(home)): path.read_bytes()
        for path in home.rglob("*")
        if path.is_file() and path.name != ".lock"
    }


def test_quitting_in_mid_air_resumes_there_with_the_checkpoints_and_the_map(yard):
    with launched() as player:
        play_a_while(player, yard)
        player.click_tile(5, 20)
        player.wait(0.3)
        left, seen = player.state, player.shell.scene.session.painter.blueprint.pack()
    yard.write_text(level_text("@\n#", light=BRIGHT))  # The save holds the level as it was.
    with launched() as player:
        player.choose("Continue")
        player.wait(1)
        assert (player.state, player.shell.scene.session.painter.blueprint.pack()) == (left, seen)
        player.keys("R")
        assert player.place[0] == approx(9.5, abs=0.1)


@pytest.mark.parametrize("shortcut", [None, ["[1, 2]", ""]], ids=["by its shortcut", "from the start"])
def test_a_long_run_resumes_to_the_same_state_and_records_as_one_replay(home, shortcut, monkeypatch):
    stage, commands, states = played("gasworks")
    long_run, saves, steps = run.Run(stage), Saves(home), []
    for command in commands[:4000]:
        long_run.advance(command)
    ledger.keep_unfinished(
        saves, "gasworks", "gasworks", path_of("gasworks").read_text("utf-8"), long_run, Blueprint(stage)
    )
    ledger.note_last_played(saves, "gasworks")
    saves.close()
    path = home / "unfinished" / "gasworks.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | ({"shortcut": shortcut} if shortcut else {})))
    monkeypatch.setattr(run, "step", lambda *tick, step=run.step: steps.append(1) or step(*tick))
    with launched() as player:
        player.choose("Continue")
        assert (player.state, player.shell.scene.recording) == (states[4000], long_run.replay())
    assert (len(steps) < 3500) == (shortcut is None)


def test_a_kill_loses_only_the_last_few_seconds(yard, home):
    with launched() as player:
        play_a_while(player, yard)
        player.wait(9)
        player.shell.saves.close()
        shutil.copytree(home, home.with_name("killed"))
        player.shell.scene.referee = player.shell.scene.referee._replace(save=lambda _: None)
    shutil.rmtree(home)
    home.with_name("killed").rename(home)
    with launched() as player:
        player.choose("Continue")
        assert player.state.tick >= 600


def test_each_level_keeps_its_own_unfinished_run_until_it_is_knowingly_replaced(yard, home):
    (home / "levels").mkdir(parents=True)
    yard = yard.rename(home / "levels" / yard.name)
    with launched() as player:
        play_a_while(player, yard)
        player.keys("ESCAPE")
        player.choose("Title screen", "Levels")
        player.keys("RETURN RETURN SPACE")
        player.wait(0.3)
    with launched() as player:
        player.choose("Levels", "Your own levels", "yard", "Start again", "Keep it", "Carry on")
        assert player.state.tick == 120


def test_a_win_leaves_nothing_to_resume(yard, home):
    with launched() as player:
        play_a_while(player, yard)
        player.keys("ESCAPE")
        win(player, yard)
    assert list(contents(home)) == ["progress.json"]


def test_two_launches_at_once_keep_each_others_wins(yard, home):
    other = Saves(home)
    with launched() as player:
        player.choose("Mode")
        win(player, yard)
    other.change_progress(lambda progress: progress.with_ironman(3))
    other.change_settings(hints=False)
    other.close()
    both = Saves(home)
    assert (len(both.progress.records), both.progress.ironman, bool(both.progress.last_played)) == (1, 3, True)
    assert (both.settings.mode, both.settings.hints) == ("rewind", False)


def test_dropping_a_file_offers_its_unfinished_run(yard):
    with launched() as player:
        play_a_while(player, yard)
        player.send(pygame.WINDOWFOCUSLOST)
        assert player.shell.saves.unfinished(name_of(yard)), "going to another window saves"
    with launched() as player:
        player.drop(yard, afresh=False)
        player.choose("Carry on")
        assert player.state.tick == 120


def test_saving_a_level_unchanged_leaves_the_run_alone(yard):
    with launched() as player:
        play_a_while(player, yard)
        yard.write_text(YARD)
        player.wait(0.5)
        assert player.state.tick == 150


def test_finishing_an_old_version_keeps_the_new_versions_best(yard, home):
    with launched() as player:
        play_a_while(player, yard, 33.5)
    old = contents(home / "unfinished")
    yard.write_text(YARD.replace("!", "."))
    with launched() as player:
        win(player, yard)
        best = player.shell.saves.progress.records
    for name, content in old.items():
        (home / "unfinished" / name).write_bytes(content)
    with launched() as player:
        player.choose("Continue")
        player.keys("F1")
        player.click_tile(61.5, 28)
        player.wait(0.3)
        assert player.state.won and player.shell.saves.progress.records == best
        player.choose("Play again")
        assert not player.shell.scene.run.stage.checkpoints


def test_a_missing_background_costs_no_unfinished_run(yard):
    picture = yard.with_name("b.png")
    Image.new("RGB", (4, 4)).save(picture)
    yard.write_text(YARD.replace("bamf 1", "bamf 1\nbackground: b.png"))
    with launched() as player:
        play_a_while(player, yard)
    with launched() as player:
        hidden = picture.rename(picture.with_name("c.png"))
        player.choose("Continue")
        hidden.rename(picture)
        player.choose("Continue")
        assert player.state.tick == 120


def test_an_ironman_run_that_new_rules_would_kill_begins_its_level_again(monkeypatch):
    with launched() as player:
        player.keys("DOWN DOWN LEFT UP UP RETURN SPACE")
        player.wait(1.5)
    monkeypatch.setattr("bamf.sim.tuning.FATAL", 1)
    with launched() as player:
        player.choose("Continue run")
        assert (player.state.status, player.state.tick) == ("playing", 0)


def test_odd_names_and_text_with_no_width(home):
    (home / "levels").mkdir(parents=True)
    text = level_text(shaft(2, "@h>\n###"), 'h = hint text="a \ufe0f {jump}, b"', "title: \ufe0f")
    (home / "levels" / os.fsdecode(b"caf\xe9 100%25.bamf")).write_text(text, "utf-8")
    with launched() as player:
        player.choose("Levels", "Your own levels")
        player.keys("RETURN RETURN SPACE")
        player.wait(0.5)
        assert player.state.tick == 30


@pytest.fixture
def saved(yard, home):
    """A folder with a file of each kind."""
    with launched() as player:
        player.choose("Mode")
        win(player, yard)
        play_a_while(player, yard)
    return contents(home)


@pytest.mark.parametrize("damage", [b"", b'{"version": 1, "rec', b"\xff\xfe", b"[]", b"{}", b"[" * 100_000], ids=len)
def test_a_damaged_file_is_set_aside_and_reported(saved, home, damage, capsys):
    for number in (1, 2):
        (home / "settings.json").write_bytes(damage)
        with launched() as player:
            assert (abs(player.picture()[100:540, :30] - (255, 158, 56)).max(axis=2) < 70).sum() > 50, (
                "it is on screen too"
            )
            assert player.shell.saves.progress.records
        assert (home / f"settings.json.damaged-{number}").read_bytes() == damage
        assert f"set aside as settings.json.damaged-{number}" in capsys.readouterr().err


def test_an_unfinished_run_that_cannot_be_played_is_set_aside(saved, home, capsys):
    [path] = (home / "unfinished").iterdir()
    path.write_text(json.dumps(json.loads(path.read_text()) | {"replay": "nonsense"}))
    with launched() as player:
        player.choose("Continue")
        assert (player.labels, player.state.tick) == ([], 0)
    assert "nonsense" in path.with_name(f"{path.name}.damaged-1").read_text()
    assert "set aside" in capsys.readouterr().err


def test_files_from_a_newer_version_are_never_touched(saved, yard, home, capsys):
    for name in saved:
        (home / name).write_text('{"version": 2, "records": 7}')
    before = contents(home)
    with launched() as player:
        player.choose("Mode")
        play_a_while(player, yard)
        player.keys("ESCAPE")
        win(player, yard)
    assert contents(home) == before
    lines = said(capsys)
    assert all(any(name in line and "newer" in line for line in lines) for name in saved)


def said(capsys):
    return capsys.readouterr().err.splitlines()


@pytest.mark.parametrize(
    ("call", "code", "words"),
    [("fsync", errno.ENOSPC, "no space left"), ("replace", errno.EROFS, "read-only file system")],
)
def test_a_full_or_read_only_disk_loses_nothing_and_says_so(saved, yard, home, call, code, words, monkeypatch, capsys):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, call, refuse)
    with launched() as player:
        player.choose("Mode")
        play_a_while(player, yard, 5)
        assert player.shell.settings.mode == "ironman", "the change holds for now"
    assert contents(home) == saved
    assert [words in line and "is safe" in line for line in said(capsys)] == [True] * 3


KILLED_WHILE_WRITING = """
import os, signal
from bamf.data import home
from bamf.saves.saves import Saves

os.fsync = lambda file: (os.ftruncate(file, 9), os.kill(os.getpid(), signal.SIGKILL))
saves = Saves(home())
saves.change_progress(lambda progress: progress.with_ironman(5))
saves.close()
"""


def test_a_kill_during_a_write_loses_nothing(saved, home):
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING]).returncode == -signal.SIGKILL
    saves = Saves(home)
    assert contents(home).items() >= saved.items() and saves.progress.records and not saves.new_problems()


def test_settings_as_an_editor_saves_them(saved, home):
    (home / "settings.json").write_bytes(b"\xef\xbb\xbf" + saved["settings.json"].replace(b"\n", b"\r\n") + b"\r\n")
    assert Saves(home).settings.mode == "rewind"


ANYTHING = st.recursive(
    st.none() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["jump", "house"]), inner),
)


@given(st.data())
def test_any_value_in_any_field_is_either_played_with_or_set_aside(saved, home, data):
    name = data.draw(st.sampled_from(sorted(saved)))
    fields = json.loads(saved[name])
    changed = json.dumps(fields | {data.draw(st.sampled_from(sorted(fields))): data.draw(ANYTHING)}).encode()
    shutil.rmtree(home)
    (home / "unfinished").mkdir(parents=True)
    for each, content in (saved | {name: changed}).items():
        (home / each).write_bytes(content)
    with launched((320, 180)) as player:
        player.shell.pages[-1].widgets()
        kept = contents(home)
    assert changed in kept.values()


def test_a_crash_leaves_a_log_and_a_replay_that_crashes_again(yard, home, monkeypatch):
    def faulty(stage, state, command, step=run.step):
        if command.teleport and state.tally.teleports:
            raise ZeroDivisionError("a bug")
        return step(stage, state, command)

    monkeypatch.setattr(run, "step", faulty)
    with pytest.raises(CrashError, match="crashes") as crash, launched() as player:
        win(player, yard)
    [report] = (home / "crashes").iterdir()
    assert str(report) in str(crash.value) and "ZeroDivisionError: a bug" in (report / "crash.log").read_text()
    monkeypatch.setattr("bamf.sim.playback.step", faulty)
    with pytest.raises(ZeroDivisionError):
        bamf("replay", report / "level.bamf", report / "run.replay")


@pytest.mark.parametrize("name", ["house", "gasworks"])
def test_a_recording_from_the_first_release_still_wins_on_the_level_of_its_name(name):
    result = bamf("replay", name, RELEASED / f"{name}-0.1.replay")
    assert (result.stdout[:3], result.stderr) == ("won", "")


def test_the_second_releases_saves_open_whole(home, capsys):
    shutil.copytree(RELEASED / "home-0.2", home)
    with launched() as player:
        settings, record = player.shell.settings, player.shell.saves.progress.records["pawnshop"]
        assert (settings.mode, settings.text_size, settings.bindings["jump"]) == ("rewind", 1.2, ("button 2",))
        assert (record.ticks, len(record.medals)) == (2270, 4)
        player.choose("Continue")
        assert (player.shell.scene.run.stage.level.title, player.state.tick) == ("Saint Odo's", 600)
    assert said(capsys) == []
