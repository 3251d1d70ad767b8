"""Edits as changes to a level's text, and the file under them."""

import contextlib
import difflib
import os
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bamf.data import STARTER
from bamf.editor.desk import Desk
from bamf.editor.document import Document
from bamf.editor.forms import PAGES, form_for
from bamf.editor.store import ChangedOutsideError, Store
from bamf.geometry import Cell, Rect
from bamf.level import parse_level, shipped_levels
from bamf.level.kinds import KINDS
from bamf.level.parse import draft_level
from bamf.textfile import BadFileError, Errors

TEXT = STARTER.read_text("utf-8")
UNTIDY = "\ufeff" + TEXT.replace("radius=10", "RADIUS  =  10").replace("....\n", "  \n").replace("\n", "\r\n").rstrip()
SWITCH, LAMP, GUARD, MARKER = Cell(13, 9), Cell(29, 5), Cell(29, 10), Cell(24, 10)


def changed_lines(desk, before=TEXT):
    return [line for line in difflib.ndiff(before.splitlines(), desk.document.text.splitlines()) if line[0] in "+-"]


@pytest.fixture
def desk():
    return Desk(Document(TEXT))


@pytest.mark.parametrize(
    "content", [*(path.read_bytes() for path in shipped_levels().values()), UNTIDY.encode()], ids=len
)
def test_load_then_save_changes_no_byte(tmp_path, content):
    (tmp_path / "a.bamf").write_bytes(content)
    store = Store(tmp_path / "a.bamf")
    store.save(store.opening)
    assert (tmp_path / "a.bamf").read_bytes() == content


def test_an_edit_keeps_the_files_own_spelling_and_line_endings():
    desk = Desk(Document(UNTIDY))
    desk.pick(LAMP)
    desk.set_field("radius", "4")
    assert desk.document.text == UNTIDY.replace("RADIUS  =  10", "RADIUS  =  4")
    desk.choose("key")
    desk.paint([Cell(5, 10)])
    assert desk.document.text.endswith("\r\n2 = marker\r\nb = key")
    assert len(changed_lines(desk, UNTIDY)) == 5


def test_a_bad_value_is_refused_and_an_empty_one_is_the_default(desk):
    desk.pick(LAMP)
    with pytest.raises(ValueError, match="not a number"):
        desk.set_field("radius", "9 size=2")
    desk.set_field("radius", "")
    assert changed_lines(desk) == ["- a = lamp radius=10 color=#ffd9a0", "+ a = lamp color=#ffd9a0"]


def test_a_built_in_glyph_gets_a_legend_when_it_needs_one():
    desk = Desk(Document("bamf 1\n[map]\n@$\n##\n"))
    desk.pick(Cell(1, 0))
    desk.set_field("glow", "3")
    assert desk.document.text == "bamf 1\n[map]\n@$\n##\n\n[legend]\n$ = loot glow=3\n"


@pytest.mark.parametrize("kind", KINDS)
def test_any_kind_can_be_placed_and_each_of_its_fields_set(desk, kind):
    desk.choose(kind)
    desk.paint([Cell(5, 10)])
    assert desk.document.kind_of(desk.document.glyph_at(Cell(5, 10))) == kind
    form = form_for(desk, None, None)
    assert [each.label for each in form.inputs] == list(KINDS[kind].fields)
    for each in (each for each in form.inputs if each.value):
        value = each.choices[each.choices[0] == each.value] if each.choices else "#123456" if "#" in each.value else "7"
        each.submit(value)
        assert desk.document.field_text(desk.glyph, each.label) == value
    assert parse_level(desk.document.text)


def test_fill_stops_at_other_glyphs(desk):
    desk.choose("smoke")
    desk.paint(desk.flood(Cell(15, 7)))
    assert desk.document.text.count("%") - TEXT.count("%") == 10 * 6 - 2


