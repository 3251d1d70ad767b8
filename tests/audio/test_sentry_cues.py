"""Sentries, marksmen, bells and the lockdown are heard."""

import pytest
from helpers.hearing import Heard, room
from helpers.support import BRIGHT, DARK

from bamf.audio.names import MusicLayer, SoundEffect

# The thief takes the jewel under the sentry's nose, and leaves by a gap that the sentry cannot cross.
THEFT = room("@" + "." * 24 + "$.S..B.a").replace("\n##", "\n#.")
THEFT_LEGEND = "S = sentry facing=left; B = bell; a = lamp on=no"
GRAB = "{0} teleport 25.5 3.1; {1} teleport 0.5 3.1; 700 end"


def in_order(names, wanted):
    return [name for name in dict.fromkeys(names) if name in wanted.split()] == wanted.split()


def test_a_theft_is_heard_from_its_discovery_to_the_lockdown():
    heard = Heard(THEFT, GRAB.format(0, 2), THEFT_LEGEND, "lockdown: first=a")
    assert in_order(heard.names(), "change_noticed bell_run bell lockdown")
    assert max(heard.of(SoundEffect.BELL)[0].gain) > 0.5
    running = [state.guards[0].is_running_for_a_bell for state in heard.states]
    assert heard.levels(MusicLayer.CHASE)[running.index(True)] == 1


def test_a_muffled_bell_only_clanks():
    heard = Heard(THEFT, "0 teleport 31.2 3.1; 5 +use; 100 -use;" + GRAB.format(110, 112), THEFT_LEGEND)
    assert in_order(heard.names(), "muffling bell_run dead_bell")
    assert not {"bell", "lockdown"} & set(heard.names())


@pytest.mark.parametrize(
    ("rows", "actions", "light", "sound"),
    [
        (room("@.....S", 9), "0 teleport 6.5 1; 40 end", DARK, "duck"),
        (room("..S....@"), "0 teleport 6.5 3.1; 2 end", BRIGHT, "trail_noticed"),
    ],
)
def test_a_sentrys_answer_to_a_teleport_is_heard(rows, actions, light, sound):
    assert sound in Heard(rows, actions, "S = sentry", light).names()


def test_a_marksmans_aim_is_plain_from_the_end_of_his_range():
    heard = Heard(room("M" + "." * 58 + "@"), "200 end", "M = marksman", BRIGHT)
    assert in_order(heard.names(), "rifle_aim rifle_shot") and not heard.of(SoundEffect.SHOT)
    assert max(heard.of(SoundEffect.RIFLE_AIM)[0].gain) > 0.3


def test_a_reserve_neither_snores_nor_speaks_as_he_comes_on_duty():
    legend = "s = switch wires=R; R = sentry on=no asleep=yes"
    heard = Heard("..#.\n@s#R\n####", "250 +use; 260 end", legend)
    assert (heard.names(), heard.states[-1].guards[0].alert_state) == (["switch"], "calm")
