"""Tests of what a maker meets between levels: proofs that go stale, pictures that arrive late, and copies."""

import pygame
import pytest
from helpers.editor import TEXT, box_of, ctrl, down, editors_in, key, move, typed, up
from helpers.packs import png, write_folder
from helpers.support import level_text
from pygame import K_RETURN

from bamf.app.launch import opened
from bamf.art.layout.building import analyse_building
from bamf.art.paint_area import PaintArea
from bamf.art.scenery.autotile import choose_decor
from bamf.art.scenery.props import Props
from bamf.art.scenery.themes import THEMES
from bamf.editor.chooser import Chooser
from bamf.editor.editing.document import Document
from bamf.editor.editing.edit_session import EditSession
from bamf.editor.files.level_file import LevelFile
from bamf.editor.forms import forms_for
from bamf.editor.view.parsed_level import ParsedLevel
from bamf.editor.workspace import Workspace
from bamf.geometry import Cell, Rect
from bamf.level import parse_level
from bamf.replay.format import parse_replay

WALK = level_text("......\n.@.>..\n######")
PROOF = "bamf-replay 1\n0 +right\n120 end\n"
POSTER = 'poster = picture file="a.png" width=4 at=14:5\n'


@pytest.fixture
def editing(no_display, tmp_path):
    with editors_in(tmp_path) as start:
        yield start


def workspace(path, text):
    write_folder(path.parent, {path.name: text})
    return Workspace(LevelFile(path), pygame.Rect(0, 0, 800, 600))


def proof_state(user):
    for _ in range(1000):
        user.editor.frame(0.5, [])
        if (state := user.space.prover.state_of(user.space.parsed)) != "Checking the proof":
            return state
    return None


def test_the_state_of_the_proof_follows_the_edits_and_the_disk(editing):
    user = editing(WALK)
    assert proof_state(user) == "Not proven"
    user.path.with_suffix(".replay").write_text(PROOF)
    assert proof_state(user) == "Proven" and box_of(user.editor.gui, "Watch")
    user.click("wall", (2, 0), (2, 1))
    assert proof_state(user) == "The proof fails"
    assert [each.cell for each in user.space.findings if "no longer wins" in each.message] == [(1, 1)]
    user.send(ctrl("z"), ctrl("z"))
    assert (proof_state(user), user.space.findings) == ("Proven", [])
    user.path.with_suffix(".replay").write_text("notes")
    assert proof_state(user) == "The proof fails" and "cannot be read" in user.space.findings[0].message


def test_a_proof_can_be_watched_as_soon_as_its_level_opens(editing, tmp_path, monkeypatch):
    (tmp_path / "a.replay").write_text(PROOF)
    user, watched = editing(WALK), []
    monkeypatch.setattr("bamf.editor.trials.watch_and_return", lambda app, level, replay: watched.append(replay))
    user.send(key(pygame.K_w))
    assert watched == [parse_replay(PROOF)]


def test_a_picture_is_noticed_when_its_file_arrives(tmp_path):
    space = workspace(tmp_path / "a.bamf", TEXT + POSTER)
    assert space.parsed.has_errors
    (tmp_path / "A.png").write_bytes(png())
    space.follow_disk(1)
    assert not space.parsed.has_errors


def test_shift_and_enter_break_a_line_and_a_stray_letter_flips_nothing(editing):
    user = editing()
    user.send(key(pygame.K_h), key(pygame.K_v))
    assert user.space.session.document.text == TEXT
    user.click("sign", (14, 6), "sign text")
    user.send(typed("BANK"), key(K_RETURN, pygame.KMOD_SHIFT), key(pygame.K_h), typed("hours"), key(K_RETURN))
    assert parse_level(user.saved()).dressing.signs[0].lines == ("BANK", "hours")


def test_the_tools_act_on_what_the_maker_sees(editing, tmp_path):
    (tmp_path / "a.png").write_bytes(png())
    user = editing(TEXT + POSTER)
    user.click((5, -2))
    assert "off the map" in user.space.error
    user.click("Pick", (16, 7))
    assert (user.space.session.glyph, user.space.tools.focus) == ("poster", (14, 5))
    user.click("switch", (4, 9), "Link")
    assert box_of(user.editor.gui, "switch wires button")
    user.click(user.space.session.document.cells_of("a")[0])
    assert user.saved().endswith("b = switch wires=a\n")
    user.send(ctrl("a"), ctrl("x"), move(user.pixel((0, 0))), ctrl("v"))
    assert user.space.session.kind == "lamp"


