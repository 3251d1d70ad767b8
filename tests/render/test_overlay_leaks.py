"""Neither the overlay nor a tooltip gives away what the thief cannot see."""

import numpy as np
import pytest
from helpers.recording import Recording
from helpers.support import play

from bamf.geometry import TILE
from bamf.render.frame import RenderFrame
from bamf.render.overlay.aiming.tooltips import tooltip_at
from bamf.render.world.entities import EntityIndex


@pytest.mark.parametrize("kind", ["guard", "sandbag"])
@pytest.mark.parametrize(("air", "is_named"), [(".", True), ("%", False)])
def test_a_tooltip_does_not_name_what_is_in_the_edge_of_a_cloud(kind, air, is_named):
    trace = play(f"......\n......\n.@..{air}.\n######", "1 end")
    other = play("......\n......\n.@..x.\n######", "1 end", f"x = {kind}").last
    frame = RenderFrame(trace.runtime, trace.last._replace(guards=other.guards, loose=other.loose))
    tooltip = tooltip_at(frame, EntityIndex(frame.level), (TILE * 9 // 2, TILE * 11 // 4))
    assert (kind in (tooltip or "").lower()) == is_named


def test_an_unseen_plate_shows_no_timer_when_a_guard_steps_off_it():
    rows = "##################\n#...#............#\n#...#............#\n#.@.#.G.p.....1.*#\n##################"
    timed, plain = (
        Recording(rows, f"G = guard patrol=1; 1 = marker; p = {kind}").after("120 end")
        for kind in ("plate time=9 wires=*", "marker")
    )
    assert timed.session.run.state.devices.springing_back
    assert np.array_equal(timed.picture(), plain.picture())
