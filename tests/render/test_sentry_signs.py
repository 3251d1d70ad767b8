"""The player can see all that sentries, marksmen, bells and the lockdown do, and nothing that the thief cannot."""

import numpy as np
import pygame
import pytest
from helpers.recording import SCALE, Recording, hall, render_command
from helpers.support import BRIGHT, DARK, level_text, play

from bamf.geometry import TILE, Cell
from bamf.render.display_settings import DisplaySettings
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.software import flattened
from bamf.render.overlay.aiming.tooltips import tooltip_at
from bamf.render.view import View
from bamf.render.world.actors import GUARD_CHARACTERS, guard_pose
from bamf.render.world.entities import EntityIndex
from bamf.replay.timeline import RetryMode
from bamf.sim import tuning
from bamf.sim.guard_types import GUARD_TYPES
from bamf.sim.guards.ai import start_investigating
from bamf.sim.preview.aim import Aim
from bamf.sim.state import AlertState
from bamf.ui.hints import Hints
from bamf.ui.notices import cause_of_death


@pytest.fixture
def labels(monkeypatch):
    """Collect the words of every label that is drawn."""
    said = []
    monkeypatch.setattr(UiCanvas, "label", lambda _, words, *__, **___: said.append(words))
    return said


def interface(recording, aim=None):
    """Draw the HUD and the cursor, and return their opacity, indexed [x, y]."""
    ui = UiCanvas(DrawList((1280, 720)))
    recording.session.painter.draw_player_ui(ui, recording.view, recording.session.frame(), aim and Aim(aim), "E")
    return pygame.surfarray.array_alpha(flattened(ui.layer))


def count_of(color, picture):
    return (abs(picture - color).max(axis=2) < 50).sum()


def test_every_kind_of_guard_has_a_costume():
    assert GUARD_CHARACTERS.keys() == GUARD_TYPES.keys()


# The lamp lights the middle of the hop, and the guard at the far end has his back to it.
BEAM = hall("#.@...................................x.#", height=5).replace(
    "#" + "." * 39, "#" + "." * 10 + "a" + "." * 28, 1
)
SPOTLIGHT = "a = lamp radius=12 cone=50 intensity=2"


def trail_thickness(kind, ticks, **display):
    """Return how many pixels a hop has changed in a dark column of its path, and in a bright one."""
    recording = Recording(BEAM, f"{SPOTLIGHT}; x = {kind}", DARK, DisplaySettings(**display))
    before = recording.picture()
    changed = abs(recording.after(f"0 teleport 22 6.1; {ticks} end").picture() - before).max(axis=2) > 30
    return changed[6 * SCALE : 8 * SCALE].sum(axis=1).mean(), changed[11 * SCALE : 12 * SCALE].sum(axis=1).mean()


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_trail_shows_for_as_long_as_it_lasts_and_is_thicker_where_it_is_bright(reduced_motion):
    dark, bright = trail_thickness("sentry", tuning.TRAIL_LASTS - 1, reduced_motion=reduced_motion)
    assert bright > 2 * dark > 0
    assert trail_thickness("sentry", tuning.TRAIL_LASTS + 2, reduced_motion=reduced_motion) == (0, 0)


def test_no_trail_lingers_where_no_guard_sees_trails():
    assert trail_thickness("guard", tuning.TRAIL_LASTS - 1) == (0, 0)


def test_the_cursor_warns_of_a_trail_that_would_be_seen(labels):
    rows = BEAM.replace("...................................x", "......................x.............")
    for facing, aim, warns in (("left", 18, True), ("left", 6, False), ("right", 18, False)):
        labels.clear()
        interface(Recording(rows, f"{SPOTLIGHT}; x = sentry facing={facing}", DARK), (aim * TILE, 6 * TILE))
        assert any("trail seen" in words for words in labels) == warns


@pytest.mark.parametrize(("entry", "words"), [("sentry", "he will duck"), ("guard", "knockout")])
def test_the_cursor_says_what_a_drop_would_do(labels, entry, words):
    interface(Recording(hall("#.@.....x......S#"), f"x = {entry}; S = sentry", DARK), Cell(8, 2).centre)
    assert any(label.startswith(words) for label in labels)


def test_a_knockout_is_one_label_that_ignores_what_its_victim_notices(labels):
    rows, aim = hall("#.@.....x......S#"), Cell(8, 2).centre
    interface(Recording(rows, "x = guard facing=left; S = sentry", BRIGHT), aim)
    assert [label for label in labels if "knockout" in label or "landing" in label] == ["knockout · loud landing"]