def test_a_paste_from_another_level_keeps_its_own_fields_links_and_pictures(tmp_path):
    write_folder(tmp_path, {"one/a.png": png(), "two/a.png": png((2, 2))})
    legend = 'a = lamp radius=3\nb = lamp\ns = switch wires=a,b\nposter = picture file="a.png" at=3:0'
    workspace(tmp_path / "one/a.bamf", level_text(".as.b\n@...>\n#####", legend)).copy(Rect(1, 0, 3, 1))
    space = workspace(
        tmp_path / "two/b.bamf", level_text("abs...\n@....>\n######", "a = lamp\nb = lamp\ns = switch wires=a")
    )
    space.paste(Cell(3, 0))
    level, document = space.parsed.level, space.session.document
    lamp, switch = (document.glyph_at(Cell(column, 0)) for column in (3, 4))
    assert (document.definition(lamp), space.parsed.has_errors) == ("lamp radius=3", False)
    assert (document.linked_by(switch, "wires"), document.linked_by("s", "wires")) == ((lamp,), ("a",))
    assert level.dressing.pictures[0].path == tmp_path / "two/a-2.png"


@pytest.mark.parametrize(("name", "path"), [("", "bank/shop-2.bamf"), ("mint/hall", "mint/hall.bamf")])
def test_a_new_level_can_be_a_copy_of_ones_own(no_display, home, name, path):
    write_folder(home / "levels/bank", {"shop.bamf": TEXT + POSTER, "a.png": png()})
    with opened("cpu") as app:
        chooser = Chooser(app.window)
        chooser.frame(0, [])
        copy = box_of(chooser.gui, "copy bank/shop").center
        chooser.frame(0, [down(box_of(chooser.gui, "name").center), *map(typed, name), down(copy), up(copy)])
    assert (chooser.chosen.path, chooser.chosen.initial_document.text) == (home / "levels" / path, TEXT + POSTER)
    assert chooser.chosen.path.with_name("a.png").exists()


@pytest.mark.parametrize(
    ("rows", "legend"),
    [
        ("s.k.e\n@....", "s = switch\nk = key\ne = bell"),
        ("....>", ""),
        ("@.p.>", "p = picture"),
        ("@.S.>", "S = sentry wait=1"),
        ("@.S.>", "S = sentry on=no"),
        ("@sS.>", "S = sentry\ns = switch wires=S"),
        ("@.d.>", "d = shutter latch=yes"),
        ("@sd.>", "d = shutter needs=2\ns = switch wires=d"),
    ],
)
def test_no_problem_advises_what_only_a_text_file_has(tmp_path, rows, legend):
    findings = ParsedLevel(Document(level_text(f".....\n{rows}\n#####", legend)), tmp_path).findings
    assert findings and [each.message for each in findings if set(each.message) & set("=@>")] == []


def test_the_ground_goes_on_as_the_map_grows():
    session = EditSession(Document(level_text("#...\n.@.>\n##.#")))
    session.resize(1, 1, 1, 1)
    assert [row.text for row in session.document.sections.rows] == ["......", ".#....", "..@.>.", "###.##", "###.##"]


@pytest.mark.parametrize("is_vertical", [False, True])
@pytest.mark.parametrize("angle", ["325", "-325", "35", "180", "-180", "360", "0.1", "123.456789"])
def test_two_flips_spell_an_angle_as_it_was(angle, is_vertical):
    text = level_text("..c..\n.@.>.\n#####", f"c = camera direction={angle}")
    session = EditSession(Document(text))
    for _ in range(2):
        session.flip(Rect(2, 0, 1, 1), is_vertical)
    assert session.document.text == text


def test_a_picture_that_is_flipped_over_covers_the_mirror_image_of_its_cells(tmp_path):
    (tmp_path / "a.png").write_bytes(png((8, 6)))
    session = workspace(tmp_path / "a.bamf", TEXT + POSTER).session
    session.flip(Rect(14, 5, 4, 4), is_vertical=True)
    assert session.document.cells_of("poster") == [(14, 6)]


def test_the_hour_brings_its_light_unless_the_maker_has_chosen_his_own(tmp_path):
    space = workspace(tmp_path / "a.bamf", TEXT.replace("#8fa4e8", "#123456"))
    (hour,) = (row for row in forms_for(space.session, "level", space.tools)[0].rows if row.label == "hour")
    hour.submit("night")
    assert [space.session.document.field_text(each, "color") for each in ("sun", "sky")] == ["#a8c4ff", "#123456"]


def test_rooms_keep_their_wallpaper_and_furniture_as_the_map_grows():
    def looks(document, left, top):
        layout = analyse_building(parse_level(document.text))
        decors, indices = choose_decor(layout, THEMES["townhouse"])
        surface = pygame.Surface((26 * 8, 6 * 8))
        props = Props("townhouse", layout, decors, indices, layout.solid)
        props.paint(PaintArea(surface, 8 * (11 + left), 8 * (5 + top), 8))
        return indices[top:, left:].tolist(), pygame.image.tobytes(surface, "RGB")

    session = EditSession(Document(TEXT))
    session.resize(1, 2, 0, 0)
    assert looks(Document(TEXT), 0, 0) == looks(session.document, 1, 2)
    assert looks(Document(TEXT), 0, 0)[1] != looks(session.document.without(["origin"]), 1, 2)[1]
    session.resize(-1, -2, 0, 0)
    assert session.document.text == TEXT
