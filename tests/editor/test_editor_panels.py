"""Tests of the editor's handles, popups, list of problems, time bar and proofs, through the events of a window."""

import time

import pygame
import pytest
from helpers.editor import TEXT, box_of, ctrl, down, editors_in, key, move, starter_panels, typed, up
from helpers.player import launched
from helpers.support import level_text
from PIL import Image
from pygame import K_RETURN, Event
from typer.testing import CliRunner

from bamf.analysis.solver.search import wins
from bamf.app.game import Game
from bamf.app.launch import opened
from bamf.cli import app as cli
from bamf.editor.chooser import Chooser
from bamf.editor.launch import edit_from_title
from bamf.level import load_level
from bamf.level.entity_types import ENTITY_TYPES
from bamf.replay.format import parse_replay, read_replay

SHORT_WALK = level_text("......\n.@.>..\n######")


@pytest.fixture
def editing(no_display, tmp_path):
    with editors_in(tmp_path) as start:
        yield start


@pytest.mark.parametrize("kind", ENTITY_TYPES)
def test_every_kind_has_a_tile_in_view_and_a_control_for_each_field(kind):
    gui = starter_panels(brush=kind)
    names = {control.name.partition("=")[0] for control in gui.controls if control.box}
    assert box_of(gui, kind).h > 40 and names >= {f"{kind} {field}" for field in ENTITY_TYPES[kind].fields}


def test_the_line_tool_paints_from_end_to_end_wherever_the_pointer_went_between(editing):
    user = editing()
    user.click("Line")
    user.send(down(user.pixel((0, 0))), move(user.pixel((30, 3))), up(user.pixel((6, 2))))
    assert [row[:8] for row in user.rows()[:4]] == ["##......", "..###...", ".....##.", "........"]


def test_knobs_aim_a_camera_as_soon_as_it_is_placed_and_each_drag_is_one_edit(editing):
    user = editing()
    user.click("camera", (15, 5))
    x, y = user.pixel((15, 5))
    for field, target in (("direction", (x + 60, y + 60)), ("sweep", (x + 90, y)), ("cone", (x + 90, y + 52))):
        knob = next(each.knob for each in user.space.tools.handles().all if each.field == field)
        user.send(down(knob), move((x, y - 70)), move(target), up(target))
    assert user.saved().endswith("b = camera direction=45 sweep=90 cone=30\n")
    user.send(*[ctrl("z")] * 4)
    assert user.saved() == TEXT


def test_the_colour_picker_sets_a_lamp_and_the_dial_turns_the_sun(editing):
    user = editing()
    user.click("Pick", (29, 5), "lamp color button")
    hues, shades = (box_of(user.editor.gui, name) for name in ("hue", "shade"))
    corner = shades.right + 30, shades.top - 30
    user.send(down(hues.midleft), up(hues.midleft), down(shades.center), move(corner), up(corner))
    user.click((5, 5), "light tab")  # The first click only closes the picker.
    x, y = user.pixel("sun angle button")
    user.send(down((x, y + 5)), move((x - 40, y + 40)), up((x - 40, y + 40)))
    assert user.saved() == TEXT.replace("#ffd9a0", "#ff0000").replace("angle=62", "angle=-45")
    user.send(*[ctrl("z")] * 3)
    assert user.saved() == TEXT


def test_long_text_wraps_and_is_kept_in_its_box_while_it_is_too_long(editing):
    user, story = editing(), "A <b>long</b> story, told &amp; retold. " * 9
    user.click("level tab")
    short = box_of(user.editor.gui, "level intro").h
    user.fill_in("level intro", story + "x" * 50)
    assert "limit of 400" in user.space.error
    user.send(*[key(pygame.K_BACKSPACE)] * 50, key(K_RETURN))
    assert f"\nintro: {story.strip()}\n" in user.saved()
    assert box_of(user.editor.gui, "level intro").h > 3 * short


def test_tab_goes_on_to_the_next_field(editing):
    user = editing()
    user.click("Pick", (29, 5), "lamp radius")
    user.send(typed("4"), key(pygame.K_TAB), typed("1"), key(K_RETURN))
    assert "a = lamp radius=4 color=#ffd9a0 size=1\n" in user.saved()


