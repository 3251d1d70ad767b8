"""The benchmark's scenes, which the tests and the comparison with other engines share. Units are pixels at 720p."""

import json
import math
import random
from collections.abc import Callable
from typing import Any, NamedTuple

from bamf.data import ASSETS
from bamf.lighting import Circle, Lamp, Light, Polygon, Rect, Scene, Segment

VIEW = Rect(0, 0, 1280, 720)
LAMP_RADIUS = 250
SOFT_SIZE = 6  # the radius of a soft lamp's disc


class BenchScene(NamedTuple):
    """Solids and lights as plain lists, so that any engine can draw them and making a `Scene` can be timed."""

    solids: list[Any]  # Other engines are given only rectangles.
    lights: list[Light]

    def build(self) -> Scene:
        return Scene(self.solids, self.lights)

    def at_frame(self, frame: int, *, solids_move: bool = True, moving_lamps: int | None = None) -> "BenchScene":
        """Return this scene with its solids and lamps each moved along a small orbit, so that nothing can be cached."""
        # Solids share one orbit, which keeps walls joined.
        dx, dy = orbit(frame, 0, 2) if solids_move else (0, 0)
        lights = list(self.lights)
        for index, light in enumerate(lights[:moving_lamps]):
            if isinstance(light, Lamp):
                x, y = orbit(frame, index + 1, 3)
                lights[index] = light._replace(x=light.x + x, y=light.y + y)
        return BenchScene([moved(solid, dx, dy) for solid in self.solids], lights)


def house(lamps: int = 32, solids: int = 256, size: float = SOFT_SIZE) -> BenchScene:
    """Return a three-storey house full of clutter. Past its own 32 lamps and 256 solids, more are scattered over it."""
    data = json.loads((ASSETS / "house-scene.json").read_text("utf-8"))
    rects = [Rect(*rect) for rect in data["rects"][:solids]]
    rng = random.Random(1)
    # More clutter is made finer, so that it never takes more than a twentieth of the view.
    side = min(10, math.sqrt(VIEW.w * VIEW.h / 20 / max(solids, 1)))
    rects += [Rect(rng.uniform(0, VIEW.w), rng.uniform(0, VIEW.h), side, side) for _ in range(solids - len(rects))]
    places = data["lamps"][:lamps]
    rng = random.Random(2)
    places += [(rng.uniform(0, VIEW.w), rng.uniform(0, 670), places[i % 4][2]) for i in range(lamps - len(places))]
    # The lamps are dim enough that the sum seldom clips, which would hide errors.
    intensity = min(1, 16 / max(lamps, 1))
    lights: list[Light] = [
        Lamp(x, y, LAMP_RADIUS, size, (r / 255, g / 255, b / 255), intensity) for x, y, (r, g, b) in places
    ]
    return BenchScene(rects, lights)


def rubble(lamps: int = 32, solids: int = 256, size: float = SOFT_SIZE) -> BenchScene:
    """Return the house's lamps among loose, overlapping solids, with no long walls to hide anything."""
    rng = random.Random(3)
    rects = [
        Rect(rng.uniform(0, VIEW.w), rng.uniform(0, VIEW.h), rng.uniform(4, 30), rng.uniform(4, 30))
        for _ in range(solids)
    ]
    return BenchScene(rects, house(lamps, 0, size).lights)


def shaped_rubble(*kinds: str, lamps: int = 32, solids: int = 256, size: float = SOFT_SIZE) -> BenchScene:
    """Return the rubble with each rectangle replaced by a shape that spans it, taking these of SHAPES in turn."""
    rng, scene = random.Random(4), rubble(lamps, solids, size)
    shapes = [SHAPES[kinds[index % len(kinds)]](rect, rng) for index, rect in enumerate(scene.solids)]
    return BenchScene(shapes, scene.lights)


def _triangle(rect: Rect, rng: random.Random) -> Polygon:
    """Return a triangle from one corner of a rectangle to the two far sides."""
    (x, far_x), (y, far_y) = (rng.sample([low, low + side], 2) for low, side in ((rect.x, rect.w), (rect.y, rect.h)))
    return Polygon([(x, y), (far_x, y + (far_y - y) * rng.random() / 2), (x + (far_x - x) * rng.random(), far_y)])


def _star(rect: Rect, rng: random.Random) -> Polygon:
    turns = [(rng.random() + corner) * math.tau / 10 for corner in range(10)]
    spokes = [(math.cos(turn), math.sin(turn), 0.3 if corner % 2 else 0.5) for corner, turn in enumerate(turns)]
    return Polygon([(rect.x + rect.w * (0.5 + x * far), rect.y + rect.h * (0.5 + y * far)) for x, y, far in spokes])


def _diagonal(rect: Rect, rng: random.Random) -> Segment:
    x1, x2 = rng.sample([rect.x, rect.x + rect.w], 2)
    return Segment(x1, rect.y, x2, rect.y + rect.h)


SHAPES: dict[str, Callable[[Rect, random.Random], Any]] = {
    "rectangles": lambda rect, _: rect,
    "triangles": _triangle,
    "stars": _star,
    "circles": lambda rect, _: Circle(rect.x + rect.w / 2, rect.y + rect.h / 2, (rect.w + rect.h) / 4),
    "segments": _diagonal,
}


def moved(solid: Any, dx: float, dy: float) -> Any:
    match solid:
        case Polygon(points):
            return Polygon([(x + dx, y + dy) for x, y in points])
        case Segment(x1, y1, x2, y2):
            return Segment(x1 + dx, y1 + dy, x2 + dx, y2 + dy)
    return type(solid)(solid.x + dx, solid.y + dy, *solid[2:])


def orbit(frame: int, phase: int, radius: float) -> tuple[float, float]:
    turn = 0.37 * frame + phase
    return radius * math.cos(turn), radius * math.sin(turn)
