"""The search for a winning route runs in a process of its own, so that the editor carries on meanwhile."""

import multiprocessing
import signal
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

from bamf.analysis.proof import prove_unseen
from bamf.analysis.solver.budget import Budget
from bamf.geometry import Point
from bamf.level import Level, parse_level
from bamf.replay.format import Replay
from bamf.replay.playback import play_back
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import unlit_first_state
from bamf.textfile import Problem

SEARCH_SECONDS = 120


class Route(NamedTuple):
    """A replay that wins a level, and the thief's path in it. Each leg but the first begins with a teleport."""

    fingerprint: str
    replay: Replay
    legs: list[list[Point]]


class Outcome(NamedTuple):
    """The route that a search found, or else the reasons that it found none."""

    found: Route | None
    problems: list[Problem]
    proof: Route | None  # that of the replay beside the level, if it wins


class RouteTracer:
    """Plays a replay a tick at a time, and follows the thief."""

    def __init__(self, runtime: LevelRuntime, replay: Replay) -> None:
        self.last = unlit_first_state(runtime)
        self._states = play_back(runtime, replay)
        self._route = Route(runtime.level.fingerprint, replay, [[self.last.thief.centre]])

    @property
    def route(self) -> Route | None:
        """Return the route, if the replay has won."""
        return self._route if self.last.won else None

    def step(self) -> bool:
        """Play one tick, or return False if the replay is over."""
        if not (state := next(self._states, None)):
            return False
        legs = self._route.legs
        if state.tally.teleports != self.last.tally.teleports:
            legs.append([state.thief.centre])
        elif state.thief.centre != legs[-1][-1]:
            legs[-1].append(state.thief.centre)
        self.last = state
        return True


def route_of(runtime: LevelRuntime, replay: Replay) -> Route | None:
    """Play a replay, and return its route if it wins."""
    tracer = RouteTracer(runtime, replay)
    while tracer.step():
        pass
    return tracer.route


class Search:
    """A search of one level for a win that alerts nobody. It begins at once."""

    def __init__(self, level: Level, proof: Replay | None) -> None:
        self.proof = proof  # the replay beside the level, which the search tries too
        self.progress = "Starting the search"
        context = multiprocessing.get_context("spawn")  # A fork would copy the window and the lighting's threads.
        self._pipe, theirs = context.Pipe(duplex=False)
        self._process = context.Process(target=_search, args=(level.text, proof, theirs), daemon=True)
        self._process.start()
        theirs.close()

    def poll(self) -> Outcome | None:
        """Bring `progress` up to date, and return the outcome if there is one. Raise OSError if the process died."""
        for message in self._messages():
            if isinstance(message, Outcome):
                return message
            self.progress = message
        return None

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _messages(self) -> Iterator[str | Outcome]:
        try:
            while self._pipe.poll():
                yield self._pipe.recv()
        except EOFError:
            raise OSError("the search ended without an answer; `bamf solve --unseen` may say why") from None


def _search(text: str, earlier: Replay | None, pipe: Connection) -> None:
    """Search, and send the progress and then the outcome. An editor that has gone breaks the pipe, which ends this."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in the terminal is for the editor to act on.
    with suppress(BrokenPipeError):
        level = parse_level(text)
        proof = prove_unseen(level, Budget(SEARCH_SECONDS, lambda progress: pipe.send(progress.describe())))
        runtime = LevelRuntime(level)
        routes = [replay and route_of(runtime, replay) for replay in (proof.replay, earlier)]
        pipe.send(Outcome(routes[0], proof.problems, routes[1]))
