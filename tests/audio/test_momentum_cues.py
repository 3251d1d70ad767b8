"""Chutes, boards, crashes and carried things are heard, and speed is heard whichever way it points."""

import pytest
from helpers.hearing import Heard, room
from helpers.support import shaft

from bamf.audio.names import EffectLoop, SoundEffect

KINDS = {"C": "chute", "W": "boards", "B": "sandbag", "L": "lantern", "S": "guard"}
THROW = "0 +carry; 2 -carry; 5 teleport 3.5 {}; 7 +carry; 9 teleport 0.5 20.1; 90 end"


def heard(rows, actions):
    return Heard(rows, actions, ";".join(f"{glyph} = {kind}" for glyph, kind in KINDS.items() if glyph in rows))


@pytest.mark.parametrize(
    ("rows", "actions", "expected"),
    [
        (room("@C....#", 20), "0 teleport 1.5 10; 90 end", "teleport chute crash"),
        (room("@C....#", 20), "0 teleport 1.5 1; 90 end", "teleport chute fatal_landing death"),
        (shaft(12, "@..\n#WW\n#~~\n###"), "0 teleport 2 3; 70 end", "teleport boards pile"),
        (room("@C....S" + "." * 20, 20), "0 teleport 1.5 10; 70 end", "teleport chute bowled_over slump"),
        (room("@B...", 20), THROW.format(9), "heave teleport toss teleport thud"),
        (room("@B.~.", 20), THROW.format(9), "heave teleport toss teleport pile"),
        (room("@L...", 20), THROW.format(18), "handle teleport toss teleport clank"),
        (room("@L...", 20), THROW.format(9), "handle teleport toss teleport clank shatter"),
    ],
)
def test_what_happens_is_heard(rows, actions, expected):
    assert [name for name in heard(rows, actions).names() if name != "soft_landing"] == expected.split()


def test_an_item_is_heard_from_where_it_lands_and_not_beyond_earshot():
    actions = "0 +carry; 2 -carry; 5 teleport {} 2; 7 +carry; 9 teleport 0.5 9.1; 70 end"
    near, far = (heard(room("@B" + "." * 40, 9), actions.format(x)).of(SoundEffect.THUD) for x in (12, 40))
    assert near[0].gain.right > 2 * near[0].gain.left and not near[0].muffled and not far


def test_sideways_speed_blows_warns_and_skids_as_long_as_it_lasts():
    flight = heard(room("@C" + "." * 120, 20), "0 teleport 1.5 1; 400 end")
    speeds = [state.thief.vx for state in flight.states]
    fastest = speeds.index(max(speeds))
    loops = EffectLoop.WIND, EffectLoop.SHRIEK, EffectLoop.SKID
    assert [(flight.levels(loop)[fastest], flight.levels(loop)[-1]) for loop in loops] == [(1, 0)] * 3
