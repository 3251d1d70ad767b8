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
    points = np.array(feet) / TILE - (0, _PATH_HEIGHT)
    starts = np.arange(first, len(points) - 2, _TICKS_PER_DOT)
    dashes = points[starts[:, None] + (0, 1)]
    speeds = TILE * np.abs(dashes[:, 1] - dashes[:, 0]).max(axis=1)
    is_seen, is_loud, is_fatal = sight.sees(dashes).all(axis=1), speeds >= tuning.LOUD, speeds >= tuning.FATAL
    dots = dashes[is_seen & ~is_loud, 0]
    brush.discs(colors.NIGHT, dots, 0.1, 0.5)
    brush.discs(colors.PAPER, dots, 0.06, 0.9)
    for color, is_drawn in ((colors.AMBER, is_loud & ~is_fatal), (colors.DANGER, is_fatal)):
        brush.line(color, dashes[is_seen & is_drawn], [0.085, 0.015], shaded=True)


def draw_landing(brush: Brush, sight: Visibility, feet: Point, landing: Landing) -> None:
    place = np.array(in_tiles(feet)) - (0, 2 * HAIRLINE)
    if sight.sees(place[None]).all():
        brush.line(LANDING_COLORS[landing], _LANDING_MARKS[landing] + place, 0.04, 0.9, capped=True, shaded=True)


def draw_burst(brush: Brush, sight: Visibility, place: Point, color: Rgb) -> None:
    """Mark a blow: on a wall, a lamp or a guard."""
    if sight.sees_any(place):
        brush.line(color, _BURST + in_tiles(place), [0.07, 0.02], shaded=True)


def draw_cracks(brush: Brush, frame: RenderFrame, sight: Visibility, groups: Iterable[int]) -> bool:
    """Draw a crack in each cell of these groups of boards that has a face in sight. Return whether there is any."""
    cells = [cell for group in groups for cell in frame.level.board_groups[group]]
    centres = np.reshape([in_tiles(cell.centre) for cell in cells], (-1, 1, 2))
    seen = centres[sight.sees(centres + 0.51 * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])).any(axis=1)]
    for color, radius in ((colors.NIGHT, 0.13), (colors.PAPER, 0.05)):
        brush.line(color, seen + _CRACK, radius, capped=True)
    return bool(len(seen))


def label_guard(ui: UiCanvas, brush: Brush, frame: RenderFrame, guard: int, words: str, color: Rgb) -> None:
    """Say, under a guard, what a blow would do to him."""
    x, y = frame.guard_feet(guard)
    ui.label(words, brush.view.pixel((x, y + TILE // 4)), color, "midtop", size=11)
