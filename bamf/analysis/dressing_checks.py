"""Warnings about dressing that would not show, or would look wrong."""

from collections.abc import Iterator
from itertools import combinations

from bamf.art.layout.exterior import analyse_exterior
from bamf.geometry import TILE, Cell, within
from bamf.level.dressing import EARSHOT
from bamf.sim.runtime import LevelRuntime


def check_dressing(runtime: LevelRuntime) -> Iterator[tuple[Cell, str]]:
    """Find characters who stand on nothing, and conversations that the thief could never be near enough to hear."""
    level = runtime.level
    for each in level.dressing.bystanders:
        if each.cell in level.solid or not runtime.pathfinder.has_floor(each.cell):
            yield each.cell, "this character is not standing on a floor; move him onto one"
    walkers = {spawn.cell for spawn in level.guards if spawn.patrol}
    for talk in level.dressing.conversations:
        places = [each.cell.centre for each in talk.company if each.cell not in walkers]
        if not all(within(one, other, 2 * EARSHOT * TILE) for one, other in combinations(places, 2)):
            remedy = f"the thief must be within {EARSHOT} tiles of them all, so bring them closer"
            yield talk.company[0].cell, f"nobody can overhear this conversation; {remedy}"


def check_facade_marks(runtime: LevelRuntime) -> Iterator[tuple[Cell, str]]:
    """Find the facade marks that are in the open air or in the earth."""
    if marks := runtime.level.dressing.facade_marks:
        built = analyse_exterior(runtime.level).built
        for cell in (mark.cell for mark in marks if not built[mark.cell.row, mark.cell.column]):
            yield cell, "this facade mark is in no building; move it into a room or a wall above the street"
