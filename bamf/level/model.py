"""A level as values. Lengths are in tiles and times in seconds; wires and keys name their targets by glyph."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from bamf.geometry import Cell, CellGrid, Rect
from bamf.lighting import Lamp, Light
from bamf.lighting.lights import WHITE, Color


class GuardSpawn(NamedTuple):
    """Where a guard starts. He faces left (-1) or right (1), and walks his patrol if he has one."""

    cell: Cell
    facing: int
    patrol: tuple[Cell, ...]
    asleep: bool
    helmet: bool


class LampDef(NamedTuple):
    cell: Cell
    glyph: str
    on: bool
    fragile: bool
    lamp: Lamp


class SecurityCamera(NamedTuple):
    """A camera, or a searchlight, which is a camera that brings its own light."""

    kind: Literal["camera", "searchlight"]
    cell: Cell
    glyph: str
    on: bool
    direction: float
    cone: float
    radius: float
    sweep: float
    period: float
    color: Color = WHITE
    intensity: float = 0


class Door(NamedTuple):
    kind: Literal["door", "shutter"]
    area: Rect
    glyph: str
    open: bool
    key: tuple[str, ...] = ()


class Switch(NamedTuple):
    cell: Cell
    wires: tuple[str, ...]
    time: float


class Lift(NamedTuple):
    area: Rect
    glyph: str
    on: bool
    travel: tuple[int, int]
    speed: float
    wait: float


class Objective(NamedTuple):
    kind: Literal["loot", "secret", "safe", "key", "captive", "holdout"]
    cell: Cell
    glyph: str
    time: float = 0  # of work, standing still; with none it is taken on touch
    glow: float = 0
    duration: float = 0
    wires: tuple[str, ...] = ()

    @property
    def required(self) -> bool:
        return self.kind not in ("secret", "key")


class Hint(NamedTuple):
    cell: Cell
    text: str
    radius: float


class RoomMark(NamedTuple):
    cell: Cell
    glyph: str
    style: str


@dataclass(frozen=True)
class Level:
    text: str = field(compare=False, repr=False)
    # Two levels with the same fingerprint play alike, and number their things alike.
    fingerprint: str = field(compare=False)
    title: str
    intro: str
    outro: str
    par: float | None
    theme: str
    hour: str
    hints: tuple[Hint, ...]
    names: dict[str, str]  # of objectives, by glyph
    looks: dict[str, str]  # likewise
    room_marks: tuple[RoomMark, ...]
    blocks: dict[str, CellGrid]  # the walls that have a look of their own, by look
    background: Path | None
    daylight: tuple[Light, ...]
    terrain: dict[str, CellGrid]
    start: Cell
    exits: tuple[Cell, ...]
    checkpoints: tuple[Cell, ...]
    crumbles: tuple[Cell, ...]
    objectives: tuple[Objective, ...]
    lamps: tuple[LampDef, ...]
    guards: tuple[GuardSpawn, ...]
    cameras: tuple[SecurityCamera, ...]
    doors: tuple[Door, ...]
    switches: tuple[Switch, ...]
    lifts: tuple[Lift, ...]
    # For checks to point at: the line of the file that holds row 0, and that of each glyph that is never used.
    map_line: int = field(compare=False)
    unused: dict[str, int] = field(compare=False)

    @property
    def walls(self) -> CellGrid:
        return self.terrain["wall"]

    @property
    def glass(self) -> CellGrid:
        return self.terrain["glass"]

    @property
    def width(self) -> int:
        return self.walls.width

    @property
    def height(self) -> int:
        return len(self.walls.rows)

    @property
    def lights(self) -> tuple[Light, ...]:
        """The daylight and every lamp, whether on or off."""
        return (*self.daylight, *(lamp_def.lamp for lamp_def in self.lamps))

    def without_guards(self) -> "Level":
        """And without cameras and searchlights."""
        return replace(self, guards=(), cameras=())

    @cached_property
    def solid(self) -> CellGrid:
        """The cells that always stop bodies."""
        return self.walls | self.glass | self.terrain["mesh"] | self.terrain["spring"]

    @cached_property
    def opaque(self) -> CellGrid:
        """The cells that always stop sight and light."""
        return self.walls | self.terrain["smoke"] | self.terrain["spring"]

    @cached_property
    def one_way(self) -> CellGrid:
        """The cells that can be stood on but passed from below: platforms, and the tops of ladders."""
        rungs = self.terrain["ladder"].rows
        tops = [row & ~above for row, above in zip(rungs, (0, *rungs), strict=False)]
        return self.terrain["platform"] | CellGrid.of_rows(self.width, tops)
