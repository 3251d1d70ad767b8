"""The map shows the outline, the names and the goals from the start, and nothing else until it has been seen."""

import random
from itertools import combinations, permutations

import numpy as np
import pygame
import pytest
from helpers.frames import pixels_of, session_of
from helpers.support import level_text, replay_of

from bamf.geometry import TILE
from bamf.level import load_level, parse_level
from bamf.level.files import campaign_names, level_path
from bamf.render.cover.blueprint_tiles import LINE_COLORS
from bamf.render.draw import canvas, colors
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.software import flattened
from bamf.render.overlay.wayfinding import map_view
from bamf.render.overlay.wayfinding.goals import goals_of
from bamf.render.overlay.wayfinding.map_labels import LabelPlacer
from bamf.render.view import View

HOUSE = """
    ..............................
    ..........##################..
    ..........#????????????????#..
    ..........#????????????????#..
    ..........#??????????$?????#..
    .@..>.....#????????????????#..
    ##############################
    ###???????????????????????####
    ##############################
"""


def looking_round(rows, legend="", actions="1 end"):
    session = session_of(parse_level(level_text(rows, legend)))
    session.skip(replay_of(actions).commands())
    session.explored.explore(session.frame(), View(0, 0, (64, 64), 1))
    return session


def map_layer(session, size=(640, 360), text_size=1):
    layer = DrawList(size)
    session.painter.wayfinder.draw_map(canvas.UiCanvas(layer, text_size=text_size), session.frame(), str)
    return layer


def map_of(session, size=(640, 360)):
    return pixels_of(flattened(map_layer(session, size)))


def shows(picture, color):
    return (picture == color).all(axis=2).any()


def test_the_map_tells_nothing_of_closed_rooms_but_their_required_objectives():
    legend = "W = boards; B = bell; k = key; s = switch; c = camera; t = trigger; r = room style=cave"

    def filled(seed):
        rng, glyphs = random.Random(seed), ["#", ".", "....##|+=-~%?!*WBksctr"][min(seed, 2)]
        return "".join(rng.choice(glyphs) if glyph == "?" else glyph for glyph in HOUSE)

    solid, *others = (map_of(looking_round(filled(seed), legend)) for seed in range(6))
    assert all(np.array_equal(solid, other) for other in others)
    assert not np.array_equal(solid, map_of(looking_round(filled(1).replace("$", "."), legend)))
    assert not np.array_equal(solid, map_of(looking_round(filled(1).replace("#..\n", "##.\n"), legend)))


def test_a_ring_holds_its_unseen_objective_off_centre():
    session = session_of(parse_level(level_text("@" + "$" * 39 + "\n" + ("$" * 40 + "\n") * 5 + "#" * 40)))
    goals = goals_of(session.frame(), session.explored)
    shares = [np.hypot(*np.subtract(goal.place, goal.cell.centre)) / TILE / goal.radius for goal in goals]
    assert len(shares) == 239
    assert 0.3 < min(shares) < max(shares) < 0.8
    assert len({tuple(np.subtract(goal.place, goal.cell.centre)) for goal in goals}) > 200


def test_a_seen_objective_is_exact_a_taken_one_is_gone_and_a_secret_never_shows():
    def goals(actions):
        session = looking_round("..........\n.@.$..?.k.\n##########", "k = key", actions)
        return [(goal.kind, goal.place == goal.cell.centre) for goal in goals_of(session.frame(), session.explored)]

    assert goals("1 end") == [("loot", True), ("key", True)]
    assert goals("0 +right; 20 end") == [("key", True)]


@pytest.mark.parametrize("kind", ["boards", "chute", "bell", "switch", "pump", "plate", "trigger", "camera"])
def test_a_thing_is_on_the_map_once_it_has_been_seen(kind):
    seen, hidden = (
        map_of(looking_round(f"#########\n#...#...#\n{floor}\n#########", f"x = {kind}"), (1280, 720))[:650]
        for floor in ("#@.x#...#", "#@..#.x.#")
    )
    assert (shows(seen, LINE_COLORS[kind]), shows(hidden, LINE_COLORS[kind])) == (True, False)


def test_boards_leave_the_map_when_they_are_seen_to_break():
    rows = "\n".join(["#.@.#", *["#...#"] * 14, "#WWW#", "#~~~#", "#~~~#", "#####"])
    whole, broken = (looking_round(rows, "W = boards", actions) for actions in ("1 end", "120 end"))
    assert [shows(map_of(each, (1280, 720)), LINE_COLORS["boards"]) for each in (whole, broken)] == [True, False]


def test_a_level_of_the_greatest_size_fits_and_keeps_its_thin_walls():
    rows = [".@" + "." * 28 + "#", *["." * 30 + "#"] * 1021, "." * 1000 + "$", "#" * 1024]
    session = looking_round("\n".join(rows))
    picture = map_of(session, (1280, 720))[:650]
    assert [shows(picture, color) for color in (colors.MAGIC, colors.GOLD, LINE_COLORS["wall"])] == [True] * 3
    zoom = session.painter.wayfinder.map_zoom
    zoom.zoom(99, (0, 0))
    zoom.recentre()
    close = map_of(session, (1280, 720))[:650]
    wall = np.flatnonzero((close[400] == LINE_COLORS["wall"]).all(axis=1))
    assert len(wall) == pytest.approx(20, abs=10) and wall.mean() == pytest.approx(17 + 30.5 * 20, abs=10)


@pytest.mark.parametrize("name", campaign_names())
def test_every_wing_and_goal_of_the_campaign_has_a_label_that_nothing_crosses(name, monkeypatch):
    labels = []

    class Watched(LabelPlacer):
        def place(self, *arguments):
            labels.append(super().place(*arguments))
            return labels[-1]

    monkeypatch.setattr(map_view, "LabelPlacer", Watched)
    level = load_level(level_path(name))
    session = session_of(level)
    wings = {mark.name for mark in level.place_names}
    map_layer(session, (1280, 720), text_size=1.4)
    boxes, leaders = [each.box for each in labels], [each for each in labels if each.leader]
    assert not any(box.clipline(*each.leader) for each in leaders for box in boxes if box != each.box)
    assert len(wings) >= 5
    assert len(boxes) == len(wings) + len(goals_of(session.frame(), session.explored)) + 1
    assert all(box and pygame.Rect(0, 0, 1280, 720).contains(box) for box in boxes)
    assert not any(one.colliderect(other) for one, other in combinations(boxes, 2))


def test_no_leader_line_crosses_a_label_in_a_crowd():
    rng, placer = random.Random(1), LabelPlacer(pygame.Rect(0, 0, 400, 300), slack=5)
    points = (pygame.Vector2(rng.uniform(150, 250), rng.uniform(120, 180)) for _ in range(20))
    labels = list(filter(None, (placer.place((60, 18), point, 10) for point in points)))
    assert sum(bool(each.leader) for each in labels) >= 3
    assert not any(one.box.clipline(*other.leader) for one, other in permutations(labels, 2) if other.leader)
