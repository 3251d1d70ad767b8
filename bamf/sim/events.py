"""What happened in a tick. The rules only raise these; guards hear the noises, and the screen shows the rest."""

from typing import NamedTuple

from bamf.geometry import Point


class Noise(NamedTuple):
    """An urgent one starts a search, of the place that it `tells_of` or else its own."""

    place: Point
    radius: int
    urgent: bool = False
    tells_of: Point | None = None
    muffled: bool = True  # by walls


class Teleported(NamedTuple):
    start: Point
    end: Point


class Refused(NamedTuple):
    aim: Point
    reason: str


class Landed(NamedTuple):
    place: Point
    speed: int


class Cushioned(NamedTuple):
    """A spring or a pile took a fall."""

    place: Point


class Footstep(NamedTuple):
    """A guard's."""

    place: Point


class Darkened(NamedTuple):
    """A lamp was put out, which anybody in its light notices."""

    place: Point
    radius: int


class Took(NamedTuple):
    place: Point


Event = Noise | Teleported | Refused | Landed | Cushioned | Footstep | Darkened | Took
