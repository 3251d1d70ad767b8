"""This module draws a predicted flight, the thief's or a carried thing's: its path, what it breaks and how it ends.

A flight is drawn only as far as the thief can see, so that it gives no unseen floor, boards or guard away.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from bamf.art.vector import Rgb
from bamf.geometry import TILE, Point
from bamf.render.draw import colors
from bamf.render.draw.brush import HAIRLINE, Array, Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.rays import Visibility, in_tiles
from bamf.render.frame import RenderFrame
from bamf.sim import tuning
from bamf.sim.preview.fall import DropOutcome, Landing

CROSS = np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]], np.float64)
LANDING_COLORS = {Landing.SOFT: colors.PAPER, Landing.LOUD: colors.AMBER, Landing.FATAL: colors.DANGER}
FAILED_DROPS = {DropOutcome.DUCKED: "he will duck", DropOutcome.HELMET: "his helmet will save him"}
# A dash, a splash or a cross marks where a flight ends.
_LANDING_MARKS: dict[Landing, Array] = {
    Landing.SOFT: np.array([[(-0.28, 0), (0.28, 0)]]),
    Landing.LOUD: np.array([[(-0.28, 0), (0.28, 0)], [(-0.42, -0.14), (-0.66, -0.4)], [(0.42, -0.14), (0.66, -0.4)]]),
    Landing.FATAL: CROSS * 0.3 - (0, 0.3),
}
_BURST = np.array([(np.cos(turn), np.sin(turn)) for turn in np.arange(8) * np.pi / 4 + 0.4])[:, None] * [[0.22], [0.6]]
_CRACK = np.array([(-0.12, -0.45), (0.16, -0.16), (-0.16, 0.14), (0.12, 0.45)])
_PATH_HEIGHT = 0.3  # tiles above the feet, so that a skid shows clear of the floor
_TICKS_PER_DOT = 3


def draw_path(brush: Brush, sight: Visibility, feet: Sequence[Point], first: int = 0) -> None:
    """Draw a path from its tick `first`: dots while it is quiet, and dashes in amber or red at loud or fatal speed."""
    dots: list[tuple[float, float]] = []
    loud: list[list[tuple[float, float]]] = []
    fatal: list[list[tuple[float, float]]] = []
    steps = list(zip(feet[first:-2:_TICKS_PER_DOT], feet[first + 1 :: _TICKS_PER_DOT], strict=False))
    dashes = np.array([(*start, *end) for start, end in steps], np.float64).reshape(-1, 2, 2) / TILE - (0, _PATH_HEIGHT)
    for ((x0, y0), (x1, y1)), dash, seen in zip(steps, dashes.tolist(), sight.sees(dashes).tolist(), strict=True):
        if all(seen):
            speed = max(abs(x1 - x0), abs(y1 - y0))
            if speed < tuning.LOUD:
                dots.append(dash[0])
            else:
                (loud if speed < tuning.FATAL else fatal).append(dash)
    if dots:
        brush.discs(colors.NIGHT, centres := np.array(dots), 0.1, 0.5)
        brush.discs(colors.PAPER, centres, 0.06, 0.9)
    for color, lines in ((colors.AMBER, loud), (colors.DANGER, fatal)):
        if lines:
            brush.line(color, lines, [0.085, 0.015], shaded=True)


def draw_landing(brush: Brush, sight: Visibility, feet: Point, landing: Landing) -> None:
    place = np.array([feet[0] / TILE, feet[1] / TILE - 2 * HAIRLINE])
    if sight.sees(place):
        brush.line(LANDING_COLORS[landing], _LANDING_MARKS[landing] + place, 0.04, 0.9, capped=True, shaded=True)


def draw_burst(brush: Brush, sight: Visibility, place: Point, color: Rgb) -> None:
    """Mark a blow: on a wall, a lamp or a guard."""
    if sight.sees_any(place):
        brush.line(color, _BURST + in_tiles(place), [0.07, 0.02], shaded=True)


def draw_cracks(brush: Brush, frame: RenderFrame, sight: Visibility, groups: Iterable[int]) -> bool:
    """Draw a crack in each cell of these groups of boards that has a face in sight. Return whether there is any."""
    cells = [cell for group in groups for cell in frame.level.board_groups[group]]
    if not cells:
        return False
    centres = np.array([[in_tiles(cell.centre)] for cell in cells])
    seen = centres[sight.sees_groups(centres + 0.51 * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]))]
    for color, radius in ((colors.NIGHT, 0.13), (colors.PAPER, 0.05)):
        brush.line(color, seen + _CRACK, radius, capped=True)
    return bool(len(seen))


def label_guard(ui: UiCanvas, brush: Brush, frame: RenderFrame, guard: int, words: str, color: Rgb) -> None:
    """Say, under a guard, what a blow would do to him."""
    x, y = frame.guard_feet(guard)
    ui.label(words, brush.view.pixel((x, y + TILE // 4)), color, "midtop", size=11)
