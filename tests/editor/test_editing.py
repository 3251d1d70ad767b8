"""Tests of edits as changes to a level's text, with no window."""

import contextlib
import difflib
import random
from functools import partial

import pygame
import pytest
from helpers.editor import TEXT, UNTIDY
from hypothesis import given
from hypothesis import strategies as st

from bamf.editor.editing.document import Document
from bamf.editor.editing.edit_session import EditSession
from bamf.editor.forms import BRUSH_TAB, LIGHT_TAB, TABS, forms_for
from bamf.editor.tools import Tools
from bamf.editor.view.viewport import Viewport
from bamf.geometry import Cell, Rect
from bamf.level import parse_level
from bamf.level.entity_types import ENTITY_TYPES
from bamf.level.field_types import Choice, HexColor, YesNo
from bamf.level.parser.parse import draft_level
from bamf.textfile import BadFileError, Errors

SWITCH, LAMP, GUARD, MARKER = Cell(13, 9), Cell(29, 5), Cell(29, 10), Cell(24, 10)


def changed_lines(session, before=TEXT):
    return [line for line in difflib.ndiff(before.splitlines(), session.document.text.splitlines()) if line[0] in "+-"]


def tools_at(session, focus):
    tools = Tools(session, Viewport(pygame.Rect(0, 0, 100, 100), (10, 10)), lambda: session.document.draft_level()[0])
    tools.focus = focus
    return tools


def choices_for(row):
    return (
        row.field.type.words
        if isinstance(row.field.type, Choice)
        else ("yes", "no") * isinstance(row.field.type, YesNo)
    )


@pytest.fixture
def session():
    return EditSession(Document(TEXT))


def test_an_edit_keeps_the_files_own_spelling_and_line_endings():
    session = EditSession(Document(UNTIDY))
    session.pick(LAMP)
    session.set_field("radius", "4")
    assert session.document.text == UNTIDY.replace("RADIUS  =  10", "RADIUS  =  4")
    session.choose("key")
    session.paint([Cell(5, 10)])
    assert session.document.text.endswith("\r\n2 = marker\r\nb = key")
    assert len(changed_lines(session, UNTIDY)) == 5


def test_a_bad_value_is_refused_and_an_empty_one_is_the_default(session):
    session.pick(LAMP)
    with pytest.raises(ValueError, match="not a number"):
        session.set_field("radius", "9 size=2")
    session.set_field("radius", "")
    assert changed_lines(session) == ["- a = lamp radius=10 color=#ffd9a0", "+ a = lamp color=#ffd9a0"]


def test_a_built_in_glyph_gets_a_legend_when_it_needs_one():
    session = EditSession(Document("bamf 1\n[map]\n@$\n##\n"))
    session.pick(Cell(1, 0))
    session.set_field("glow", "3")
    assert session.document.text == "bamf 1\n[map]\n@$\n##\n\n[legend]\n$ = loot glow=3\n"


@pytest.mark.parametrize("kind", ENTITY_TYPES)
def test_any_kind_can_be_placed_and_each_of_its_fields_set(session, kind):
    session.choose(kind)
    session.paint([Cell(5, 10)])
    assert session.document.kind_of(session.document.glyph_at(Cell(5, 10))) == kind
    (form,) = forms_for(session, BRUSH_TAB, tools_at(session, None))
    assert [each.label for each in form.rows] == list(ENTITY_TYPES[kind].fields)
    # These need wires, or a lamp that is not fragile.
    for each in (each for each in form.rows if each.value and each.label not in ("needs", "latch", "swing")):
        other = next((choice for choice in choices_for(each) if choice != each.value), "1")
        value = "#123456" if isinstance(each.field.type, HexColor) else other
        each.submit(value)
        assert session.document.field_text(session.glyph, each.label).strip('"') == value
    assert parse_level(session.document.text)


def test_fill_stops_at_other_glyphs(session):
    session.choose("smoke")
    session.paint(session.flood_fill(Cell(15, 7)))
    assert session.document.text.count("%") - TEXT.count("%") == 10 * 6 - 2


def test_moving_keeps_links_and_refuses_to_lose_things(session):
    session.move(Rect(*MARKER, 1, 1), 2, 0)
    assert parse_level(session.document.text).guards[0].patrol == ((35, 10), (26, 10))
    with pytest.raises(ValueError, match="off the map"):
        session.move(Rect(*GUARD, 1, 1), 100, 0)


