"""These functions measure the pace of a played replay: its waits, and its teleports at loud speed."""

from bamf.geometry import TILE, within
from bamf.sim import tuning

WAIT_RADIUS = 2 * TILE
LONG_WAIT = tuning.ticks(2)


def long_waits(states):
    """Return the ticks, as ranges, of each stay of over 2 s within 2 tiles of one place while not at work."""
    waits, start = [], 0
    while start < len(states):
        end, place = start, states[start].thief.feet
        while end < len(states) and _is_idle_near(states[end].thief, place):
            end += 1
        if end - start > LONG_WAIT:
            waits.append(range(start, end))
            start = end
        else:
            start += 1
    return waits


def _is_idle_near(thief, place):
    return thief.task is None and within(thief.feet, place, WAIT_RADIUS)


def teleport_ticks(commands):
    return [tick for tick, command in enumerate(commands) if command.teleport]


def loud_teleport_ticks(commands, states):
    """Return the ticks of the teleports that are made at loud speed, whether up, down or sideways."""
    thieves = {tick: states[tick].thief for tick in teleport_ticks(commands)}
    return [tick for tick, thief in thieves.items() if max(abs(thief.vx), abs(thief.vy)) >= tuning.LOUD]
