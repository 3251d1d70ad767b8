"""The collection of a scene's solids, which are checked once and held in arrays."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain, islice
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import Rect
from bamf.lighting.checks import as_fractions, as_table, first_fault, fractions_fault
from bamf.lighting.errors import SceneError
from bamf.lighting.solids.shapes import (
    Albedo,
    Circle,
    Hole,
    Polygon,
    Segment,
    Shape,
    Solid,
    Tag,
    is_flag,
    is_list_of_pieces,
    is_tag,
    solid_fault,
)
from bamf.lighting.solids.table import BOX, NO_TAG, RING, ROUND, SHAPE, ShapeTable
from bamf.lighting.solids.union import signed_area, union_loops

if TYPE_CHECKING:
    from bamf.lighting.jit import Floats, Ints, Records

_FORMS = (Rect, Polygon, Circle, Segment)
_RECT, _POLYGON, _CIRCLE, _SEGMENT = range(4)
# These are the corners of a rectangle, as multiples of its size, in the order that makes its edges face outwards.
_CORNERS = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])
_NOTHING = Rect(0, 0, 0, 0)


class Solids:
    """The shapes that block light (occluders). Building their BVH takes time, so scenes can share one `Solids`."""

    def __init__(self, solids: Iterable[Shape | Solid]) -> None:
        if not np.iterable(solids):
            raise SceneError(f"the solids are {solids!r}; give a list of them")
        rows: Any = solids if isinstance(solids, np.ndarray | list | tuple) else list(solids)
        if isinstance(solids, Polygon | Circle | Segment | Solid):
            raise SceneError(f"the solids are one {type(solids).__name__}; give a list of them")
        if len(rows) == 4 and all(isinstance(part, Real) for part in rows):
            raise SceneError("the solids are one rectangle; give a list of them")
        self._count = len(rows)
        self._in_pieces: dict[int, Solid] = {}
        self._colors: dict[int, Albedo] = {}
        is_plain = _are_plain(rows)
        if not is_plain:
            rows = self._with_colors_apart(self._with_pieces_apart(rows))
            is_plain = bool(self._colors) and _are_plain(rows)
        self._mixed = None if is_plain else _MixedSolids(rows)
        # Each row is a solid's bounding box, as (x, y, w, h).
        self.array: Floats = self._mixed.boxes if self._mixed else _checked(rows, Rect._fields, rows)
        self.array.flags.writeable = False

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Any]:
        rows = islice(self._mixed or map(Rect._make, self.array.tolist()), self._count)
        if not self._in_pieces and not self._colors:
            return rows
        return (self._in_pieces.get(index) or _colored(row, self._colors.get(index)) for index, row in enumerate(rows))

    def same_as(self, other: "Solids") -> bool:
        if self is other:
            return True
        has_same_options = self._in_pieces == other._in_pieces and self._colors == other._colors
        return has_same_options and np.array_equal(self.array, other.array) and self._mixed == other._mixed

    def with_shapes(self, shapes: Sequence[Shape]) -> "Solids":
        """Return these solids, with their options and colours, and then more."""
        if self._mixed or not _are_plain(shapes):
            return Solids([*self, *shapes])
        joined = Solids(np.concatenate([self.array, np.array(shapes, np.float64).reshape(-1, 4)]))
        joined._colors = self._colors
        return joined

    @property
    def bvh(self) -> "Records":
        return self._index[0]

    @cached_property
    def row_of_node(self) -> "Ints":
        """The row of `array` that each leaf of the BVH holds, and 0 for each inner node."""
        nodes, rows = self._index
        of_node = np.zeros(len(nodes), np.int64)
        of_node[nodes["skip"] == np.arange(1, len(nodes) + 1)] = rows
        return of_node

    def albedos(self, default: Albedo) -> "Floats":
        """Return the colour of each row of `array`, which is the default unless its solid has one of its own."""
        albedos = np.tile(default, (len(self.array), 1))
        if self._colors:
            albedos[list(self._colors)] = list(self._colors.values())
        return albedos

    def shape_table(self, ignores: Mapping[int, frozenset[Tag]] = {}) -> ShapeTable | None:
        """Return the table of shapes, or None if all are plain rectangles. `ignores` has the tags of some lamps."""
        if not self._mixed:
            return None
        if not ignores:
            return self._shape_table
        numbers = self._mixed.tag_numbers
        ignored = np.full((max(ignores) + 1, max(map(len, ignores.values()))), -1, np.int64)
        for lamp, tags in ignores.items():
            ignored[lamp, : len(tags)] = [numbers.get(tag, -1) for tag in tags]
        return self._shape_table._replace(ignored=ignored)

    @cached_property
    def faces(self) -> "Floats":
        """The (x1, y1, x2, y2, 0) of every edge, and the (x, y, x, y, radius) of every circle, negated if it is lit."""
        boxes, others = self.array, []
        if self._mixed:
            boxes, others = boxes[self._mixed.shapes["kind"] == BOX], self._mixed.faces()
        corners = _corners_of(boxes[boxes[:, 2:].any(axis=1)])
        sides = np.dstack([corners, np.roll(corners, -1, axis=1), np.zeros(corners.shape[:2])]).reshape(-1, 5)
        return np.concatenate([sides, *others])

    def _with_pieces_apart(self, solids: Sequence[Any]) -> list[Any]:
        """Return the solids, then the parts of those in pieces. These leave a blank, so that errors count rightly."""
        rows = list(solids)
        for index, solid in enumerate(solids):
            if isinstance(solid, Solid) and is_list_of_pieces(solid.shape):
                if fault := solid_fault(index, solid._replace(shape=_NOTHING)):
                    raise SceneError(fault)
                try:
                    pieces = _checked_pieces(solid.shape)
                    parts = _parts_of(solid.lit, solid.tag, *pieces)
                except SceneError as error:
                    raise SceneError(f"among the pieces of solid {index}, {error}") from None
                color = None if solid.color is None else as_fractions(solid.color)
                rows += [_colored(part, color) for part in parts]
                rows[index], self._in_pieces[index] = _NOTHING, solid._replace(shape=pieces, color=color)
        return rows

    def _with_colors_apart(self, solids: list[Any]) -> list[Any]:
        """Note the solids' colours, and return them without. A rectangle that has no other option is plain again."""
        rows = list(solids)
        for index, solid in enumerate(solids):
            if isinstance(solid, Solid) and solid.color is not None:
                if fractions_fault("", solid.color):
                    raise _fault_in(solids)
                self._colors[index] = as_fractions(solid.color)
                is_bare = solid.lit is False and solid.tag is None and not isinstance(solid.shape, Solid)
                rows[index] = solid.shape if is_bare else solid._replace(color=None)
        return rows

    @cached_property
    def _index(self) -> "tuple[Records, Ints]":
        from bamf.lighting.solids.bvh import build_bvh  # Numba takes a while to load.

        return build_bvh(self.array)

    @cached_property
    def _shape_table(self) -> ShapeTable:
        assert self._mixed
        nodes, rows = self._index
        shapes = np.zeros(len(nodes), SHAPE)
        shapes.put(np.flatnonzero(nodes["skip"] == np.arange(1, len(nodes) + 1)), self._mixed.shapes.take(rows))
        return ShapeTable(shapes, self._mixed.vertices, np.empty((0, 0), np.int64))


