"""Tests that the architecture page is true: its worked example works, and the things that it names exist."""

import json
import re
import shutil
import subprocess
import sys

import numpy as np
from helpers.support import BRIGHT, level_text
from helpers.tutorial import DOCS
from PIL import Image

ROOT = DOCS.parent
PAGE = (DOCS / "architecture.md").read_text("utf-8")

# One process runs every command, since each would otherwise load the kernels again.
COMMANDS = """
from bamf.cli import app
for name in ("with", "without"):
    app(["render", name, "-o", f"{name}.png", "--reveal", "--backend", "cpu"], standalone_mode=False)
app(["replay", "with", "walk.replay", "--trace"], standalone_mode=False)
"""


def apply_example(project):
    """Make each of the page's changes. A block with no unmarked lines is a new file."""
    for name, block in re.findall(r"```diff\n\+\+\+ (\S+)\n(.*?)```", PAGE, re.DOTALL):
        lines = block.splitlines(keepends=True)
        before = "".join(line[1:] for line in lines if line[0] == " ")
        after = "".join(line[1:] for line in lines)
        if before:
            text = (project / name).read_text("utf-8")
            assert text.count(before) == 1, f"the page no longer matches {name}"
            after = text.replace(before, after)
        (project / name).write_text(after, "utf-8")


def test_the_worked_example_adds_a_thing_that_is_parsed_heard_and_drawn(tmp_path):
    for folder in ("bamf", "assets", "shaders"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    apply_example(tmp_path)
    rows = "...............\n@..f.........G>\n###############"
    (tmp_path / "with.bamf").write_text(level_text(rows, "f = floorboard noise=12", BRIGHT))
    (tmp_path / "without.bamf").write_text(level_text(rows.replace("f", "."), light=BRIGHT))
    (tmp_path / "walk.replay").write_text("bamf-replay 1\n0 +right\n0 +sneak\n90 end\n")

    output = subprocess.run([sys.executable, "-c", COMMANDS], cwd=tmp_path, check=True, stdout=subprocess.PIPE).stdout
    trace = [json.loads(line) for line in output.splitlines()]
    noises = [event for line in trace for event in line["events"] if event["type"] == "noise"]
    assert [(noise["x"], noise["radius"]) for noise in noises if not noise["urgent"]] == [(3.5, 12)]
    assert trace[-1]["guards"][0]["state"] != "calm"
    with Image.open(tmp_path / "with.png") as one, Image.open(tmp_path / "without.png") as other:
        differs = (np.asarray(one) != np.asarray(other)).any(axis=2)
    assert differs[35:40, 62:78].mean() > 0.4


def test_every_path_that_the_page_names_exists():
    paths = re.findall(r"`((?:bamf|tests|assets|\.ci)/[\w./-]*)`", PAGE)
    assert len(paths) > 30
    assert [path for path in paths if "NAME" not in path and not (ROOT / path).exists()] == []


def test_each_table_is_where_the_page_says():
    tables = re.findall(r"^\| `([A-Z_]+)` \| `(\S+)` \|", PAGE, re.MULTILINE)
    assert len(tables) == 9
    for name, path in tables:
        assert re.search(rf"^{name}\b", (ROOT / path).read_text("utf-8"), re.MULTILINE), name
