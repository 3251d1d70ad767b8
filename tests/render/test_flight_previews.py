"""The cursor and the carry prompt say what a flight would do, and effects show what it did."""

import numpy as np
import pygame
import pytest
from helpers.recording import SCALE, Recording, hall
from helpers.support import BRIGHT, DARK, DIM, play

from bamf.geometry import TILE
from bamf.render.display_settings import DisplaySettings
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.software import flattened
from bamf.sim.preview.aim import Aim

LEGEND = "C = chute facing=right; W = boards; S = sentry facing=right; G = guard facing=right helmet=yes; b = sandbag"
HIGH, LOW = 2, 9  # A fall from these rows reaches the chute at fatal speed, and at loud speed.


def run_up(floor):
    """Return a tall hall with a chute. A wall or boards on its floor are two cells high."""
    rows = hall(f"#.@.C{floor}#", 17).split("\n")
    rows[-3] = "".join(each if each in "#W" else "." for each in rows[-2])
    return "\n".join(rows)


def interface(monkeypatch, recording, aim=None):
    """Return the words of the labels, and the pixels of all else that the interface draws, indexed [x, y]."""
    said, ui = [], UiCanvas(DrawList((1280, 720)))
    monkeypatch.setattr(UiCanvas, "label", lambda _, words, *__, **___: said.append(words))
    aim = aim and Aim((round(aim[0] * TILE), round(aim[1] * TILE)))
    recording.session.painter.draw_player_ui(ui, recording.view, recording.session.frame(), aim, "E", "Q")
    return " | ".join(said), pygame.surfarray.array3d(flattened(ui.layer)).astype(int)


def has(color, pixels):
    """Return whether any pixel that is not dark has the colour's hue."""
    lit = pixels[pixels.max(axis=2) > 120]
    return (abs(255 * lit / lit.max(axis=1, keepdims=True) - color).max(axis=1) < 30).any()


@pytest.mark.parametrize(
    ("floor", "row", "words", "event"),
    [
        (".....#......", HIGH, "fatal crash", "died"),
        (".....#......", LOW, "loud crash", "crashed"),
        (".....W....~~~~~", LOW, "breaks boards", "boards_broken"),
        (".....S....~~~~~", LOW, "bowls him over", "knocked_out"),
    ],
)
def test_the_cursor_says_what_a_flight_hits_and_an_effect_shows_the_blow(monkeypatch, floor, row, words, event):
    recording = Recording(run_up(floor), LEGEND, DARK)
    assert words in interface(monkeypatch, recording, (4.5, row))[0]
    tick = play(run_up(floor), f"0 teleport 4.5 {row}; 120 end", LEGEND).events(event)[0]["tick"]
    recording.after(f"0 teleport 4.5 {row}; {tick + 4} end")
    assert recording.effects.shake != (0, 0)
    assert recording.effects_alone()[9 * SCALE : 12 * SCALE, 16 * SCALE : 18 * SCALE].max() > 80


def test_a_path_is_red_only_at_fatal_speed_and_goes_no_further_than_sight(monkeypatch):
    along_the_floor = np.s_[6 * SCALE : 9 * SCALE, 18 * SCALE : 19 * SCALE]
    fast, slow = (
        interface(monkeypatch, Recording(run_up(".....%%....~~~"), LEGEND), (4.5, row))[1] for row in (HIGH, LOW)
    )
    assert has(colors.DANGER, fast[along_the_floor])
    assert has(colors.AMBER, slow[along_the_floor])
    assert not has(colors.DANGER, slow[along_the_floor])
    assert not fast[13 * SCALE : 20 * SCALE, 18 * SCALE : 19 * SCALE].any()


@pytest.mark.parametrize(
    ("light", "facing", "is_seen"), [(BRIGHT, "left", True), (BRIGHT, "right", False), (DARK, "left", False)]
)
def test_the_cursor_warns_that_a_second_guard_would_see_the_first_bowled_over(monkeypatch, light, facing, is_seen):
    recording = Recording(run_up(".....S....~~~~~......x"), f"{LEGEND}; x = sentry facing={facing}", light)
    (verdict,) = (each for each in interface(monkeypatch, recording, (4.5, LOW))[0].split(" | ") if "bowls" in each)
    assert ("seen" in verdict.split(" · ")) == is_seen