class _MixedSolids:
    """Solids that are not all plain rectangles, as a SHAPE and a bounding box for each, and the rings' vertices."""

    def __init__(self, solids: Sequence[Any]) -> None:
        self.shapes, self.boxes = np.zeros(len(solids), SHAPE), np.empty((len(solids), 4))
        self.tag_numbers: dict[Tag, int] = {}
        self._options = {index: solid[1:3] for index, solid in enumerate(solids) if isinstance(solid, Solid)}
        bare = list(solids)
        for index in self._options:
            bare[index] = solids[index].shape
        self._set_options(solids)
        self.shapes["is_hole"] = [type(shape) is Hole for shape in bare]

        form_of = {each: _form_of(each) for each in set(map(type, bare))}
        self._forms = np.array([form_of[type(shape)] for shape in bare])
        rects, polygons, circles, segments = (np.flatnonzero(self._forms == form) for form in range(len(_FORMS)))
        self.boxes[rects] = _checked([bare[i] for i in rects.tolist()], Rect._fields, solids)
        self._set_rounds(circles, _checked([bare[i] for i in circles.tolist()], Circle._fields, solids))

        outlines = [bare[i].points for i in polygons.tolist()]
        counts = [len(points) if hasattr(points, "__len__") else 0 for points in outlines]
        if min(counts, default=3) < 3:
            raise _fault_in(solids)
        lit_rects = rects[self.shapes["is_lit"][rects] != 0]
        corners = (
            _checked(list(chain.from_iterable(outlines)), ("x", "y"), solids),
            _checked([bare[i] for i in segments.tolist()], Segment._fields, solids),
            _corners_of(self.boxes[lit_rects]),
        )
        self.vertices = np.concatenate([each.reshape(-1, 2) for each in corners])
        counts += [2] * len(segments) + [4] * len(lit_rects)
        self._set_rings(np.concatenate([polygons, segments, lit_rects]), counts)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, _MixedSolids)
            and self._options == other._options
            and self._forms.tobytes() == other._forms.tobytes()
            and self.shapes.tobytes() == other.shapes.tobytes()
            and self.vertices.tobytes() == other.vertices.tobytes()
        )

    def __iter__(self) -> Iterator[Shape | Solid]:
        """Yield each solid as it was given, in plain numbers."""
        shapes, boxes, vertices = self._as_given
        for index, (form, record) in enumerate(zip(self._forms.tolist(), shapes, strict=True)):
            corners = vertices[record["first"] : record["end"]]
            fields = {
                _RECT: boxes[index].tolist(),
                _POLYGON: [list(map(tuple, corners.tolist()))],
                _CIRCLE: [float(record[name]) for name in Circle._fields],
                _SEGMENT: corners.ravel().tolist(),
            }
            shape = _FORMS[form](*fields[form])
            yield Solid(shape, *self._options[index]) if index in self._options else shape

    def faces(self) -> "list[Floats]":
        """Return the rows of `Solids.faces` for the rings, and those for the rounds."""
        rings, rounds = (self.shapes[self.shapes["kind"] == kind] for kind in (RING, ROUND))
        counts = rings["end"] - rings["first"]
        firsts, places = (
            rings["first"].repeat(counts),
            np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts),
        )
        starts, ends = self.vertices[firsts + places], self.vertices[firsts + (places + 1) % counts.repeat(counts)]
        radii = np.where(rounds["is_lit"], -rounds["radius"], rounds["radius"])
        edges, circles = np.c_[starts, ends, np.zeros(len(starts))], np.c_[(*[rounds["x"], rounds["y"]] * 2, radii)]
        return [edges[(starts != ends).any(axis=1)], circles[radii != 0]]

    def _set_options(self, solids: Sequence[Any]) -> None:
        """Fill in which solids are lit, and number their tags."""
        options = self._options.values()
        if not all(is_flag(lit) and (tag is None or is_tag(tag)) for lit, tag in options):
            raise _fault_in(solids)
        tags = dict.fromkeys(tag for _, tag in options if tag is not None)
        self.tag_numbers = {tag: number for number, tag in enumerate(tags, NO_TAG + 1)}
        self.shapes["is_lit"][list(self._options)] = [lit for lit, _ in options]
        self.shapes["tag"][list(self._options)] = [
            NO_TAG if tag is None else self.tag_numbers[tag] for _, tag in options
        ]

    def _set_rounds(self, indices: "Ints", circles: "Floats") -> None:
        self.shapes["kind"][indices] = ROUND
        for name, column in zip(Circle._fields, circles.T, strict=True):
            self.shapes[name][indices] = column
        self.boxes[indices, :2] = circles[:, :2] - circles[:, 2:]
        self.boxes[indices, 2:] = 2 * circles[:, 2:]

    def _set_rings(self, indices: "Ints", counts: list[int]) -> None:
        """Give these solids that many of the vertices each, in order, and check and wind their rings."""
        from bamf.lighting.solids.polygons import NO_FAULT, prepare_rings  # Numba takes a while to load.

        ends = np.cumsum(counts, dtype=np.int64)
        self.shapes["kind"][indices] = RING
        self.shapes["first"][indices], self.shapes["end"][indices] = ends - counts, ends
        self._as_given = self.shapes.copy(), self.boxes.copy(), self.vertices.copy()
        index, *edges = prepare_rings(self.shapes, self._forms == _POLYGON, self.vertices, self.boxes)
        if index == NO_FAULT:
            return
        if edges[0] == NO_FAULT:
            raise SceneError(f"solid {index} (Polygon) has no area; give a Segment for a thin wall")
        first, second = ("({:g}, {:g})".format(*self.vertices[edge]) for edge in edges)
        raise SceneError(
            f"solid {index} (Polygon) crosses or touches itself, on its edges from {first} and from {second}; "
            "give its corners in order round its outline, or split it"
        )


