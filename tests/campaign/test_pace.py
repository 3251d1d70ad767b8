"""Perfect play of the campaign is seldom spent waiting, and often uses the speed that a teleport keeps."""

import pytest
from helpers.campaign import HEISTS, UNSEEN_ROUTES, played, routes_of
from helpers.pace import long_waits, loud_teleport_ticks, teleport_ticks

from bamf.sim import tuning

pytestmark = pytest.mark.early


def loud_share(routes):
    runs = [played(route)[1:] for route in routes]
    return sum(len(loud_teleport_ticks(*run)) for run in runs) / sum(len(teleport_ticks(run[0])) for run in runs)


@pytest.mark.parametrize("route", UNSEEN_ROUTES)
def test_waits_are_short_and_few(route):
    states = played(route)[2]
    waits = long_waits(states)
    assert [wait for wait in waits if len(wait) > tuning.ticks(5)] == []
    assert sum(map(len, waits)) <= 0.15 * len(states)


@pytest.mark.parametrize("name", HEISTS)
def test_a_tenth_of_a_heists_teleports_are_made_at_loud_speed(name):
    assert loud_share(routes_of(name)) >= 0.1


def test_a_tenth_of_all_teleports_are_made_at_loud_speed():
    assert loud_share(UNSEEN_ROUTES) >= 0.1
