"""The explored map records what has been seen."""

import pytest
from helpers.frames import frame_of
from helpers.recording import SIZE, TWO_ROOMS, Recording, played_on_screen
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


LIFT = """
    ######################
    #....................#
    #.......s............#
    #......LLL......1....#
    #.@..................#
    ######################
"""


def test_the_memory_of_a_thing_that_never_rests_stays_small_and_still_goes_back():
    recording = Recording(LIFT, "s = sandbag; L = lift to=1 wait=0; 1 = marker")
    last_seen, places, sizes = recording.session.explored.last_seen, set(), []
    for frame in recording.play("600 end"):
        last_seen.observe(frame, recording.view)
        places.update(look.foot for look in last_seen.item_looks())
        sizes.append(len(last_seen.pack()))
    assert len(places) > 50
    assert sizes[-1] < 1.2 * sizes[len(sizes) // 2]
    recording.session.go_back(to_the_start=True)
    last_seen.observe(recording.session.frame(), View(-900, 0, SIZE, 1))
    assert [look.foot[0] for look in last_seen.item_looks()] == pytest.approx([Cell(8, 2).foot[0]], rel=0.01)


def test_loose_items_are_remembered_when_the_looks_are_taken_from_the_present():
    frame = frame_of(parse_level(level_text("#########\n#...#...#\n#.@s#.l.#\n#########", "s = sandbag; l = lantern")))
    before, resumed = ExploredMap(frame.runtime), ExploredMap(frame.runtime)
    before.explore(frame, View(0, 0, SIZE, 20))
    resumed.unpack(before.pack())
    resumed.explore(frame, View(-900, 0, SIZE, 1))
    assert [look.sprite for look in resumed.last_seen.item_looks()] == ["sandbag"]
