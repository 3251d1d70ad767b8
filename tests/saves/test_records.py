"""A record belongs to what a level means, and outlasts changes to the level, its name, the folder and the rules."""

import re

import pytest
from helpers.player import launched
from helpers.support import level_text
from helpers.yard import YARD, finish, play_a_while, win, write_yard
from hypothesis import given
from hypothesis import strategies as st

from bamf.data import LEVELS
from bamf.level import parse_level
from bamf.level.entity_types import ENTITY_TYPES, SETTINGS, EntityType, Field
from bamf.level.field_types import Number
from bamf.sim import tuning
from bamf.sim.guard_types import GUARD_TYPES

pytestmark = pytest.mark.usefixtures("no_display")

EVERYTHING = level_text(
    """
    .h.C.S..a.r.......
    ......ll..1.d.e...
    .@.s.k.G.2..d.e$?>
    ###BB#:^~=-|+%##&!
    """,
    'h = hint text="hi"; C = camera; S = searchlight; a = lamp radius=9; r = room; l = lift to=1; 1 = marker;'
    "2 = marker; d = door key=k; e = shutter; s = switch wires=a,e; k = key; G = guard patrol=1,2; B = block",
    "sun: angle=20",
)


def fingerprint(text):
    return parse_level(text).fingerprint


def test_the_fingerprint_is_the_same_in_every_release():
    assert fingerprint(EVERYTHING) == "575495a52ab72694"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[map]", "; a note\ntitle: Other\npar: 9\ntheme: palace\nhour: noon\nintro: Once\n\n[MAP]"),
        ("radius=9", "size=0.30 radius=9.0 color=#FFF on=true"),
        ("wires=a,e", "wires=e, a, e"),
        ("\n", " \r\n"),
        (".h.C", "...C"),
        ("###BB", "#####"),
        ("r = room", "r = marker\nz = lamp"),
        ("k = key", 'k = key name="Brass key"\n$ = loot look=book'),
    ],
)
def test_the_fingerprint_ignores_what_means_nothing_for_play(old, new):
    assert old in EVERYTHING and fingerprint(EVERYTHING.replace(old, new)) == fingerprint(EVERYTHING)


def test_the_fingerprint_ignores_the_choice_of_glyphs():
    head, body = EVERYTHING.split("[map]")
    rows, legend = body.split("[legend]")
    swap = str.maketrans("ade12", "e1a2d")
    legend = re.sub(r"(?m)(^|(?<=[=,]))[ade12]\b", lambda glyph: glyph[0].translate(swap), legend)
    assert fingerprint(f"{head}[map]{rows.translate(swap)}[legend]{legend}") == fingerprint(EVERYTHING)


def test_the_fingerprint_survives_new_kinds_and_fields(monkeypatch):
    before, added = fingerprint(EVERYTHING), {"novel": Field(Number(0, 9), "3", "")}
    monkeypatch.setitem(ENTITY_TYPES, "gadget", EntityType("", added))
    monkeypatch.setitem(ENTITY_TYPES, "marker", ENTITY_TYPES["marker"]._replace(fields=added))
    monkeypatch.setitem(SETTINGS, "fog", EntityType("", added))
    assert fingerprint(EVERYTHING) == before


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("angle=20", "angle=21"),
        ("sun:", "sky:\nsun:"),
        ("radius=9", "radius=9 color=#fffffe"),
        ("wires=a,e", "wires=a"),
        ("patrol=1,2", "patrol=2,1"),
        ("G.2.", "G..2"),
        ("key=k", ""),
        ("ll..1", "ll.1."),
        ("C = camera", "C = searchlight"),
        ("r.......", "r........"),
    ],
)
def test_the_fingerprint_follows_what_does_mean_something(old, new):
    assert old in EVERYTHING and fingerprint(EVERYTHING.replace(old, new)) != fingerprint(EVERYTHING)


@given(st.integers(0, 17), st.sampled_from("#|+%-=^~:>!$?&*/"))
def test_anything_added_to_the_map_changes_the_fingerprint(column, glyph):
    def with_row(row):
        return fingerprint(EVERYTHING.replace("[map]\n", f"[map]\n{row}\n"))

    assert with_row("." * column + glyph) != with_row(".")


def test_no_two_shipped_levels_share_a_fingerprint():
    assert len({fingerprint(path.read_text("utf-8")) for path in LEVELS.glob("*.bamf")}) == 12