def test_cut_and_paste_keep_a_things_fields_and_a_copy_makes_no_second_start(session):
    session.cut(Rect(*LAMP, 1, 1))
    session.paste(Cell(25, 5))
    session.copy(Rect(2, 10, 15, 1))
    session.paste(Cell(2, 2))
    level = parse_level(session.document.text)
    assert (level.lamps[0].cell, level.switches[0].wires, level.start, len(level.objectives)) == (
        (25, 5),
        ("a",),
        (2, 10),
        3,
    )


def test_erasing_a_thing_takes_its_legend_line_and_its_links(session):
    session.erase([LAMP, MARKER])
    level = parse_level(session.document.text)
    assert (level.switches[0].wires, level.guards[0].patrol, level.unused) == ((), ((35, 10),), {})


def test_linking_draws_patrols_and_wires_and_linking_again_removes_them(session):
    session.link(GUARD, Cell(19, 10))
    session.link(SWITCH, Cell(21, 9))
    level = parse_level(session.document.text)
    assert (level.guards[0].patrol[-1], level.switches[0].wires) == ((19, 10), ("a", "/"))
    session.link(GUARD, Cell(19, 10))
    session.link(SWITCH, Cell(21, 9))
    assert session.document.text == TEXT
    with pytest.raises(ValueError, match="click a holdout, lamp, door, "):
        session.link(SWITCH, MARKER)


def test_a_lamp_that_is_split_off_has_fields_of_its_own(session):
    session.pick(LAMP)
    session.paint([Cell(25, 5)])
    session.split_off(Cell(25, 5))
    session.set_field("radius", "3")
    assert [(each.light.radius, each.light.color[0]) for each in parse_level(session.document.text).lamps] == [
        (3, 1),
        (10, 1),
    ]


def test_resizing_adds_and_crops_cells_on_each_side(session):
    session.commit(session.document.resized(0, 2, 0, 0))
    assert changed_lines(session) == ["+ " + "." * 46] * 2
    session.commit(session.document.resized(3, -1, -1, 1))
    level = parse_level(session.document.text)
    assert (level.width, level.height, level.start) == (48, 15, (5, 11))
    with pytest.raises(ValueError, match="1,024"):
        session.document.resized(0, 0, 1000, 0)


def random_edit(session, rng):
    def cell():
        return rng.choice([SWITCH, LAMP, GUARD, MARKER, Cell(rng.randint(-2, 48), rng.randint(-2, 14))])

    def area():
        return Rect(*cell(), rng.randint(1, 9), rng.randint(1, 5))

    def fill_in_a_form():
        forms = forms_for(session, rng.choice([BRUSH_TAB, BRUSH_TAB, *TABS]), tools_at(session, cell()))
        form = rng.choice(forms)
        if buttons := [*form.actions, *filter(None, [form.switch])] * (rng.random() < 0.3):
            rng.choice(buttons).run()
        elif form.rows:
            each = rng.choice(form.rows)
            each.submit(rng.choice(choices_for(each) or ["", "3", "-2", "#abc", "a", "1, 2", "; [map] é"]))

    def link():
        source = cell()
        if session.document.kind_of(session.document.glyph_at(source)) in ("sentry", "switch", "lift", "door"):
            session.link(source, cell())

    edits = [
        lambda: session.choose(rng.choice(list(ENTITY_TYPES))),
        lambda: session.pick(cell()),
        lambda: session.paint([cell(), cell()]),
        lambda: session.paint(session.flood_fill(cell())[-30:]),
        lambda: rng.choice([session.erase, session.erase_topmost])([cell(), cell()]),
        lambda: session.flip(area(), rng.random() < 0.3),
        lambda: rng.choice([session.copy, session.cut])(area()),
        lambda: session.paste(cell()),
        lambda: session.move(area(), rng.randint(-3, 3), rng.randint(-3, 3)),
        lambda: rng.choice([session.undo, session.redo])(),
        *[fill_in_a_form, link] * 2,
    ]
    with contextlib.suppress(ValueError, BadFileError):  # An edit may be refused, as one past a limit is.
        rng.choice(edits)()


