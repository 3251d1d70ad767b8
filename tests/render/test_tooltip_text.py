"""Tooltips say what the rules would do with a thing now."""

import pytest
from helpers.support import Played, runtime_of

from bamf.geometry import Cell
from bamf.render.frame import RenderFrame
from bamf.render.overlay.aiming.tooltips import tooltip_at
from bamf.render.world.entities import EntityIndex


@pytest.mark.parametrize(
    ("thing", "legend", "actions", "words"),
    [
        ("$", "", "", "Jewel. You came for this. Touch it to take it"),
        ("$", "", "0 +use", "Jewel. Barred until the alarm stops"),
        ("?", "", "0 +use", "Idol. Barred until the alarm stops"),
        ("&", "", "0 +use", "Safe. Barred until the alarm stops"),
        ("$", "", "0 teleport 5.5 1.125", None),
        ("&", "& = safe time=0.1", "0 teleport 5.5 1.125; 1 +use", "Safe. Done"),
        ("/", "/ = door key=k", "", "Door. Locked: find its key. Guards can still come through"),
        ("/", "/ = door open=yes", "", "Door. Open for now"),
        ("C", "C = camera on=no", "", "Camera. Switched off, so it sees nothing"),
        ("G", "G = guard asleep=yes", "", "Guard. Asleep: he hears, but does not see"),
        ("s", "s = switch time=6", "", "Dial. It works whatever its wires lead to, for 6 s"),
        ("L", "L = lift", "", "Lift. A platform that stays put"),
    ],
)
def test_a_tooltip_says_what_the_rules_would_do_now(thing, legend, actions, words):
    runtime = runtime_of(f".........\nh@...{thing}..k\n#########", f"h = holdout time=0.1; k = key; {legend}")
    frame = RenderFrame(runtime, Played(runtime, f"{actions}; 20 end").last)
    assert tooltip_at(frame, EntityIndex(runtime.level), Cell(5, 1).centre) == words
