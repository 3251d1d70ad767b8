"""Chutes, boards, flight and carried things look as the rules have them."""

from itertools import groupby

import pytest
from helpers.recording import Recording, hall

from bamf.art.characters.figures import CLIPS, figure_picture, pose_figure
from bamf.geometry import TILE, Cell
from bamf.render.overlay.aiming.tooltips import tooltip_at
from bamf.render.world.entities import EntityIndex
from bamf.render.world.entity_styles import style_of
from bamf.render.world.items import item_sprites

LEGEND = "G = guard; L = chute; J = chute facing=left; W = boards; S = sentry; b = sandbag; n = lantern"
FAST, FATAL = "0 teleport 2.5 8", "0 teleport 2.5 2"
TAKE_DOWN = "0 +sneak; 0 +right; 16 -right; 22 +use; 140 -use"


def room(floor):
    return Recording(hall(floor, height=18), LEGEND)


def clips_shown(figures):
    """Return the names of the clips that a character's figures come from, in order. Blends are left out."""
    who = figures[0].character
    frames = ((name, index / clip.frames) for name, clip in CLIPS[who].items() for index in range(clip.frames + 1))
    names = {pose_figure(who, *frame): frame[0] for frame in frames}
    shown = (names.get(each._replace(load=None, stretch=1)) for each in figures)
    return [name for name, _ in groupby(filter(None, shown))]


def thief_clips(recording, actions):
    return clips_shown([recording.effects.animator.thief(each).figure for each in recording.play(actions)])


def guard_clips(recording, actions):
    return clips_shown([recording.effects.animator.guard(each, 0).figure for each in recording.play(actions)])


def sprites(frame):
    entities = EntityIndex(frame.level)
    row = (entities.at(Cell(column, 19).centre) for column in range(frame.level.width))
    return [style_of(each.kind).sprite(frame, each) for each in row if each]


@pytest.mark.parametrize(
    ("floor", "drop", "clips"),
    [
        ("#@L............#", FAST, ["ride", "skid", "bump", "idle"]),
        ("#@L.......J....#", FAST, ["ride", "soar", "jump"]),
        ("#@L...#", FATAL, ["splat", "crumpled"]),
    ],
)
def test_the_thief_rides_a_chute_and_meets_what_is_ahead(floor, drop, clips):
    shown = iter(thief_clips(room(floor), f"{drop}; 120 end"))
    assert [each for each in clips if each in shown] == clips


def test_a_guard_who_is_bowled_over_is_swept_off_his_feet():
    assert guard_clips(room("#@L....G.......................#"), f"{FAST}; 100 end")[-2:] == ["topple", "down"]


def test_an_alert_sentry_sways_out_of_the_way():
    assert "dodge" in guard_clips(room("#@L....S.......................#"), f"{FAST}; 70 end")


def test_chutes_face_their_way_and_boards_leave_stumps():
    recording = room("#@L..W.......J.#")
    assert sprites(recording.session.frame()) == ["chute", "boards", "chute-left"]
    frame = recording.after(f"{FAST}; 70 end").session.frame()
    assert sprites(frame) == ["chute", "boards-stumps-below", "chute-left"]
    assert tooltip_at(frame, EntityIndex(frame.level), Cell(5, 19).centre) is None


def test_a_carried_guard_is_drawn_once_and_falls_when_he_is_let_go():
    recording = room("#...@.S........#").after(f"{TAKE_DOWN}; 150 +carry; 151 -carry; 170 end")
    frame, animator = recording.session.frame(), recording.effects.animator
    assert (animator.thief(frame).figure.load, animator.guard(frame, 0).is_hidden) == ("sentry", True)
    assert guard_clips(recording, "0 teleport 9 15; 2 +carry; 70 end")[-3:] == ["thrown", "flop", "down"]
    frame = recording.session.frame()
    assert (animator.thief(frame).figure.load, animator.guard(frame, 0).is_hidden) == (None, False)


def test_a_sandbag_is_drawn_and_explained_where_it_is_now():
    recording = room("#...@b.........#").after("1 +carry; 2 -carry; 5 end")
    assert not list(item_sprites(recording.session.frame()))
    frame = recording.after("0 teleport 10.5 19.1; 20 +carry; 21 -carry; 22 teleport 2 19.1; 30 end").session.frame()
    assert [(each.name, each.foot) for each in item_sprites(frame)] == [("sandbag", Cell(10, 19).foot)]
    was, now = (tooltip_at(frame, EntityIndex(frame.level), Cell(column, 19).centre) for column in (5, 10))
    assert (was, now.split(".")[0]) == (None, "Sandbag")


def test_a_shattered_lantern_leaves_a_wreck():
    recording = room("#...@n.........#")
    recording.after("1 +carry; 2 -carry; 3 teleport 10.5 8; 5 +carry; 6 teleport 2 19.1; 150 end")
    with_wreck = recording.picture()
    recording.effects.animator.shattered.clear()
    columns, rows = (with_wreck != recording.picture()).any(axis=2).nonzero()
    assert (set(columns // 10), set(rows // 10)) == ({10}, {19})


def test_a_body_lies_clear_of_a_wall():
    recording = Recording(hall("#...@.G#"), "G = guard facing=right").after(f"{TAKE_DOWN}; 150 end")
    actor = recording.effects.animator.guard(recording.session.frame(), 0)
    picture, place = figure_picture(actor.figure, actor.facing, (actor.feet[0] * 40 / TILE, 0), 40)
    assert picture.get_bounding_rect(128).move(place.topleft).right <= 7 * 40 + 4
