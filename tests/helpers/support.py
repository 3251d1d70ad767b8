"""Level text and replay text in, states out."""

from textwrap import dedent

from typer.testing import CliRunner

from bamf.cli import app
from bamf.level import parse_level
from bamf.replay.format import parse_replay
from bamf.replay.playback import play_with_events
from bamf.replay.trace import trace_line
from bamf.sim.runtime import LevelRuntime

DARK, DIM, BRIGHT = "", "ambient: intensity=0.3", "ambient: intensity=1"


def level_text(rows, legend="", light=DARK):
    legend = "\n".join(entry.strip() for entry in legend.split(";"))
    return f"bamf 1\n{light}\n[map]\n{dedent(rows).strip()}\n[legend]\n{legend}\n"


def runtime_of(rows, legend="", light=DARK):
    return LevelRuntime(parse_level(level_text(rows, legend, light)))


def replay_of(actions):
    return parse_replay("bamf-replay 1\n" + actions.replace(";", "\n"))


class Played(list):
    """The trace, as `bamf replay --trace` prints it, with the states behind it."""

    def __init__(self, runtime, actions):
        ticks = list(play_with_events(runtime, replay_of(actions)))
        self.runtime = runtime
        self.states = [state for state, _ in ticks]
        self.last = self.states[-1]
        super().__init__(trace_line(state, events) for state, events in ticks)

    @property
    def status(self):
        return self[-1]["status"]

    def of(self, key):
        return [line[key] for line in self]

    def events(self, *types):
        """Return the events of these types, or all events, each with its `tick` added."""
        events = ({"tick": line["tick"], **event} for line in self for event in line["events"])
        return [event for event in events if not types or event["type"] in types]

    def guard(self, key, index=0):
        return [line["guards"][index][key] for line in self]

    def alert_states(self, index=0):
        """The guard's states in order, with repeats dropped."""
        alert_states = self.guard("state", index)
        return [
            alert_state
            for alert_state, before in zip(alert_states, [None, *alert_states], strict=False)
            if alert_state != before
        ]

    def first(self, alert_state, index=0):
        return self.guard("state", index).index(alert_state)


def play(rows, actions, legend="", light=DARK):
    """Legend entries and actions are separated by semicolons."""
    return Played(runtime_of(rows, legend, light), actions)


def shaft(height, bottom, width=None):
    """Rows of empty air above some rows."""
    bottom = dedent(bottom).strip()
    return ("." * (width or len(bottom.split("\n")[0])) + "\n") * height + bottom


def corridor(floor, height=3):
    """Return one row of things that stand on a solid floor, under some rows of air."""
    return shaft(height, floor + "\n" + "#" * len(floor))


def bamf(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)
