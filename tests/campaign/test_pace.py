"""Perfect play of the campaign is seldom spent waiting, and often uses the speed that a teleport keeps."""

import pytest
from helpers.campaign import HEISTS, UNSEEN_ROUTES, played, routes_of
from helpers.pace import long_waits, loud_teleport_ticks, teleport_ticks, ticks_in
from helpers.support import Played, runtime_of

from bamf.sim import tuning

pytestmark = pytest.mark.early


def loud_share(routes):
    runs = [played(route)[1:] for route in routes]
    return sum(len(loud_teleport_ticks(*run)) for run in runs) / sum(len(teleport_ticks(run[0])) for run in runs)


def test_a_step_aside_does_not_split_a_wait():
    there_and_back = "10 teleport 11.9 2; 20 teleport 13 2; 200 teleport 14.5 2; 380 teleport 25 2; 390 end"
    states = Played(runtime_of("." * 30 + "\n" + "." * 30 + "\n@\n" + "#" * 30), there_and_back).states
    assert max(map(len, long_waits(states))) == 360


@pytest.mark.parametrize("route", UNSEEN_ROUTES)
def test_waits_are_short_and_few(route):
    states = played(route)[2]
    waits = long_waits(states)
    assert [wait for wait in waits if len(wait) > tuning.ticks(5)] == []
    assert ticks_in(waits) <= 0.15 * len(states)


@pytest.mark.parametrize("name", HEISTS)
def test_a_tenth_of_a_heists_teleports_are_made_at_loud_speed(name):
    assert loud_share(routes_of(name)) >= 0.1


def test_a_tenth_of_all_teleports_are_made_at_loud_speed():
    assert loud_share(UNSEEN_ROUTES) >= 0.1
