"""Tests of pasting, flipping and resizing, and of things that share a cell. None needs a window."""

from pathlib import Path

import pytest
from helpers.editor import TEXT

from bamf.editor.editing.document import Document
from bamf.editor.editing.edit_session import EditSession
from bamf.geometry import Cell, Rect
from bamf.level import parse_level, shipped_levels

PASTE_GUARD = (Path(__file__).parents[1] / "cases" / "paste-guard.bamf").read_text("utf-8")
WHOLE = Rect(0, 0, 46, 13)


def editing(text=TEXT):
    return EditSession(Document(text))


def level_of(session):
    return parse_level(session.document.text)


@pytest.mark.parametrize(("area", "corner"), [((4, 5, 9, 1), (4, 1)), ((8, 5, 1, 1), (8, 1)), ((8, 5, 5, 1), (8, 1))])
def test_a_pasted_guard_has_his_own_copy_of_the_patrol_whether_or_not_its_stops_were_selected(area, corner):
    session = editing(PASTE_GUARD.replace("patrol=1,2", "patrol=1,2 wait=3,1"))
    session.copy(Rect(*area))
    session.paste(Cell(*corner))
    upper, lower = level_of(session).guards
    assert (upper.patrol, upper.wait, lower.patrol) == (((12, 1), (4, 1)), (3, 1), ((12, 5), (4, 5)))
    assert not level_of(session).unused


@pytest.mark.parametrize(
    ("corner", "words"), [((17, 1), "off the map, at 21, 1"), ((17, 2), "off the map"), ((2, 2), "in a wall, at 6, 2")]
)
def test_a_paste_that_leaves_no_room_for_a_stop_is_refused_whole(corner, words):
    session = editing(PASTE_GUARD)
    session.copy(Rect(8, 5, 1, 1))
    with pytest.raises(ValueError, match=words):
        session.paste(Cell(*corner))
    assert session.document.text == PASTE_GUARD


def test_a_guard_who_is_cut_keeps_his_stops_and_a_second_paste_copies_them():
    session = editing(PASTE_GUARD)
    session.cut(Rect(8, 5, 1, 1))
    session.paste(Cell(9, 5))
    session.paste(Cell(8, 1))
    assert [guard.patrol for guard in level_of(session).guards] == [((12, 1), (4, 1)), ((12, 5), (4, 5))]


def test_things_that_are_copied_together_are_wired_to_each_other_and_still_answer_to_the_lockdown():
    session = editing(TEXT.replace("title:", "lockdown: first=a\ntitle:"))
    session.resize(0, 0, 0, 8)
    session.copy(Rect(10, 4, 28, 8))
    session.paste(Cell(10, 13))
    level = level_of(session)
    lamps = [lamp.glyph for lamp in level.lamps]
    assert len(set(lamps)) == 2
    assert ([switch.wires[0] for switch in level.switches], list(level.lockdown[0])) == (lamps, lamps)


def test_a_paste_outlives_the_legend_line_that_it_was_copied_from():
    session = editing()
    session.copy(Rect(29, 5, 1, 1))
    session.erase([Cell(29, 5)])
    session.paste(Cell(25, 5))
    assert [(lamp.cell, lamp.light.color[2]) for lamp in level_of(session).lamps] == [((25, 5), 0xA0 / 255)]


def test_a_flip_turns_facings_and_angles_inside_it_and_nothing_outside():
    session = editing(TEXT.replace("radius=10", "direction=30 cone=60 swing=10"))
    session.pick(Cell(29, 5))
    session.paint([Cell(15, 5)])
    session.flip(Rect(22, 5, 15, 6))
    level = level_of(session)
    assert [(lamp.cell, lamp.light.direction) for lamp in level.lamps] == [((15, 5), 30), ((29, 5), -30)]
    assert (level.guards[0].facing, level.guards[0].patrol) == (-1, ((23, 10), (34, 10)))
    assert set(level.switches[0].wires) == {lamp.glyph for lamp in level.lamps}
    assert "swing=-10" in session.document.text
    session.flip(Rect(22, 5, 15, 2), is_vertical=True)
    assert (level_of(session).lamps[1].cell, level_of(session).lamps[1].light.direction) == ((29, 6), -150)


@pytest.mark.parametrize("name", ["house", "gasworks"])
def test_a_level_that_is_flipped_twice_plays_as_it_did(name):
    session = editing(shipped_levels()[name].read_text("utf-8"))
    before, whole = level_of(session), Rect(0, 0, *session.document.size)
    session.flip(whole)
    assert level_of(session).start.column == before.width - 1 - before.start.column
    session.flip(whole)
    assert level_of(session).fingerprint == before.fingerprint


