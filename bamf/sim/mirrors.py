"""A level's mirrors as they stand in one state."""

from functools import cached_property

from bamf.level import Level
from bamf.lighting import Mirror
from bamf.lighting.optics import NO_MIRRORS, Mirrors
from bamf.sim.bitset import has


class LevelMirrors:
    """`lines` has every mirror: the faces of the mirror walls, and then `reflectors`, as in `Level.reflectors`."""

    def __init__(self, level: Level, turned: int) -> None:
        self.reflectors = tuple(each.line(has(turned, index)) for index, each in enumerate(level.reflectors))
        self.lines = (*level.mirror_faces, *self.reflectors)

    @cached_property
    def for_lighting(self) -> Mirrors:
        """The mirrors in tiles, as a lighting scene takes them."""
        return Mirrors(Mirror(*line.in_tiles) for line in self.lines) if self.lines else NO_MIRRORS
