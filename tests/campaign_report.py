"""This script prints the pace of the campaign's replays, and for any levels that are named, where the waits are.

uv run python tests/campaign_report.py [LEVEL...]
"""

import sys

from helpers.campaign import UNSEEN_ROUTES, played, routes_of
from helpers.pace import long_waits, loud_teleport_ticks, teleport_ticks, ticks_in

from bamf.geometry import TILE
from bamf.sim.tuning import TICKS_PER_SECOND


def print_pace(title, routes):
    runs = [played(route)[1:] for route in routes]
    ticks = sum(len(commands) for commands, _ in runs)
    waits = [long_waits(states) for _, states in runs]
    longest = max((len(wait) for each in waits for wait in each), default=0)
    teleports = sum(len(teleport_ticks(commands)) for commands, _ in runs)
    loud = sum(len(loud_teleport_ticks(*run)) for run in runs)
    print(
        f"{title:18} {ticks / TICKS_PER_SECOND:6.1f} s; {sum(map(ticks_in, waits)) / ticks:5.1%} in waits, the longest"
        f" {longest / TICKS_PER_SECOND:.1f} s; {teleports} teleports, {loud / teleports:.1%} loud"
    )


def print_waits(route):
    states = played(route)[2]
    for wait in long_waits(states):
        x, y = (units / TILE for units in states[wait.start].thief.feet)
        print(f"    waits from tick {wait.start} for {len(wait) / TICKS_PER_SECOND:.1f} s at {x:.1f}, {y:.1f}")


def main(*names):
    routes = [route for name in names for route in routes_of(name)] or UNSEEN_ROUTES
    for route in routes:
        print_pace(route, [route])
        if names:
            print_waits(route)
    print_pace("All", routes)


if __name__ == "__main__":
    main(*sys.argv[1:])
