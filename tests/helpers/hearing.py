"""These helpers play level text and replay text, and collect what the sound system makes of them."""

from bamf.audio.cues import cues_of
from bamf.audio.loops import loop_gains
from bamf.sim.state import Status
from bamf.sim.step import first_state, step
from helpers.support import DARK, replay_of, runtime_of, shaft


class Heard:
    """A replay's ticks, the cues of them all, and the loops after each."""

    def __init__(self, rows, actions, legend="", light=DARK):
        self.runtime, self.ticks = runtime_of(rows, legend, light), []
        state = first_state(self.runtime)
        for command in replay_of(actions).commands():
            if state.status != Status.PLAYING:
                break
            state, events = step(self.runtime, state, command)
            self.ticks.append((self.runtime, state, events))
        self.states = [state for _, state, _ in self.ticks]
        self.cues = [cue for tick in self.ticks for cue in cues_of(*tick)]
        self.loop_gains = [loop_gains((self.runtime, state)) for state in self.states]

    def of(self, effect):
        return [cue for cue in self.cues if cue.sound == effect]

    def names(self):
        return without_repeats(cue.sound.name.lower() for cue in self.cues)

    def levels(self, loop):
        return [max(gains.get(loop, [0])) for gains in self.loop_gains]


def without_repeats(items):
    items = list(items)
    return [item for item, before in zip(items, [None, *items], strict=False) if item != before]


def room(floor, height=3):
    return shaft(height, floor + "\n" + "#" * len(floor))
