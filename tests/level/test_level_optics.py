"""Mirrors, reflectors, stained glass and bounce, from level text to the scene that guards and the screen read."""

import random

import pytest
from helpers.random_play import seeds
from helpers.support import level_text, runtime_of
from hypothesis import given
from pytest import approx

from bamf.geometry import Rect
from bamf.level import parse_level
from bamf.lighting import Bounce, Glass
from bamf.sim.light import scene_of
from bamf.sim.step import unlit_first_state
from bamf.textfile import BadFileError

RED = 1, 0, 0


def scene(rows, legend="", settings=""):
    runtime = runtime_of(rows, legend, settings)
    return scene_of(runtime, unlit_first_state(runtime))


def test_only_exposed_faces_reflect_and_those_in_line_are_one_mirror():
    mirrors = scene("@.....\n#mnm.#\n#m####", "m = mirror; n = mirror").mirrors
    assert {each[:4] for each in mirrors} == {(1, 1, 4, 1), (4, 1, 4, 2), (1, 3, 2, 3)}


@pytest.mark.parametrize(
    ("angle", "ends"),
    [(45, (2, 0, 4, 2)), (-45, (4, 0, 2, 2)), (0, (3, 0, 3, 2)), (90, (1, 1, 5, 1)), (75.96376, (1, 0.5, 5, 1.5))],
)
def test_a_reflector_runs_through_the_middle_of_its_case_from_edge_to_edge(angle, ends):
    (mirror,) = scene(".zzzz\n@zzzz", f"z = reflector angle={angle}").mirrors
    assert mirror[:4] == ends


def test_touching_cells_of_one_glyph_are_one_pane_and_clear_glass_is_none():
    panes = scene("@rrs|w\n.rr..r", "r = glass color=#f00; s = glass color=#f00; w = glass color=#fff").glass
    assert list(panes) == [Glass(shape, RED) for shape in (Rect(1, 0, 2, 2), Rect(3, 0, 1, 1), Rect(5, 1, 1, 1))]


@given(seeds)
def test_panes_of_any_shape_cover_just_their_cells(seed):
    rng = random.Random(seed)
    rows = ["".join(rng.choices("rrr.", k=7)) for _ in range(7)]
    runtime = runtime_of("\n".join([*rows, ".", "@"]), "r = glass color=#f00")  # This checks that they are simple.
    for cells, (shape, _) in runtime.level.panes:
        if isinstance(shape, Rect):
            assert shape.w * shape.h == len(cells) and shape[:2] == cells[0]
            continue
        edges = list(zip(shape.points, [*shape.points[1:], shape.points[0]], strict=True))
        for column in range(7):
            for row in range(7):
                crossings = sum(x > column + 0.5 and (y > row + 0.5) != (z > row + 0.5) for (x, y), (_, z) in edges)
                assert crossings % 2 == ((column, row) in cells)


def test_bounce_is_off_unless_asked_for():
    assert scene("@").bounce is None
    assert scene("@", settings="bounce:").bounce == Bounce(12, approx((0.6, 0.6, 0.6)), 1.5)
    assert scene("@", settings="bounce: reach=5 strength=0.5 color=#f00").bounce == Bounce(5, RED, 0.5)


def test_the_fingerprint_follows_each_of_them():
    def fingerprint(legend, settings=""):
        return parse_level(level_text("@ab", legend, settings)).fingerprint

    red, clear = "glass color=#f00", "a = glass; b = glass"
    kinds = "wall", "mirror", "glass", red, "glass color=#00f", "reflector", "reflector angle=0", "reflector turn=9"
    prints = [fingerprint(f"a = {kind}; b = air") for kind in kinds]
    prints += [fingerprint(clear, each) for each in ("", "bounce:", "bounce: reach=5")]
    prints += [fingerprint(f"a = {red}; b = {red}"), parse_level(level_text("@aa", f"a = {red}")).fingerprint]
    assert len(set(prints)) == len(prints)
    assert fingerprint(clear) == fingerprint("a = glass color=#fff; b = glass")
    assert fingerprint(f"a = {red}; b = glass color=#00f") == (
        parse_level(level_text("@ba", f"b = {red}; a = glass color=#00f")).fingerprint
    )


@pytest.mark.parametrize(
    ("full", "more", "legend", "message"),
    [
        (".m" * 64, ".z", "m = mirror; z = reflector", "256 mirrors"),
        (("\n" + "r" * 1024) * 4, "\nr", "r = glass color=#f00", "4,096 cells of stained glass"),
    ],
    ids=["mirrors", "stained glass"],
)
def test_a_level_past_a_limit_is_refused(full, more, legend, message):
    parse_level(level_text("@" + full, legend))
    with pytest.raises(BadFileError, match=f"over the limit of {message}"):
        parse_level(level_text("@" + full + more, legend))