def test_every_problem_is_listed_by_its_cell_and_a_click_goes_there(editing):
    user = editing(
        TEXT.replace("wires=a", "wires=z").replace("patrol=2,1", "patrol=2,1 facing=up") + "x = lamp size=-1\n"
    )
    user.settle()
    assert [each.place for each in user.space.findings] == ["13, 9", "29, 10", "x"]
    user.click("problem 2")
    assert user.pixel((29, 10)) == user.space.viewport.area.center
    user.click("sentry facing=left")
    user.settle()
    user.click("problem 2", "lamp remove")
    user.settle()
    user.send(key(pygame.K_e))
    user.fill_in("switch wires", "a")
    user.settle()
    assert (user.space.findings, user.saved()) == ([], TEXT.replace("patrol=2,1", "patrol=2,1 facing=left"))


def test_a_warning_names_a_second_place_by_its_cell_too(editing):
    user = editing(TEXT.replace("..@.......#", "..@....G..#") + "G = guard facing=left\n")
    user.settle()
    (finding,) = user.space.findings
    assert (finding.place, "7, 10" in finding.message, "line" in finding.message) == ("2, 10", True, False)


def test_zoom_to_fit_shows_the_selection_or_else_the_whole_level(editing):
    user = editing()
    before = user.space.viewport.view()
    user.click("Select")
    user.drag((10, 4), (21, 10))
    user.click("Zoom to fit")
    assert user.space.viewport.scale > before.scale and user.space.viewport.shows((21, 10))
    user.send(key(pygame.K_ESCAPE), key(pygame.K_z))
    assert user.space.viewport.view() == before


def test_the_slider_moves_the_patrol_and_a_stage_of_the_lockdown_changes_the_light(editing):
    user = editing(TEXT.replace("title:", "lockdown: first=a\ntitle:"))
    start, lit = user.space.timeline.frame.state.guards[0], user.color_at(user.pixel((27, 7)))
    left, middle = box_of(user.editor.gui, "time").midleft
    user.send(down((left + 24, middle)), up((left + 24, middle)))
    user.settle()
    assert 60 < user.space.timeline.tick < 180 and user.space.timeline.frame.state.guards[0].x > start.x
    user.click("stage 1")
    assert sum(user.color_at(user.pixel((27, 7)))) < 0.8 * sum(lit)


def test_after_edits_the_map_looks_as_it_does_when_it_is_opened_afresh(editing):
    user = editing()
    user.click("Rectangle")
    user.drag((10, 4), (20, 4), button=3)  # This takes the roof off a room, which changes all of it.
    user.click("ladder", (40, 9), "prop", (26, 10), "level tab", "level hour=night", "Select")
    user.send(move((0, 719)))
    user.settle()
    area, edited = user.space.viewport.area, user.picture().copy()
    fresh = editing(user.saved())
    fresh.settle()
    difference = pygame.surfarray.array3d(edited.subsurface(area)).astype(int) - pygame.surfarray.array3d(
        fresh.picture().subsurface(area)
    )
    assert abs(difference).max() <= 2


def test_a_dropped_picture_is_copied_beside_the_level_without_replacing_another(editing, tmp_path_factory):
    user, elsewhere = editing(), tmp_path_factory.mktemp("elsewhere") / "my poster.png"
    Image.new("RGB", (8, 8), "red").save(elsewhere)
    (user.path.parent / "my poster.png").write_text("someone else's")
    user.send(Event(pygame.DROPFILE, file=str(elsewhere)))
    user.click((23, 6))
    user.saved()
    (picture,) = load_level(user.path).dressing.pictures
    assert (picture.cell, picture.path.name) == ((23, 6), "my poster-2.png")
    assert (user.path.parent / "my poster.png").read_text() == "someone else's"


@pytest.mark.parametrize("from_the_start", [True, False])
def test_only_a_win_from_the_start_becomes_the_proof_and_the_old_one_is_kept(
    editing, home, monkeypatch, from_the_start
):
    user = editing(SHORT_WALK)
    proof = user.path.with_suffix(".replay")
    proof.write_text("an older proof")
    walk, back = Event(pygame.KEYDOWN, key=pygame.K_d, scancode=pygame.KSCAN_D, mod=0), key(pygame.K_p)
    monkeypatch.setattr(user.app.window, "frames", lambda: [(0.1, [walk]), *[(0.1, [])] * 6, (0.1, [back])])
    user.send(move(user.pixel((2, 1))), ctrl("p") if from_the_start else key(pygame.K_p))
    backups = [path.read_text() for path in home.glob("drafts/backups/*.replay")]
    if from_the_start:
        assert wins(load_level(user.path), read_replay(proof)) and backups == ["an older proof"]
        shown = []

        def watching():
            for _ in range(60):
                shown.append(user.app.scene.session.run.state.won)
                yield 0.1, []

        monkeypatch.setattr(user.app.window, "frames", watching)
        user.click("Watch")
        assert (shown[0], shown[-1]) == (False, True) and len(shown) < 60
    else:
        assert (proof.read_text(), backups) == ("an older proof", [])


