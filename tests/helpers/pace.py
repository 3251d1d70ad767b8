"""These functions measure the pace of a played replay: its waits, and its teleports at loud speed."""

from bamf.geometry import TILE, within
from bamf.sim import tuning

WAIT_RADIUS = 2 * TILE
LONG_WAIT = tuning.ticks(2)


def long_waits(states):
    """Return the ticks, as ranges, of each stay of over 2 s within 2 tiles of one place while not at work.

    Any tick may begin a stay, so that a step aside cannot split a long one in two. Stays may therefore overlap.
    """
    waits, thieves = [], [state.thief for state in states]
    for start, thief in enumerate(thieves):
        shortest_end = max(start + LONG_WAIT, waits[-1].stop if waits else 0)  # An earlier one holds any shorter.
        if shortest_end < len(thieves) and _is_idle_near(thieves[shortest_end], thief.feet):
            end = start
            while end < len(thieves) and _is_idle_near(thieves[end], thief.feet):
                end += 1
            if end > shortest_end:
                waits.append(range(start, end))
    return waits


def ticks_in(waits):
    return len(set().union(*waits))


def _is_idle_near(thief, place):
    return thief.task is None and within(thief.feet, place, WAIT_RADIUS)


def teleport_ticks(commands):
    return [tick for tick, command in enumerate(commands) if command.teleport]


def loud_teleport_ticks(commands, states):
    """Return the ticks of the teleports that are made at loud speed, whether up, down or sideways."""
    thieves = {tick: states[tick].thief for tick in teleport_ticks(commands)}
    return [tick for tick, thief in thieves.items() if max(abs(thief.vx), abs(thief.vy)) >= tuning.LOUD]
