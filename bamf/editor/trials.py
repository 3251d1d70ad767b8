"""A trial puts the level to the test: the user plays it, the solver searches it, or a winning route is watched."""

from collections.abc import Iterator
from contextlib import contextmanager

from bamf.app.app import App
from bamf.app.playtest import playtest, watch_and_return
from bamf.editor.shortcuts import scancode_of
from bamf.editor.view.parsed_level import ParsedLevel
from bamf.editor.workspace import Workspace
from bamf.geometry import Cell
from bamf.replay.timeline import Run
from bamf.sim.state import Thief


class Trials:
    """Playing and watching lend the window to the game, and return when the user comes back."""

    def __init__(self, app: App, space: Workspace) -> None:
        self._app, self._space = app, space
        self.has_lent_window = False  # The editor clears this, once it has dropped the input that came before.

    def play(self, start: Cell | None = None) -> None:
        """Play from a cell, or else from the level's start. The last win from the start becomes the proof."""
        parsed, space = self._playable(), self._space
        run = Run(parsed.runtime, thief=Thief(*start.foot, facing=1) if start else None)
        with self._lending_window():
            win = playtest(self._app, run, scancode_of("p"))
        if win and (news := space.prover.take_win(parsed, win)):
            space.news, space.shows_route = news, True

    def toggle_search(self) -> None:
        prover = self._space.prover
        if prover.progress is None:
            prover.start(self._playable())
            self._space.shows_route = True
        else:
            prover.stop()

    def watch_route(self) -> None:
        parsed = self._playable()
        self._space.prover.check_proof(parsed)
        if not (route := self._space.prover.route_for(parsed)):
            raise ValueError("there is no route to watch; press Solve, or win from the start")
        with self._lending_window():
            watch_and_return(self._app, parsed.level, route.replay)

    def _playable(self) -> ParsedLevel:
        if self._space.parsed.has_errors:
            raise ValueError("mend the errors in the list of problems first")
        return self._space.parsed

    @contextmanager
    def _lending_window(self) -> Iterator[None]:
        self._space.tools.abandon_drag()
        self._space.files.write_draft()
        self._app.window.is_letterboxed = self.has_lent_window = True
        yield
        self._app.window.is_letterboxed = False