@pytest.mark.parametrize(("actions", "is_seen"), [("2 +carry; 4 -carry; 30 end", True), ("30 end", False)])
def test_a_carried_lantern_counts_where_the_blow_would_be_struck(monkeypatch, actions, is_seen):
    rows = run_up(".....S....~~~~~......x").replace("@.", "@l")
    recording = Recording(rows, f"{LEGEND}; x = sentry facing=left; l = lantern radius=3", DARK).after(actions)
    (verdict,) = (each for each in interface(monkeypatch, recording, (4.5, LOW))[0].split(" | ") if "bowls" in each)
    assert ("seen" in verdict.split(" · ")) == is_seen


def test_a_guard_behind_boards_is_not_given_away(monkeypatch):
    words, _ = interface(monkeypatch, Recording(run_up("..W.S....~~~~~"), LEGEND, DARK), (4.5, HIGH))
    assert "breaks boards" in words
    assert "bowls" not in words


@pytest.mark.parametrize(("helmet", "words"), [("no", "knockout"), ("yes", "his helmet will save him")])
def test_a_drop_has_its_verdict_in_a_level_with_only_plain_guards(monkeypatch, helmet, words):
    recording = Recording(hall("#.@.....x....#"), f"x = guard helmet={helmet}", DARK)
    assert words in interface(monkeypatch, recording, (8.5, 2))[0]


def test_the_carry_prompt_names_its_key_and_foretells_a_release(monkeypatch):
    recording = Recording(hall("#.@b....S..#", 14), LEGEND, DARK).after("2 end")
    assert "Q: carry the sandbag" in interface(monkeypatch, recording)[0]
    assert "Q: put down" in interface(monkeypatch, recording.after("0 +carry; 2 -carry; 4 end"))[0]
    words, pixels = interface(monkeypatch, recording.after("0 teleport 8.5 2; 2 end"))
    assert "Q: let go" in words
    assert "he will duck" in words
    assert has(colors.AMBER, pixels[8 * SCALE : 9 * SCALE, 9 * SCALE : 14 * SCALE])


def test_a_lantern_is_foretold_to_shatter_and_throws_sparks(monkeypatch):
    recording = Recording(hall("#.@l.......#", 14), "l = lantern", DARK).after(
        "1 +carry; 3 -carry; 4 teleport 8.5 2; 6 end"
    )
    assert "shatters" in interface(monkeypatch, recording)[0]
    next(frame for frame in recording.play("0 +carry; 90 end") if not (frame.state.loose or frame.thief.carrying))
    assert has(colors.AMBER, recording.after("2 end").effects_alone()[:, 14 * SCALE :])


def test_a_sandbag_shows_in_the_dark_unless_it_is_out_of_sight():
    def shows(between):
        rows = f"############\n#....{between}.....#\n#.@..{between}...b.#\n############"
        with_it, without = (Recording(rows, f"b = {kind}", DARK).picture() for kind in ("sandbag", "marker"))
        return abs(with_it - without).max()

    assert shows(".") > 100
    assert not shows("#")


@pytest.mark.parametrize(("row", "color"), [(LOW, colors.AMBER), (HIGH, colors.DANGER)])
def test_speed_lines_trail_a_sideways_flight_even_with_reduced_motion(row, color):
    recording = Recording(run_up("." * 30), LEGEND, DIM, DisplaySettings(reduced_motion=True))
    frame = next(frame for frame in recording.play(f"0 teleport 4.5 {row}; 120 end") if frame.thief.x > 10 * TILE)
    x = frame.thief.x * SCALE // TILE
    assert has(color, recording.picture()[x - 2 * SCALE : x - SCALE, 17 * SCALE : 19 * SCALE])
    assert recording.effects.shake == (0, 0)
