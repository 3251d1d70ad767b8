"""A map is read as rooms, cellars and outdoors as a person would read it."""

import numpy as np
import pytest
from helpers.scenery import STREET, hall, hill, level_of

from bamf.art.layout.building import analyse_building
from bamf.data import LEVELS
from bamf.geometry.masks import label_regions
from bamf.level import load_level
from bamf.level.files import campaign_names


def test_a_glass_case_is_part_of_the_room_that_it_stands_in():
    layout = analyse_building(hall(20, 10, [(10, 9, "||||"), (10, 10, "|..|"), (10, 11, "|..|")]))
    assert layout.rooms[10, 11] == layout.rooms[5, 11] != 0
    assert not layout.lofts.any()


def test_the_street_runs_over_a_cellar_that_a_well_leads_to():
    rows = [".@............", *["#####....#####"] * 3, "####......####", *["#............#"] * 4, "#" * 18]
    layout = analyse_building(level_of("." * 18, *rows))
    assert layout.exterior.horizon == 2
    assert layout.cellars[6:10, 1:13].all()


def test_an_alley_is_outdoors_beside_a_tower_with_eaves():
    rows = ["........######", *[".........#...#"] * 3, "#####....#...#", *["#..#.....#...#"] * 6, "#.@#.....#...#"]
    assert analyse_building(level_of(*rows, "#" * 14)).outdoors[5:12, 4:9].all()


def test_rooms_stay_indoors_despite_their_openings():
    rooms = analyse_building(STREET).rooms
    upper, lower, tower = rooms[6, 5], rooms[11, 5], rooms[6, 31]
    assert len({0, upper, lower, tower}) == 4
    assert rooms[6, 15] == upper


@pytest.mark.parametrize(
    ("between", "count"), [("###...", 2), ("##||##", 2), ("#||///", 2), ("....##", 1), ("#.....", 1)]
)
def test_a_doorway_or_a_window_parts_two_rooms_but_a_crate_or_a_beam_does_not(between, count):
    layout = analyse_building(hall(21, 6, [(13, 2 + down, glyph) for down, glyph in enumerate(between)]))
    assert len({layout.rooms[7, 5], layout.rooms[7, 20]}) == count
    assert layout.indoors[7, [5, 20]].all()


def test_a_lantern_too_small_to_hold_a_room_is_still_indoors():
    lantern = [(10, 4, ".|||."), (10, 5, "|...|"), (10, 6, "|...|"), (10, 7, "|...|"), (10, 8, ".|||.")]
    assert analyse_building(hall(20, 12, lantern)).indoors[5:8, 11:14].all()


@pytest.mark.parametrize(("depth", "floor", "is_cellar"), [(5, "#", True), (1, "#", False), (5, ".", False)])
def test_a_pit_is_walled_like_a_cellar_but_a_dip_or_a_chasm_is_not(depth, floor, is_cellar):
    bank = "#" * 12
    layout = analyse_building(
        level_of("." * 34, "@", *[bank + "." * 10 + bank] * depth, *[bank + floor * 10 + bank] * 3)
    )
    assert layout.exterior.horizon == 2
    assert layout.cellars[2 : 2 + depth, 12:22].all() == layout.indoors.any() == is_cellar


def test_a_shaft_under_a_room_is_a_cellar_from_the_street_down():
    rows = ["", "..##########", *["..#........#"] * 4, "@.#........#" + "." * 12, *["#####...".ljust(24, "#")] * 6]
    layout = analyse_building(level_of("." * 24, *rows[1:], "#" * 24))
    assert layout.cellars[7:13, 5:8].all()
    assert not layout.cellars[:7].any()


def test_a_room_in_a_hill_of_earth_is_a_cellar():
    assert not analyse_building(hill("#")).cellars.any()
    assert analyse_building(hill("X", "X = block look=earth")).cellars[4:9, 3:17].all()


def test_a_mark_makes_a_room_of_a_passage_that_is_open_at_both_ends():
    def passage(mark):
        rows = ["." * 20, "....##########", *["."] * 6, f"@.......{mark}", *["#" * 20] * 2]
        return analyse_building(level_of(*rows, legend="r = room style=bare")).indoors

    assert not passage(".").any()
    assert passage("r")[2:9, 4:14].all()
    assert passage("r").sum() == 7 * 10


def test_a_room_marked_as_outdoors_leaves_its_neighbour_and_their_doorway_indoors():
    changes = [*((13, row, "#") for row in range(2, 5)), (20, 4, "o")]
    layout = analyse_building(hall(21, 6, changes, "o = room style=outdoors"))
    assert layout.outdoors[2:8, 14:24].all()
    assert layout.indoors[5:8, 3:14].all()


@pytest.mark.parametrize("name", campaign_names())
def test_the_campaign_names_its_objectives_and_wastes_no_room_mark(name):
    level = load_level(LEVELS / f"{name}.bamf")
    assert [each for each in level.objectives if each.kind != "secret" and each.glyph not in level.names] == []
    layout = analyse_building(level)
    for mark in level.room_marks:
        winner = layout.marks.get(layout.rooms[mark.cell.row, mark.cell.column])
        assert winner is None if mark.style == "outdoors" else winner.glyph == mark.glyph, mark


def test_an_alley_is_outdoors_even_under_a_balcony():
    assert analyse_building(STREET).outdoors[6:13, 20:29].all()


def test_regions_follow_a_winding_path_but_not_a_corner():
    regions = label_regions(np.array([[1, 0, 1, 0], [1, 1, 1, 0], [0, 0, 0, 1]], np.bool_))
    assert 0 == regions[0, 1] != regions[0, 0] == regions[0, 2] != regions[2, 3]
