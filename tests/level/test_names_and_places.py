"""Things that the legend places with `at=`, under a glyph or a name."""

import pytest

from bamf.geometry import Cell
from bamf.level import parse_level
from bamf.level.places import Places, places_text
from bamf.textfile import BadFileError

ROOM = "bamf 1\n[map]\n##########\n#........#\n#........#\n#@..=..$>#\n##########\n[legend]\n"


def errors_of(text):
    with pytest.raises(BadFileError) as caught:
        parse_level(text)
    return [problem.message for problem in caught.value.problems]


def test_named_things_make_the_same_level_as_glyphs():
    drawn = parse_level(
        "bamf 1\n[map]\n##########\n#.a...Xa.#\n#..1..X..#\n#@sG=2.$>#\n##########\n[legend]\n"
        "a = lamp radius=4\nX = shutter\ns = switch wires=a,X\n1 = marker\n2 = marker\nG = guard patrol=1,2"
    )
    named = parse_level(
        ROOM + "hall-lamps = lamp radius=4 at=7:1, 2:1\ngate = shutter at=6:2,6:1\n"
        "lever = switch wires=hall-lamps,gate at=@+1:0\nwest = marker at=lever+1:-1\neast = marker at=$-2:0\n"
        "Bob = guard patrol=west,east at=3:3"
    )
    assert named.fingerprint == drawn.fingerprint
    assert [lamp.cell for lamp in named.lamps] == [lamp.cell for lamp in drawn.lamps]
    assert named.unused == {}


def test_a_level_can_have_more_circuits_than_a_keyboard_has_keys():
    rows = ["." * 400, "." * 400, "@>", "#" * 400]
    legend = [f"lamp{n} = lamp at={n}:0\nlever{n} = switch wires=lamp{n} at={n}:1" for n in range(400)]
    level = parse_level("\n".join(["bamf 1", "[map]", *rows, "[legend]", *legend]))
    assert [switch.wires for switch in level.switches] == [(lamp.glyph,) for lamp in level.lamps]
    assert len({lamp.glyph for lamp in level.lamps}) == 400


def test_what_is_anchored_to_a_glyph_shares_its_cell_and_moves_with_the_map():
    legend = 'tip = hint text="Take it" at=$\nstop = marker at==\nG = guard patrol=stop at=5:3'
    assert parse_level(ROOM + legend).hints[0].cell == Cell(7, 3)
    assert parse_level(ROOM + legend).guards[0].patrol == (Cell(4, 3),)
    assert parse_level(ROOM.replace("[map]", "[map]\n...") + legend.split("\n")[0]).hints[0].cell == Cell(7, 4)


@pytest.mark.parametrize(
    ("legend", "message"),
    [
        ("big = lamp at=10:1", "at: '10:1' is off the map, which runs from 0:0 to 9:4"),
        ("big = lamp at=@-2:0", "is off the map"),
        ("big = lamp at=3,1", "write column:row"),
        ("big = lamp at=$", "at: 7:3 already holds '$' (loot); put the lamp in a free cell"),
        ("big = lamp at=2:1\nsmall = lamp at=big", "already holds 'big'"),
        ("lid = shutter at=@+0:-1", "the thief is two cells tall and does not fit here"),
        ("stop = marker at=0:0", "already holds '#'"),
        ("big = lamp at=big", "'big' is neither on the map nor placed by a line above"),
        ("rock = wall at=2:1", "wall cannot have a name"),
        ("sun = lamp at=2:1", "'sun' is a setting"),
        ("s = switch wires=ab at=2:3", "'ab' is not a name in the legend"),
        ("big = lamp\ns = switch wires=big at=2:3", "'big' has no place"),
        ("tip = hint at=" + ",".join("#" * 700), "over the limit of 16,384 places"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_place_gets_one_error_that_names_the_cause(legend, message):
    (error,) = errors_of(ROOM + legend)
    assert message in error


def test_places_are_written_as_they_are_read():
    text = "12:5,G,hall-2,hall-2-3:4,1+0:-1,+-1:0"
    assert places_text(Places().parse(text)) == text
    assert places_text([Cell(3, 4)]) == "3:4"