def test_a_sentry_looks_up_and_ducks():
    recording = Recording(hall("#.@.....S......#"), "S = sentry", DARK)
    poses = {guard_pose(frame, 0).pose for frame in recording.play("0 teleport 8.5 2; 50 end")}
    assert {"look up", "duck"} <= poses


def test_a_marksman_off_screen_gives_a_growing_warning_and_is_named_as_the_cause():
    rows, legend = hall("#...@" + "." * 50 + "M#", height=5), "M = marksman facing=left"
    played = play(rows, "300 end", legend, BRIGHT)
    assert cause_of_death(played.last) == "Shot. The marksman saw you in bright light, from 51 tiles away."
    reds = []
    for ticks_left in (tuning.ticks(1), tuning.ticks(0.6), tuning.ticks(0.1)):
        recording = Recording(rows, legend).after(f"{len(played) - ticks_left} end")
        recording.view = recording.view._replace(size=(160, 140), scale=20)
        reds.append(count_of(colors.DANGER, recording.picture()[:125]))
    assert 20 < reds[0] < reds[1] < reds[2]


# The thief takes the loot behind the sentry's back, and watches from a dark perch as he comes round and finds it gone.
ROBBERY = """
    ##############################
    #............................#
    #............................#
    #............................#
    #..........................@.#
    #.........................---#
    #............................#
    #.....................a......#
    #............................#
    #.B.........1..S..2...$......#
    ##############################
"""
ROBBERY_LEGEND = "S = sentry facing=left patrol=1,2; 1 = marker; 2 = marker; B = bell; a = lamp radius=5 intensity=2"
GRAB = "0 teleport 22.5 9.1; 5 teleport 27.5 4.1"


def robbery_until(event, ticks_later, **options):
    settings = f"{DARK}\nlockdown:"
    tick = play(ROBBERY, f"{GRAB}; 900 end", ROBBERY_LEGEND, settings).events(event)[0]["tick"]
    return Recording(ROBBERY, ROBBERY_LEGEND, settings, **options).after(f"{GRAB}; {tick + ticks_later} end")


def test_a_runner_says_what_he_found_and_his_bell_is_marked(labels):
    over_the_bell = np.s_[: 5 * SCALE, 5 * SCALE : 8 * SCALE]
    assert not count_of(colors.DANGER, robbery_until("loss_noticed", -5).picture()[over_the_bell])
    running = robbery_until("loss_noticed", 60)
    assert count_of(colors.DANGER, running.picture()[over_the_bell])
    interface(running)
    assert {"We've been robbed!", "Running for a bell"} <= set(labels)


@pytest.mark.parametrize(("left", "top", "words"), [(200, 0, "< bell"), (0, 600, "bell above")])
def test_a_runners_bell_that_is_off_screen_is_pointed_to(labels, left, top, words):
    running = robbery_until("loss_noticed", 60)
    running.view = running.view._replace(left=left, top=top)
    running.picture()
    assert words in labels


def test_the_stage_stays_on_the_hud_and_its_banner_goes():
    padlocks, banner = np.s_[1200:1270, 46:74], np.s_[440:840, 130:200]
    before, after, later = (interface(robbery_until("lockdown_advanced", ticks)) for ticks in (-2, 40, 360))
    assert after[banner].any()
    assert not before[banner].any()
    assert not later[banner].any()
    assert later[padlocks].sum() == after[padlocks].sum() > before[padlocks].sum()


@pytest.mark.parametrize(("setting", "has_padlocks"), [("", False), ("lockdown:", True)])
def test_only_a_level_with_a_lockdown_shows_padlocks(setting, has_padlocks):
    recording = Recording(ROBBERY, ROBBERY_LEGEND, f"{DARK}\n{setting}")
    assert interface(recording)[1200:1270, 46:74].any() == has_padlocks


def test_a_rewind_takes_back_the_banner():
    recording, banner = robbery_until("lockdown_advanced", 40, mode=RetryMode.REWIND), np.s_[440:840, 130:200]
    for _ in range(30):
        recording.session.rewind(1 / 60)
    assert recording.session.run.state.lockdown.stage == 0
    assert not interface(recording)[banner].any()


