"""Level text and replay text in, states out."""

from textwrap import dedent

from typer.testing import CliRunner

from bamf.cli import app
from bamf.level import parse_level
from bamf.sim.playback import play_back, trace_line
from bamf.sim.replay import parse_replay
from bamf.sim.stage import Stage

DARK, DIM, BRIGHT = "", "ambient: intensity=0.3", "ambient: intensity=1"


def level_text(rows, legend="", light=DARK):
    legend = "\n".join(entry.strip() for entry in legend.split(";"))
    return f"bamf 1\n{light}\n[map]\n{dedent(rows).strip()}\n[legend]\n{legend}\n"


def stage_of(rows, legend="", light=DARK):
    return Stage(parse_level(level_text(rows, legend, light)))


def replay_of(actions):
    return parse_replay("bamf-replay 1\n" + actions.replace(";", "\n"))


class Played(list):
    """The trace, as `bamf replay --trace` prints it, with the states behind it."""

    def __init__(self, stage, actions):
        self.stage, self.states = stage, list(play_back(stage, replay_of(actions)))
        self.last = self.states[-1]
        super().__init__(map(trace_line, self.states))

    @property
    def status(self):
        return self[-1]["status"]

    def of(self, key):
        return [line[key] for line in self]

    def guard(self, key, index=0):
        return [line["guards"][index][key] for line in self]

    def moods(self, index=0):
        """The guard's states in order, with repeats dropped."""
        moods = self.guard("state", index)
        return [mood for mood, before in zip(moods, [None, *moods], strict=False) if mood != before]

    def first(self, mood, index=0):
        return self.guard("state", index).index(mood)


def play(rows, actions, legend="", light=DARK):
    """Legend entries and actions are separated by semicolons."""
    return Played(stage_of(rows, legend, light), actions)


def shaft(height, bottom, width=None):
    """Rows of empty air above some rows."""
    bottom = dedent(bottom).strip()
    return ("." * (width or len(bottom.split("\n")[0])) + "\n") * height + bottom


def bamf(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)
