"""Checks, overlays, films, backgrounds, reloading and the tutorial."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from helpers.support import BRIGHT, DIM, bamf, level_text, runtime_of, shaft
from helpers.tutorial import DOCS, after_the_tutorial, tutorial_blocks
from PIL import Image
from pytest import approx

from bamf.analysis.checks import check_level
from bamf.app.hot_reload import WatchedLevel
from bamf.app.session import Session
from bamf.data import STARTER
from bamf.geometry import TILE
from bamf.level import load_level, parse_level
from bamf.render.screenshot import render_level
from bamf.replay.timeline import Run
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command
from bamf.textfile import BadFileError


@pytest.mark.parametrize(
    ("rows", "legend", "place", "words"),
    [
        ("...\n@..\n###", "", (4, 1), "no exit"),
        (".....\n@.>.G\n#####", "G = guard facing=left", (5, 1), "start is in view of the guard on line 5"),
        (
            ".#.......\n@#!>.1G.2\n#########",
            "G = guard patrol=2,1; 1 = marker; 2 = marker",
            (5, 3),
            "checkpoint is in view",
        ),
        ("..\n@.\n" + "..\n" * 15 + ".>\n##", "", (5, 1), "start is over a fatal drop"),
        ("...\n@>!\n##.", "", (5, 3), "checkpoint is over a fatal drop"),
        ("..#.....\n@>#G...1\n#####.##", "G = guard patrol=1; 1 = marker", (5, 8), "cannot walk to this stop"),
        ("...\n@s>\n###", "s = switch", (5, 2), "wired to nothing"),
        ("..\n@>\n##", "a = lamp", (8, 1), "'a' is not used"),
        ("..>\n...\n...\n@..\n###", "", (4, 3), "no floor to stand on at this exit"),
        ("..#G\n..#.\n@>#.\n####", "", (4, 4), "guard has no floor"),
    ],
)
def test_each_warning(rows, legend, place, words):
    [problem] = check_level(runtime_of(rows, legend))
    assert (problem[:2], words in problem.message) == (place, True)


@pytest.mark.parametrize(
    ("rows", "legend"),
    [
        (".....\n@.>.G\n#####", ""),
        (".....\n@.>.G\n#####", "G = guard facing=left asleep=yes"),
        ("..\n@.\n" + "..\n" * 300 + "~>\n##", ""),
    ],
    ids=["behind a sentry", "before a sleeper", "over a pile"],
)
def test_what_is_not_worth_a_warning(rows, legend):
    assert check_level(runtime_of(rows, legend)) == []


def test_the_starter_is_clean_and_not_trivial():
    result = bamf("check", "--deep", STARTER)
    assert (result.exit_code, result.stderr) == (0, "")


def test_the_formats_example_is_clean():
    [text] = re.findall(r"```\n(bamf 1.*?)```", (DOCS / "levels.md").read_text("utf-8"), re.DOTALL)
    assert check_level(LevelRuntime(parse_level(text))) == []


def test_new_never_writes_over_a_file(tmp_path):
    (tmp_path / "a.bamf").write_text("mine")
    assert (bamf("new", tmp_path / "a").exit_code, (tmp_path / "a.bamf").read_text()) == (1, "mine")


def test_the_players_own_levels_are_found_by_name(home):
    (home / "levels").mkdir(parents=True)
    bamf("new", home / "levels" / "mine")
    assert load_level("mine").title == "First Job"


def test_the_tutorial_in_a_text_editor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, *rest = (shlex.split(line)[1:] for block in tutorial_blocks("console") for line in block.splitlines())
    assert bamf(*first).exit_code == 0
    Path("first.bamf").write_text(after_the_tutorial(Path("first.bamf").read_text("utf-8")), "utf-8")
    results = [bamf(*command) for command in rest]
    assert [(result.exit_code, result.stderr) for result in results] == [(0, "")] * 4
    assert results[2].stdout.startswith("won")
    with Image.open("first.gif") as film:
        opening = np.asarray(film.convert("RGB"))
        film.seek(film.n_frames - 1)
        assert film.n_frames > 20 and (np.asarray(film.convert("RGB")) != opening).mean() > 0.1


ROOMS = "..*....#.......\n.......#.......\n@..+...#.G.1...\n" + "#" * 15


@pytest.mark.parametrize(
    ("overlay", "marked", "unmarked"),
    [("cones", (13.5, 2.5), (4.5, 2.5)), ("reach", (5.5, 0.5), (5.5, 2.5)), ("links", (10.5, 2.5), (13.5, 2.5))],
)
def test_overlays(overlay, marked, unmarked):
    level = parse_level(level_text(ROOMS, "G = guard patrol=1; 1 = marker", DIM))
    plain, drawn = (render_level(level, "frame", 20, "cpu", True, overlays) for overlays in ((), [overlay]))
    assert [
        (plain[round(y * 20), round(x * 20)] != drawn[round(y * 20), round(x * 20)]).any()
        for x, y in (marked, unmarked)
    ] == [True, False]


def test_the_bands_overlay_tells_bright_from_dim_from_dark():
    level = parse_level(level_text(shaft(2, "*" + "." * 19 + "\n@\n" + "#" * 20)))
    bright, dim, dark = render_level(level, "frame", 20, "cpu", True, ["bands"])[50, [70, 140, 300]]
    assert (bright.min() > 0.5, dim[0] > dim[2] + 0.2, dark[2] > dark[0] + 0.2) == (True, True, True)


@pytest.fixture
def painted(tmp_path):
    (tmp_path / "mine").mkdir()
    picture = Image.new("RGB", (40, 20), (200, 0, 0))
    picture.paste((0, 200, 0), (20, 0, 40, 20))
    for path in ("mine/Back wall.png", "secret.png", "mine/picture.bmp"):
        picture.save(tmp_path / path)
    (tmp_path / "mine" / "cut.png").write_bytes((tmp_path / "secret.png").read_bytes()[:60])
    Image.new("1", (9000, 1)).save(tmp_path / "mine" / "huge.png")

    def level_with(name):
        (tmp_path / "mine" / "a.bamf").write_text(
            level_text(
                shaft(19, "@" + "." * 39 + "\n" + "#" * 40), light=f"background: {name}\nambient: intensity=0.5"
            ),
            "utf-8",
        )
        return load_level(tmp_path / "mine" / "a.bamf")

    return level_with


def test_a_background_is_stretched_behind_the_walls_and_lit(painted):
    frame = render_level(painted("Back wall.png"), "frame", 20, "cpu", True) * 255
    assert (frame[100, 100], frame[100, 700]) == (approx((100, 0, 0), abs=1), approx((0, 100, 0), abs=1))
    assert frame[402:406, 300:380, 1].mean() > 20


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("../secret.png", "outside"),
        ("..\\secret.png", "outside"),
        ("{}/secret.png", "outside"),
        ("C:secret.png", "outside"),
        ("none.png", "no file"),
        ("a\0.png", "no file"),
        ("a.bamf", "PNG or JPEG"),
        ("picture.bmp", "PNG or JPEG"),
        ("cut.png", "PNG or JPEG"),
        ("huge.png", "8,192"),
    ],
)
def test_a_background_reaches_nothing_but_a_picture_in_its_folder(painted, tmp_path, name, words):
    with pytest.raises(BadFileError, match=f":2:13: error: background: .*{words}"):
        painted(name.format(tmp_path))


def test_a_background_reaches_nothing_through_a_link(painted, tmp_path):
    try:
        (tmp_path / "mine" / "link.png").symlink_to(tmp_path / "secret.png")
    except OSError:
        pytest.skip("needs the right to make symbolic links")
    with pytest.raises(BadFileError, match=r":2:13: error: background: .*outside"):
        painted("link.png")


FLOOR = shaft(3, "@........>\n##########")


def test_a_save_reloads_even_by_rename_and_a_broken_one_keeps_the_last_good_level(tmp_path):
    path, other = tmp_path / "a.bamf", tmp_path / "a.tmp"
    path.write_text(level_text(FLOOR))
    source = WatchedLevel(path)
    assert not source.reloaded(1)
    other.write_text(level_text(FLOOR.replace("@.", "@$")))
    other.replace(path)
    assert (source.reloaded(0.1), len(source.level.objectives), source.errors) == (True, 1, [])
    path.write_text(level_text(FLOOR.replace("@.", "@X")))
    assert (source.reloaded(0.1), len(source.level.objectives)) == (False, 1)
    assert source.errors[0].startswith("a.bamf:7:2: error: unknown glyph")
    path.unlink()
    assert (source.reloaded(0.1), "cannot read" in source.errors[0]) == (False, True)


@pytest.mark.parametrize(
    ("rows", "feet"),
    [(FLOOR, (6.5, 4)), (FLOOR.replace("@........>", "@....###.>"), (6.5, 3)), ("..\n@>\n##", (1.5, 2))],
    ids=["unchanged", "walled in", "shrunk"],
)
def test_a_reload_keeps_the_thief_in_place_or_as_near_as_he_fits(rows, feet):
    session = Session(Run(runtime_of(FLOOR)))
    session.play(1 / 60, lambda: Command(teleport=(round(6.5 * TILE), round(3.125 * TILE))))
    session.change_level(runtime_of(rows, light=BRIGHT))
    state = session.run.state
    assert ((state.thief.x / TILE, state.thief.y / TILE), state.light, session.run.is_from_the_start) == (
        feet,
        1000,
        False,
    )


def test_a_glyph_in_a_shallow_pile_is_a_hole_and_a_lift_is_a_floor():
    [hole] = check_level(runtime_of(shaft(2, "@.~~!~~.>\n#########")))
    assert (hole.column, "hole in the pile" in hole.message) == (5, True)
    rows = "......&..\n..LLL...1\n" + ".........\n" * 3 + "@~~~....>\n#########"
    assert check_level(runtime_of(rows, "L = lift to=1; 1 = marker")) == []
    assert "no floor" in check_level(runtime_of(rows, "L = lift; 1 = marker"))[0].message
