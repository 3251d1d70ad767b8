"""Tests of what becomes of stored files when they are damaged, shared, or cannot be written."""

import errno
import json
import os
import shutil
import subprocess
import sys

import pytest
from helpers.player import LEGIBLE, launched
from helpers.support import level_text, shaft
from helpers.yard import folder_contents, play_a_while, win, write_yard
from hypothesis import given
from hypothesis import strategies as st

from bamf.saves.saves import Saves

pytestmark = pytest.mark.usefixtures("no_display")


@pytest.fixture
def yard(tmp_path):
    return write_yard(tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows a name that is not Unicode")
def test_a_level_with_an_odd_name_and_text_with_no_width_can_be_played(home):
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
    """Fill the player's folder with a file of each kind, and return their contents."""
    with launched() as player:
        player.choose("Mode")
        win(player, yard)
        play_a_while(player, yard)
    return folder_contents(home)


@pytest.mark.parametrize("damage", [b"", b'{"version": 1, "rec', b"\xff\xfe", b"[]", b"{}", b"[" * 100_000], ids=len)
def test_a_damaged_file_is_set_aside_and_reported(saved, home, damage, capsys):
    for number in (1, 2):
        (home / "settings.json").write_bytes(damage)
        with launched(LEGIBLE) as player:
            assert (abs(player.picture()[100:540, :30] - (255, 158, 56)).max(axis=2) < 70).sum() > 50, (
                "it is on screen too"
            )
            assert player.app.saves.progress.records
        assert (home / f"settings.json.damaged-{number}").read_bytes() == damage
        assert f"set aside as settings.json.damaged-{number}" in capsys.readouterr().err


def test_an_unfinished_run_that_cannot_be_played_is_set_aside(saved, home, capsys):
    [path] = (home / "unfinished").glob("*.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"replay": "nonsense"}))
    with launched() as player:
        player.choose("Continue")
        assert (player.labels, player.state.tick) == ([], 0)
    assert "nonsense" in path.with_name(f"{path.name}.damaged-1").read_text()
    assert "set aside" in capsys.readouterr().err


def test_files_from_a_newer_version_are_never_touched(saved, yard, home, capsys):
    for name in saved:
        (home / name).write_text('{"version": 3, "records": 7}')
    before = folder_contents(home)
    with launched() as player:
        player.choose("Mode")
        play_a_while(player, yard)
        player.keys("ESCAPE")
        win(player, yard)
    assert folder_contents(home).items() >= before.items()
    lines = stderr_lines(capsys)
    assert all(any(name in line and "newer" in line for line in lines) for name in saved)


def stderr_lines(capsys):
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
        assert player.app.settings.mode == "ironman", "the change holds for now"
    assert folder_contents(home) == saved
    assert [words in line and "is safe" in line for line in stderr_lines(capsys)] == [True] * 3


KILLED_WHILE_WRITING = """
import os
from bamf.data import home
from bamf.saves.saves import Saves

os.fsync = lambda file: (os.ftruncate(file, 9), os._exit(9))
saves = Saves(home())
saves.change_progress(lambda progress: progress.with_ironman_win("house"))
saves.close()
"""


def test_a_kill_during_a_write_loses_nothing(saved, home):
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING]).returncode == 9
    saves = Saves(home)
    assert folder_contents(home).items() >= saved.items() and saves.progress.records and not saves.new_problems()


WRITER = """
import sys
from bamf.data import home
from bamf.saves.progress import Record
from bamf.saves.saves import Saves

saves = Saves(home())
print(flush=True)
input()
for number in range(40):
    name, records = f"{sys.argv[1]}{number}", [Record("level", 1, number, "", frozenset())]
    saves.change_progress(lambda progress, name=name, records=records: progress.with_records(name, records))
saves.close()
"""


def test_games_that_write_at_the_same_moment_lose_no_win(home):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, name], **pipes) for name in "abc"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate()
    assert len(Saves(home).progress.records) == 120


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("settings", {"text_size": 9}),
        ("settings", {"slow_aim": "new"}),
        ("progress", {"ironman": 12}),
        ("progress", {"last_played": 4}),
    ],
    ids=str,
)
def test_one_bad_value_costs_only_itself(saved, home, name, fault, capsys):
    damaged = json.dumps(json.loads(saved[f"{name}.json"]) | fault)
    (home / f"{name}.json").write_text(damaged)
    for _ in range(2):
        with launched() as player:
            assert (player.app.settings.mode, len(player.app.saves.progress.records)) == ("rewind", 1)
    assert (home / f"{name}.json.damaged-1").read_text() == damaged
    assert [next(iter(fault)) in line for line in stderr_lines(capsys)] == [True]


def test_a_bad_record_spares_those_on_the_levels_other_versions(saved, home):
    fields = json.loads(saved["progress.json"])
    [records] = fields["records"].values()
    records.insert(0, records[0] | {"level": "another", "ticks": "soon"})
    (home / "progress.json").write_text(json.dumps(fields))
    assert [[each.ticks for each in kept] for kept in Saves(home).progress.records.values()] == [[records[1]["ticks"]]]


def test_settings_with_a_byte_order_mark_and_windows_line_endings_load(saved, home):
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
    with launched() as player:
        player.app.pages[-1].widgets()
        kept = folder_contents(home)
    assert changed in kept.values()
