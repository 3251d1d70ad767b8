"""Tests of parsing level text, and of the errors that bad text gives."""

import re

import pytest
from helpers.support import bamf
from hypothesis import given
from hypothesis import strategies as st

from bamf.level import parse_level
from bamf.lighting import Ambient, Lamp, Sky, Sun
from bamf.replay.playback import version_digests
from bamf.textfile import BadFileError

CLEAN = """bamf 1
; a comment
title: The Café: 100% <b>mine</b>
ambient: color=#ffffff intensity=0.04
sun: angle=20 spread=4 color=#ffe9c4 intensity=0.7
sky: color=#8fb0e0 intensity=0.35

[map]
..............
...#..é...A#..
...|.......|..
.@.#1.G..2$#.>
##############

[legend]
é = lamp radius=9 size=0.3 color=#ffd9a0 intensity=1 falloff=square
A = lamp
G = guard facing=left patrol=1,2
1 = marker
2 = marker
"""


LOCATED = re.compile(r"<level>:\d+:\d+: error: .+[;?] ?.*")


def errors_in(text):
    with pytest.raises(BadFileError) as caught:
        parse_level(text)
    return str(caught.value).split("\n")


def test_level_text_gives_its_title_size_lights_and_guards():
    level = parse_level(CLEAN)
    assert (level.title, level.width, level.height, level.start) == ("The Café: 100% <b>mine</b>", 14, 5, (1, 3))
    assert level.lights == (
        Ambient((1, 1, 1), 0.04),
        Sun(20, 4, (1, 0xE9 / 255, 0xC4 / 255), 0.7),
        Sky((0x8F / 255, 0xB0 / 255, 0xE0 / 255), 0.35),
        Lamp(6.5, 1.5, 9, 0.3, (1, 0xD9 / 255, 0xA0 / 255), 1, "square"),
        Lamp(10.5, 1.5, 10, 0.3, (1, 1, 1), 1, "linear"),
    )
    assert level.guards == (("guard", (6, 3), -1, ((4, 3), (9, 3)), False, False, "G", True, (), ()),)


def in_capitals(text):
    words = r"\b(bamf|title|ambient|sun|sky|map|legend|color|intensity|lamp|guard|facing|left|square|marker|ffe9c4)\b"
    return re.sub(words, lambda word: word[0].upper(), text)


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "   \n"),
        lambda text: text.rstrip(),
        lambda text: "\n\n" + text.replace("[map]", "\n [ map ] \n  \n").replace("[legend]", "\n; lamps\n\n[legend]\n"),
        lambda text: text.replace("A#..", "A#").replace("|..\n", "|\n").replace("...#..", "   #  "),
        lambda text: text.replace("=", " = ").replace("sun:", "sun  :  ").replace("1,2", "1 , 2"),
        lambda text: text.replace(" = ", "=").replace("sky: ", "sky:").replace(" radius", "\tradius"),
        lambda text: text.replace("é = ", "e\u0301 = ").replace("..é", "..e\u0301"),
        lambda text: text.replace("#ffffff", "#FFF").replace("0.04", ".040").replace("=20", "=+2e1"),
        in_capitals,
    ],
)
def test_spacing_case_and_line_endings_do_not_change_a_level(respell):
    assert respell(CLEAN) != CLEAN
    assert parse_level(respell(CLEAN)) == parse_level(CLEAN)


@pytest.mark.parametrize(
    ("right", "wrong", "place", "words"),
    [
        ("bamf 1", "bamf 2", "1:1", "reads version 1"),
        ("bamf 1\n", "", "2:1", "version line is missing"),
        ("sky:", "skye:", "6:1", "did you mean 'sky'"),
        ("sky:", "sun:", "6:1", "already set on line 5"),
        ("angle=20", "angle=2O", "5:12", "not a number"),
        ("0.7", "0,7", "5:48", "with a point"),
        ("0.7", "nan", "5:48", "not a number"),
        ("angle=20", "angle=", "5:6", "has no value"),
        ("angle=20", "angle=20 angle=30", "5:15", "given twice"),
        ("radius=9", "radius=-9", "16:17", "out of range"),
        ("radius=9", "radious=9", "16:10", "did you mean 'radius'"),
        ("#ffd9a0", "orange", "16:34", "not a colour"),
        ("A = lamp", "A = lamb", "17:5", "did you mean 'lamp'"),
        ("A = lamp", "A = lamp ; bright", "17:10", "line of its own"),
        ("A = lamp", "A = lamp\nA = wall", "18:1", "already defined"),
        ("A = lamp", "A = switch wires=G", "17:18", "is defined as guard"),
        ("A = lamp", "A = door keyhole", "17:10", "write it as keyhole=yes"),
        ("A = lamp", "A = lamp fragile yes", "17:10", "write it as fragile=yes"),
        ("A = lamp", "A = lamp radius 9", "17:10", "radius has no value"),
        ("A = lamp", "A = dial wires=a", "17:5", "write it as 'switch time=6'"),
        ("A = lamp", "A = tripwire", "17:5", "write it as 'trigger'"),
        ("A = lamp", "A = switch wires=é b c,d time=2", "17:20", "wires: .* before 'b'; use commas"),
        ("A = lamp", "A = switch wires=é latch", "17:20", "has no field 'latch'"),
        ("1,2", "1 2", "18:32", "use commas"),
        ("1,2", "1,2 wait=6 1.5", "18:41", "use commas"),
        ("bamf 1\n", "bamf 1\nlockdown: Z, r, R\n", "2:11", "as in lockdown: first="),
        ("A = lamp", "A = switch wires=q", "17:18", "not on the map"),
        ("1,2", "1,3", "18:30", "marks no place"),
        ("1,2", "12", "18:30", "commas"),
        ("...|...", "\t|...", "11:1", "tab"),
        ("...|...", "..\u00a0|...", "11:3", "U\\+00A0"),
        ("...|...", "..X|..X", "11:3", "unknown glyph 'X' \\(and 1 more\\)"),
        ("...|...", "; note\n...|...", "11:1", "comment"),
        (".@.", "...", "9:1", "no start"),
        (".>", "@>", "12:13", "already a start"),
        ("...|...", ".#.|...", "12:2", "does not fit"),
    ],
)
def test_one_slip_gives_one_located_error(right, wrong, place, words):
    [error] = errors_in(CLEAN.replace(right, wrong, 1))
    assert re.match(f"<level>:{place}: error: .*{words}", error)
    assert LOCATED.fullmatch(error)


