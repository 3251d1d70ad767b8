"""What a level's maker adds to its look and its story, as immutable values. None of it changes play."""

from pathlib import Path
from typing import NamedTuple

from bamf.geometry import Cell, CellGrid
from bamf.lighting.lights import Color

EARSHOT = 12  # tiles, within which the thief overhears a speaker


class Prop(NamedTuple):
    """A drawing from any theme, which stands on the bottom edge of its cell."""

    cell: Cell
    look: str
    flip: bool
    front: bool
    outside: bool


class BareMark(NamedTuple):
    """An invisible mark that keeps the automatic props off its cell, or out of its room."""

    cell: Cell
    over: str


class RoomTint(NamedTuple):
    """An invisible mark that colours the back wall of its room."""

    cell: Cell
    color: Color


class FacadeMark(NamedTuple):
    """An invisible mark that chooses the outer wall of the wing that it is in."""

    cell: Cell
    look: str


class Sign(NamedTuple):
    """Lines of lettering, centred on a cell."""

    cell: Cell
    lines: tuple[str, ...]
    look: str
    size: float
    color: Color
    outside: bool


class OwnPicture(NamedTuple):
    """A picture file, whose top left corner is that of its cell. With a `height` of 0 it keeps its shape."""

    cell: Cell
    path: Path
    width: float
    height: float
    flip: bool
    front: bool
    outside: bool


class Bystander(NamedTuple):
    """A character who stands in a cell, and whom nothing in play touches."""

    cell: Cell
    name: str
    look: str
    facing: int  # -1 is left and 1 is right


class Speaker(NamedTuple):
    """A guard or a character, known by the cell that he is placed in."""

    cell: Cell
    name: str
    is_guard: bool


class SpokenLine(NamedTuple):
    """One turn in a conversation."""

    speaker: Speaker
    words: str


class Conversation(NamedTuple):
    """Lines in the order that they are spoken, and all who must be there for them, even if only to listen."""

    company: tuple[Speaker, ...]
    lines: tuple[SpokenLine, ...]


class Dressing(NamedTuple):
    """All of a level's dressing. Things are in the order of their legend lines, which is from back to front."""

    has_automatic_props: bool
    has_shops: bool
    origin: Cell  # Automatic decor is chosen by its place from here.
    props: tuple[Prop, ...]
    bare_marks: tuple[BareMark, ...]
    room_tints: tuple[RoomTint, ...]
    wall_tints: dict[Color, CellGrid]
    facade_marks: tuple[FacadeMark, ...]
    signs: tuple[Sign, ...]
    pictures: tuple[OwnPicture, ...]
    bystanders: tuple[Bystander, ...]
    conversations: tuple[Conversation, ...]
    objective_lines: dict[str, tuple[str, ...]]  # by glyph
