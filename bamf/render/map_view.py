"""The map: the whole blueprint on one screen, with the objectives that have been seen."""

from functools import lru_cache

import pygame

from bamf.geometry import Cell
from bamf.render import ink as colors
from bamf.render.blueprint import Blueprint
from bamf.render.cover import Cover
from bamf.render.drafting import FINEST_SCALE, INKS, sample
from bamf.render.ink import Ink, Rgb
from bamf.render.moment import Moment
from bamf.render.view import View
from bamf.sim.state import has

_MOST_NAMED = 40

_cover_of = lru_cache(maxsize=1)(Cover)


def draw_map(ink: Ink, moment: Moment, blueprint: Blueprint) -> None:
    level = moment.level
    scale = min(0.9 * ink.width / level.width, 0.78 * ink.height / level.height, 20 * ink.unit)
    if scale >= FINEST_SCALE:
        scale = int(scale)  # Cells of one size keep the lines even.
    view = View.around((level.width / 2, level.height / 2), (ink.width, ink.height), scale)
    ink.surface.blit(_cover_of(blueprint).picture(view))

    marks: list[tuple[Cell, str, Rgb]] = [(cell, "exit", colors.SAFE) for cell in level.exits]
    for index, objective in enumerate(level.objectives):
        if objective.cell in blueprint and not has(moment.state.taken, index):
            marks.append((objective.cell, level.names.get(objective.glyph, objective.kind), colors.GOLD))
    tags: list[pygame.Rect] = []
    for cell, name, color in marks:
        x, y = view.pixel(cell.centre)
        ink.dot(color, (x, y), 4)
        if len(marks) <= _MOST_NAMED:
            width, height = (7 * len(name) + 18) * ink.text_size, 21 * ink.text_size
            tag = ink.box(-width / 2, -7 - height, width, height, (x, y))
            while tag.collidelist(tags) >= 0:
                tag.y -= tag.h
            tags.append(tag)
            ink.label(name, tag.center, color, size=11)
    x, y = view.pixel(moment.thief.centre)
    ink.dot(colors.MAGIC, (x, y), 6)
    ink.label("you", (x, y + 9 * ink.unit), colors.MAGIC, "midtop", 11)
    for index, mark in enumerate(INKS):
        swatch = ink.box(
            min(96 * ink.text_size, 1240 / len(INKS)) * (index - len(INKS) / 2),
            -40,
            20,
            20,
            (ink.width / 2, ink.height),
        )
        ink.surface.blit(sample(mark, swatch.w, scale), swatch)
        ink.text("hay" if mark.name == "PILE" else mark.name.lower(), swatch.midright, 12, colors.FAINT, "midleft")
    ink.text(level.title or "Map", (ink.width / 2, 36 * ink.unit), 24)
