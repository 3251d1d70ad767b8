"""The explored map records what has been seen."""

import pytest
from helpers.frames import frame_of
from helpers.recording import SIZE, TWO_ROOMS, played_on_screen
from helpers.support import level_text

from bamf.geometry import Cell
from bamf.level import parse_level
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.view import View
from bamf.render.world.entities import Entity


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


def after_taking_the_loot():
    """Return the session of a thief who has seen a jewel and then taken it, and the jewel."""
    session = played_on_screen("#########\n#.......#\n#.@.$...#\n#########", "0 +right; 25 end").session
    assert session.run.state.taken
    return session, Entity("loot", 0, Cell(4, 2))


def test_a_restart_puts_back_the_loot_that_was_remembered_as_taken():
    session, jewel = after_taking_the_loot()
    assert session.explored.last_seen.look_of(jewel).sprite is None
    session.go_back(to_the_start=True)
    session.explored.explore(session.frame(), View(-900, 0, SIZE, 1))
    assert session.explored.last_seen.look_of(jewel).sprite == "jewel"


@pytest.mark.parametrize(
    ("looks", "sprite"),
    [
        (str, "jewel"),
        (lambda _: "", None),
        (lambda text: text[:-3], None),
        (lambda text: text.replace("jew", ""), None),
    ],
)
def test_saved_looks_are_kept_and_missing_or_damaged_ones_are_taken_from_the_present(looks, sprite):
    session, jewel = after_taking_the_loot()
    before, resumed = ExploredMap(session.run.runtime), ExploredMap(session.run.runtime)
    before.explore(frame_of(session.run.runtime.level), session.view(SIZE))
    resumed.unpack(before.pack(), looks(before.last_seen.pack()))
    resumed.explore(session.frame(), View(-900, 0, SIZE, 1))
    assert resumed.last_seen.look_of(jewel).sprite == sprite
