"""Smoke blocks light just as a wall does, so it is drawn again on top, round and drifting, to tell the two apart."""

import math

from bamf.geometry import Cell
from bamf.render.blueprint import Blueprint
from bamf.render.ink import Ink, Rgb
from bamf.render.moment import Moment
from bamf.render.view import View

_SHADES: tuple[Rgb, ...] = ((74, 82, 88), (92, 100, 104), (60, 68, 76))


def draw_smoke(ink: Ink, view: View, moment: Moment, known: Blueprint | None) -> None:
    """Only where the thief has seen it, or with no blueprint everywhere."""
    grid, (columns, rows) = moment.level.terrain["smoke"], view.cells(margin=1)
    for row in range(max(rows.start, 0), min(rows.stop, len(grid.rows))):
        for cell in (Cell(column, row) for column in (columns if grid.rows[row] else ())):
            if cell in grid and (known is None or cell in known):
                seed = cell.column * 7 + cell.row * cell.column % 11 + cell.row * 5
                (x, y), turn = view.pixel(cell.centre), seed + moment.seconds * (0.9 + seed % 3 * 0.4)
                drift, radius = 0.16 * view.scale, (0.72 + 0.1 * math.sin(1.3 * turn)) * view.scale
                ink.puff(_SHADES[seed % 3], 0.7, (x + drift * math.cos(turn), y + drift * math.sin(turn)), radius)
