"""Tests that every command finds the same file for a name, and that none writes over a file that a level needs."""

from pathlib import Path

import pytest
from helpers.support import bamf, level_text
from PIL import Image

from bamf.level import find_level
from bamf.replay.format import Replay, format_replay

TEXT = level_text("...\n@.>\n###", light="background: wall.png")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (4, 4), "red").save("wall.png")


@pytest.mark.parametrize("command", ["solve", "render"])
@pytest.mark.parametrize("output", ["wall.png", "other/../wall.png"])
def test_no_output_replaces_the_background(command, output):
    Path("a.bamf").write_text(TEXT, "utf-8")
    Path("other").mkdir()
    before = Path("wall.png").read_bytes()
    result = bamf(command, "a", "-o", output)
    assert (result.exit_code, "being read" in result.stderr, Path("wall.png").read_bytes()) == (1, True, before)


@pytest.mark.parametrize("command", ["play a --record", "replay a a.replay -o", "replay copy.replay -o"])
def test_no_recording_or_film_replaces_the_background(command, no_display):
    picture = Path("wall.png").rename("wall.gif")  # A film's name must end so, and a picture's may end in anything.
    text, before = TEXT.replace("wall.png", "wall.gif"), picture.read_bytes()
    Path("a.bamf").write_text(text, "utf-8")
    Path("a.replay").write_text("bamf-replay 1\n9 end\n", "utf-8")
    Path("copy.replay").write_text(format_replay(Replay({}, 10, {}, text)), "utf-8")
    result = bamf(*command.split(), "wall.gif")
    assert (result.exit_code, "being read" in result.stderr, picture.read_bytes()) == (1, True, before)


def test_no_output_takes_a_levels_name():
    Path("a.bamf").write_text(TEXT, "utf-8")
    result = bamf("solve", "a", "-o", "a")
    assert (result.exit_code, "would hide a.bamf" in result.stderr, Path("a").exists()) == (1, True, False)


@pytest.fixture
def edited(monkeypatch):
    """Return a function that gives the file on which `bamf edit NAME` opens its window."""

    def run(name):
        stores = []
        monkeypatch.setattr("bamf.editor.launch.launch_editor", lambda level_file, _: stores.append(level_file))
        assert bamf("edit", name).exit_code == 0
        return stores[0].path

    return run


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("act1.5", "act1.5.bamf"),
        ("act1.5.bamf", "act1.5.bamf"),
        ("notes.txt", "notes.txt"),
        ("plain", "plain"),
        ("folder", "folder.bamf"),
        ("house", "house.bamf"),
        ("mine.2", "home/levels/mine.2.bamf"),
        ("house", "home/levels/house.bamf"),
        ("bank/2-vault", "home/levels/bank/2-vault.bamf"),
        ("bank/2-vault.bamf", "home/levels/bank/2-vault.bamf"),
    ],
)
def test_every_command_finds_the_same_file(edited, name, file):
    Path("folder").mkdir()
    Path("home/levels/bank").mkdir(parents=True)
    Path(file).write_text(level_text("...\n@.>\n###", "a = lamp"), "utf-8")
    before = set(Path().rglob("*"))
    assert edited(name).samefile(file) and find_level(name).samefile(file)
    assert "'a' is not used" in bamf("check", name).stderr
    assert ("already exists" in bamf("new", name).stderr, set(Path().rglob("*"))) == (True, before)


@pytest.mark.parametrize(("name", "file"), [("a", "a.bamf"), ("act1.5", "act1.5.bamf"), ("B.BAMF", "B.BAMF")])
def test_new_and_edit_begin_the_file_that_the_others_then_find(edited, name, file):
    assert edited(name) == Path(file)
    assert (bamf("new", name).exit_code, find_level(name)) == (0, Path(file))


def test_a_new_level_joins_the_players_pack_unless_it_is_named_as_a_path(edited):
    Path("home/levels/bank").mkdir(parents=True)
    assert edited("bank/roof").resolve() == Path("home/levels/bank/roof.bamf").resolve()
    assert edited("./bank/roof") == Path("bank/roof.bamf")
