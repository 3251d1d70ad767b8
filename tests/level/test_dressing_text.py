"""How a level's text asks for dressing and speech, and what it is told when it asks wrongly."""

import zipfile
from pathlib import Path

import pytest
from PIL import Image, ImageFile

from bamf.analysis.checks import check_level
from bamf.level import load_level, parse_level
from bamf.level.prop_names import PROP_DRAWINGS
from bamf.sim.runtime import LevelRuntime
from bamf.textfile import BadFileError

ROOM = "bamf 1\n[map]\n############\n#..........#\n#..........#\n#@..G.H..&>#\n############\n[legend]\n"
PLAIN = ROOM + "H = sentry\n"
EXAMPLE = Path(__file__).parents[2] / "examples" / "pawnshop" / "pawnshop.bamf"


def error_of(text, folder=None):
    with pytest.raises(BadFileError) as caught:
        parse_level(text, folder=folder)
    (problem,) = caught.value.problems
    return problem.message


def spoken(legend):
    talks = parse_level(ROOM + legend).dressing.conversations
    return [[f"{speaker.name}: {words}" for speaker, words in talk.lines] for talk in talks]


def test_dressing_changes_neither_the_fingerprint_nor_what_the_rules_read():
    dressed = ROOM.replace("[map]", "props: no\n[map]") + (
        '# = wall tint=#a04040\nH = sentry name="Tom" says="Aye"\nG = guard to=H says="Cold"\n& = safe says="Got it"\n'
        'p = prop look=piano at=G\nb = bare at=H\nt = tint at=@\ns = sign text="Bank" at=&\nc = character at=3:3\n'
        "i = picture file=a.png at=0:0"
    )
    plain, level = parse_level(PLAIN), parse_level(dressed)
    assert level.fingerprint == plain.fingerprint
    assert (level.guards, level.objectives, level.terrain) == (plain.guards, plain.objectives, plain.terrain)


def test_a_name_that_has_stood_for_a_prop_keeps_its_drawing():
    """A new drawing with an old name would take it over, if its theme came first."""
    prefixed = {name for name, drawing in PROP_DRAWINGS.items() if not drawing.endswith(f"/{name}")}
    in_each_theme = {
        f"{theme}-{name}"
        for theme in ("foundry", "observatory", "palace")
        for name in ("vault", "window", "window-tall")
    }
    assert sorted(prefixed - in_each_theme) == [
        *("observatory-bookcase", "observatory-clock", "observatory-oculus"),
        *("palace-cypress", "palace-landscape", "palace-niche"),
    ]


@pytest.mark.parametrize(
    "fields",
    [
        'name="Old "Tom"" facing=left says="He said "no", to=me"',
        'says="He said "no", to=me" NAME = "Old "Tom"" facing=left',
        'facing=left name=\u201cOld "Tom"\u201d says=\u201cHe said "no", to=me\u201d',
    ],
    ids=["name first", "says first", "curled"],
)
def test_a_line_can_hold_two_texts_with_quotes_inside(fields):
    assert spoken(f"H = guard {fields}") == [['Old "Tom": He said "no", to=me']]


def test_a_company_takes_turns_and_an_empty_line_passes_one():
    legend = (
        'G = guard name=G to=H,c says="1|3|5|6"\nH = guard name=H to=G says="2"\nc = character name=C says="|4" at=2:3'
    )
    assert spoken(legend) == [["G: 1", "H: 2", "G: 3", "C: 4", "G: 5", "G: 6"]]


