"""The benchmark's scenes that have glass or mirrors."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bamf.bench.scenes import BenchScene, house, moved, orbit
from bamf.lighting import Glass, Light, Mirror, Rect, Scene

_LEVELS = 0.15, 0.6, 1
_COLORS = [(red, green, blue) for red in _LEVELS for green in _LEVELS for blue in (0.2, 0.9) if red != green]


class OpticsScene(NamedTuple):
    """A `BenchScene` with glass and mirrors."""

    solids: list[Any]
    lights: Sequence[Light]
    glass: Sequence[Glass] = ()
    mirrors: Sequence[Mirror] = ()

    def build(self) -> Scene:
        return Scene(*self)

    def at_frame(self, frame: int) -> "OpticsScene":
        """Return this scene with everything moved a little. The glass and the mirrors keep to their walls."""
        dx, dy = orbit(frame, 0, 2)
        return OpticsScene(
            *BenchScene(self.solids, list(self.lights)).at_frame(frame),
            [Glass(moved(shape, dx, dy), color) for shape, color in self.glass],
            [Mirror(x1 + dx, y1 + dy, x2 + dx, y2 + dy, color) for x1, y1, x2, y2, color in self.mirrors],
        )


def glazed_house(*lights: Light) -> OpticsScene:
    """Return the house with three panes in each of its nine doorways."""
    places = [(x, top + 24 * row) for x in (384, 644, 864) for top in (216, 404, 592) for row in range(3)]
    glass = [Glass(Rect(x, y, 4, 24), _COLORS[index * 5 % 12]) for index, (x, y) in enumerate(places)]
    return OpticsScene(house().solids, lights, glass)


def church(*lights: Light) -> OpticsScene:
    """Return a nave with 100 panes of twelve colours. The sun crosses 60 in the wall, and then 40 in a screen."""
    walls = [Rect(0, 680, 1280, 40), Rect(140, 40, 1100, 16), Rect(1224, 56, 16, 624)]
    walls += [Rect(140, top, 16, 48) for top in (56, 248, 440, 632)]
    walls += [Rect(x, 640, 8, 40) for x in range(400, 1200, 80)]
    panes = [Rect(146, top + 7.2 * row, 4, 7.2) for top in (104, 296, 488) for row in range(20)]
    panes += [Rect(520, 280 + 9 * row, 4, 9) for row in range(40)]
    return OpticsScene(walls, lights, [Glass(pane, _COLORS[index * 5 % 12]) for index, pane in enumerate(panes)])


def mirrored_house(*lights: Light) -> OpticsScene:
    """Return the house with a mirror on each of its nine walls, three on the ground, and four slanted ones outside."""
    mirrors = [Mirror(x, top, x, top + 100) for x in (380, 640, 860) for top in (116, 304, 492)]
    mirrors += [Mirror(x, 680, x + 80, 680) for x in (10, 110, 210)]
    mirrors += [Mirror(40, y, 100, y + 70 - y / 10, (1, 0.8, 0.5)) for y in (120, 240, 360, 480)]
    return OpticsScene(house().solids, lights, mirrors=mirrors)


def house_with_cellar(*lights: Light, mirrors: int) -> OpticsScene:
    """Return the house over a sealed cellar, which is in view and has that many mirrors on its floor."""
    solids = [solid for solid in house().solids if solid.w < 1280]
    solids += [Rect(0, 680, 1280, 10), Rect(0, 710, 1280, 10), Rect(0, 680, 10, 40), Rect(1270, 680, 10, 40)]
    return OpticsScene(solids, lights, mirrors=[Mirror(40 + 75 * i, 710, 100 + 75 * i, 710) for i in range(mirrors)])
