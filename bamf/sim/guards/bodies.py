"""A guard who is down can be moved, and is woken wherever he then lies."""

from bamf.geometry import TILE, Cell
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Guard, Item, ItemKind, State


def has_been_moved(state: State, index: int) -> bool:
    """Return whether a guard's body has left the navigation grid, so that his cells no longer say where he is."""
    body = Item(ItemKind.BODY, index)
    return state.guards[index].is_out_of_reach or any(each.item == body for each in state.loose)


def place_to_stand(runtime: LevelRuntime, state: State, guard: Guard) -> Cell | None:
    """Return the cell in which a moved guard would get up. There is none on a lift or a door, or under a low roof."""
    pathfinder, terrain = runtime.pathfinders_now(state.devices)[guard.kind], runtime.terrain(state.devices)
    under = () if guard.y % TILE else guard.slumped_box.cells()
    return min(
        (
            cell
            for cell in under
            if pathfinder.can_stand_in(cell) and terrain.fits(guard.box.moved(cell.foot[0] - guard.x, 0))
        ),
        key=lambda cell: (abs(cell.foot[0] - guard.x), -cell.column * guard.facing),
        default=None,
    )


def placed_in(guard: Guard, cell: Cell) -> Guard:
    """Return the guard at rest in the middle of a cell."""
    x, y = cell.foot
    return guard._replace(x=x, y=y, from_cell=cell, to_cell=cell)
