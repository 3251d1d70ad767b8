"""`Scenery` gathers all the art in a level that never moves."""

from collections.abc import Sequence

import numpy as np

from bamf.art.layout.building import BuildingLayout, analyse_building
from bamf.art.layout.wings import find_wings
from bamf.art.paint_area import PaintArea
from bamf.art.scenery.autotile import choose_decor, choose_tiles
from bamf.art.scenery.backdrop import Backdrop
from bamf.art.scenery.background import Background
from bamf.art.scenery.decals import Decal, Decals, picture_decal, prop_decal
from bamf.art.scenery.lamp_fittings import LampFittings
from bamf.art.scenery.optics import Optics
from bamf.art.scenery.props import Props
from bamf.art.scenery.roof_slopes import RoofSlopes
from bamf.art.scenery.themes import THEMES
from bamf.art.scenery.tiling import DETAIL_SCALE, Tiling
from bamf.art.scenery.tints import MasonryTints, tint_rooms
from bamf.geometry import Cell
from bamf.geometry.masks import Mask, beside, mask_of, mask_of_cells, regions_holding, shifted
from bamf.level import Level
from bamf.level.dressing import Dressing


class Scenery:
    """A level's backdrop, tiles, mirrors, stained glass, props, pictures, signs and lamp fittings."""

    def __init__(self, level: Level, signs: Sequence[Decal] = ()) -> None:
        layout, dressing = analyse_building(level), level.dressing
        decors, decor_indices = choose_decor(layout, THEMES[level.theme])
        decors, decor_indices = tint_rooms(decors, decor_indices, layout.rooms, dressing.room_tints)
        panelled = np.array([decor.panelled for decor in decors])[decor_indices]
        self.exterior = layout.exterior
        self.wings = find_wings(layout.exterior)
        self.backdrop = Backdrop(level, layout.exterior.horizon)
        self._tiling = Tiling(level.theme, decors, decor_indices, choose_tiles(layout, panelled))
        self._roof_slopes = RoofSlopes(level.theme, layout, self.wings)
        self._masonry_tints = MasonryTints(dressing.wall_tints, layout.walls.shape)
        self.optics = Optics(level)
        self._lamp_fittings = LampFittings(level.theme, layout, level.lamps)
        reserved = _reserved_cells(level, self._lamp_fittings.cells())
        self._props = Props(level.theme, layout, decors, decor_indices, reserved)
        self._walls = mask_of(level.walls | level.glass)
        self._buildings = self._walls | layout.exterior.outline
        self._background = Background(level.background, self._walls) if level.background else None

        decals = [(each.front, picture_decal(each)) for each in dressing.pictures]
        for prop in dressing.props:
            decals.append((prop.front, prop_decal(prop, decors[decor_indices[prop.cell[::-1]]].color)))
        decals += [(False, sign) for sign in signs]
        behind = [decal for is_in_front, decal in decals if not (is_in_front or decal.is_outside)]
        outside = [decal for _, decal in decals if decal.is_outside]
        self._decals, self.decals_outside = Decals(behind), Decals(outside)
        self.decals_in_front = Decals([decal for is_in_front, decal in decals if is_in_front and not decal.is_outside])
        bare = _bare_cells(dressing, layout)
        for decal in outside:  # The rooms behind it keep their furniture.
            bare[decal.cells] |= ~self._buildings[decal.cells]
        self._props.remove(bare, [decal.cells for decal in behind])

    def paint_foreground(self, area: PaintArea) -> None:
        """Paint all but the backdrop, which shows wherever this leaves the surface clear."""
        self._tiling.paint(area)
        self._masonry_tints.paint(area)
        if area.scale >= DETAIL_SCALE:
            self._roof_slopes.paint(area)
            self._props.paint(area)
        self.optics.paint(area)
        if self._background:
            self._background.paint(area)
        self.decals_outside.paint_behind(area, self._buildings)
        self._decals.paint_behind(area, self._walls)
        if area.scale >= DETAIL_SCALE:
            self._lamp_fittings.paint(area)


def _bare_cells(dressing: Dressing, layout: BuildingLayout) -> Mask:
    """Return the cells that the level's maker keeps free of automatic props. None stands behind a character."""
    height, width = layout.rooms.shape
    if not dressing.has_automatic_props:
        return np.ones((height, width), np.bool_)
    cells = [mark.cell for mark in dressing.bare_marks] + [each.cell for each in dressing.bystanders]
    bare = mask_of_cells(cells, height, width)
    if in_rooms := [mark.cell for mark in dressing.bare_marks if mark.over == "room"]:
        bare |= regions_holding(layout.rooms, mask_of_cells(in_rooms, height, width))
    return bare


def _reserved_cells(level: Level, fittings: list[Cell]) -> Mask:
    """Return the cells that no prop may cover, because something that matters to the player is in or near them."""
    places = [level.start, *level.exits, *level.checkpoints, *fittings]
    places += [switch.cell for switch in level.switches] + [camera.cell for camera in level.cameras]
    places += [objective.cell for objective in level.objectives]
    places += [placement.cell for placements in level.entities.values() for placement in placements]
    cells = mask_of_cells(places, level.height, level.width)
    cells |= shifted(cells, 0, 1) & ~mask_of(level.walls)  # Through a wall it would reach the room beyond a corner.
    cells |= beside(cells)
    for grid in level.terrain.values():
        cells |= mask_of(grid)
    for x, y, width, height in (*(door.area for door in level.doors), *(lift.area for lift in level.lifts)):
        cells[int(y) : int(y + height), int(x) : int(x + width)] = True
    return cells | mask_of_cells(level.crumbles, level.height, level.width)
