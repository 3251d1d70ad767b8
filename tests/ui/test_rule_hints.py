"""The player is told each rule once, on first seeing a thing that it is about."""

import pygame
import pytest
from helpers.player import launched
from helpers.support import corridor, level_text, play, shaft

from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.ui.hints import Hints
from bamf.ui.rule_hints import RULE_HINTS


@pytest.fixture
def told(monkeypatch):
    """Return a function that lists the rules which are shown, in order, to a thief who stays where a run ends."""

    def told(rows, legend, actions="1 end", untold=RULE_HINTS):
        said, trace = [], play(rows, actions, f"{legend}; h = hint radius=0")
        rule_of = {text.partition("{")[0] + text.rpartition("}")[2][-20:]: rule for rule, text in RULE_HINTS.items()}

        def render(parts, *_):
            said[-1] = rule_of[parts[0] + parts[-1][-20:]]
            return pygame.Surface((1, 1))

        monkeypatch.setattr("bamf.ui.hints._render_hint", render)
        frame = RenderFrame(trace.runtime, trace.last)
        hints = Hints(frame.level, untold=untold)
        for _ in range(80):
            said.append(None)
            hints.update(0.5, frame)
            hints.draw(UiCanvas(DrawList((640, 360))), View(0, 0, (640, 360), 10), frame, str)
        return [rule for before, rule in zip([None, *said], said, strict=False) if rule and rule != before]

    return told


@pytest.mark.parametrize(
    ("legend", "rules"),
    [
        *((f"x = {kind}", [kind]) for kind in ("chute", "boards", "sandbag", "lantern", "plate", "trigger", "pump")),
        ("x = loot wires=*", ["trap"]),
        ("x = loot", []),
        *((f"x = {kind}", ["mirror"]) for kind in ("mirror", "reflector")),
        ("x = door keyhole=yes", ["keyhole"]),
        ("x = sentry carries=k", ["sentry", "pocket"]),
        ("x = switch wires=*; k = switch wires=*; * = lamp needs=2", ["interlock"]),
    ],
)
def test_each_rule_is_told_once_and_only_to_a_player_who_sees_its_subject(told, legend, rules):
    legend += "" if "k =" in legend else "; k = key"
    assert told(corridor("h@....x.k*"), legend) == rules
    assert told(corridor("h@....x.k*"), legend, untold=()) == []
    assert told("...%......\nh@.%..x.k*\n##########", legend) == []


def test_the_nearest_thing_is_told_first_and_a_guard_counts_as_nearer(told):
    legend = "B = sandbag; P = plate; C = chute; S = sentry facing=right"
    assert told(corridor("h@.B..P..C.S"), legend) == ["sandbag", "plate", "sentry", "chute"]


@pytest.mark.parametrize(
    ("floor", "legend", "actions"),
    [
        ("h@x...", "x = pump", "0 +use; 60 end"),
        ("h@x...", "x = sandbag", "0 +carry; 5 end"),
        ("..x...\nh@x...", "x = door keyhole=yes", "0 +right; 20 end"),
        ("h@.x.*", "x = loot wires=*", "0 +right; 20 end"),
    ],
)
def test_a_rule_that_has_been_put_to_use_is_not_told(told, floor, legend, actions):
    assert told(shaft(3, f"{floor}\n######"), legend, actions) == []


def shown_over_time(frames, monkeypatch):
    """Show each frame for about a second, and return the first word of the hint that is up after each."""
    said, hints = [], Hints(frames[0].level, untold=RULE_HINTS)
    monkeypatch.setattr("bamf.ui.hints._render_hint", lambda parts, *_: said.append(parts[0]) or pygame.Surface((1, 1)))
    for frame in frames:
        for _ in range(11):
            hints.update(0.1, frame)
        hints.draw(UiCanvas(DrawList((640, 360))), View(0, 0, (640, 360), 10), frame, str)
    return [words.split()[0] for words in said]


@pytest.mark.parametrize(("radius", "expected"), [(0, ["Boards", "Hold"]), (30, ["Mine"] * 3 + ["Hold"] * 2)])
def test_the_rule_of_a_thing_at_hand_cuts_in_on_another_rule_or_on_a_hint_that_has_been_read(
    radius, expected, monkeypatch
):
    legend = f"B = boards; p = pump; h = hint radius={radius} text=Mine"
    trace = play(corridor("B......@h...........p."), "1 teleport 19.5 3.125; 3 end", legend)
    away, near = (RenderFrame(trace.runtime, state) for state in (trace.states[0], trace.last))
    assert shown_over_time([away, *[near] * (len(expected) - 1)], monkeypatch) == expected


def test_carrying_a_body_is_told_once_there_is_one(told):
    assert told(corridor("h@S.."), "S = sentry", "0 +sneak; 0 +right; 2 -right; 5 +use; 110 end") == ["body"]


@pytest.mark.usefixtures("no_display")
def test_a_rule_is_told_after_a_first_win_too_and_never_again_in_a_later_launch(tmp_path, monkeypatch):
    said = []
    monkeypatch.setattr("bamf.ui.hints._render_hint", lambda parts, *_: said.append(parts[0]) or pygame.Surface((1, 1)))
    (tmp_path / "won.bamf").write_text(level_text(corridor("@..>")))
    (tmp_path / "chute.bamf").write_text(level_text(corridor(">...@.C.."), "C = chute"))
    with launched() as player:
        player.drop(tmp_path / "won.bamf")
        player.down("D")
        player.wait(1)
        assert player.state.won
    for is_told in (True, False):
        with launched() as player:
            said.clear()
            player.drop(tmp_path / "chute.bamf")
            player.keys("SPACE")
            player.wait(4)
            assert (RULE_HINTS["chute"] in said) == is_told


@pytest.mark.usefixtures("no_display")
def test_a_rule_does_not_count_as_told_while_hints_are_off(tmp_path):
    (tmp_path / "chute.bamf").write_text(level_text(corridor(">h..@.C.."), "C = chute; h = hint radius=0"))
    with launched() as player:
        player.drop(tmp_path / "chute.bamf")
        for has_hints in (False, True):
            player.app.change_settings(hints=has_hints)
            player.wait(4)
            assert ("chute" in player.app.saves.progress.rules_told) == has_hints


@pytest.mark.parametrize(("facing", "rules"), [("left", ["marksman"]), ("right", [])])
def test_a_hidden_marksman_is_told_of_once_his_cone_is_in_sight(told, facing, rules):
    rows = "....#.....\n..........\n....#....x\n....######\n....######\nh@..######\n##########"
    assert told(rows, f"x = marksman facing={facing}") == rules