def test_flipping_the_whole_level_moves_the_sun():
    session = editing()
    session.flip(WHOLE)
    assert "sun: angle=-62 " in session.document.text


def test_dressing_shares_its_cell_and_stays_put_as_the_map_grows_and_moves_with_a_selection():
    session = editing(TEXT + "note = sign at=S+1:-3\n")
    session.choose("prop")
    session.paint([Cell(16, 10)])
    session.resize(3, 2, 0, 0)
    session.move(Rect(19, 12, 1, 1), 1, 0)
    level = level_of(session)
    assert (level.dressing.props[0].cell, level.objectives[0].cell) == ((20, 12), (20, 12))
    assert "at=S+1:-3" in session.document.text
    session.erase([Cell(32, 12)])
    session.erase_topmost([Cell(20, 12)])
    level = level_of(session)
    assert (level.dressing.signs[0].cell, level.dressing.props, level.objectives[0].cell) == ((33, 9), (), (20, 12))


@pytest.mark.parametrize("edit", ["flip", "move", "paste"])
def test_things_that_the_text_stacks_in_one_cell_all_survive_an_edit_of_the_area(edit):
    stacks = "rug = prop at=40:10\nfern = prop at=rug\nL = lamp at=1\n; Two hints.\nh = hint at=42:3\ni = hint at=h\n"
    session = editing(TEXT + stacks.replace("hint at", 'hint text="Up" at'))
    session.resize(0, 0, 0, 13)
    if edit == "flip":
        session.flip(WHOLE)
    elif edit == "move":
        session.move(WHOLE, 0, 1)
    else:
        session.cut(WHOLE)
        session.paste(Cell(0, 13))
    level = level_of(session)
    assert (len(level.dressing.props), len(level.lamps), len(level.hints)) == (2, 2, 2)
    assert level.lamps[1].cell in level.guards[0].patrol and "; Two hints.\n" in session.document.text


def test_what_hangs_on_a_chain_of_anchors_stays_when_the_middle_one_is_erased():
    session = editing(TEXT + "note = sign at=S+1:-3\nfern = prop at=note+1:3\n")
    session.erase([Cell(30, 7)])
    assert [prop.cell for prop in level_of(session).dressing.props] == [(31, 10)]


def test_growing_the_map_keeps_anchors_and_a_place_that_was_off_it():
    session = editing(TEXT + "fern = prop at=3:10,50:10,S+1:0\n")
    session.resize(2, 0, 0, 0)
    session.resize(0, 0, 9, 0)
    assert session.document.text.endswith("fern = prop at=5:10,52:10,S+1:0\n")
    assert len(level_of(session).dressing.props) == 3


def test_cropping_takes_the_lines_and_the_links_of_what_is_cut_off():
    session = editing(TEXT + "note = sign at=40:3\n")
    session.resize(0, 0, -12, 0)
    level = level_of(session)
    assert (level.guards[0].patrol, level.dressing.signs, level.unused) == (((24, 10),), (), {})


def test_a_stop_on_a_ladder_leaves_the_ladder_whole():
    session = editing()
    session.choose("ladder")
    session.paint([Cell(26, 10)])
    session.link(Cell(29, 10), Cell(26, 10))
    level = level_of(session)
    assert (level.guards[0].patrol[-1], (26, 10) in level.climbable) == ((26, 10), True)


def test_once_the_letters_run_out_things_get_names_that_can_be_typed_and_wired():
    session = editing()
    for index in range(64):
        session.choose("lamp")
        session.paint([Cell(index % 40, index // 40)])
    session.link(Cell(13, 9), Cell(23, 1))
    level = level_of(session)
    assert session.document.text.isascii()
    assert (len({lamp.glyph for lamp in level.lamps}), level.switches[0].wires[-1][:4]) == (65, "lamp")
    session.choose("wall")
    session.paint([Cell(23, 1)])
    assert (len(level_of(session).lamps), level_of(session).switches[0].wires) == (64, ("a",))


def test_a_field_of_a_new_brush_leaves_the_things_that_are_already_there():
    session = editing()
    session.choose("glass")
    session.set_field("color", "#ff0000")
    session.paint([Cell(13, 4)])
    assert session.document.text.endswith("\nb = glass color=#ff0000\n")
    assert session.document.cells_of("b") == [(13, 4)]