def _are_plain(solids: Any) -> bool:
    """Return whether the solids are all rectangles with no options."""
    types = () if isinstance(solids, np.ndarray) else set(map(type, solids))
    return not any(issubclass(each, Polygon | Circle | Segment | Solid) for each in types)


def _colored(solid: Any, color: Albedo | None) -> Any:
    if color is None:
        return solid
    return solid._replace(color=color) if isinstance(solid, Solid) else Solid(solid, color=color)


def _checked_pieces(pieces: Any) -> tuple[Any, ...]:
    """Return a solid's pieces in plain numbers that cannot change."""
    if any(isinstance(piece, Solid) for piece in pieces):
        raise SceneError("there is a Solid; give plain shapes, which share the options of the whole")
    return tuple(Polygon(tuple(piece.points)) if isinstance(piece, Polygon) else piece for piece in Solids(pieces))


# A game gives the same walls to a new scene on every frame. Only their types tell a Rect from a Segment.
@lru_cache(maxsize=256, typed=True)
def _parts_of(lit: bool, tag: Tag | None, *pieces: Any) -> tuple[Solid, ...]:
    """Return solids of one shape each that act as a solid in pieces does. If it is lit, they outline the union."""
    parts, polygons = [], []
    for piece in pieces:
        if not lit or isinstance(piece, Segment) or (isinstance(piece, Rect) and not (piece.w and piece.h)):
            parts.append(Solid(piece, lit, tag))
        elif isinstance(piece, Circle):
            raise SceneError("a Circle cannot be lit as one with others; give a Polygon, or make it a Solid of its own")
        else:
            polygons.append(np.array(piece.points) if isinstance(piece, Polygon) else _corners_of(np.array([piece]))[0])
    for loop in union_loops(polygons) if polygons else ():
        # Light does not leave through a hole's edges either, so they face outwards, as an unlit polygon's do.
        is_outer, corners = signed_area(loop) > 0, loop.tolist()
        parts.append(Solid(Polygon(corners) if is_outer else Hole(corners), is_outer, tag))
    return tuple(parts)


def _corners_of(rects: "Floats") -> "Floats":
    corners: Floats = rects[:, None, :2] + _CORNERS * rects[:, None, 2:]
    return corners


def _form_of(shape_type: type) -> int:
    return next((form for form, each in enumerate(_FORMS) if issubclass(shape_type, each)), _RECT)


def _checked(rows: Any, columns: tuple[str, ...], solids: Sequence[Any]) -> NDArray[np.float64]:
    """Return rows of numbers, which come from some of the solids, as an array."""
    table = as_table(rows, columns)
    if table is None:
        raise _fault_in(solids)
    return table


def _fault_in(solids: Sequence[Any]) -> SceneError:
    return first_fault(solid_fault(index, solid) for index, solid in enumerate(solids))
