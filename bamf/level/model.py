"""A parsed level, as immutable values.

Lengths are in tiles, times in seconds and angles in degrees. Wires and keys name their targets by glyph. A `kind` is
the name of a row of `ENTITY_TYPES`, whose help says what each field means.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from operator import or_
from pathlib import Path
from typing import Any, NamedTuple

from bamf.geometry import Cell, CellGrid, Rect
from bamf.geometry.regions import connected_regions
from bamf.geometry.segments import Segment
from bamf.level.dressing import Dressing
from bamf.level.entity_types import ENTITY_TYPES
from bamf.level.lamp_motion import LampMotion
from bamf.level.materials import MATERIALS, Material
from bamf.level.mirrors import Reflector, exposed_faces
from bamf.level.wiring import Condition, WireSource, Wiring
from bamf.lighting import Bounce, Glass, Lamp, Light
from bamf.lighting.lights import WHITE, Color


class Placement(NamedTuple):
    """One placed thing of an entity type that has no class of its own here.

    `fields` has a value for each field of the type. A field that names places holds their cells.
    """

    cell: Cell
    glyph: str
    fields: Mapping[str, Any]


class GuardSpawn(NamedTuple):
    """The place where a guard starts, which is his post, and the stops of his patrol if he has one."""

    kind: str
    cell: Cell
    facing: int  # -1 is left and 1 is right
    patrol: tuple[Cell, ...] = ()
    asleep: bool = False
    helmet: bool = False
    glyph: str = ""
    on: bool = True  # Otherwise he is a reserve until his glyph is switched.
    wait: tuple[float, ...] = ()  # his rest at each stop, or one for all; with none, his type's
    carries: tuple[str, ...] = ()  # the glyph of the key on his belt, if he has one


class LampDef(NamedTuple):
    """A lamp as the level places it, with the light that it gives while it is on."""

    cell: Cell
    glyph: str
    on: bool
    fragile: bool
    light: Lamp  # at rest, and at its brightest
    motion: LampMotion | None = None

    @property
    def moves(self) -> bool:
        return self.motion is not None and self.motion.moves


class SecurityCamera(NamedTuple):
    """A camera, or a searchlight, which is a camera that brings its own light."""

    kind: str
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

    @property
    def has_beam(self) -> bool:
        return "intensity" in ENTITY_TYPES[self.kind].fields


class Door(NamedTuple):
    """A door or a shutter, which is a wall while it is shut."""

    kind: str
    area: Rect
    glyph: str
    open: bool
    key: tuple[str, ...] = ()  # The thief needs any one of these, if there are any.
    keyhole: bool = False

    @property
    def opens_by_hand(self) -> bool:
        return ENTITY_TYPES[self.kind].opens_by_hand


class Switch(NamedTuple):
    """A lever, a pump, a plate or a trigger, which switches everything with one of the glyphs in `wires`."""

    kind: str
    cells: tuple[Cell, ...]  # in reading order; only a plate or a trigger has more than one
    glyph: str
    wires: tuple[str, ...]
    time: float  # It springs back after this long. With 0, a plate does so at once and the others never.

    @property
    def cell(self) -> Cell:
        """The cell from which its wires are drawn."""
        return self.cells[len(self.cells) // 2]

    @property
    def is_sensor(self) -> bool:
        return ENTITY_TYPES[self.kind].is_sensor


class Lift(NamedTuple):
    """A moving platform, which goes back and forth and waits at each end."""

    area: Rect
    glyph: str
    on: bool
    travel: tuple[int, int]  # from its first end to its second, in columns and rows
    speed: float
    wait: float


class Objective(NamedTuple):
    """Something for the thief to take or to work at: loot, a secret, a safe, a key, a captive or a holdout."""

    kind: str
    cell: Cell
    glyph: str
    time: float = 0  # The thief must stand and work this long. With 0 he takes it on touch.
    glow: float = 0
    duration: float = 0
    wires: tuple[str, ...] = ()

    @property
    def required(self) -> bool:
        return ENTITY_TYPES[self.kind].required

    @property
    def is_missed(self) -> bool:
        return ENTITY_TYPES[self.kind].is_missed


class Chute(NamedTuple):
    """A chute, with its index among the level's chutes."""

    number: int
    cell: Cell
    facing: int  # -1 is left and 1 is right


class Pane(NamedTuple):
    """A pane of stained glass: its cells, and its shape and colour as the lighting takes them."""

    cells: tuple[Cell, ...]
    glass: Glass


class Hint(NamedTuple):
    """A line of advice, which shows while the thief is within `radius` of its cell."""

    cell: Cell
    text: str
    radius: float


class RoomMark(NamedTuple):
    """An invisible mark that sets the style in which the room around it is drawn."""

    cell: Cell
    glyph: str
    style: str


class PlaceName(NamedTuple):
    """A name that the player's map writes at a cell."""

    cell: Cell
    name: str


