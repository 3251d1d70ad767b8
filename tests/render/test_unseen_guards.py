"""Guards who are wholly under the cover are not drawn, and nobody can tell."""

import numpy as np
import pytest
from helpers.frames import frame_of, rendered
from helpers.support import level_text

from bamf.level import parse_level
from bamf.render.draw.rays import Visibility
from bamf.render.world import world_layer
from bamf.render.world.actors import Actor

# In each, the thief sees only an edge of the guard G, and nothing of the guard H.
OVER_A_CRATE = """
    ########################
    #..................#...#
    #..................#...#
    #..................#...#
    #@.................#...#
    ##.........#.......#...#
    ##.........#..G....#.H.#
    ########################
"""
IN_A_MIRROR = """
    ########################
    ##########..........#..#
    ##########.......G..#.H#
    ##############|||#######
    ##############|||#######
    #........|||||zzz|||.###
    #........|||||zzz|||.###
    #.@......|||||zzz|||.###
    ########################
"""


@pytest.mark.parametrize("rows", [OVER_A_CRATE, IN_A_MIRROR], ids=["straight", "by mirror"])
def test_a_guard_of_whom_only_an_edge_is_in_sight_is_drawn(rows, monkeypatch):
    level = parse_level(level_text(rows, "z = reflector angle=-45; G = marksman facing=left; H = guard", "ambient:"))
    assert not Visibility(frame_of(level)).guards  # Neither has his head or his shins in sight.
    draw, drawn = Actor.draw, []
    monkeypatch.setattr(Actor, "draw", lambda actor, *args: drawn.append(actor.figure.character) or draw(actor, *args))
    picture = rendered(level)
    assert drawn == ["marksman", "thief"]
    monkeypatch.setattr(world_layer, "_CLOSE_BY", level.width)
    assert np.array_equal(picture, rendered(level)) and "guard" in drawn
    monkeypatch.setattr(world_layer, "_draw_guards", lambda *_: None)
    assert not np.array_equal(picture, rendered(level))