@given(st.sampled_from([TEXT, UNTIDY]), st.integers(0, 2**32))
def test_any_edits_keep_the_comments_and_undone_give_the_first_file_back(text, seed):
    session, rng = EditSession(Document(text)), random.Random(seed)
    comments = [line for line in text.splitlines() if line.startswith(";")]
    for _ in range(40):
        random_edit(session, rng)
        assert [line for line in session.document.text.splitlines() if line.startswith(";")] == comments
        assert draft_level(session.document.text, Errors(""), None).width == session.document.size[0]
    last = session.document.text
    undone = 0
    while session.document.text != text or undone < 40:
        session.undo()
        undone += 1
        assert undone <= 40
    texts = set()
    for _ in range(41):
        texts.add(session.document.text)
        session.redo()
    assert last in texts


def test_an_edit_past_a_limit_is_refused(session):
    session.choose("camera")
    session.commit(session.document.resized(0, 30, 0, 0))
    before = session.document
    with pytest.raises(BadFileError, match="512 cameras"):
        session.paint(session.flood_fill(Cell(0, 0)))
    assert session.document == before


def test_locking_a_new_door_or_one_that_is_split_off_locks_no_other(session):
    session.choose("key")
    session.paint([Cell(5, 10)])
    session.choose("door")
    session.paint([Cell(40, 9), Cell(40, 10)])
    session.link(Cell(40, 9), Cell(5, 10))
    session.pick(Cell(21, 9))
    session.split_off(Cell(21, 9))
    session.link(Cell(21, 8), Cell(5, 10))
    doors = {door.area: bool(door.key) for door in parse_level(session.document.text).doors}
    assert doors == {(21, 8, 1, 3): True, (37, 8, 1, 3): False, (40, 9, 1, 2): True}


def test_the_sun_comes_back_as_it_was(session):
    for _ in ("off", "on"):
        next(form for form in forms_for(session, LIGHT_TAB, None) if form.name == "sun").switch.run()
    assert parse_level(session.document.text) == parse_level(TEXT)


@pytest.mark.parametrize(
    ("copied", "corner", "words"),
    [((*MARKER, 1, 1), (5, 5), "nothing to paste"), ((10, 4, 9, 1), (40, 2), "off the map")],
)
def test_a_paste_that_would_lose_things_says_so(session, copied, corner, words):
    session.copy(Rect(*copied))
    with pytest.raises(ValueError, match=words):
        session.paste(Cell(*corner))


def test_each_patrol_stop_keeps_its_wait_as_stops_come_and_go(session):
    session.pick(GUARD)
    session.set_field("wait", "2, 5")
    steps = [
        (partial(session.link, GUARD, Cell(27, 10)), "2,5,5"),
        (partial(session.erase, [MARKER]), "2,5"),
        (partial(session.link, GUARD, Cell(27, 10)), "2"),
        (partial(session.erase, session.document.cells_of("2")), ""),
    ]
    for edit, waits in steps:
        edit()
        assert parse_level(session.document.text) and session.document.field_text("S", "wait") == waits


def test_waits_that_are_typed_before_their_stops_are_kept(session):
    session.choose("sentry")
    session.paint([Cell(18, 10)])
    session.set_field("wait", "6,0,1.5")
    for column in (17, 19, 20):
        session.link(Cell(18, 10), Cell(column, 10))
    assert parse_level(session.document.text).guards[0].wait == (6, 0, 1.5)


def test_each_place_has_a_name_of_its_own_that_is_kept_as_typed(session):
    names = ['Mott\'s "den"; #2', "Östra flygeln"]
    session.choose("place")
    for column, name in enumerate(names, 5):
        session.paint([Cell(column, 3)])
        session.set_field("name", name)
    assert [place.name for place in parse_level(session.document.text).place_names] == names


def test_a_guard_is_given_a_key_by_a_link_and_a_copy_of_him_has_none(session):
    session.choose("key")
    session.paint([Cell(5, 10)])
    session.link(GUARD, Cell(5, 10))
    session.pick(GUARD)
    session.set_field("wait", "3")
    session.paint([Cell(18, 10)])
    orders = [(guard.carries, guard.wait) for guard in parse_level(session.document.text).guards]
    assert orders == [((), ()), (("b",), (3,))]


def test_new_loot_has_the_built_in_glyph_unless_that_is_wired(session):
    session.choose("loot")
    session.paint([Cell(5, 10)])
    session.link(Cell(5, 10), LAMP)
    session.choose("loot")
    session.paint([Cell(6, 10)])
    loot = {each.cell: (each.glyph, each.wires) for each in parse_level(session.document.text).objectives}
    assert (loot[5, 10], loot[6, 10]) == (("$", ("a",)), ("b", ()))