@pytest.fixture
def yard(home):
    return write_yard(home / "levels")


def watched_to_the_end(player, *labels):
    player.choose(*labels)
    player.keys("DOWN RIGHT RIGHT")
    return player.state.status, player.state.tick


def test_an_old_best_is_kept_beside_the_new_one_and_can_be_watched(yard):
    with launched() as player:
        win(player, yard, seconds=1)
        old = player.state.tick
    yard.write_text(YARD.replace("..>", ">>>").replace("!", "#"))
    with launched() as player:
        player.choose("Levels", "Your own levels")
        assert player.widget("yard").note.startswith("Old best 0:01")
        player.choose("yard", "Play")
        player.keys("SPACE")
        player.wait(2)
        player.click_tile(12, 20)
        player.wait(0.1)
        finish(player)
        new = player.state.tick
    with launched() as player:
        player.choose("Levels", "Your own levels", "yard")
        assert watched_to_the_end(player, "Watch your best") == ("won", new)
        player.choose("Close", "Earlier runs")
        assert watched_to_the_end(player, player.labels[0]) == ("won", old)
    yard.write_text(YARD)
    with launched() as player:
        player.choose("Levels", "Your own levels", "yard")
        assert watched_to_the_end(player, "Watch your best") == ("won", old), "undoing the edit brings it back"


def test_finishing_an_old_version_keeps_the_new_versions_best(yard):
    with launched() as player:
        play_a_while(player, yard, seconds=0.5)
    yard.write_text(YARD.replace("!", "."))
    with launched() as player:
        win(player, yard)
        best = player.state.tick
    with launched() as player:
        player.choose("Levels", "Your own levels", "yard", "Earlier runs")
        player.keys("RETURN F1")
        finish(player)
        assert player.state.tick < best
        player.choose("Title screen", "Levels", "Your own levels", "yard")
        assert watched_to_the_end(player, "Watch your best") == ("won", best)


@pytest.mark.parametrize("change", ["rename", "copy", "move the folder and edit"])
def test_records_and_runs_follow_a_level(yard, home, change, monkeypatch):
    with launched() as player:
        win(player, yard)
        play_a_while(player, yard, seconds=1)
    if change == "rename":
        yard.rename(yard.with_stem("court"))
    elif change == "copy":
        yard.with_stem("court").write_text(YARD)
    else:
        yard.write_text(YARD.replace("!", "."))
        monkeypatch.setenv("BAMF_HOME", str(home.rename(home.with_name("moved"))))
    with launched() as player:
        player.choose("Levels", "Your own levels")
        assert all("est 0:02" in player.widget(label).note for label in player.labels[:-1])
        player.choose("court" if change == "rename" else "yard", "Carry on")
        assert player.state.tick == 60


def test_a_level_that_is_like_an_early_version_of_a_renamed_one_takes_only_that_record(yard):
    """Every level that `bamf new` writes begins with the same fingerprint."""
    with launched() as player:
        win(player, yard, seconds=0.5)
        yard.write_text(YARD.replace("!", "."))
        win(player, yard, seconds=1)
        play_a_while(player, yard, seconds=1)
    yard.rename(yard.with_stem("court"))
    yard.with_stem("another").write_text(YARD)
    with launched() as player:
        player.choose("Levels", "Your own levels", "another")
        assert player.labels == ["Play", "Race your best", "Watch your best", "Back"]
        player.choose("Back", "court", "Carry on")
        assert player.state.tick == 60


@pytest.mark.parametrize("still_wins", [True, False])
def test_under_new_rules_a_record_stands_if_it_still_wins_and_is_kept_either_way(yard, monkeypatch, still_wins):
    with launched() as player:
        win(player, yard)
    monkeypatch.setattr(tuning, "REVISION", tuning.REVISION + 1)
    if not still_wins:
        guard = GUARD_TYPES["guard"]
        monkeypatch.setitem(GUARD_TYPES, "guard", guard._replace(walk_speed=guard.walk_speed + 1))
    with launched() as player:
        player.choose("Levels", "Your own levels", "yard")
        assert ("Race your best" in player.labels, "Earlier runs" in player.labels) == (still_wins, not still_wins)
        win(player, yard, seconds=3)
        [records] = player.app.saves.progress.records.values()
        assert [record.ticks // 60 for record in records] == ([2] if still_wins else [2, 3])
