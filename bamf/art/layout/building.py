"""This module reads a map as a building: where one room ends, and what kind of room each is."""

from typing import NamedTuple

import numpy as np

from bamf.art.layout.exterior import Exterior, analyse_exterior, block_masks, find_barriers, find_buried
from bamf.art.layout.openings import WIDEST_HATCH, find_openings
from bamf.geometry import Cell
from bamf.geometry.masks import (
    Mask,
    Numbers,
    beside,
    label_regions,
    label_runs,
    mask_of,
    mask_of_cells,
    regions_holding,
    run_lengths,
    runs_between,
    runs_holding,
    shifted,
    touching,
)
from bamf.level import Level
from bamf.level.model import RoomMark

# These lengths are in tiles.
_LOWEST_LIVING_ROOM = 4
_LOWEST_HALL = 8
_LONGEST_LEDGE = 8
BAY = 8  # from one pillar of a hall to the next


class BuildingLayout(NamedTuple):
    """The architecture that a map suggests, as arrays with one value for each cell.

    A hall is a tall space. Pillars divide its back wall into bays.
    """

    walls: Mask
    glass: Mask
    solid: Mask
    doors: Mask
    platforms: Mask
    doorways: Mask
    hatches: Mask
    rooms: Numbers  # counted from 1 in reading order; 0 outdoors and in walls
    marks: dict[int, RoomMark]  # by room
    indoors: Mask
    outdoors: Mask
    lofts: Mask  # rooms too low to furnish
    cellars: Mask
    caves: Mask
    halls: Mask  # the tall parts of rooms, and the ledges that float in them
    bays: Numbers  # in a hall, how far to the right of the middle of its central bay
    earth: Mask  # walls that are drawn as ground
    blocks: dict[str, Mask]  # by look
    exterior: Exterior
    origin: Cell  # Decor is chosen by its place from here, so that it can stay as it was when the map grows.


def analyse_building(level: Level) -> BuildingLayout:
    """Divide the air inside the buildings' outline into rooms, at whatever looks like a doorway or a hatch."""
    walls, screens, doors = find_barriers(level)
    exterior = analyse_exterior(level)
    glass, blocks = mask_of(level.glass), block_masks(level)
    solid = walls | screens
    openings = find_openings(solid, doors, exterior.outline)

    sheltered = exterior.outline & ~solid & ~doors
    # A gate between two yards has the sky behind it.
    sheltered |= regions_holding(label_regions(doors), touching(sheltered))
    earth = walls & exterior.ground & ~(blocks["stone"] | blocks["timber"] | blocks["iron"]) | blocks["earth"]
    buried = find_buried(walls, sheltered, walls & exterior.earth, exterior.horizon)
    indoor_marks = [mark for mark in level.room_marks if mark.style != "outdoors"]
    sheltered |= _inner_screens(screens, indoors=sheltered, outdoors=~solid & ~sheltered)
    # A shaft that goes underground is a cellar from there on.
    cellar_heads = sheltered & buried & shifted(sheltered & ~buried, 0, -1)
    cellar_heads &= run_lengths(cellar_heads) <= WIDEST_HATCH
    # A window in a wall parts two rooms, as a cage or a glass case does not.
    boards = mask_of_cells((each.cell for each in level.entities["boards"]), *walls.shape)
    partitions = openings.plain_doorways | doors | boards | runs_between(screens.T, (walls | doors).T).T
    rooms = _rooms(sheltered, partitions, openings.plain_hatches | cellar_heads, level.room_marks)

    indoors = rooms > 0
    hatches = openings.plain_hatches & indoors
    caves = _styled(rooms, level.room_marks, "cave")
    headroom = run_lengths((indoors & ~hatches).T).T
    halls = _halls(solid, indoors & ~caves, hatches)
    return BuildingLayout(
        walls=walls,
        glass=glass,
        solid=solid,
        doors=doors,
        platforms=mask_of(level.terrain["platform"]),
        doorways=openings.plain_doorways & indoors & ~caves,
        hatches=hatches,
        rooms=rooms,
        marks=_marks_by_room(rooms, indoor_marks),
        indoors=indoors,
        outdoors=~walls & ~indoors,
        lofts=indoors & ~regions_holding(rooms, headroom >= _LOWEST_LIVING_ROOM),
        cellars=indoors & ~regions_holding(rooms, indoors & ~(buried | hatches | screens)),
        caves=caves,
        halls=halls,
        bays=_bays(halls),
        earth=earth,
        blocks=blocks,
        exterior=exterior,
        origin=level.dressing.origin,
    )


