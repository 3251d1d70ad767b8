"""Finds the weight that rests on the floors of cells."""

from collections.abc import Container

from bamf.geometry import Cell
from bamf.sim.state import AlertState, Stance, State


def cells_weighed_down(state: State, floors: Container[int]) -> list[Cell]:
    """Return each cell whose floor is at one of these heights, and has any part of a weight on it. Cells may repeat.

    The thief, a guard, a sandbag and a body are weights, unless they are in the air or being carried.
    """
    thief = state.thief
    weights = [thief.box] if thief.y in floors and thief.stance == Stance.STANDING else []
    for guard in state.guards:
        if guard.y in floors and guard.alert_state != AlertState.RESERVE and not guard.is_out_of_reach:
            weights.append(guard.box)
    weights += [each.box for each in state.loose if each.y in floors and each.item.is_heavy and not each.is_airborne]
    return [cell for box in weights for cell in box._replace(top=box.bottom - 1).cells()]
