"""Mirrors and stained glass, as users give them and as the arrays that a scene holds them in."""

import reprlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bamf.geometry import Rect
from bamf.lighting.checks import range_fault
from bamf.lighting.errors import SceneError
from bamf.lighting.lights import WHITE, Color
from bamf.lighting.solids.collection import Solids
from bamf.lighting.solids.shapes import Segment, Shape, Solid

# Mirrors lie on one line if their slopes agree to this many decimals, and so do their places as a share of the scene.
_LINE_DECIMALS = 11


class Mirror(NamedTuple):
    """A flat mirror between two points. It blocks light like a segment, and both its sides reflect, once."""

    x1: float
    y1: float
    x2: float
    y2: float
    color: Color = WHITE


class Glass(NamedTuple):
    """A pane of any shape, which multiplies each ray that meets it by its colour."""

    shape: Shape
    color: Color = WHITE


class Mirrors:
    """A scene's checked mirrors. Each row of `ends` is (x1, y1, x2, y2), and each row of `colors` is its mirror's.

    No two overlap, since each would reflect the same light. They are the pieces that earlier mirrors leave bare.
    """

    def __init__(self, mirrors: Iterable[Mirror] = ()) -> None:
        given = _listed(mirrors, Mirror, "the mirrors")
        for index, mirror in enumerate(given):
            if fault := range_fault(f"mirror {index}", zip(Segment._fields, mirror, strict=False)):
                raise SceneError(fault)
        pieces = list(_bare_pieces(np.array([mirror[:4] for mirror in given], np.float64).reshape(-1, 4)))
        self.ends = np.array([ends for _, ends in pieces], np.float64).reshape(-1, 4)
        self.colors = _checked_colors("mirror", given)[[index for index, _ in pieces]]

    def __len__(self) -> int:
        return len(self.ends)

    def __iter__(self) -> Iterator[Mirror]:
        for (x1, y1, x2, y2), color in zip(self.ends.tolist(), self.colors.tolist(), strict=True):
            yield Mirror(x1, y1, x2, y2, tuple(color))

    def turning_points(self, start: complex, end: complex) -> list[tuple[float, float]]:
        """Return where a ray from one point would meet each mirror that turns it to another, the shortest way first."""
        firsts, lasts = self.ends.view(complex).T
        with np.errstate(invalid="ignore", divide="ignore"):
            # In these coordinates each mirror runs from 0 to 1 along the real axis.
            here, there = (start - firsts) / (lasts - firsts), (end - firsts) / (lasts - firsts)
            along = here.real + (there.real - here.real) * (here.imag / (here.imag + there.imag))
            is_met = (here.imag * there.imag > 0) & (along >= 0) & (along <= 1)
            turns = set((firsts + along * (lasts - firsts))[is_met].tolist())
        ways = sorted((abs(turn - start) + abs(end - turn), turn.real, turn.imag) for turn in turns)
        return [(x, y) for _, x, y in ways]

    def same_as(self, other: "Mirrors") -> bool:
        return self is other or (np.array_equal(self.ends, other.ends) and np.array_equal(self.colors, other.colors))


class Panes:
    """A scene's checked glass. `shapes` holds and indexes the panes' shapes, in the order of the rows of `colors`."""

    def __init__(self, glass: Iterable[Glass] = ()) -> None:
        given = _listed(glass, Glass, "the glass")
        for index, pane in enumerate(given):
            if isinstance(pane.shape, Solid):
                raise SceneError(f"pane {index} has a Solid for its shape; give a Rect, Polygon, Circle or Segment")
        try:
            self.shapes = Solids([pane.shape for pane in given])
        except SceneError as error:
            raise SceneError(str(error).replace("solid ", "pane ", 1)) from None
        self.colors = _checked_colors("pane", given)

    def __len__(self) -> int:
        return len(self.colors)

    def __iter__(self) -> Iterator[Glass]:
        return (Glass(shape, tuple(color)) for shape, color in zip(self.shapes, self.colors.tolist(), strict=True))

    def same_as(self, other: "Panes") -> bool:
        return self is other or (self.shapes.same_as(other.shapes) and np.array_equal(self.colors, other.colors))


