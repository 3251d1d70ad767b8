"""A new kind of placed thing gets its behaviour from one function and one line in `WORLD_RULES`."""

import pytest
from helpers.support import corridor, play

from bamf.level.entity_types import ENTITY_TYPES, EntityType
from bamf.sim import step, tuning
from bamf.sim.events import Noise
from bamf.sim.state import Stance
from bamf.sim.world.rules import WORLD_RULES


def creak_floorboards(runtime, state, events):
    thief = state.thief
    if thief.stance == Stance.STANDING and thief.vx:
        for board in runtime.level.entities["floorboard"]:
            if board.cell.box.overlaps(thief.box):
                events.append(Noise(board.cell.centre, tuning.length(8)))
    return state


@pytest.mark.parametrize(("glyph", "alert_states"), [(".", ["calm"]), ("f", ["calm", "suspicious"])])
def test_a_guard_hears_the_noise_of_an_added_rule(monkeypatch, glyph, alert_states):
    monkeypatch.setitem(ENTITY_TYPES, "floorboard", EntityType("Creaks underfoot"))
    monkeypatch.setattr(step, "WORLD_RULES", [*WORLD_RULES, creak_floorboards])
    trace = play(corridor(f"@.{glyph}......G"), "0 +right; 0 +sneak; 70 end", "f = floorboard")
    assert trace.alert_states() == alert_states
