"""The explored map records what has been seen, and the map screen shows no more."""

import pygame
from helpers.recording import SIZE, TWO_ROOMS, played_on_screen
from helpers.support import level_text

from bamf.level import parse_level
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.software import flattened
from bamf.render.overlay.map_view import draw_map


def test_the_explored_map_holds_what_has_been_seen_and_no_more():
    rows = TWO_ROOMS.replace("G", ".").replace("#........#.", "#......../.").replace("#.@......#", "#.@....../")
    before, after = (
        played_on_screen(rows, actions).session.explored for actions in ("5 end", "0 +right; 60 +use; 70 end")
    )
    loot, wall = (
        parse_level(level_text(rows)).objectives[0].cell,
        parse_level(level_text(rows)).start._replace(column=0),
    )
    assert (wall in before, loot in before, loot in after) == (True, False, True)


def test_the_map_marks_only_the_objectives_that_have_been_seen():
    def gold_on_the_map(rows):
        session, layer = played_on_screen(rows, "5 end").session, DrawList(SIZE)
        draw_map(UiCanvas(layer), session.frame(), session.explored)
        return (pygame.surfarray.array3d(flattened(layer)) == (255, 208, 92)).all(axis=2).any()

    assert not gold_on_the_map(TWO_ROOMS)
    assert gold_on_the_map(TWO_ROOMS.replace(".@...", ".@..$"))
