"""Tests that `bamf replay` says when, where and by whom the thief was seen."""

import pytest
from helpers.support import BRIGHT, bamf, corridor, level_text


@pytest.mark.parametrize(
    ("watcher", "lines"),
    [
        (
            "sentry facing=left",
            ["seen on tick 23, after 0.40 s, at (0.5, 3.1) in bright light, by the sentry 'W' at (6.5, 3.1)"],
        ),
        (
            "camera direction=-90",
            ["seen on tick 23, after 0.40 s, at (0.5, 3.1) in bright light, by the camera 'W' at (6.5, 3.5)"],
        ),
        ("guard facing=right", []),
    ],
    ids=["sentry", "camera", "nobody"],
)
def test_each_sighting_has_one_line_after_the_summary(tmp_path, watcher, lines):
    (tmp_path / "a.bamf").write_text(level_text(corridor("@.....W.>"), f"W = {watcher}", BRIGHT))
    (tmp_path / "a.replay").write_text("bamf-replay 1\n200 end")
    assert bamf("replay", tmp_path / "a.bamf", tmp_path / "a.replay").stdout.splitlines()[1:] == lines
