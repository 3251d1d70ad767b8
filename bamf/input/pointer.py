"""Aim assist turns the pixel under the cursor into a teleport's target, snapped to walls, platforms and ladders."""

from bamf.geometry import TILE, Cell, Point, square_distance
from bamf.render.frame import RenderFrame
from bamf.render.view import Pixel, View
from bamf.replay.format import aim_at
from bamf.sim.preview.aim import Aim
from bamf.sim.state import Stance
from bamf.sim.step import step_without_guards

# A click this little way into a wall's lit face was meant for the air beside it.
_SNAP_DISTANCE = TILE * 2 // 5


def aim_under(pixel: Pixel, view: View, frame: RenderFrame) -> Aim:
    """Return the teleport that a click on a pixel of this frame asks for."""
    x, y = aim = aim_at(*view.tile_under(pixel))
    if (x // TILE, y // TILE) not in frame.terrain.opaque:
        return _snap_to_platform(aim, frame) or _snap_to_ladder(aim, frame) or Aim(aim)
    left, top = x // TILE * TILE, y // TILE * TILE
    edges = [(left, y), (left + TILE, y), (x, top), (x, top + TILE)]
    near = [edge for edge in edges if square_distance(edge, aim) <= _SNAP_DISTANCE**2 and frame.sees(edge)]
    return Aim(min(near, key=lambda edge: square_distance(edge, aim), default=aim))


def _snap_to_platform(aim: Point, frame: RenderFrame) -> Aim | None:
    """Return an aim that stands the thief on a platform, if his legs would otherwise arrive through it."""
    x, y = aim
    half = frame.thief.height // 2
    first_row = -((_SNAP_DISTANCE - y) // TILE)  # This rounds up.
    for row in range(first_row, (y + half) // TILE + 1):
        standing = aim_at(x / TILE, (row * TILE - half) / TILE)
        if (x // TILE, row) in frame.level.one_way and frame.sees(standing):
            return Aim(standing)
    return None


def _snap_to_ladder(aim: Point, frame: RenderFrame) -> Aim | None:
    """Return an aim that puts the thief on a clicked ladder, feet on the rungs, if the rules let him catch it."""
    x, y = aim
    half = frame.thief.height // 2
    ladders = frame.level.climbable
    cell = Cell(x // TILE, y // TILE)
    if cell not in ladders:
        return None
    if (cell.column, cell.row + 1) not in ladders:
        y = min(y, cell.box.bottom - half)
    state = frame.state
    for column_x in (cell.centre[0], x):
        holding = Aim(aim_at(column_x / TILE, y / TILE), holds_ladder=True)
        teleport, catch = holding.commands(state.held)
        arrived, _ = step_without_guards(frame.runtime, state, teleport)
        is_falling = arrived.tally.teleports > state.tally.teleports and arrived.thief.stance == Stance.AIRBORNE
        if is_falling and step_without_guards(frame.runtime, arrived, catch)[0].thief.stance == Stance.CLIMBING:
            return holding
    return None
