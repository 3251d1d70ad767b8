"""What happens in a level is heard, from the right side and through the right walls."""

import pytest
from helpers.hearing import Heard, room
from helpers.support import shaft

from bamf.audio.cues import cues_of
from bamf.audio.names import SoundEffect


def snore(rows):
    return Heard(rows, "210 end", "z = guard asleep=yes").of(SoundEffect.SNORE)[0]


@pytest.mark.parametrize(
    ("rows", "actions", "legend", "expected"),
    [
        (room("@" + "." * 12), "0 +right; 60 end", "", "step"),
        (room("@......"), "0 +sneak; 0 +right; 60 end", "", "tiptoe"),
        (room("@" + "." * 12), "0 +right; 10 +down; 20 end", "", "slide"),
        (room("@.", 6), "5 +jump; 70 end", "", "jump soft_landing"),
        (shaft(3, ".##\n.##\n.##\n@##\n###"), "0 +right; 5 +jump; 55 end", "", "jump ledge mantle"),
        ("=.\n" * 6 + "=@\n##", "0 +up; 0 +left; 8 -left; 50 end", "", "rung"),
        (room("@.#.", 0), "0 teleport 3.5 0.5; 5 end", "", "refused"),
        (room("@.", 20), "0 teleport 1 12; 90 end", "", "teleport loud_landing"),
        (room("@.", 20), "0 teleport 1 2; 90 end", "", "teleport fatal_landing death"),
        (shaft(20, "@..\n#^^"), "0 teleport 2 2; 70 end", "", "teleport spring"),
        (shaft(20, "@~~\n###"), "0 teleport 2 2; 65 end", "", "teleport pile"),
        (shaft(3, "@\n:") + "\n." * 9, "40 end", "", "crack collapse"),
        ("../.\n.@/.\n####", "10 +use; 12 -use; 20 +use; 30 end", "", "door_opens door_shuts"),
        (room("@l.."), "5 +use; 9 end", "l = lamp fragile=yes", "lamp_out"),
        (room("@&.>"), "0 +use; 190 teleport 3.5 3.125; 220 end", "", "dial safe exit_opens teleport win"),
        (room("@k.$"), "0 +use; 70 end", "k = key", "rummage key"),
        (room("@?$.$"), "0 +right; 14 end", "", "secret loot"),
        (room("@G......"), "0 +sneak; 0 +right; 2 -right; 5 +use; 70 end", "", "rummage slump"),
        (room("@.h", 9), "0 teleport 2.5 1; 36 end", "h = guard helmet=yes", "teleport helmet searching"),
        (
            room("@s.S."),
            "0 +use; 100 end",
            "s = switch wires=S time=1; S = shutter",
            "switch shutter tick switch shutter",
        ),
    ],
)
def test_what_happens_is_heard(rows, actions, legend, expected):
    assert Heard(rows, actions, legend).names() == expected.split()


def test_left_is_left_and_far_is_faint():
    left, right, far = (snore(room(floor)).gain for floor in ("z.....@", "@.....z", "@.........z"))
    assert left.left > 2 * left.right > 0
    assert right == (left.right, left.left)
    assert 0 < far.right < right.right / 2
    assert not Heard(room("@" + "." * 20 + "z"), "210 end", "z = guard asleep=yes").cues


@pytest.mark.parametrize(("between", "muffles"), [("#", True), ("|", True), ("/", True), ("+", False), ("%", False)])
def test_a_wall_muffles_and_smoke_does_not(between, muffles):
    clear, behind = (snore(f"...{each}...\n" * 2 + f"@..{each}..z\n#######") for each in (".", between))
    assert (behind.muffled, behind.gain.right < clear.gain.right) == (muffles, muffles)


def test_a_door_does_not_muffle_itself():
    (shut,) = Heard("../.\n.@/.\n####", "10 +use; 12 -use; 20 +use; 30 end").of(SoundEffect.DOOR_SHUTS)
    assert not shut.muffled


def test_a_crowd_in_step_plays_one_footstep():
    crowd = Heard(room("@#..a.GGGGGG.b"), "100 end", "a = marker; b = marker; G = guard patrol=a,b")
    assert max(len(events) for *_, events in crowd.ticks) > 3
    assert max(len(cues_of(*tick)) for tick in crowd.ticks) == 1