def test_all_errors_come_at_once_in_order():
    errors = errors_in(CLEAN.replace("radius=9", "radius=x").replace("sky:", "skye:").replace("$", "X"))
    assert [error.split(":")[1] for error in errors] == ["6", "12", "16"]


@pytest.mark.parametrize(
    ("rows", "limit"),
    [
        ("@" + "." * 1024, "1,024 columns"),
        ("@" + "\n." * 1024, "1,024 rows"),
        ("@\n" + ("*" * 1024 + "\n") * 4 + "*", "4,096 lamps"),
        ("@" + "G" * 513, "512 guards"),
    ],
    ids=str.__len__,
)
def test_limits_are_exact_and_named(rows, limit):
    assert limit in errors_in(f"bamf 1\n[map]\n{rows}")[0]
    assert parse_level(f"bamf 1\n[map]\n{rows[:-1]}").start == (0, 0)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (CLEAN.encode("utf-16"), "1:1: error: the file is not UTF-8"),
        (CLEAN.encode("cp1252"), "3:15: error: the file is not UTF-8"),
        (b"." * 4_200_000, "4 MB"),
        (b"", "version line"),
    ],
    ids=["utf-16", "cp1252", "huge", "empty"],
)
def test_a_file_that_is_not_level_text_is_refused_with_the_reason(tmp_path, content, words):
    (tmp_path / "x.bamf").write_bytes(content)
    result = bamf("check", tmp_path / "x.bamf")
    assert (result.exit_code, words in result.stderr) == (1, True)


pieces = st.sampled_from(
    [*re.findall(r"\w+|\W", CLEAN), "\t", "\0", "\ud800", "=", ",", "door", "lift", "to", "wires", "1e999"]
) | st.text(max_size=3)


@given(st.lists(st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 12), pieces), max_size=5), st.text())
def test_any_text_gives_a_level_or_located_errors(edits, noise):
    text = CLEAN
    for at, length, piece in edits:
        text = text[:at] + piece + text[at + length :]
    for each in (text, noise, f"bamf 1\n[map]\n@{noise}", f"bamf 1\n[map]\n@\n[legend]\na = guard {noise}"):
        try:
            assert parse_level(each).width > 0
        except BadFileError as error:
            assert all(LOCATED.fullmatch(line) for line in str(error).split("\n"))


def with_entry(entry, settings=""):
    return parse_level(f'bamf 1\n{settings}\n[map]\n@h"\n###\n[legend]\n" = lamp\n{entry}')


@pytest.mark.parametrize(
    "fields",
    [
        'text="Say "no", radius=2; {jump} <b>" radius=3',
        'RADIUS = 3  Text = “Say "no", radius=2; {jump} <b>”  ',
    ],
)
def test_a_hints_text_is_kept_as_it_is_typed(fields):
    [hint] = with_entry(f"h = hint {fields}").hints
    assert (hint.text, hint.radius) == ('Say "no", radius=2; {jump} <b>', 3)


def test_a_quote_can_be_a_glyph_beside_a_name():
    level = with_entry('h = holdout wires=" name="The gas main"')
    assert (level.objectives[0].wires, level.names) == (('"',), {"h": "The gas main"})


@pytest.mark.parametrize(
    ("entry", "settings", "words"),
    [
        ("h = hint text=Look up now", "", ":8:20: error: this word is outside the text; put it all in quotes"),
        ('h = hint text="Look up', "", "the quote is not closed"),
        (f'h = safe name="{"x" * 25}"', "", "over the limit of 24 characters"),
        ("h = marker", "theme: foundy", "did you mean 'foundry'"),
        ("h = marker", "intro: " + "x" * 401, "over the limit of 400 characters"),
    ],
)
def test_bad_text_gives_one_error_that_names_the_cause(entry, settings, words):
    with pytest.raises(BadFileError, match=re.escape(words)) as error:
        with_entry(entry, settings)
    assert len(error.value.problems) == 1


def test_what_changes_nothing_in_play_changes_no_recording():
    dressed = with_entry('h = safe name="The ledger"', "theme: Palace\nhour: night\nintro: Once.\noutro: Twice.")
    assert (dressed.theme, dressed.hour, dressed.intro, dressed.outro) == ("palace", "night", "Once.", "Twice.")
    assert version_digests(dressed) == version_digests(with_entry("h = safe"))


def test_a_level_can_set_its_view_and_name_its_places():
    named = with_entry('h = place name="East wing"', "view: 36")
    assert (named.view, [place.name for place in named.place_names]) == (36, ["East wing"])
    assert with_entry("h = room").view == 48