def test_moving_keeps_links_and_refuses_to_lose_things(desk):
    desk.move(Rect(*MARKER, 1, 1), 2, 0)
    assert parse_level(desk.document.text).posts[0].patrol == ((35, 10), (26, 10))
    with pytest.raises(ValueError, match="off the map"):
        desk.move(Rect(*GUARD, 1, 1), 100, 0)


def test_cut_and_paste_keep_a_things_fields_and_a_copy_makes_no_second_start(desk):
    desk.cut(Rect(*LAMP, 1, 1))
    desk.paste(Cell(25, 5))
    desk.copy(Rect(2, 10, 15, 1))
    desk.paste(Cell(2, 2))
    level = parse_level(desk.document.text)
    assert (level.fixtures[0].cell, level.switches[0].wires, level.start, len(level.objectives)) == (
        (25, 5),
        ("a",),
        (2, 10),
        3,
    )


def test_erasing_a_thing_takes_its_legend_line_and_its_links(desk):
    desk.erase([LAMP, MARKER])
    level = parse_level(desk.document.text)
    assert (level.switches[0].wires, level.posts[0].patrol, level.unused) == ((), ((35, 10),), {})


def test_linking_draws_patrols_and_wires_and_undraws_them(desk):
    desk.link(GUARD, Cell(19, 10))
    desk.link(SWITCH, Cell(21, 9))
    level = parse_level(desk.document.text)
    assert (level.posts[0].patrol[-1], level.switches[0].wires) == ((19, 10), ("a", "/"))
    desk.link(GUARD, Cell(19, 10))
    desk.link(SWITCH, Cell(21, 9))
    assert desk.document.text == TEXT
    with pytest.raises(ValueError, match="click a lamp or door"):
        desk.link(SWITCH, GUARD)


def test_splitting_off_lets_one_differ(desk):
    desk.pick(LAMP)
    desk.paint([Cell(25, 5)])
    desk.split_off(Cell(25, 5))
    desk.set_field("radius", "3")
    assert [(each.lamp.radius, each.lamp.color[0]) for each in parse_level(desk.document.text).fixtures] == [
        (3, 1),
        (10, 1),
    ]


def test_resizing(desk):
    desk.commit(desk.document.resized(0, 2, 0, 0))
    assert changed_lines(desk) == ["+ " + "." * 46] * 2
    desk.commit(desk.document.resized(3, -1, -1, 1))
    level = parse_level(desk.document.text)
    assert (level.width, level.height, level.start) == (48, 15, (5, 11))
    with pytest.raises(ValueError, match="1,024"):
        desk.document.resized(0, 0, 1000, 0)


def random_edit(desk, dice):
    def cell():
        return dice.choice([SWITCH, LAMP, GUARD, MARKER, Cell(dice.randint(-2, 48), dice.randint(-2, 14))])

    def area():
        return Rect(*cell(), dice.randint(1, 9), dice.randint(1, 5))

    def fill_in_a_form():
        inputs = form_for(desk, dice.choice([None, None, *PAGES]), cell()).inputs
        if inputs:
            each = dice.choice(inputs)
            each.submit(dice.choice(each.choices or ["", "3", "-2", "#abc", "a", "1, 2", "; [map] é"]))

    def link():
        source = cell()
        if desk.document.kind_of(desk.document.glyph_at(source)) in ("guard", "switch", "lift", "door"):
            desk.link(source, cell())

    edits = [
        lambda: desk.choose(dice.choice(list(KINDS))),
        lambda: desk.pick(cell()),
        lambda: desk.paint([cell(), cell()]),
        lambda: desk.paint(desk.flood(cell())[-30:]),
        lambda: desk.erase([cell(), cell()]),
        lambda: dice.choice([desk.copy, desk.cut])(area()),
        lambda: desk.paste(cell()),
        lambda: desk.move(area(), dice.randint(-3, 3), dice.randint(-3, 3)),
        lambda: dice.choice([desk.undo, desk.redo])(),
        *[fill_in_a_form, link] * 2,
    ]
    with contextlib.suppress(ValueError):
        dice.choice(edits)()


