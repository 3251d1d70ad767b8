"""The meaning of a click, and the commands that carry it out."""

from typing import NamedTuple

from bamf.geometry import Point
from bamf.sim.state import Command, Held

# These buttons would keep the thief from catching a ladder, or take him straight off it again.
OFF_A_LADDER = Held.LEFT | Held.RIGHT | Held.DOWN | Held.JUMP


class Aim(NamedTuple):
    """The place where a click asks to put the body's centre, and whether the thief then holds a ladder there."""

    place: Point
    holds_ladder: bool = False

    def commands(self, held: Held) -> list[Command]:
        """Return one command for each tick. A ladder is caught as a player would catch it, with a tap of the up key."""
        if not self.holds_ladder:
            return [Command(held, self.place)]
        return [Command(held & ~OFF_A_LADDER, self.place), Command(held & ~OFF_A_LADDER | Held.UP)]