@pytest.mark.parametrize(
    ("legend", "message"),
    [
        ("p = prop look=paino at=G", "'paino' is not a prop; did you mean 'piano'?"),
        ("p = prop look=zzz at=G", "docs/dressing.md has a picture of each"),
        ('s = sign text="a|b|c|d|e" at=G', "over the limit of 4 lines"),
        (f'G = guard says="{"a" * 161}"', "put a | where it should break"),
        ("G = guard to=&", "is defined as safe; name a guard or sentry or marksman or character"),
        ("G = guard to=c\nc = character at=2:3,3:3", "'c' is on the map more than once"),
        ("G = guard to=H\nc = character to=H at=2:3", "'H' is in a conversation already"),
        ("\n".join(f"{chr(0x4E00 + n)} = wall tint=#{n:06x}" for n in range(300)), "over the limit of 256 colours"),
    ],
    ids=lambda value: value[:20].replace("\n", " "),
)
def test_a_mistake_gets_one_error_that_names_the_cause(legend, message):
    assert message in error_of(PLAIN + legend)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("", "this picture has no file"),
        ("file=lost.png", "file: there is no file 'lost.png'"),
        ("file=../a.png", "is outside the level's folder"),
        ('file="not a picture.png"', "'not a picture.png' cannot be read as a picture"),
        ("file=huge.png", "over the limit of 32 million pixels in all"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_picture_is_an_error(tmp_path, fields, message):
    (tmp_path / "not a picture.png").write_text("words")
    if "huge" in fields:
        Image.new("1", (8000, 4001)).save(tmp_path / "huge.png")
    assert message in error_of(PLAIN + f"p = picture {fields} at=G", tmp_path)


def test_a_damaged_picture_is_decoded_once_and_one_past_the_limit_never(tmp_path, monkeypatch):
    for name, size in (("cut.png", (64, 64)), ("huge.png", (8000, 4001))):
        Image.new("1", size).save(tmp_path / name)
    decoded = []

    def fail(picture):
        decoded.append(picture.size)
        raise OSError

    monkeypatch.setattr(ImageFile.ImageFile, "load", fail)
    lines = (f"p{number} = picture file={name}.png at=G" for number, name in enumerate(("cut", "cut", "huge")))
    with pytest.raises(BadFileError) as caught:
        parse_level(PLAIN + "\n".join(lines), folder=tmp_path)
    assert (len(caught.value.problems), decoded) == (3, [(64, 64)])


def test_check_warns_of_dressing_that_would_not_work():
    rows = "." * 40 + "\n.c\n\n@a" + "." * 30 + "b>\n" + "#" * 40
    legend = 'a = character to=b says="Ahoy"\nb = character\nc = character\nsofa = prop look=sofa'
    problems = check_level(LevelRuntime(parse_level(f"bamf 1\n[map]\n{rows}\n[legend]\n{legend}")))
    assert [each.message.split(";")[0] for each in problems] == [
        "this character is not standing on a floor",
        "nobody can overhear this conversation",
        "'sofa' is not used on the map",
    ]
    assert "at=12:5" in problems[-1].message


def warnings_of(legend, settings=""):
    rows = ["." * 30] * 2 + ["....########"] + ["....#......#"] * 4 + [".@..#......#.....>"] + ["#" * 30] * 4
    text = "\n".join(["bamf 1", settings, "[map]", *rows, "[legend]", legend])
    return [(each.line, each.message.split(";")[0]) for each in check_level(LevelRuntime(parse_level(text)))]


@pytest.mark.parametrize(("place", "is_lost"), [("7:5", False), ("4:2", False), ("20:5", True), ("7:10", True)])
def test_check_warns_of_a_facade_mark_in_no_building(place, is_lost):
    messages = [message for _, message in warnings_of(f"mark = facade look=gaol at={place}")]
    assert messages == ["this facade mark is in no building"] * is_lost


@pytest.mark.parametrize(
    ("legend", "settings", "line"),
    [
        *((f'it = {field}="WORDS" at=14:7', "", 11) for field in ("sign text", "hint text", "place name", "loot name")),
        *((f'it = {kind} says="Look | WORDS" at=14:7', "", 11) for kind in ("character", "guard", "loot")),
        ('it = character name="WORDS" says="Look" at=14:7', "", 11),
        *(("", f"{setting}: WORDS", 2) for setting in ("title", "Intro ", "outro")),
    ],
)
def test_check_warns_of_a_character_that_the_font_lacks(legend, settings, line):
    def with_words(words):
        return warnings_of(legend.replace("WORDS", words), settings.replace("WORDS", words))

    assert with_words("Café — “Вход”, Ω, £5…") == []
    assert with_words("Way out →") == [(line, "the game's font lacks '→', and shows a box for it")]


def test_a_levels_pictures_are_among_its_files_even_in_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "shop.zip", "w") as archive:
        for path in EXAMPLE.parent.iterdir():
            archive.write(path, path.name)
    assert [path.name for path in load_level(tmp_path / "shop.zip" / EXAMPLE.name).files] == ["poster.png", "ivy.png"]
