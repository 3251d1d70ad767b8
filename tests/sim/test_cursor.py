"""What the cursor says, against what the rules then do."""

import random

import pytest
from helpers.support import BRIGHT, DARK, DIM, Played, runtime_of, shaft
from hypothesis import given
from sim.test_properties import Masher, random_runtime, seeds, undying

from bamf.geometry import TILE, Cell
from bamf.input.buffer import InputBuffer
from bamf.input.pointer import aim_under
from bamf.render.frame import RenderFrame
from bamf.render.overlay.tooltips import tooltip_at
from bamf.render.view import View
from bamf.render.world.entities import EntityIndex
from bamf.replay.format import aim_at
from bamf.saves.bindings import Action
from bamf.sim import tuning
from bamf.sim.events import Bounced, Landed
from bamf.sim.preview.aim import Aim
from bamf.sim.preview.teleport import Preview, preview
from bamf.sim.state import Command, Held, Stance
from bamf.sim.step import first_state, step


def really_fall(runtime, state, place):
    """The landing that follows a teleport when the game is played on with the keys unchanged, and nobody is shot."""
    speeds, bounces = [0], []
    while True:
        (state, events), place = step(runtime, state, Command(state.held, place)), None
        speeds += [event.speed for event in events if isinstance(event, Landed)]
        bounces += [event.place for event in events if isinstance(event, Bounced)]
        if state.death and state.death.cause != "shot":
            return "fatal"
        state = state._replace(death=None)
        if state.thief.stance != Stance.AIRBORNE or len(set(bounces)) < len(bounces):
            return "loud" if max(speeds) >= tuning.LOUD else "soft"


def assert_foretold(runtime, state, x, y):
    foretold = preview(runtime, state, Aim(aim_at(x, y)))
    assert foretold.fall.landing == really_fall(runtime, state, aim_at(x, y))
    return foretold.fall.landing


@pytest.mark.parametrize(
    ("rows", "legend", "before", "aim", "landing"),
    [
        (shaft(111, "@~.\n###"), "", "", (1.5, 1), "soft"),
        (shaft(1000, "@~.\n###"), "", "", (1.5, 1), "soft"),
        (shaft(1000, "@~.\n###"), "", "", (2.5, 1), "fatal"),
        (shaft(4, "@.~\n#..\n" + "...\n" * 20 + "###"), "", "", (2.5, 2), "fatal"),
        (shaft(20, "@.........\n#^########"), "", "", (1.5, 2), "soft"),
        (shaft(20, "@" + "." * 29 + "\n" + "#" * 9 + "^^" + "#" * 19), "", "0 +right", (1.5, 2), "fatal"),
        (shaft(14, "@.G\n###"), "G = guard asleep=yes", "", (2.5, 1), "loud"),
        (shaft(14, "@.G\n###"), "G = guard asleep=yes helmet=yes", "", (2.5, 1), "fatal"),
        (shaft(14, "@.G...1\n#######"), "G = guard patrol=1; 1 = marker", "", (4.5, 1), "loud"),
        (shaft(8, "@c.\n###"), "c = captive time=0.1", "0 +use", (2.5, 2), "fatal"),
        (
            shaft(4, "@....\n#LL1.\n" + ".....\n" * 20 + "#####"),
            "L = lift to=1 wait=0.2; 1 = marker",
            "",
            (1.5, 1),
            "fatal",
        ),
        (
            shaft(4, "s@..\n##DD\n" + "....\n" * 20 + "####"),
            "D = shutter open=yes; s = switch wires=D time=0.3",
            "0 +use",
            (3, 1),
            "fatal",
        ),
        (shaft(4, ".@.\n#:#\n" + "...\n" * 20 + "###"), "", "", (1.5, 1), "fatal"),
    ],
    ids=[
        "110 tiles onto hay",
        "1,000 tiles onto hay",
        "1,000 tiles beside hay",
        "through hay in mid-air",
        "onto a spring",
        "off a spring onto stone",
        "onto a guard",
        "onto a helmet",
        "onto a guard who walks underneath",
        "with a captive",
        "where a lift is about to leave",
        "where a timed shutter is about to open",
        "onto a floor that is about to crumble",
    ],
)
def test_the_verdict_on_a_fall(rows, legend, before, aim, landing):
    played = Played(runtime_of(rows, legend), f"{before}; 12 end")
    assert assert_foretold(played.runtime, played.last, *aim) == landing


