"""Plates, triggers, pumps, traps and carried keys are heard, but not from beyond earshot."""

import pytest
from helpers.hearing import Heard, room

from bamf.audio.cues import cues_of
from bamf.audio.names import SoundEffect
from bamf.sim.state import Lockdown

HOP = "5 teleport 3.5 3.1; 20 teleport 0.5 3.1; 30 end"


@pytest.mark.parametrize(
    ("floor", "actions", "legend", "expected"),
    [
        ("@..P.*", HOP, "P = plate wires=*", "plate_sinks plate_rises"),
        ("@..T.*", HOP, "T = trigger wires=*", "tripwire"),
        ("@..?.*", HOP, "? = secret wires=*", "secret trap"),
        (
            "@s.P.a",
            "0 +use;" + HOP,
            "s = switch wires=a; P = plate wires=a; a = lamp needs=2",
            "switch plate_sinks interlock plate_rises",
        ),
        ("@p...*", "0 +use; 50 -use; 300 end", "p = pump wires=* time=3", "pump tick pump_stops"),
        (
            "@h..p$",
            "0 +use; 65 -use; 70 teleport 3.7 3.1; 80 +use; 130 -use; 140 end",
            "h = holdout; p = pump wires=h",
            "objective stalled pump resumed",
        ),
        ("@G..k", "0 +down; 0 +right; 4 -right; 15 +use; 90 end", "G = guard carries=k; k = key", "pocket key"),
    ],
)
def test_what_happens_is_heard(floor, actions, legend, expected):
    ordinary = "teleport", "soft_landing", "rummage", "tiptoe"
    assert [name for name in Heard(room(floor), actions, legend).names() if name not in ordinary] == expected.split()


def test_an_interlock_that_the_lockdown_has_taken_over_is_silent():
    legend = "s = switch wires=a; P = plate wires=a; a = lamp needs=2"
    heard = Heard(room("@s.P.a"), "0 +use;" + HOP, legend, "lockdown: first=a")
    locked = [(runtime, state._replace(lockdown=Lockdown(1)), events) for runtime, state, events in heard.ticks]
    effects = {cue.sound for tick in locked for cue in cues_of(*tick)}
    assert heard.of(SoundEffect.INTERLOCK) and SoundEffect.INTERLOCK not in effects


def test_a_guard_with_a_key_jingles():
    for field, step in (("carries=k", "jingling_boot"), ("", "boot")):
        legend = f"G = guard patrol=1 {field}; 1 = marker; k = key"
        assert Heard(room("@k#G......1"), "100 end", legend).names() == [step]


@pytest.mark.parametrize(("gap", "is_heard"), [(2, True), (40, False)])
def test_a_guard_who_crosses_plates_is_heard_only_within_earshot(gap, is_heard):
    legend = "G = guard patrol=1; 1 = marker; P = plate wires=a time=3; a = lamp needs=2"
    heard = Heard(room("@#" + "." * gap + "GP.P..1a"), "300 end", legend)
    effects = SoundEffect.PLATE_SINKS, SoundEffect.INTERLOCK, SoundEffect.TICK
    assert [bool(heard.of(effect)) for effect in effects] == [is_heard] * 3