def _marks_by_room(rooms: Numbers, marks: list[RoomMark]) -> dict[int, RoomMark]:
    """Return the last mark in each room."""
    by_room = {int(rooms[mark.cell.row, mark.cell.column]): mark for mark in marks}
    by_room.pop(0, None)  # Room 0 is the outdoors.
    return by_room


def _rooms(sheltered: Mask, partitions: Mask, hatches: Mask, marks: tuple[RoomMark, ...]) -> Numbers:
    """Number the rooms by dividing the sheltered cells at their openings.

    Whatever is marked as outdoors is left out.
    """
    dividers = sheltered & (partitions | hatches)
    regions = label_regions(sheltered & ~dividers)
    regions[_styled(regions, marks, "outdoors")] = 0
    used = np.bincount(regions.ravel()) > 0
    used[0] = False
    rooms = (np.cumsum(used, dtype=np.int32) * used)[regions]
    _assign_openings(rooms, dividers & partitions)
    _assign_openings(rooms.T, (dividers & (rooms == 0)).T)
    return rooms


def _assign_openings(rooms: Numbers, openings: Mask) -> None:
    """Give each opening to the room on its right, or else to the one on its left."""
    runs = label_runs(openings)
    owners = np.zeros(runs.max() + 1, np.int32)
    for side in (-1, 1):
        rows, columns = np.nonzero(openings & shifted(rooms > 0, side, 0))
        owners[runs[rows, columns]] = rooms[rows, columns + side]
    rooms[openings] = owners[runs[openings]]


def _styled(rooms: Numbers, marks: tuple[RoomMark, ...], style: str) -> Mask:
    """Return the cells of the rooms that have a mark of this style."""
    cells = [mark.cell for mark in marks if mark.style == style]
    marked = mask_of_cells(cells, *rooms.shape)
    return regions_holding(rooms, marked) if cells else marked


def _inner_screens(screens: Mask, indoors: Mask, outdoors: Mask) -> Mask:
    """Return the screens that have a room behind them. The sky shows through the rest."""
    sheltered = screens & ~regions_holding(label_regions(screens), touching(outdoors))
    return sheltered | runs_between(screens, indoors) | runs_between(screens.T, indoors.T).T


def _halls(solid: Mask, indoors: Mask, hatches: Mask) -> Mask:
    """Return the tall parts of rooms. A short floating ledge does not interrupt a hall's height."""
    air = indoors & ~solid & ~hatches
    tops, undersides = solid & shifted(air, 0, -1), solid & shifted(air, 0, 1)
    slabs = tops & (undersides | shifted(undersides, 0, 1)) | undersides & shifted(tops, 0, -1)
    ledges = slabs & (run_lengths(solid) <= _LONGEST_LEDGE) & ~runs_holding(slabs, beside(solid & ~slabs))
    # The air must go right round one end and reach the other, or a closed room could make a ledge of a ceiling.
    open_above, open_below = (~solid & shifted(~solid, 0, down) for down in (-1, 1))
    ledges &= runs_holding(solid, beside(open_above & open_below)) & runs_between(solid, open_above | open_below)
    return run_lengths((air | ledges).T).T >= _LOWEST_HALL


def _bays(halls: Mask) -> Numbers:
    """Lay each hall's bays out from its middle, so that its two ends match."""
    regions = label_regions(halls)
    first, last = np.full(regions.max() + 1, halls.shape[1], np.int32), np.zeros(regions.max() + 1, np.int32)
    for extreme, ends, side in ((np.minimum, first, -1), (np.maximum, last, 1)):
        rows, columns = np.nonzero(halls & ~shifted(halls, side, 0))
        extreme.at(ends, regions[rows, columns], columns)
    counts = np.maximum((last - first + BAY // 2) // BAY, 1)
    middles = (first + last) // 2 + (counts + 1) % 2 * (BAY // 2)
    offsets: Numbers = np.arange(halls.shape[1], dtype=np.int32) - middles[regions]
    return offsets