def random_shaft(dice):
    """Tall enough for every speed, with guards, machines and things to land on."""
    width, height = 14, dice.choice([20, 30, 70])
    rows = [["."] * width for _ in range(height)]
    for row in [*dice.sample(range(6, height - 3), 5), height - 2]:
        left, glyph = dice.randrange(width), dice.choice("#-~~^:D/")
        for column in range(left, min(left + dice.randint(1, 4), width)):
            rows[row][column] = glyph
    rows[-1] = [dice.choice("########^:.") for _ in range(width)]
    side = dice.choice(".#=~")
    for row in rows[6:-1]:
        row[-1] = side
    for glyph, column in zip("GF12", dice.sample(range(width - 1), 4), strict=True):
        rows[-2][column] = glyph
    lift, end = dice.sample(range(6, height - 3), 2)
    rows[lift][4:7], rows[end][dice.randrange(1, 11)] = "LLL", "3"
    rows[3][:4], rows[4][:3], rows[0][-1] = "s@c.", "#:#", "D"
    legend = (
        "G = guard patrol=1,2; F = guard facing=left; 1 = marker; 2 = marker; 3 = marker; c = captive time=0.1;"
        f"L = lift to=3 wait=0.1 speed={dice.choice([2, 15])}; D = shutter; s = switch wires=D,L time=0.7"
    )
    return runtime_of("\n".join(map("".join, rows)), legend, dice.choice([DARK, DIM, BRIGHT]))


@given(seeds)
def test_the_verdict_on_any_fall_is_what_playing_it_gives(seed):
    dice, masher = random.Random(seed), Masher(seed)
    runtime = random_shaft(dice) if seed % 4 else random_runtime(seed)
    state, level = first_state(runtime), runtime.level
    for _ in range(8):
        masher.held = dice.choice([masher.held, Held.NOTHING, Held.USE])
        for _ in range(dice.randrange(1, 20)):
            state = undying(step(runtime, state, masher.command(state))[0])
        x, y = dice.uniform(0, level.width), dice.uniform(0, level.height * 0.8)
        if isinstance(preview(runtime, state, Aim(aim_at(x, y))), Preview):
            assert_foretold(runtime, state, x, y)


LADDER = shaft(3, "......=.\n" * 6 + "........\n" * 14 + "@.......\n########")
VIEW = View(0, 0, (1280, 720), 20)


def click_and_wait(runtime, state, controls, x, y):
    aim = aim_under(VIEW.pixel((x * TILE, y * TILE)), VIEW, RenderFrame(runtime, state))
    foretold = preview(runtime, state, aim)
    controls.click(aim)
    for _ in range(120):
        state = step(runtime, state, controls.take())[0]
    return foretold, state


@pytest.mark.parametrize("key", [None, Action.RIGHT, Action.JUMP, Action.DOWN])
@pytest.mark.parametrize(("x", "y"), [(6.5, 5.5), (6.02, 4.1), (6.9, 8.9)])
def test_a_click_on_a_ladder_leaves_him_holding_it(key, x, y):
    runtime, controls = runtime_of(LADDER), InputBuffer()
    state = first_state(runtime)
    if key:
        controls.press("key", key)
    for _ in range(3):
        state = step(runtime, state, controls.take())[0]
    foretold, state = click_and_wait(runtime, state, controls, x, y)
    assert (state.thief.stance, state.thief.x / TILE) == (Stance.CLIMBING, 6.5)
    assert abs(state.thief.centre[1] / TILE - y) < 1
    assert (foretold.fall.landing, foretold.fall.path[-1]) == ("soft", (state.thief.x, state.thief.y))


def test_a_click_on_a_ladder_does_not_save_him_from_a_loud_fall_and_the_cursor_says_so():
    played = Played(runtime_of(LADDER), "0 teleport 2 1; 32 end")
    foretold, state = click_and_wait(played.runtime, played.last, InputBuffer(), 6.5, 5.5)
    assert (foretold.fall.landing, state.status) == ("fatal", "dead")


@pytest.mark.parametrize(
    ("thing", "legend", "actions", "words"),
    [
        ("$", "", "", "Jewel. Required, and taken on touch"),
        ("$", "", "0 +use", "Jewel. Barred until the alarm stops"),
        ("?", "", "0 +use", "Idol. Barred until the alarm stops"),
        ("&", "", "0 +use", "Safe. Barred until the alarm stops"),
        ("$", "", "0 teleport 5.5 1.125", None),
        ("&", "& = safe time=0.1", "0 teleport 5.5 1.125; 1 +use", "Safe. Done"),
        ("/", "/ = door key=k", "", "Door. Locked until you have its key; guards need none"),
        ("/", "/ = door open=yes", "", "Door. Open for now"),
        ("C", "C = camera on=no", "", "Camera. Switched off, so it sees nothing"),
        ("G", "G = guard asleep=yes", "", "Guard. Asleep: he hears, but does not see"),
        ("L", "L = lift", "", "Lift. A platform that stays put"),
    ],
)
def test_the_line_about_a_thing_says_what_the_rules_would_do_now(thing, legend, actions, words):
    runtime = runtime_of(f".........\nh@...{thing}..k\n#########", f"h = holdout time=0.1; k = key; {legend}")
    frame = RenderFrame(runtime, Played(runtime, f"{actions}; 20 end").last)
    assert tooltip_at(frame, EntityIndex(runtime.level), Cell(5, 1).centre) == words
