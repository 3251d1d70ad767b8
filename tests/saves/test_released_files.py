"""Tests that what each release stored opens whole. The releases wrote the files in `released/`, which never change."""

import json
import shutil
from pathlib import Path

import pytest
from helpers.player import launched
from helpers.support import bamf

from bamf.data import ASSETS
from bamf.level import load_level
from bamf.level.files import campaign_names
from bamf.saves.saves import Saves

pytestmark = pytest.mark.usefixtures("no_display")

RELEASED = Path(__file__).parents[1] / "released"
FULL = RELEASED / "home-0.2-full"


@pytest.fixture
def full_home(home, capsys):
    """Install a full folder from release 0.2. It was stored under another path, so it has also been moved."""
    yield shutil.copytree(FULL, home)
    assert capsys.readouterr().err == ""


def test_every_level_that_was_shipped_still_opens():
    levels = [load_level(path) for path in (ASSETS / "released").iterdir()]
    assert len({level.fingerprint for level in levels}) == 14


@pytest.mark.parametrize(
    ("name", "tick"), [("house-0.1", 1193), ("gasworks-0.1", 5781), ("house-0.2", 1904), ("mint-0.2", 7576)]
)
def test_a_recording_on_a_shipped_level_still_wins(name, tick):
    result = bamf("replay", name[:-4], RELEASED / f"{name}.replay")
    assert (result.stdout.split(",")[0], result.stderr) == (f"won on tick {tick}", "")


def test_a_recording_on_a_shipped_level_runs_by_itself_and_warns_on_another():
    assert bamf("replay", RELEASED / "house-0.1.replay").stdout.startswith("won on tick 1193")
    assert "different level" in bamf("replay", "viaduct", RELEASED / "house-0.1.replay").stderr


@pytest.mark.parametrize(("level", "is_silent"), [("yard", True), ("edited", False)])
def test_a_recording_on_an_own_level_warns_only_if_it_ends_otherwise(level, is_silent):
    result = bamf("replay", FULL / "levels" / f"{level}.bamf", RELEASED / "yard-0.2.replay")
    assert (result.stdout.startswith("won"), result.stderr == "") == (is_silent, is_silent)


def test_a_small_folder_opens_whole(home, capsys):
    shutil.copytree(RELEASED / "home-0.2", home)
    with launched() as player:
        settings, [record] = player.app.settings, player.app.saves.progress.records["pawnshop"]
        assert (settings.mode, settings.text_size, settings.bindings["jump"]) == ("rewind", 1.2, ("button 2",))
        assert (record.ticks, len(record.medals)) == (2270, 4)
        player.choose("Continue")
        assert (player.app.scene.run.runtime.level.title, player.state.tick) == ("Saint Odo's", 600)
    assert capsys.readouterr().err == ""


def test_every_time_medal_and_key_survives_being_saved_again(full_home):
    saves = Saves(full_home)
    saves.change_progress(lambda progress: progress)
    saves.change_settings(hints=False)
    saves.close()
    saves, stored = Saves(full_home), json.loads((FULL / "progress.json").read_bytes())
    kept = [(record.ticks, sorted(record.medals)) for records in saves.progress.records.values() for record in records]
    assert sorted(kept) == sorted((record["ticks"], sorted(record["medals"])) for record in stored["records"].values())
    assert (saves.progress.ironman, saves.progress.best_ironman, saves.progress.last_played) == (1, 1, "gasworks")
    for action, controls in json.loads((FULL / "settings.json").read_bytes())["bindings"].items():
        assert list(saves.settings.bindings[action]) == controls


def test_a_long_run_continues_with_its_map_and_checkpoints(full_home):
    with launched() as player:
        player.choose("Continue")
        assert (player.state.tick, player.state.thief.centre) == (4000, (5130000, 976500))
        assert player.app.scene.session.explored.tiles(range(90), range(30, 60)).all()
        player.keys("R R R R")
        assert player.state.tick == 2519


def test_the_ironman_run_continues(full_home):
    with launched() as player:
        player.choose("Mode", "Mode", "Continue run")
        assert (player.app.scene.run.runtime.level.title, player.state.tick) == (load_level("viaduct").title, 90)


@pytest.mark.parametrize(("time", "ticks"), [("0:19.9", 1194), ("0:31.7", 1905)])
def test_the_best_on_each_earlier_version_of_a_shipped_level_is_watched(full_home, time, ticks):
    with launched() as player:
        player.choose("Levels")
        player.choose(player.labels[3], "Earlier runs", f"Watch {time}")
        player.keys("DOWN" + " RIGHT" * 7)
        assert (player.state.status, player.state.tick) == ("won", ticks)


def test_a_rebuilt_level_keeps_its_medals_and_still_opens_the_next(full_home):
    stored = json.loads((FULL / "progress.json").read_bytes())["records"]
    with launched() as player:
        for name in campaign_names()[:7]:
            assert player.app.saves.progress.medals(name) >= set(stored[name]["medals"])
        player.choose("Levels")
        player.choose(player.labels[8], "Play")
        assert player.app.scene.run.runtime.level == load_level(campaign_names()[8])


@pytest.mark.parametrize("name", ["yard", "renamed"])
def test_an_own_levels_record_is_recognised_by_replaying_it(full_home, name):
    (full_home / "levels" / "yard.bamf").rename(full_home / "levels" / f"{name}.bamf")
    with launched() as player:
        player.choose("Levels", "Your own levels", name, "Watch your best")
        player.keys("DOWN RIGHT")
        assert (player.state.status, player.state.tick) == ("won", 125)
        player.choose("Close", "Carry on")
        assert player.state.tick == 180


def test_the_time_on_an_own_level_that_has_since_changed_is_kept(full_home):
    with launched() as player:
        player.choose("Levels", "Your own levels", "edited")
        assert "Race your best" not in player.labels
        player.choose("Earlier runs")
        assert player.labels[0].startswith("Won in 0:02")
