"""Each entity type is drawn, marked and explained by its row of the table, or by default if it has none."""

import numpy as np
import pytest
from helpers.frames import frame_of, pixels_of
from helpers.recording import SCALE, Recording, hall
from helpers.support import DARK, runtime_of

from bamf.geometry import Cell
from bamf.level.entity_types import ENTITY_TYPES, EntityType
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.software import flattened
from bamf.render.overlay.aiming.tooltips import tooltip_at
from bamf.render.view import View
from bamf.render.world.animation import Animator
from bamf.render.world.entities import EntityIndex
from bamf.render.world.entity_styles import ENTITY_STYLES
from bamf.render.world.world_layer import WorldLayer


@pytest.mark.parametrize("kind", ["loot", "safe", "key", "captive", "checkpoint", "exit", "door", "lamp on=no"])
def test_things_show_in_the_dark_but_not_behind_a_wall(kind):
    def difference(middle):
        rows = "\n".join(["#" * 16, *[f"#.....{middle}........#"] * 3, f"#.@...{middle}....x...#", "#" * 16])
        with_it, without = (
            Recording(rows, f"x = {kind}", DARK).picture(),
            Recording(rows.replace("x", "."), "", DARK).picture(),
        )
        return abs(with_it - without)[8 * SCALE :, : 5 * SCALE].max()

    assert difference("|") > 50
    assert difference("#") == 0


ROOM = hall("#.@...x..r.#", height=4)
UNFURNISHED = "r = room style=bare"
AROUND_IT = np.s_[5 * SCALE : 8 * SCALE, 4 * SCALE : 6 * SCALE]


@pytest.fixture
def purse(monkeypatch):
    """Add an entity type that has no row in the table of styles, and whose name is that of a sprite."""
    assert "purse" not in ENTITY_STYLES
    monkeypatch.setitem(ENTITY_TYPES, "purse", EntityType("Holds coins"))
    return "x = purse"


def test_a_type_with_no_row_is_drawn_as_the_sprite_of_its_name(purse):
    def world_layer(legend):
        layer, frame = DrawList((240, 140)), frame_of(runtime_of(ROOM, f"{legend}; {UNFURNISHED}").level)
        WorldLayer(frame.level).draw(layer, View(0, 0, (240, 140), 20), frame, Animator(), reduced_motion=False)
        return pixels_of(flattened(layer))

    assert np.array_equal(world_layer(purse), world_layer("x = loot look=purse"))
    assert not np.array_equal(world_layer(purse), world_layer("x = marker"))


def test_a_type_with_no_row_is_marked_in_the_dark(purse):
    with_it, without = (
        Recording(ROOM, f"{legend}; {UNFURNISHED}", DARK).picture()[AROUND_IT] for legend in (purse, "x = marker")
    )
    assert abs(with_it - without).max() > 50


def test_a_type_with_no_row_is_explained_by_its_help_text(purse):
    frame = frame_of(runtime_of(ROOM, f"{purse}; {UNFURNISHED}").level)
    assert tooltip_at(frame, EntityIndex(frame.level), Cell(6, 5).centre) == "Purse. Holds coins"