@dataclass(frozen=True)
class Level:
    """Everything that a level's text says. The simulation refers to a thing by its index in one of these tuples."""

    text: str = field(compare=False, repr=False)
    # Two levels with the same fingerprint play alike, and number their things alike.
    fingerprint: str = field(compare=False)

    # These fields do not change how the level plays.
    title: str
    intro: str
    outro: str
    par: float | None
    theme: str
    hour: str
    view: float  # the tiles across the screen at the start
    hints: tuple[Hint, ...]
    names: dict[str, str]  # the objectives' own names, by glyph, in the order of the legend
    looks: dict[str, str]  # the looks of objectives and shutters, by glyph
    room_marks: tuple[RoomMark, ...]
    place_names: tuple[PlaceName, ...]
    blocks: dict[str, CellGrid]  # the walls that have a look of their own, by look
    background: Path | None
    dressing: Dressing

    # These fields decide how the level plays.
    daylight: tuple[Light, ...]
    bounce: Bounce | None
    panes: tuple[Pane, ...]
    reflectors: tuple[Reflector, ...]
    terrain: dict[str, CellGrid]  # by material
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
    conditions: dict[str, Condition]  # by glyph, for each thing with `needs` or `latch`, and each wired holdout
    lockdown: tuple[tuple[str, ...], ...]  # the glyphs that each stage switches; empty without the setting
    entities: dict[str, tuple[Placement, ...]]  # by type, with a key for every type whose role is `GENERIC`

    # These fields let checks point at lines of the file.
    map_line: int = field(compare=False)  # the line that holds row 0
    unused: dict[str, int] = field(compare=False)  # the line of each glyph that is defined and never used

    @property
    def files(self) -> tuple[Path, ...]:
        """Return each file that the level names. `bamf pack` takes these along, and hot reloading watches them."""
        return tuple(dict.fromkeys(filter(None, [self.background, *(each.path for each in self.dressing.pictures)])))

    @property
    def walls(self) -> CellGrid:
        return self.terrain["wall"]

    @property
    def glass(self) -> CellGrid:
        return self.terrain["glass"]

    @property
    def bells(self) -> tuple[Placement, ...]:
        return self.entities["bell"]

    @property
    def width(self) -> int:
        return self.walls.width

    @property
    def height(self) -> int:
        return len(self.walls.rows)

    @property
    def lights(self) -> tuple[Light, ...]:
        """The daylight and the light of every lamp, whether on or off."""
        return (*self.daylight, *(lamp.light for lamp in self.lamps))

    def without_guards(self) -> "Level":
        """Return this level with its guards, cameras and searchlights removed."""
        return replace(self, guards=(), cameras=())

    def cells_where(self, test: Callable[[Material], bool]) -> CellGrid:
        """Return the terrain cells whose material passes a test. Doors, boards and crumbles are not terrain."""
        grids = (self.terrain[name] for name, material in MATERIALS.items() if test(material))
        return reduce(or_, grids, CellGrid.from_rows(self.width, [0] * self.height))

    @cached_property
    def wiring(self) -> Wiring:
        """Everything that throws wires, and the things that count them."""
        sources: tuple[Switch | Objective, ...] = (*self.switches, *self.objectives)
        return Wiring([WireSource(each.kind, each.cell, each.glyph, each.wires) for each in sources], self.conditions)

    @cached_property
    def key_carriers(self) -> dict[int, int]:
        """For the index in `objectives` of each key that a guard carries, the index of that guard."""
        keys = {each.glyph: index for index, each in enumerate(self.objectives)}
        return {keys[key]: index for index, guard in enumerate(self.guards) for key in guard.carries if key in keys}

    @cached_property
    def solid(self) -> CellGrid:
        """The cells that always block bodies."""
        return self.cells_where(lambda material: material.blocks_bodies)

    @cached_property
    def opaque(self) -> CellGrid:
        """The cells that always block sight and light."""
        return self.cells_where(lambda material: material.blocks_sight)

    @cached_property
    def teleport_barriers(self) -> CellGrid:
        """The cells that always block the teleport."""
        return self.cells_where(lambda material: material.blocks_teleport)

    @cached_property
    def climbable(self) -> CellGrid:
        """The cells that a body can climb, such as ladders."""
        return self.cells_where(lambda material: material.climbable)

    @cached_property
    def bouncy(self) -> CellGrid:
        """The cells that throw a falling body back up, such as springs."""
        return self.cells_where(lambda material: material.bounces)

    @cached_property
    def cushions(self) -> CellGrid:
        """The cells that break any fall, such as piles of hay."""
        return self.cells_where(lambda material: material.cushions)

    @cached_property
    def one_way(self) -> CellGrid:
        """The cells that can be stood on but passed from below: platforms, and the tops of ladders."""
        rungs = self.climbable.rows
        tops = [row & ~above for row, above in zip(rungs, (0, *rungs), strict=False)]
        return self.cells_where(lambda material: material.one_way) | CellGrid.from_rows(self.width, tops)

    @cached_property
    def mirror_faces(self) -> tuple[Segment, ...]:
        """The straight faces of the mirror walls."""
        cells = [each.cell.box for each in self.entities["mirror"]]
        if not cells:
            return ()
        return exposed_faces(CellGrid.from_rows(self.width, [0] * self.height).with_filled(cells), self.opaque)

    @cached_property
    def chute_at(self) -> dict[Cell, Chute]:
        """The chute in each cell that has one."""
        return {
            cell: Chute(index, cell, -1 if fields["facing"] == "left" else 1)
            for index, (cell, _, fields) in enumerate(self.entities["chute"])
        }

    @cached_property
    def chutes(self) -> CellGrid:
        """The cells that hold a chute."""
        return CellGrid.from_rows(self.width, [0] * self.height).with_filled(cell.box for cell in self.chute_at)

    @cached_property
    def board_groups(self) -> tuple[tuple[Cell, ...], ...]:
        """The cells of each group of boards that share edges and so break together."""
        return connected_regions([each.cell for each in self.entities["boards"]])

    @cached_property
    def board_group_at(self) -> dict[Cell, int]:
        """The index in `board_groups` of each cell of boards."""
        return {cell: index for index, group in enumerate(self.board_groups) for cell in group}
