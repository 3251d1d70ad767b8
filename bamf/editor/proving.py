"""The prover keeps the winning routes that the solver and the user find, and saves them as the level's proof."""

from pathlib import Path

from bamf.editor.files.proof_file import proof_path, read_proof, write_proof
from bamf.editor.solving import Outcome, Route, Search, route_of
from bamf.editor.view.parsed_level import Finding, ParsedLevel
from bamf.replay.format import Replay
from bamf.sim import tuning


class Prover:
    """What is known holds for one fingerprint, so an edit to play puts it away, and undoing that brings it back."""

    def __init__(self, level_path: Path) -> None:
        self._path = level_path
        self._routes: dict[str, Route] = {}
        self._failures: dict[str, list[Finding]] = {}
        self._searching: tuple[Search, ParsedLevel] | None = None
        self._saved_for = ""  # the fingerprint that the last proof to be written is for

    @property
    def progress(self) -> str | None:
        """Return how far the search has got, or None if there is no search."""
        return self._searching[0].progress if self._searching else None

    def route_for(self, parsed: ParsedLevel) -> Route | None:
        return self._routes.get(parsed.level.fingerprint)

    def failures_for(self, parsed: ParsedLevel) -> list[Finding]:
        """Return the reasons that the last search of this version found no route."""
        return [] if self.route_for(parsed) else self._failures.get(parsed.level.fingerprint, [])

    def start(self, parsed: ParsedLevel) -> None:
        self.stop()
        self._searching = Search(parsed.level, read_proof(self._path)), parsed

    def stop(self) -> None:
        if self._searching:
            self._searching[0].close()
        self._searching = None

    def poll(self, current: ParsedLevel) -> str | None:
        """Return a line of news if the search has just ended. Raise OSError if it broke down."""
        if not self._searching:
            return None
        search, searched = self._searching
        try:
            outcome = search.poll()
        except OSError:
            self.stop()
            raise
        if not outcome:
            return None
        self.stop()
        return self._take(outcome, searched, is_current=searched.level.fingerprint == current.level.fingerprint)

    def take_win(self, parsed: ParsedLevel, replay: Replay) -> str | None:
        """Save a trial as the proof if it wins from the start, and return a line of news."""
        if not (route := route_of(parsed.runtime, replay)):
            return None
        self._routes[route.fingerprint] = route
        self._save(route)
        return f"You won in {_seconds(route)}. The proof is saved as {proof_path(self._path).name}"

    def _take(self, outcome: Outcome, searched: ParsedLevel, is_current: bool) -> str:
        fingerprint, found, name = searched.level.fingerprint, outcome.found, proof_path(self._path).name
        if route := found or outcome.proof:
            self._routes[fingerprint] = route
        self._failures[fingerprint] = [searched.locate(each) for each in outcome.problems]
        if not is_current:
            return "The search has ended, but the level has changed since it began. Solve it again"
        if not route:
            return "No unseen route was found. The list of problems says how far the search got"
        if not found:
            return f"No unseen route was found, but {name} wins, and this is its route"
        if outcome.proof or self._saved_for == fingerprint:
            return f"Solved unseen in {_seconds(route)} of play. {name} still wins, and is kept"
        self._save(route)
        return f"Solved unseen in {_seconds(route)} of play. The proof is saved as {name}"

    def _save(self, route: Route) -> None:
        write_proof(self._path, route.replay)
        self._saved_for = route.fingerprint


def _seconds(route: Route) -> str:
    return f"{route.replay.length / tuning.TICKS_PER_SECOND:.1f} s"
