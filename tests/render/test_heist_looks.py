"""What a heist asks of the player shows on the screen, even in the dark, and only while it is in sight."""

import pytest
from helpers.recording import SCALE, Recording
from helpers.support import DARK

from bamf.geometry import Cell
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.overlay.aiming.tooltips import tooltip_at
from bamf.render.overlay.wiring import count_beyond, trap_near
from bamf.render.world.entities import EntityIndex


def rooms(middle, beyond="....x...k.X"):
    rows = ["#" * 20, *[f"#......{middle}...........#"] * 3, f"#.@.d..{middle}{beyond}#", "#" * 20]
    return "\n".join(rows)


OTHERS = "k = key; X = shutter; d = switch wires=X"


@pytest.mark.parametrize(
    ("plain", "marked"),
    [
        ("loot", "loot wires=X"),
        ("safe", "safe wires=X"),
        ("marker", "plate wires=X"),
        ("marker", "trigger wires=X"),
        ("marker", "pump wires=X"),
        ("guard", "guard carries=k"),
        ("door", "door keyhole=yes"),
    ],
)
def test_each_sign_shows_in_the_dark_but_not_behind_a_wall(plain, marked):
    def difference(middle):
        without, with_it = (
            Recording(rooms(middle), f"x = {kind}; {OTHERS}", DARK).picture() for kind in (plain, marked)
        )
        return abs(with_it - without)[11 * SCALE : 14 * SCALE, : 5 * SCALE].max()

    assert difference("|") > 50
    assert difference("#") == 0


@pytest.mark.parametrize("kind", ["shutter", "lamp", "camera", "lift", "holdout"])
@pytest.mark.parametrize(("middle", "shows"), [("|", True), ("#", False)])
def test_a_count_follows_the_switches_while_it_is_in_sight(kind, middle, shows):
    rows, legend = rooms(middle, "....x.....d"), f"x = {kind} needs=2; d = switch wires=x"
    off, on = (
        Recording(rows, legend, DARK).after(f"0 teleport 4.5 4.125; {use} 9 end").picture() for use in ("", "5 +use;")
    )
    assert (on != off)[11 * SCALE : 14 * SCALE].any() == shows


def test_a_keyhole_uncovers_a_wedge_of_the_next_room_and_maps_it():
    rows = rooms("#", "...........").replace("#......#...........#\n#.@.d..#", "#......D...........#\n#.@....D")

    def look(keyhole):
        game = Recording(rows, f"D = door keyhole={keyhole}").after("0 teleport 6.5 4.125; 60 end")
        explored = ExploredMap(game.session.run.runtime)
        explored.explore(game.session.frame(), game.view)
        return game.picture()[14 * SCALE, 35].sum(), Cell(14, 3) in explored, Cell(8, 1) in explored

    (covered, *unmapped), (uncovered, *mapped) = look("no"), look("yes")
    assert uncovered > 1.5 * covered and (unmapped, mapped) == ([False, False], [True, False])


@pytest.mark.parametrize(
    ("legend", "words"),
    [
        ("x = loot wires=k; k = lamp", "Jewel. Wired: taking it works whatever its wires lead to"),
        (
            "x = shutter needs=2; k = switch wires=x; d = switch wires=x",
            "Shutter. It needs 2 of its wires on at once, and has 0",
        ),
        ("x = key; k = guard carries=x", "Key. A guard has it on his belt"),
        ("x = holdout; k = pump wires=x", "Bell. Its clock runs only while its pumps do: 0 of 1 are going"),
    ],
)
def test_tooltips_say_what_a_thing_is_waiting_for(legend, words):
    frame = Recording(rooms("|", "....x...k.."), legend + "; d = marker" * ("d =" not in legend)).session.frame()
    assert tooltip_at(frame, EntityIndex(frame.level), Cell(12, 4).centre) == words


@pytest.mark.parametrize(("middle", "column", "is_found"), [("|", 13, True), ("|", 15, False), ("#", 13, False)])
def test_aiming_beside_a_trap_in_sight_finds_its_wires(middle, column, is_found):
    frame = Recording(rooms(middle), f"x = loot wires=X; {OTHERS}").session.frame()
    trap = trap_near(frame, EntityIndex(frame.level), Cell(column, 3).centre)
    assert (trap and trap.cell) == (Cell(12, 4) if is_found else None)


def test_a_pump_counts_towards_the_next_holdout_once_the_first_is_done():
    legend = "x = holdout time=0.1 duration=1 needs=2; y = holdout; p = pump wires=x,y; q = pump wires=y"
    recording = Recording("#############\n#...........#\n#@x..p..p.qy#\n#############", legend)

    def count():
        frame = recording.session.frame()
        return count_beyond(frame, EntityIndex(frame.level).at(Cell(5, 2).centre))

    assert count() == "0 of 2 on"
    recording.after(
        "1 +use; 20 -use; 21 teleport 5.5 2.1; 30 +use; 70 -use; 71 teleport 8.5 2.1; 80 +use; 120 -use; 200 end"
    )
    assert count() == "2 of 3 on"


def test_a_pump_keeps_its_count_while_one_of_two_like_holdouts_is_left():
    recording = Recording("###########\n#.........#\n#@x..p.p.x#\n###########", "x = holdout; p = pump wires=x")
    run = recording.session.run
    run.state = run.state._replace(taken=1, done=1)
    frame = recording.session.frame()
    assert count_beyond(frame, EntityIndex(frame.level).at(Cell(5, 2).centre)) == "0 of 2 on"