@lru_cache(maxsize=8)
def solids_with_mirrors(solids: Solids, mirrors: Mirrors) -> Solids:
    """Return the solids and then a thin wall for each mirror. A level or upright one keeps to the kernels for boxes."""
    return _with_thin_walls(solids, mirrors.ends.tobytes())


@lru_cache(maxsize=8)  # Scenes that share their solids, and have their mirrors in the same places, then share one BVH.
def _with_thin_walls(solids: Solids, ends: bytes) -> Solids:
    walls: list[Shape] = [
        Rect(min(x1, x2), min(y1, y2), abs(x2 - x1), abs(y2 - y1)) if x1 == x2 or y1 == y2 else Segment(x1, y1, x2, y2)
        for x1, y1, x2, y2 in np.frombuffer(ends).reshape(-1, 4).tolist()
    ]
    return solids.with_shapes(walls)


def _bare_pieces(mirrors: NDArray[np.float64]) -> Iterator[tuple[int, tuple[float, ...]]]:
    """Yield the index and the ends of each piece of a mirror that no earlier one on the same line covers."""
    scale = float(abs(mirrors).max(initial=0))
    on_line: dict[tuple[int, float, float], list[tuple[tuple[float, ...], ...]]] = {}
    for index, (x1, y1, x2, y2) in enumerate(mirrors.tolist()):
        # The points of a steep mirror are (y, x), so that sorting them always puts them in order along it.
        order = -1 if abs(y2 - y1) > 1.1 * abs(x2 - x1) else 1
        first, last = (x1, y1)[::order], (x2, y2)[::order]
        start, end = sorted((first, last))
        pieces = [(start, end)]
        if start != end:
            slope = (end[1] - start[1]) / (end[0] - start[0])
            place = (start[1] - slope * start[0]) / scale
            earlier = on_line.setdefault((order, round(slope, _LINE_DECIMALS), round(place, _LINE_DECIMALS)), [])
            for low, high in earlier:
                if low[0] < end[0] and start[0] < high[0]:
                    parts = [part for p, q in pieces for part in ((p, min(q, low)), (max(p, high), q))]
                    pieces = [(p, q) for p, q in parts if p[0] < q[0]]
            earlier.append((start, end))
        for p, q in pieces:
            yield index, (*p[::order], *q[::order]) if first < last else (*q[::order], *p[::order])


def _listed(items: Any, kind: type, name: str) -> list[Any]:
    if isinstance(items, kind):
        raise SceneError(f"{name} must be a list, but one {kind.__name__} was given; put it in a list")
    if not np.iterable(items):
        raise SceneError(f"{name} must be a list of {kind.__name__}, not {reprlib.repr(items)}")
    given = list(items)
    for index, item in enumerate(given):
        if not isinstance(item, kind):
            raise SceneError(f"item {index} of {name} is {reprlib.repr(item)}; give a {kind.__name__}")
    return given


def _checked_colors(noun: str, items: list[Any]) -> NDArray[np.float64]:
    """Return each item's colour as three multipliers. None may pass 1, since neither glass nor a mirror adds light."""
    colors = np.empty((len(items), 3))
    for index, item in enumerate(items):
        color = item.color.normalize()[:3] if hasattr(item.color, "hsva") else item.color
        is_triple = hasattr(color, "__len__") and len(color) == 3
        if not is_triple or range_fault("", (("color", channel) for channel in color)) or max(color) > 1:
            raise SceneError(
                f"{noun} {index} has color={color!r}; give (red, green, blue), each from 0 to 1, or a pygame.Color"
            )
        colors[index] = color
    return colors


NO_MIRRORS, NO_PANES = Mirrors(), Panes()
