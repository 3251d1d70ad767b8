"""How a lamp flickers and moves. Lengths are in tiles, times in seconds and angles in degrees."""

from typing import NamedTuple

from bamf.geometry import sin_cos

Position = tuple[float, float]


class LampMotion(NamedTuple):
    """The changes that a lamp goes through by itself. It swings or follows a route, but not both."""

    flicker: float  # the share of its intensity that it loses at its dimmest
    seed: int  # which chooses its pattern of flickers
    swing: float  # to each side, and first to the right if it is positive
    cord: float  # from the point that it swings about to its bulb
    period: float  # of its swing and of its pattern of flickers
    route: tuple[Position, ...]  # from its own place round to the same again; empty if it has no path
    speed: float

    @property
    def moves(self) -> bool:
        return bool(self.swing or self.route)

    def swung(self, rest: Position, angle: float) -> Position:
        """Return the place of a bulb that hangs at `rest`, once its cord has turned through an angle."""
        sine, cosine = sin_cos(angle)
        return rest[0] + self.cord * sine, rest[1] - self.cord * (1 - cosine)
