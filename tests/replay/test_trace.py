"""`bamf replay --trace` prints each tick's events, and the manual lists them all."""

import json
import re
from dataclasses import fields
from pathlib import Path

from helpers.support import bamf, level_text

from bamf.replay.trace import event_type_name
from bamf.sim.events import Event

MANUAL = Path(__file__).parents[2] / "docs" / "commands.md"


def test_the_command_prints_the_events_of_each_tick(tmp_path):
    level, replay = tmp_path / "yard.bamf", tmp_path / "yard.replay"
    level.write_text(level_text("....\n@..>\n####"))
    replay.write_text("bamf-replay 1\n1 teleport 3.5 1.125\n")
    lines = [json.loads(line) for line in bamf("replay", level, replay, "--trace").stdout.splitlines()]
    here = {"x": 3.5, "y": 1.125}
    assert [line["events"] for line in lines] == [
        [],
        [
            {"type": "teleported", **here, "start": {"x": 0.5, "y": 1.125}},
            {"type": "noise", **here, "radius": 3, "urgent": False, "points_to": None, "muffled": True},
            {"type": "won", **here},
        ],
    ]


def test_the_manual_lists_every_type_of_event_with_its_keys():
    table = MANUAL.read_text(encoding="utf-8").split("| `type` | Other keys |")[1].split("\n\n")[0]
    listed = {name: re.findall(r"\w+", keys) for name, keys in re.findall(r"(?m)^\| `(\w+)` \|([^|]*)\|", table)}
    assert listed == {
        event_type_name(event_type): [
            each.name for each in fields(event_type) if each.name not in ("place", "departed")
        ]
        for event_type in Event.__subclasses__()
    }
