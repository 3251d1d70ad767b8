"""What guards do about noises, sightings, dark lamps and fallen colleagues."""

import pytest
from helpers.support import corridor, play, shaft

LEFT = "G = guard facing=left"
LURE = corridor("@" + "." * 22 + "G" + "." * 6)


def test_an_arrival_lures_a_guard_over_and_he_goes_back():
    trace = play(LURE, "0 teleport 20.6 3.125; 5 teleport 0.5 3.125; 700 end")
    assert (trace.alert_states(), trace.first("suspicious")) == (["calm", "suspicious", "calm"], 24)
    assert (min(trace.guard("x")), trace.guard("x")[-1], trace.last.guards[0].facing) == (20.5, 23.5, 1)


def test_a_noise_wakes_a_sleeper_who_then_nods_off_again():
    trace = play(LURE, "0 teleport 21 3.125; 5 teleport 0.5 3.125; 700 end", "G = guard asleep=yes")
    assert [trace.states[tick].guards[0].asleep for tick in (10, 30, 700)] == [True, False, True]


HIDEOUT = """
    ..............................
    ..............................
    ..............................
    ###...........................
    ..........*...................
    ..............................
    ..........@........G......F...
    ##############################
"""


def test_a_guard_searches_the_last_known_position_calls_others_and_calms_down():
    trace = play(HIDEOUT, "30 teleport 1 1; 1200 end", f"{LEFT}; F = guard; * = lamp radius=5 intensity=2")
    assert trace.alert_states(0) == ["calm", "suspicious", "alert", "searching", "calm"]
    assert trace.alert_states(1) == ["calm", "searching", "calm"], "he had his back turned, and came to the shout"
    assert all(10.5 in trace.guard("x", index) for index in (0, 1))
    assert trace.last.tally.seen == 1


def test_a_guard_switches_a_lamp_back_on():
    rows = shaft(2, "--..............*....\n.....................\n....@s.............G.\n" + "#" * 21)
    trace = play(rows, "0 +use; 10 teleport 0.5 1; 1300 end", "s = switch wires=*; * = lamp radius=6")
    assert (trace.alert_states(), trace.last.devices.thrown, trace.guard("x")[-1]) == (
        ["calm", "suspicious", "calm"],
        0,
        19.5,
    )


def test_a_guard_gives_up_on_a_switch_that_he_cannot_get_at():
    rows = "...|.......*..\n@s.|........G.\n##############"
    trace = play(rows, "0 +use; 1200 end", "s = switch wires=*; * = lamp radius=4")
    assert (trace.alert_states(), trace.guard("x")[-1]) == (["calm", "suspicious", "calm"], 12.5)


@pytest.mark.parametrize(("lamp", "found"), [("*", True), (".", False)])
def test_a_guard_wakes_a_fallen_colleague_whom_he_can_see(lamp, found):
    rows = f"{'.' * 40}\n{'.' * 40}\n{'.' * 23}{lamp}{'.' * 16}\n{'.' * 22}@G{'.' * 7}1.F.2....\n{'#' * 40}"
    legend = "F = guard patrol=2,1; 1 = marker; 2 = marker; * = lamp radius=3 intensity=2; G = guard"
    trace = play(rows, "0 +use; 60 teleport 0.5 3.125; 700 end", legend)
    assert trace.alert_states(0)[:3] == (["calm", "down", "searching"] if found else ["calm", "down"])
