"""The map: the whole blueprint on one screen, with the objectives that have been seen."""

import numpy as np
import pygame

from bamf.geometry import Cell
from bamf.render import ink as colors
from bamf.render.blueprint import MAP_KEY, Blueprint
from bamf.render.ink import Ink, Rgb
from bamf.render.moment import Moment
from bamf.render.view import View
from bamf.sim.state import has

_BRIGHTENING = 2
_MOST_NAMED = 40


def draw_map(ink: Ink, moment: Moment, blueprint: Blueprint) -> None:
    level = moment.level
    ink.surface.fill(colors.NIGHT)
    scale = min(0.9 * ink.width / level.width, 0.78 * ink.height / level.height, 20 * ink.unit)
    view = View.around((level.width / 2, level.height / 2), (ink.width, ink.height), scale)
    cells = blueprint.map() * np.uint8(_BRIGHTENING)
    picture = pygame.surfarray.make_surface(cells.swapaxes(0, 1))
    ink.surface.blit(pygame.transform.scale_by(picture, scale), view.pixel((0, 0)))

    marks: list[tuple[Cell, str, Rgb]] = [(cell, "exit", colors.SAFE) for cell in level.exits]
    for index, objective in enumerate(level.objectives):
        if objective.cell in blueprint and not has(moment.state.taken, index):
            marks.append((objective.cell, objective.kind, colors.GOLD))
    for cell, name, color in marks:
        x, y = view.pixel(cell.centre)
        ink.dot(color, (x, y), 4)
        if len(marks) <= _MOST_NAMED:
            ink.label(name, (x, y - 7 * ink.unit), color, "midbottom", 11)
    x, y = view.pixel(moment.thief.centre)
    ink.dot(colors.MAGIC, (x, y), 6)
    ink.label("you", (x, y + 9 * ink.unit), colors.MAGIC, "midtop", 11)
    for index, (name, color) in enumerate(MAP_KEY.items()):
        swatch = ink.box(110 * (index - len(MAP_KEY) / 2), -36, 14, 14, (ink.width / 2, ink.height))
        ink.surface.fill([_BRIGHTENING * channel for channel in color], swatch)
        ink.text(name, swatch.midright, 12, colors.FAINT, "midleft")
    ink.text(level.title or "Map", (ink.width / 2, 36 * ink.unit), 24)
