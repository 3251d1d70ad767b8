"""The rules cannot change unless their revision does. pins.py says how to pin the runs again."""

import pytest
from helpers.campaign import played
from pins import campaign_runs, fault, pin_of, play, read_pins, short_runs, write_pins

from bamf.sim import tuning

CAMPAIGN_RUNS, SHORT_RUNS, PINS = campaign_runs(), short_runs(), read_pins()


def check(name, pin):
    if message := fault(PINS, name, pin):
        pytest.fail(f"{name}: {message}", pytrace=False)


@pytest.mark.early
@pytest.mark.parametrize("name", CAMPAIGN_RUNS)
def test_a_campaign_replay_plays_as_pinned(name):
    runtime, _, states = played(name)
    check(name, pin_of(CAMPAIGN_RUNS[name], runtime, states[1:]))


@pytest.mark.parametrize("name", SHORT_RUNS)
def test_a_short_run_plays_as_pinned(name):
    check(name, pin_of(SHORT_RUNS[name], *play(SHORT_RUNS[name])))


def test_every_pin_has_its_run():
    assert not PINS["runs"].keys() - CAMPAIGN_RUNS.keys() - SHORT_RUNS.keys(), "a run was removed: pin the runs again"


JUMP = SHORT_RUNS["yard/jumps"]


@pytest.fixture
def path(tmp_path):
    """A file that pins one run."""
    path = tmp_path / "pins.json"
    path.write_text('{"revision": 0, "runs": {}}')
    write_pins({"jump": JUMP}, path)
    return path


def fault_of(run, path, name="jump"):
    return fault(read_pins(path), name, pin_of(run, *play(run)))


def test_changed_rules_can_be_pinned_only_with_a_higher_revision(path, monkeypatch):
    before = path.read_bytes()
    monkeypatch.setattr(tuning, "GRAVITY", tuning.GRAVITY + 1)
    assert "the rules changed: raise REVISION" in fault_of(JUMP, path)
    with pytest.raises(SystemExit, match="play differently: jump"):
        write_pins({"jump": JUMP}, path)
    assert path.read_bytes() == before

    monkeypatch.setattr(tuning, "REVISION", tuning.REVISION + 1)
    assert "REVISION was raised" in fault_of(JUMP, path)
    write_pins({"jump": JUMP}, path)
    assert fault_of(JUMP, path) is None


def test_a_lower_revision_cannot_be_pinned(path, monkeypatch):
    monkeypatch.setattr(tuning, "REVISION", tuning.REVISION - 1)
    assert "went down" in fault_of(JUMP, path)
    with pytest.raises(SystemExit, match="went down"):
        write_pins({"jump": JUMP}, path)


@pytest.mark.parametrize(
    ("name", "run", "message"),
    [
        ("jump", JUMP._replace(level=JUMP.level.replace(".@", "@.")), "was edited"),
        ("jump", JUMP._replace(replay=JUMP.replay.replace("+jump", "+left")), "was edited"),
        ("another", JUMP, "is new"),
    ],
    ids=["level", "replay", "new"],
)
def test_an_edited_or_new_run_is_pinned_under_the_same_revision(path, name, run, message):
    assert message in fault_of(run, path, name)
    write_pins({name: run}, path)
    assert fault_of(run, path, name) is None


def test_a_replays_headers_and_comments_are_not_an_edit(path):
    assert fault_of(JUMP._replace(replay=JUMP.replay.replace("\n", "\nrules: 1\n; A note\n", 1)), path) is None
