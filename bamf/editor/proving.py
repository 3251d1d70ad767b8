"""The prover keeps the winning routes that the solver and the user find, and saves them as the level's proof."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from bamf.archive import file_stamp
from bamf.editor.files.drafts import backups_folder
from bamf.editor.files.proof_file import proof_path, read_proof, write_proof
from bamf.editor.proof_check import ProofCheck
from bamf.editor.solving import Outcome, Route, Search, route_of
from bamf.editor.view.parsed_level import Finding, ParsedLevel
from bamf.replay.format import Replay, format_replay
from bamf.sim import tuning


class ProofState(StrEnum):
    """Each value is what the editor shows for it."""

    PROVEN = "Proven"
    UNSAVED = "Proven once saved"
    CHECKING = "Checking the proof"
    FAILING = "The proof fails"
    MISSING = "Not proven"


class _Proof(NamedTuple):
    """A replay that is to be a level's proof, and the one that it may replace without trying that first."""

    replay: Replay
    supersedes: Replay | None


class Prover:
    """What is known holds for one fingerprint, so an edit to play puts it away, and undoing that brings it back.

    The proof on the disk belongs to the level on the disk, so it is not replaced while the level has unsaved edits.
    """

    def __init__(self, level_path: Path, is_level_saved: Callable[[], bool]) -> None:
        self._path, self._is_level_saved = level_path, is_level_saved
        self._name = proof_path(level_path).name
        self._routes: dict[str, Route] = {}
        self._proofs: dict[str, _Proof] = {}
        self._failures: dict[str, list[Finding]] = {}
        self._searching: tuple[Search, ParsedLevel] | None = None
        self._stamp = file_stamp(proof_path(level_path))
        self._on_disk = read_proof(level_path)
        self._checks: dict[str, ProofCheck] = {}  # of the replay on the disk; only the latest version's is kept

    @property
    def progress(self) -> str | None:
        """Return how far the search has got, or None if there is no search."""
        return self._searching[0].progress if self._searching else None

    def route_for(self, parsed: ParsedLevel) -> Route | None:
        check = self._checks.get(parsed.level.fingerprint)
        return self._routes.get(parsed.level.fingerprint) or (check.route if check else None)

    def state_of(self, parsed: ParsedLevel) -> ProofState:
        """Return whether this version of the level has a proof that wins it."""
        check = self._checks.get(parsed.level.fingerprint)
        if parsed.has_errors:
            return ProofState.MISSING
        if self._on_disk and not (check and check.is_done):
            return ProofState.CHECKING
        if check and check.route:
            return ProofState.PROVEN
        if parsed.level.fingerprint in self._proofs:
            return ProofState.UNSAVED
        return ProofState.FAILING if self._stamp else ProofState.MISSING

    def check_proof(self, parsed: ParsedLevel, seconds: float | None = None) -> None:
        """Carry on trying the replay on the disk as `seconds` pass, or without them finish the trial now."""
        if (stamp := file_stamp(proof_path(self._path))) != self._stamp:
            self._stamp, self._on_disk, self._checks = stamp, read_proof(self._path), {}
        if not self._on_disk or parsed.has_errors:
            return
        fingerprint = parsed.level.fingerprint
        check = self._checks.get(fingerprint) or ProofCheck(parsed.runtime, self._on_disk, self._name)
        self._checks = {fingerprint: check}
        if seconds is None:
            check.play_until()
        else:
            check.update(seconds)

    def failures_for(self, parsed: ParsedLevel) -> list[Finding]:
        """Return the reasons that the last search of this version found no route, and that its proof fails."""
        if self.route_for(parsed):
            return []
        failures = self._failures.get(parsed.level.fingerprint, [])
        if self.state_of(parsed) != ProofState.FAILING:
            return failures
        check = self._checks.get(parsed.level.fingerprint)
        unreadable = Finding(self._name, "this cannot be read as a replay; press Solve, or win from the start", False)
        return [*failures, (check and check.failure) or unreadable]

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
        return self._take(outcome, searched, search.proof, current)

    def take_win(self, parsed: ParsedLevel, replay: Replay) -> str | None:
        """Make a trial the proof if it wins from the start, and return a line of news."""
        if not (route := route_of(parsed.runtime, replay)):
            return None
        self._routes[route.fingerprint] = route
        self._proofs[route.fingerprint] = _Proof(replay, read_proof(self._path))
        return f"You won in {_seconds(route)}. {self._offer_proof(parsed)}"

    def save_proof(self, parsed: ParsedLevel) -> str | None:
        """Write this version's proof, if it has one that the disk lacks, and return a line of news if so."""
        proof = self._proofs.get(parsed.level.fingerprint)
        if not proof or self._is_proven_on_disk(parsed, proof):
            return None
        if not proof_path(self._path).exists():
            news = f"The proof is saved as {self._name}"
        elif self._is_level_saved():
            news = f"The proof is saved as {self._name}, and the one before it is in {backups_folder()}"
        else:
            return f"This replaces {self._name} when you save the level"
        write_proof(self._path, proof.replay)
        return news

    def _is_proven_on_disk(self, parsed: ParsedLevel, proof: _Proof) -> bool:
        if not (on_disk := read_proof(self._path)):
            return False
        if format_replay(on_disk) == format_replay(proof.replay):
            return True
        return on_disk != proof.supersedes and route_of(parsed.runtime, on_disk) is not None

    def _offer_proof(self, parsed: ParsedLevel) -> str:
        return self.save_proof(parsed) or f"{self._name} still wins, and is kept"

    def _take(self, outcome: Outcome, searched: ParsedLevel, tried: Replay | None, current: ParsedLevel) -> str:
        fingerprint, route = searched.level.fingerprint, outcome.found or outcome.proof
        if route:
            self._routes[fingerprint] = route
            self._proofs.setdefault(fingerprint, _Proof((outcome.proof or route).replay, tried))
        known = {(each.place, each.message) for each in searched.findings}
        findings = map(searched.locate, outcome.problems)
        self._failures[fingerprint] = [each for each in findings if (each.place, each.message) not in known]
        if fingerprint != current.level.fingerprint:
            return "The search has ended, but the level has changed since it began. Solve it again"
        if not route:
            return "No unseen route was found. The list of problems says what stopped the search"
        if not outcome.found:
            return f"No unseen route was found, but {self._name} wins, and this is its route"
        return f"Solved unseen in {_seconds(route)} of play. {self._offer_proof(current)}"


def _seconds(route: Route) -> str:
    return f"{route.replay.length / tuning.TICKS_PER_SECOND:.1f} s"