def test_a_muffled_bell_looks_and_reads_differently(labels):
    recording = Recording(hall("#.@B.......#", height=4), "B = bell")
    interface(recording)
    assert "Hold E: muffle the bell" in labels
    gong = np.s_[3 * SCALE : 4 * SCALE, 4 * SCALE : 5 * SCALE]
    assert count_of((240, 56, 60), recording.picture()[gong]) > 10
    assert not count_of((240, 56, 60), recording.after("1 +use; 100 -use; 101 end").picture()[gong])
    frame = recording.session.frame()
    assert "Muffled" in tooltip_at(frame, EntityIndex(frame.level), Cell(3, 4).centre)


WITH_A_RESERVE = hall("#.@......x...r.#", height=4)
RESERVE, NOBODY = (f"x = {entry}; r = room style=bare" for entry in ("sentry on=no facing=left", "marker"))


def test_a_reserve_is_hidden_in_play():
    recording = Recording(WITH_A_RESERVE, RESERVE)
    assert np.array_equal(recording.picture(), Recording(WITH_A_RESERVE, NOBODY).picture())
    frame = recording.session.frame()
    assert tooltip_at(frame, EntityIndex(frame.level), Cell(9, 5).centre) is None


def test_the_links_overlay_shows_reserves_and_their_stages(tmp_path, labels):
    text = level_text(WITH_A_RESERVE.replace("@.", "@B"), f"{RESERVE}; B = bell", "lockdown: second=x")
    render_command(tmp_path, text, "cpu", "--reveal")
    assert not labels
    render_command(tmp_path, text, "cpu", "--overlay", "links")
    assert set(labels) == {"reserve", "stage 2: comes on duty", "bell"}


def test_a_levels_own_hint_comes_before_the_one_about_a_sentry(monkeypatch):
    said = []
    monkeypatch.setattr("bamf.ui.hints._render_hint", lambda parts, *_: said.append(parts[0]) or pygame.Surface((1, 1)))
    recording = Recording(hall("#.@........h.........S...#"), "S = sentry; h = hint radius=2 text=Mine", DARK)
    away, near = recording.session.frame(), recording.after("0 teleport 12 10.1; 2 end").session.frame()
    hints, ui = Hints(away.level, untold=["sentry"]), UiCanvas(DrawList((640, 360)))
    for frame, last_words in ((away, "A sentry"), (near, "Mine"), (away, "A sentry")):
        for _ in range(20):
            hints.update(0.125, frame)
            hints.draw(ui, recording.view, frame, str)
        assert said[-1].startswith(last_words)


@pytest.mark.parametrize(("kind", "silhouettes"), [("sentry", 1), ("marksman", 0)])
def test_a_last_known_place_stands_on_the_floor_once_and_only_for_a_guard_who_will_go_there(
    kind, silhouettes, monkeypatch
):
    places = []
    monkeypatch.setattr(
        UiCanvas, "label", lambda _, words, place, *__, **___: words == "last known" and places.append(place)
    )
    recording = Recording(hall("#@..............S.S#"), f"S = {kind}", DARK)
    run = recording.session.run
    guards = [
        start_investigating(guard, AlertState.SEARCHING, (8 * TILE, y * TILE))
        for guard, y in zip(run.state.guards, (3, 7), strict=True)
    ]
    run.state = run.state._replace(guards=tuple(guards))
    recording.picture()
    assert [y / SCALE for _, y in places] == [pytest.approx(9, abs=0.1)] * silhouettes


def test_the_preview_of_a_bright_trail_stops_short_of_the_thief():
    recording = Recording(hall("#.@...................x#"), "x = sentry facing=right")
    opacity = interface(recording, (15 * TILE, round(10.125 * TILE)))[:, 99:104]
    assert opacity[5 * SCALE : 11 * SCALE].max(axis=1).min() > 150
    assert not opacity[2 * SCALE : 3 * SCALE].any()


def test_the_cursors_outline_is_dark_enough_to_show_on_a_white_wall():
    recording, ui = Recording(hall("#.@...................#")), UiCanvas(DrawList((1280, 720)))
    ui.layer.fill((255, 255, 255))
    view = View(0, 0, (1280, 720), 40)
    recording.session.painter.draw_player_ui(ui, view, recording.session.frame(), Aim((15 * TILE, 8 * TILE)), "E")
    assert (pygame.surfarray.array3d(flattened(ui.layer))[580:620, 285:355].max(axis=2) < 140).sum() > 500
