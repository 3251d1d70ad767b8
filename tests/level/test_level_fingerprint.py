"""Tests that a level's fingerprint follows what affects play, and nothing else."""

import re

import pytest
from helpers.support import level_text
from hypothesis import given
from hypothesis import strategies as st

from bamf.data import LEVELS
from bamf.level import parse_level
from bamf.level.entity_types import ENTITY_TYPES, SETTINGS, EntityType, Field
from bamf.level.field_types import Number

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
        ("[map]", "; a note\ntitle: Other\npar: 9\ntheme: palace\nhour: noon\nview: 40\nintro: Once\n\n[MAP]"),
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


def test_the_fingerprint_follows_what_the_lockdown_names_but_not_its_glyphs(monkeypatch):
    monkeypatch.setitem(ENTITY_TYPES, "gadget", EntityType("", wirable=True))

    def with_lockdown(stages, row="@abR"):
        legend = "a = gadget; b = gadget; R = sentry on=no"
        return fingerprint(level_text(f"....\n{row}", legend, f"lockdown: {stages}" if stages is not None else ""))

    choices = [None, "", "first=a", "first=b", "second=a", "first=a,b", "first=R"]
    assert len(set(map(with_lockdown, choices))) == len(choices)
    assert with_lockdown("first=a") == with_lockdown("first=b", "@baR")
