"""What is on each of the game's cards."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bamf.app.card import Card, Choice, Row
from bamf.level.files import own_folder, own_levels, shipped_levels
from bamf.render import ink as colors
from bamf.render.hud import clock_time
from bamf.sim import tuning
from bamf.sim.objectives import Medal, medals
from bamf.sim.run import Mode, Run
from bamf.sim.stage import Stage
from bamf.sim.state import State

_KEYS: list[Row] = [
    ("Left click", "teleport to anywhere you can see; you keep your speed", colors.MAGIC),
    ("A  D  Space", "run and jump; push at a ledge to climb it", colors.PAPER),
    ("Shift", "sneak, without a sound", colors.PAPER),
    ("W  S", "climb and crouch; S slides, and with Space drops through", colors.PAPER),
    ("E", "use; hold it behind a guard to take him down", colors.PAPER),
    ("Right button", "look far; Tab shows the map", colors.PAPER),
    ("R", "retry or rewind; Backspace starts again", colors.PAPER),
]
_MEDALS = {
    Medal.GHOST: "Ghost",
    Medal.NO_TAKEDOWNS: "No takedowns",
    Medal.ALL_LOOT: "All loot and secrets",
    Medal.PAR_TIME: "Par time",
}
_MODES = {
    Mode.CHECKPOINTS: "Mode: checkpoints, so a death costs under a minute",
    Mode.REWIND: "Mode: rewind, so R runs time back",
    Mode.IRONMAN: "Mode: ironman, so a death ends the run",
}


class Menus(NamedTuple):
    """Made from what the game can be told to do. A way out that is None is not offered."""

    show: Callable[[Card | None], None]
    open_level: Callable[[Path], None]
    restart: Callable[[], None] | None
    to_title: Callable[[], None] | None
    leave: Choice

    def title(self, run: Run, chosen: int = 0) -> Card:
        def next_mode() -> None:
            modes = list(Mode)
            run.mode = modes[(modes.index(run.mode) + 1) % len(modes)]
            self.show(self.title(run, len(plays) + 1))

        plays = [Choice(f"Play the {name}", partial(self.open_level, path)) for name, path in shipped_levels().items()]
        own = Choice("Your own levels", lambda: self.show(self._own_levels(run)))
        return Card("BAMF", _KEYS, [*plays, own, Choice(_MODES[run.mode], next_mode), self.leave], chosen)

    def pause(self) -> Card:
        return Card("Paused", _KEYS, [Choice("Carry on", partial(self.show, None)), *self._ways_out("Start again")])

    def victory(self, run: Run) -> Card:
        return Card("Clean away", _results(run.stage, run.state), self._ways_out("Play again"))

    def _own_levels(self, run: Run) -> Card:
        plays = [Choice(name, partial(self.open_level, path)) for name, path in own_levels().items()]
        rows = [
            ("", "Drop a level's file on this window, or put it in", colors.FAINT),
            ("", str(own_folder()), colors.PAPER),
        ]
        return Card("Your own levels", rows, [*plays, Choice("Back", lambda: self.show(self.title(run)))])

    def _ways_out(self, again: str) -> list[Choice]:
        ways = ((again, self.restart), ("Title screen", self.to_title))
        return [*(Choice(label, act) for label, act in ways if act), self.leave]


def _results(stage: Stage, state: State) -> list[Row]:
    par = "" if stage.level.par is None else f"   (par {clock_time(tuning.ticks(stage.level.par))})"
    return [
        ("Time", clock_time(state.tick) + par, colors.PAPER),
        ("Teleports", str(state.tally.teleports), colors.PAPER),
        ("Times seen", str(state.tally.seen), colors.PAPER),
        ("Takedowns", str(state.tally.takedowns), colors.PAPER),
        *(
            (_MEDALS[medal], "medal earned" if earned else "missed", colors.GOLD if earned else colors.FAINT)
            for medal, earned in medals(stage, state).items()
        ),
    ]
