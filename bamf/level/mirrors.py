"""The lines along which a level's mirrors lie: the faces of its mirror walls, and its reflectors."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bamf.geometry import TILE, Box, CellGrid, Rect, sin_cos
from bamf.geometry.segments import Segment


class Reflector(NamedTuple):
    """A two-sided mirror that runs through the middle of a glass case, from edge to edge."""

    area: Rect  # the case
    glyph: str
    angle: float
    turn: float

    def line(self, is_turned: bool) -> Segment:
        """Return the mirror as the level starts it, or as it stands while it is switched."""
        dx, dy = sin_cos(self.angle + self.turn * is_turned)
        half = min(side * TILE / 2 / abs(step) for side, step in ((self.area.w, dx), (self.area.h, dy)) if step)
        (x, y), across, down = Box.from_rect(self.area).centre, round(dx * half), round(dy * half)
        return Segment(x - across, y - down, x + across, y + down)


def exposed_faces(mirrors: CellGrid, opaque: CellGrid) -> tuple[Segment, ...]:
    """Return the faces of mirror walls that no opaque cell covers. Faces that are in line and touch are one."""
    level = (Segment(low, at, high, at) for at, low, high in _faces(mirrors.rows, opaque.rows))
    upright = (Segment(at, low, at, high) for at, low, high in _faces(mirrors.columns, opaque.columns))
    return (*level, *upright)


def _faces(mirrors: Sequence[int], opaque: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """Given rows or columns as bitsets, yield the place across them and the two ends of each run of exposed faces."""
    covers = (0, *opaque, 0)
    for index, cells in enumerate(mirrors):
        for edge, cover in ((index, covers[index]), (index + 1, covers[index + 2])):
            for run in CellGrid((cells & ~cover,), ()).rectangles():
                yield edge * TILE, int(run.x) * TILE, int(run.x + run.w) * TILE
