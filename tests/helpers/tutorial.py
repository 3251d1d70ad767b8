"""The tutorial's steps, read from its page."""

import re
from pathlib import Path

from bamf.analysis.checks import check_level
from bamf.level import parse_level
from bamf.sim.runtime import LevelRuntime

DOCS = Path(__file__).parents[2] / "docs"


def tutorial_blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / "tutorial.md").read_text("utf-8"), re.DOTALL)


def apply_tutorial(text):
    for block in tutorial_blocks("diff"):
        lines = block.splitlines()
        for (mark, old), (_, new) in zip(*([(line[0], line[1:]) for line in lines[i::2]] for i in (0, 1)), strict=True):
            assert text.count(f"\n{old}\n") == 1
            text = text.replace(f"\n{old}\n", f"\n{new}\n" if mark == "-" else f"\n{old}\n{new}\n")
        assert check_level(LevelRuntime(parse_level(text))) == []
    return text
