"""In play the guards' look-ahead is spread over frames, and the cursor is never wrong for long."""

from itertools import groupby

import pytest
from helpers.support import Played, runtime_of, shaft

from bamf.geometry import TILE
from bamf.replay.format import aim_at
from bamf.sim.preview import look_ahead
from bamf.sim.preview.aim import Aim
from bamf.sim.preview.live import TICKS_PER_FRAME, LiveFlightPredictor
from bamf.sim.preview.teleport import preview
from bamf.sim.state import Command
from bamf.sim.step import first_state, step

MOST_TICKS_LATE = 10  # The manual promises a sixth of a second.
PATROL = "G = guard patrol=1 wait=1.5; 1 = marker"
# The guard's plate opens the floor that the thief would land on.
TRAPDOOR = shaft(7, "@..#.......\n#DD#.G..P.1\n#..########\n" + "#..........\n" * 20 + "###########")


def states_of(runtime, ticks):
    state = first_state(runtime)
    for _ in range(ticks):
        yield state
        state, _ = step(runtime, state, Command())


def outcome(predicted):
    return predicted.fall, predicted.drop, predicted.impacts


@pytest.mark.parametrize(
    ("rows", "legend", "x"),
    [
        (shaft(14, "@.#.G......1\n############"), PATROL, 11.5),
        (shaft(14, "@.#.G......1\n############"), PATROL, 8),
        (TRAPDOOR, f"{PATROL}; P = plate wires=D; D = shutter", 2),
    ],
)
def test_what_guards_change_shows_within_a_sixth_of_a_second_at_any_frame_rate(rows, legend, x):
    runtime, aim = runtime_of(rows, legend), Aim(aim_at(x, 1))
    states = list(states_of(runtime, 600))
    exact = [outcome(preview(runtime, state, aim)) for state in states]
    assert {"fatal", "loud"} == {fall.landing for fall, _, _ in exact}
    for ticks_per_frame in 1, 2, 3, 6:
        live, frames = LiveFlightPredictor(), slice(None, None, ticks_per_frame)
        shown = [outcome(preview(runtime, state, aim, live.predict)) for state in states[frames]]
        wrong = [len(list(run)) for is_wrong, run in groupby(map(tuple.__ne__, shown, exact[frames])) if is_wrong]
        assert max(wrong, default=0) * ticks_per_frame <= MOST_TICKS_LATE


def test_a_frame_that_repeats_the_last_is_exact():
    runtime, aim = runtime_of(shaft(14, "@.#.G......1\n############"), PATROL), Aim(aim_at(8, 1))
    late = 0
    for state in states_of(runtime, 150):
        live, exact = LiveFlightPredictor(), preview(runtime, state, aim)
        late += preview(runtime, state, aim, live.predict) != exact
        assert preview(runtime, state, aim, live.predict) == exact
    assert late


def test_a_knockout_that_was_confirmed_is_not_trusted_after_a_retry():
    runtime = runtime_of(shaft(14, "@.G......1\n##########"), PATROL)
    states, live = list(states_of(runtime, 190)), LiveFlightPredictor()
    walking, resting = states[12], states[-1]
    assert preview(runtime, resting, Aim(aim_at(resting.guards[0].x / TILE, 1)), live.predict).drop
    assert preview(runtime, walking, Aim(aim_at(walking.guards[0].x / TILE, 1)), live.predict).drop is None


def test_a_repeated_frame_plays_the_look_ahead_only_once(monkeypatch):
    runtime, aim = runtime_of(shaft(14, "@.#.G....\n#########"), "G = guard"), Aim(aim_at(5.8, 1))
    live, state = LiveFlightPredictor(), first_state(runtime)
    *_, exact = (preview(runtime, state, aim, live.predict) for _ in range(2))
    monkeypatch.delattr(look_ahead, "act")
    assert preview(runtime, state, aim, live.predict) == exact


def test_no_knockout_is_shown_at_first_on_a_guard_who_is_walking_away():
    played = Played(runtime_of(shaft(14, "@.G......1\n##########"), PATROL), "12 end")
    aim = Aim(aim_at(played.last.guards[0].x / TILE, 1))
    assert preview(played.runtime, played.last, aim, LiveFlightPredictor().predict).drop is None


def test_a_frame_plays_only_a_few_ticks_of_a_look_ahead_that_changes_nothing(monkeypatch):
    runtime = runtime_of(shaft(14, "@.#.G....\n#########"), "G = guard")
    played, act = [], look_ahead.act
    monkeypatch.setattr(look_ahead, "act", lambda *arguments: played.append(arguments[1].tick) or act(*arguments))
    live, counts = LiveFlightPredictor(), []
    for state in states_of(runtime, 20):
        played.clear()
        assert preview(runtime, state, Aim(aim_at(5.8, 1)), live.predict).fall.landing == "fatal"
        counts.append(len(played))
    assert max(counts) == TICKS_PER_FRAME
