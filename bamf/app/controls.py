"""Turns key and mouse events into one command for each tick."""

from collections import deque

from bamf.geometry import TILE, Point
from bamf.render.moment import Moment
from bamf.render.view import Pixel, View
from bamf.saves.bindings import Action
from bamf.sim.replay import aim_at
from bamf.sim.state import Command, Held
from bamf.sim.terrain import square_distance

_HELD = {Action[str(key.name)]: key for key in Held}
# A click this little way into a wall's lit face was meant for the air beside it.
_FORGIVEN = TILE * 2 // 5


class Controls:
    def __init__(self) -> None:
        self._down: dict[str, Action] = {}
        self._tapped = Held.NOTHING
        self._clicks: deque[Point] = deque()

    def is_down(self, action: Action) -> bool:
        return action in self._down.values()

    def press(self, control: str, action: Action) -> None:
        self._down[control] = action
        self._tapped |= _HELD.get(action, Held.NOTHING)

    def release(self, control: str) -> Action | None:
        """Give the action that it was holding down."""
        return self._down.pop(control, None)

    def click(self, aim: Point) -> None:
        self._clicks.append(aim)

    def drop_pending(self) -> None:
        self._tapped = Held.NOTHING
        self._clicks.clear()

    def take(self) -> Command:
        """A tap or a click is kept until a tick takes it, however short it was."""
        held, self._tapped = self._tapped, Held.NOTHING
        for action in self._down.values():
            held |= _HELD.get(action, Held.NOTHING)
        return Command(held, self._clicks.popleft() if self._clicks else None)


def aim_under(pixel: Pixel, view: View, moment: Moment) -> Point:
    """The point that the cursor means in a frame."""
    x, y = aim = aim_at(*view.tile_under(pixel))
    if (x // TILE, y // TILE) not in moment.terrain.opaque:
        return _onto_a_platform(aim, moment)
    left, top = x // TILE * TILE, y // TILE * TILE
    edges = [(left, y), (left + TILE, y), (x, top), (x, top + TILE)]
    near = [edge for edge in edges if square_distance(edge, aim) <= _FORGIVEN**2 and moment.sees(edge)]
    return min(near, key=lambda edge: square_distance(edge, aim), default=aim)


def _onto_a_platform(aim: Point, moment: Moment) -> Point:
    """A body that would arrive with its legs through a platform was meant to stand on it, not to fall through."""
    (x, y), half = aim, moment.thief.height // 2
    for row in range(-((_FORGIVEN - y) // TILE), (y + half) // TILE + 1):
        standing = aim_at(x / TILE, (row * TILE - half) / TILE)
        if (x // TILE, row) in moment.level.one_way and moment.sees(standing):
            return standing
    return aim
