"""Turns the pixel under the cursor into the target of a teleport, with aim assist for walls, platforms and ladders."""

from bamf.geometry import TILE, Cell, Point, square_distance
from bamf.render.frame import RenderFrame
from bamf.render.view import Pixel, View
from bamf.replay.format import aim_at
from bamf.sim.preview.aim import Aim
from bamf.sim.state import Stance
from bamf.sim.step import step_without_guards

# A click this little way into a wall's lit face was meant for the air beside it.
_FORGIVEN = TILE * 2 // 5


def aim_under(pixel: Pixel, view: View, frame: RenderFrame) -> Aim:
    """What the cursor means in a frame."""
    x, y = aim = aim_at(*view.tile_under(pixel))
    if (x // TILE, y // TILE) not in frame.terrain.opaque:
        return _onto_a_platform(aim, frame) or _onto_a_ladder(aim, frame) or Aim(aim)
    left, top = x // TILE * TILE, y // TILE * TILE
    edges = [(left, y), (left + TILE, y), (x, top), (x, top + TILE)]
    near = [edge for edge in edges if square_distance(edge, aim) <= _FORGIVEN**2 and frame.sees(edge)]
    return Aim(min(near, key=lambda edge: square_distance(edge, aim), default=aim))


def _onto_a_platform(aim: Point, frame: RenderFrame) -> Aim | None:
    """A body that would arrive with its legs through a platform was meant to stand on it, not to fall through."""
    (x, y), half = aim, frame.thief.height // 2
    for row in range(-((_FORGIVEN - y) // TILE), (y + half) // TILE + 1):
        standing = aim_at(x / TILE, (row * TILE - half) / TILE)
        if (x // TILE, row) in frame.level.one_way and frame.sees(standing):
            return Aim(standing)
    return None


def _onto_a_ladder(aim: Point, frame: RenderFrame) -> Aim | None:
    """A click on a ladder means holding it, with his feet on its rungs, wherever the rules let him catch it."""
    (x, y), half, ladders = aim, frame.thief.height // 2, frame.level.terrain["ladder"]
    cell = Cell(x // TILE, y // TILE)
    if cell not in ladders:
        return None
    if (cell.column, cell.row + 1) not in ladders:
        y = min(y, cell.box.bottom - half)
    for across in (cell.centre[0], x):
        holding, state = Aim(aim_at(across / TILE, y / TILE), holds_ladder=True), frame.state
        teleport, catch = holding.commands(state.held)
        arrived, _ = step_without_guards(frame.runtime, state, teleport)
        is_falling = arrived.tally.teleports > state.tally.teleports and arrived.thief.stance == Stance.AIRBORNE
        if is_falling and step_without_guards(frame.runtime, arrived, catch)[0].thief.stance == Stance.CLIMBING:
            return holding
    return None
