"""A level is reloaded while it is played, whenever its file is saved."""

import pytest
from helpers.support import BRIGHT, level_text, runtime_of, shaft

from bamf.app.hot_reload import WatchedLevel
from bamf.app.session import Session
from bamf.geometry import TILE
from bamf.replay.timeline import Run
from bamf.sim.state import Command

FLOOR = shaft(3, "@........>\n##########")


def test_a_save_reloads_even_by_rename_and_a_broken_one_keeps_the_last_good_level(tmp_path):
    path, other = tmp_path / "a.bamf", tmp_path / "a.tmp"
    path.write_text(level_text(FLOOR))
    source = WatchedLevel(path)
    assert not source.reload_if_changed(1)
    other.write_text(level_text(FLOOR.replace("@.", "@$")))
    other.replace(path)
    assert (source.reload_if_changed(0.1), len(source.level.objectives), source.errors) == (True, 1, [])
    path.write_text(level_text(FLOOR.replace("@.", "@X")))
    assert (source.reload_if_changed(0.1), len(source.level.objectives)) == (False, 1)
    assert source.errors[0].startswith("a.bamf:7:2: error: unknown glyph")
    path.unlink()
    assert (source.reload_if_changed(0.1), "cannot read" in source.errors[0]) == (False, True)


@pytest.mark.parametrize(
    ("rows", "feet"),
    [(FLOOR, (6.5, 4)), (FLOOR.replace("@........>", "@....###.>"), (6.5, 3)), ("..\n@>\n##", (1.5, 2))],
    ids=["unchanged", "walled in", "shrunk"],
)
def test_a_reload_keeps_the_thief_in_place_or_as_near_as_he_fits(rows, feet):
    session = Session(Run(runtime_of(FLOOR)))
    session.play(1 / 60, lambda: Command(teleport=(round(6.5 * TILE), round(3.125 * TILE))))
    session.change_level(runtime_of(rows, light=BRIGHT))
    state = session.run.state
    assert ((state.thief.x / TILE, state.thief.y / TILE), state.light, session.run.is_from_the_start) == (
        feet,
        1000,
        False,
    )