@given(st.sampled_from([TEXT, UNTIDY]), st.integers(0, 2**32))
def test_any_edits_keep_the_comments_and_undone_give_the_first_file_back(text, seed):
    desk, dice = Desk(Document(text)), random.Random(seed)
    comments = [line for line in text.splitlines() if line.startswith(";")]
    for _ in range(40):
        random_edit(desk, dice)
        assert [line for line in desk.document.text.splitlines() if line.startswith(";")] == comments
        assert draft_level(desk.document.text, Errors(""), None).width == desk.document.size[0]
    last = desk.document.text
    undone = 0
    while desk.document.text != text or undone < 40:
        desk.undo()
        undone += 1
        assert undone <= 40
    texts = set()
    for _ in range(41):
        texts.add(desk.document.text)
        desk.redo()
    assert last in texts


@pytest.fixture
def store(tmp_path):
    (tmp_path / "a.bamf").write_bytes(TEXT.encode())
    return Store(tmp_path / "a.bamf")


EDITED, THEIRS = Document(TEXT.replace("First", "My")), TEXT.replace("First", "Their")


def test_a_file_changed_outside_is_not_overwritten_unasked(store):
    store.path.write_bytes(THEIRS.encode())
    with pytest.raises(ChangedOutsideError):
        store.save(EDITED)
    assert store.path.read_text("utf-8") == THEIRS
    store.save(EDITED, overwrite=True)
    assert store.path.read_text("utf-8") == EDITED.text


def test_a_save_that_fails_part_way_loses_nothing(store, monkeypatch):
    def full_disk(_):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        store.save(EDITED)
    assert (store.path.read_text("utf-8"), list(store.path.parent.glob(".*"))) == (TEXT, [])


def test_a_shipped_level_is_edited_as_a_copy(home):
    store = Store.for_name("house")
    assert (store.path, store.opening.text) == (
        home / "levels" / "house.bamf",
        shipped_levels()["house"].read_text("utf-8"),
    )


def test_a_file_with_no_map_is_not_opened(tmp_path):
    (tmp_path / "a.bamf").write_text("my notes")
    with pytest.raises(BadFileError, match="version line"):
        Store(tmp_path / "a.bamf")


def test_an_edit_past_a_limit_is_refused(desk):
    desk.choose("camera")
    desk.commit(desk.document.resized(0, 30, 0, 0))
    before = desk.document
    with pytest.raises(BadFileError, match="512 cameras"):
        desk.paint(desk.flood(Cell(0, 0)))
    assert desk.document == before


def test_locking_a_new_door_or_one_that_is_split_off_locks_no_other(desk):
    desk.choose("key")
    desk.paint([Cell(5, 10)])
    desk.choose("door")
    desk.paint([Cell(40, 9), Cell(40, 10)])
    desk.link(Cell(40, 9), Cell(5, 10))
    desk.pick(Cell(21, 9))
    desk.split_off(Cell(21, 9))
    desk.link(Cell(21, 8), Cell(5, 10))
    doors = {door.area: bool(door.key) for door in parse_level(desk.document.text).doors}
    assert doors == {(21, 8, 1, 3): True, (37, 8, 1, 3): False, (40, 9, 1, 2): True}


def test_the_sun_comes_back_as_it_was(desk):
    for answer in ("no", "yes"):
        form_for(desk, "sun", None).inputs[0].submit(answer)
    assert parse_level(desk.document.text) == parse_level(TEXT)


@pytest.mark.parametrize(
    ("copied", "corner", "words"),
    [((*MARKER, 1, 1), (5, 5), "nothing to paste"), ((10, 4, 9, 1), (40, 2), "off the map")],
)
def test_a_paste_that_would_lose_things_says_so(desk, copied, corner, words):
    desk.copy(Rect(*copied))
    with pytest.raises(ValueError, match=words):
        desk.paste(Cell(*corner))
