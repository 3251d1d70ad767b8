"""These functions read the tutorial's steps from its page."""

import re
from pathlib import Path

from bamf.analysis.checks import check_level
from bamf.level import parse_level
from bamf.sim.runtime import LevelRuntime

DOCS = Path(__file__).parents[2] / "docs"


def tutorial_blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / "tutorial.md").read_text("utf-8"), re.DOTALL)


def apply_tutorial(text):
    """Return a level's text after the tutorial's diffs, and check that it has no warnings after each.

    A diff's lines come in pairs. The second line replaces the first if that is marked `-`, and otherwise follows it.
    """
    for block in tutorial_blocks("diff"):
        lines = block.splitlines()
        for first, second in zip(lines[::2], lines[1::2], strict=True):
            old, new = first[1:], second[1:]
            assert text.count(f"\n{old}\n") == 1
            text = text.replace(f"\n{old}\n", f"\n{new}\n" if first.startswith("-") else f"\n{old}\n{new}\n")
        assert check_level(LevelRuntime(parse_level(text))) == []
    return text
