"""Tests that the docs' examples run, and that their links lead somewhere."""

import re
import shlex
from pathlib import Path

import numpy as np
from helpers.support import bamf
from helpers.tutorial import DOCS, apply_tutorial, tutorial_blocks
from PIL import Image
from pytest import approx

from bamf.analysis.checks import check_level
from bamf.level import parse_level
from bamf.level.reference import reference_page
from bamf.replay.format import parse_replay
from bamf.sim.runtime import LevelRuntime


def code_blocks(page, opening):
    found = re.findall(r"```\w*\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    return [block for block in found if block.startswith(opening)]


def test_the_reference_page_is_current():
    assert (DOCS / "level-reference.md").read_text("utf-8") == reference_page()


def test_the_example_replay_parses():
    assert parse_replay(*code_blocks("commands.md", "bamf-replay")).length == 91


def test_the_docs_lighting_example_runs():
    names = {}
    for block in code_blocks("lighting.md", "from bamf"):
        exec(block, names)
    assert (names["light"].shape, names["above"][0]) == ((720, 1280, 3), approx(1))
    assert names["below"][0] < 0.1 and names["is_hidden"] and names["scene"].light_at((50, 100))[0] > 0.5


def test_every_link_in_the_docs_leads_somewhere():
    pages = [*DOCS.parent.glob("*.md"), *DOCS.glob("*.md")]
    links = [page.parent / target for page in pages for target in re.findall(r"\]\(([^#)]+)", page.read_text("utf-8"))]
    assert links and [link for link in links if not link.exists()] == []


def test_the_example_levels_have_no_warnings():
    texts = re.findall(r"```\n(bamf 1.*?)```", (DOCS / "levels.md").read_text("utf-8"), re.DOTALL)
    assert [check_level(LevelRuntime(parse_level(text))) for text in texts] == [[], [], []]


def test_the_tutorial_works_in_a_text_editor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = [line for block in tutorial_blocks("console") for line in block.splitlines()]
    monkeypatch.setattr("bamf.app.export.gif.SIZE", (256, 144))
    first, *rest = (shlex.split(line.removeprefix("uv run bamf ")) for line in lines)
    assert bamf(*first).exit_code == 0
    Path("first.bamf").write_text(apply_tutorial(Path("first.bamf").read_text("utf-8")), "utf-8")
    results = [bamf(*command) for command in rest]
    assert [(result.exit_code, result.stderr.count("\n")) for result in results] == [(0, 1), (0, 0), (0, 0), (0, 0)]
    assert "note: this loot is trivial" in results[0].stderr
    assert results[2].stdout.startswith("won")
    with Image.open("first.gif") as film:
        opening = np.asarray(film.convert("RGB"))
        film.seek(film.n_frames - 1)
        assert film.n_frames > 20 and (np.asarray(film.convert("RGB")) != opening).mean() > 0.1