def _win(user):
    replay = parse_replay("bamf-replay 1\n0 +right\n120 end")
    return user.space.prover.take_win(user.space.parsed, replay)


@pytest.mark.parametrize("is_saved", [True, False])
def test_a_win_of_unsaved_edits_replaces_the_proof_only_when_they_are_saved(editing, is_saved):
    user = editing(SHORT_WALK)
    proof = user.path.with_suffix(".replay")
    proof.write_text("the proof of the file")
    user.click("wall", (5, 1))
    assert "when you save" in _win(user)
    user.send(ctrl("q"))
    user.send(*[key(pygame.K_DOWN)] * (not is_saved), key(K_RETURN))
    assert user.space.files.is_closed
    assert wins(load_level(user.path), read_replay(proof)) if is_saved else proof.read_text() == "the proof of the file"


def test_saving_leaves_a_winning_proof_that_was_made_elsewhere(editing):
    user, theirs = editing(SHORT_WALK), "bamf-replay 1\n; Mine.\n5 +right\n150 end\n"
    _win(user)
    user.path.with_suffix(".replay").write_text(theirs)
    user.saved()
    assert user.path.with_suffix(".replay").read_text() == theirs


def test_solve_runs_while_editing_goes_on_and_its_route_is_drawn_saved_and_put_away_by_an_edit(editing):
    user = editing(SHORT_WALK)
    user.click("Solve", "sign", (0, 0))
    deadline = time.monotonic() + 120
    while user.space.prover.progress and time.monotonic() < deadline:
        time.sleep(0.05)
        user.send()
    assert wins(load_level(user.path), read_replay(user.path.with_suffix(".replay")))
    assert user.space.timeline.replay is user.space.route.replay and box_of(user.editor.gui, "Watch")
    user.click("wall", (5, 1))
    assert user.space.route is None
    user.send(ctrl("z"))
    assert user.space.route


@pytest.mark.parametrize(
    ("name", "path"), [("heist/bank", "heist/bank.bamf"), ("../bank", None), ("/bank", None), ("mine", None)]
)
def test_a_new_level_from_the_title_goes_in_the_users_folder_and_replaces_none(no_display, home, name, path):
    (home / "levels").mkdir(parents=True)
    (home / "levels" / "mine.bamf").write_text(SHORT_WALK)
    with opened("cpu") as app:
        chooser = Chooser(app.window)
        chooser.frame(0, [])
        chooser.frame(0, [down(box_of(chooser.gui, "name").center), typed(name), key(K_RETURN)])
    assert (chooser.chosen and chooser.chosen.path) == (path and home / "levels" / path)
    assert box_of(chooser.gui, "open mine")


def test_a_second_guard_begins_his_own_links_unless_the_chain_beside_to_was_pressed(editing):
    user = editing()
    user.click("guard", (18, 10), "Link", (18, 10), (29, 10))
    assert " to=" not in user.saved()
    user.click("sentry to button", (18, 9))
    assert "S = sentry patrol=2,1 to=A\n" in user.saved()


def test_a_click_goes_to_what_the_clicks_before_it_in_the_same_frame_have_put_there(editing):
    user = editing()
    user.click("lamp")
    field = user.pixel("lamp radius")
    user.click("hint")
    lamp = user.pixel("lamp")
    user.send(down(lamp), up(lamp), down(field), up(field), typed("3"), key(K_RETURN))
    assert user.saved().endswith("b = lamp radius=3\n")


@pytest.mark.parametrize("way_out", ["close", "window"])
def test_the_title_opens_the_editor_and_only_closing_the_window_does_not_come_back(
    no_display, home, monkeypatch, way_out
):
    with launched(size=(1280, 720)) as player:
        app, leave = player.app, ctrl("q") if way_out == "close" else Event(pygame.QUIT)
        game = Game(app, has_title=True)
        game.editor = edit_from_title
        game.to_title()
        frames = iter([(0, [typed("heist/shop"), key(K_RETURN)]), (0, [ctrl("s")]), (0, [leave])])
        monkeypatch.setattr(app.window, "frames", lambda: frames)
        player.choose("Editor")
        assert (home / "levels" / "heist" / "shop.bamf").read_text("utf-8") == TEXT
        assert ("Editor" in player.labels, pygame.event.peek(pygame.QUIT)) == (True, way_out == "window")
    assert CliRunner().invoke(cli, ["pack", "heist", "-o", str(home / "heist.zip")]).exit_code == 0
