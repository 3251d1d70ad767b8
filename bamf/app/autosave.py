"""Autosave keeps the run that is being played on disk."""

import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import msgspec
from msgspec.structs import replace

from bamf.app.run_kind import RunKind
from bamf.render.cover.explored_map import ExploredMap
from bamf.replay.format import format_replay
from bamf.replay.timeline import Run
from bamf.saves.runs import LATEST_TIME, SavedRun, runs_to_prune
from bamf.saves.saves import Saves
from bamf.sim import tuning
from bamf.sim.state import State, digest

# Retrying or rewinding by more than this keeps the run as it was, like a restart.
_LONG_REWIND = tuning.ticks(60)
# After less play than this, another retry counts as a continuation of the previous retry.
_MIN_PLAY = tuning.ticks(2)


@dataclass
class _Attempt:
    """An attempt is what is on disk of one run, from its start or its resumption until it is won or restarted."""

    began: float
    replaces: str | None  # the id of a run to set aside once this one is saved
    offers_undo: bool
    run_id: str = field(default_factory=lambda: uuid.uuid4().hex[:16])
    stored_as: str | None = None  # `run_id`, or until it is first written the id of the run that it resumes
    state: State | None = None  # as last saved
    last: SavedRun | None = None
    before_going_back: SavedRun | None = None  # `last`, unless retries or rewinds have followed with no play between


class Autosave:
    """An autosave writes one window's attempts at one level.

    Every attempt is written under a new id, even a resumed one, so two windows never write over each other's play. The
    saved run that an attempt follows stays as it is until the attempt has something of its own to save. To set a run
    aside is to keep it under "Earlier runs", where Continue does not offer it.
    """

    def __init__(self, saves: Saves, name: str, kind: RunKind) -> None:
        """Begin saving the level called `name`. Standalone runs are saved as set aside, so Continue ignores them."""
        self._saves, self._name, self._kind = saves, name, kind
        self._attempt = self._new_attempt(None if kind.is_standalone else saves.run_to_continue(name, kind.is_ironman))

    def save(self, run: Run, explored: ExploredMap) -> None:
        """Write the run if it has changed. If it has been restarted or cut far back, keep the old one beside it."""
        is_replayable = run.is_from_the_start and run.has_input
        old = self._attempt.before_going_back
        if old and (not is_replayable or run.state.tick < old.ticks - _LONG_REWIND):
            if old is not self._attempt.last:
                self._write(old)
            self._attempt = self._new_attempt(replaces=self._attempt.stored_as)
        is_over = run.state.won or (run.state.death and self._kind.is_ironman)
        if is_replayable and not is_over and run.state is not self._attempt.state:
            self._attempt.state = run.state
            self._write(self._snapshot(run, explored))

    def resume(self, run_id: str, saved: SavedRun, run: Run, is_exact: bool) -> None:
        """Follow a saved run from now on. One that did not play back exactly is replaced, and so is kept as it was."""
        current = self._attempt.stored_as or self._attempt.replaces
        if current and current != run_id:
            self._set_aside(current)
        if not is_exact:
            self._attempt = self._new_attempt(replaces=run_id)
            return
        self._attempt = _Attempt(
            saved.began, replaces=None, offers_undo=True, stored_as=run_id, last=saved, before_going_back=saved
        )
        # A run that was set aside is written again at once, so that Continue offers it.
        self._attempt.state = None if saved.is_set_aside else run.state

    def finish(self, run: Run) -> None:
        """Remove the run, which has been won or has ended an ironman run, once that outcome is on the disk."""
        if run.is_from_the_start:
            self._retire_predecessors(self._saves.is_progress_written)
            attempt_id = self._attempt.run_id
            finished = self._saves.runs_of(self._name, ironman=True) if self._kind.is_ironman else [attempt_id]
            for run_id in finished:
                self._saves.change_run(run_id, lambda _: None, self._saves.is_progress_written)
            self._attempt = self._new_attempt(replaces=None)

    def other_runs(self) -> dict[str, SavedRun]:
        """Return the saved runs that the player may take up in place of this one."""
        runs = {} if self._kind.is_ironman else self._saves.runs_of(self._name)
        return {run_id: run for run_id, run in runs.items() if run_id != self._attempt.stored_as}

    def previous_run(self) -> str | None:
        """Return the id of the run that undoing a restart goes back to."""
        runs = self.other_runs() if self._attempt.offers_undo else {}
        if self._attempt.replaces in runs:
            return self._attempt.replaces
        earlier = (run_id for run_id in runs if runs[run_id].began < self._attempt.began)
        return max(earlier, key=lambda run_id: runs[run_id].saved, default=None)

    def _new_attempt(self, replaces: str | None) -> _Attempt:
        return _Attempt(self._now(), replaces, offers_undo=bool(replaces))

    def _snapshot(self, run: Run, explored: ExploredMap) -> SavedRun:
        return SavedRun(
            name=self._name,
            level=run.runtime.level.fingerprint,
            ticks=run.state.tick,
            replay=format_replay(run.replay()),
            seen=explored.pack(),
            looks=explored.last_seen.pack(),
            began=self._attempt.began,
            saved=self._now(),
            is_ironman=self._kind.is_ironman,
            is_set_aside=self._kind.is_standalone,
            checkpoints=(msgspec.json.encode(run.checkpoints).decode(), digest(run.checkpoints)),
        )

    def _write(self, snapshot: SavedRun) -> None:
        """Write a snapshot. Once it is safely on disk, retire the runs that it follows and prune old ones."""
        attempt = self._attempt
        self._saves.write_run(attempt.run_id, snapshot)
        is_written = partial(self._saves.is_run_written, attempt.run_id)
        self._retire_predecessors(is_written)
        last, furthest = attempt.last, attempt.before_going_back
        if not (last and furthest) or snapshot.ticks >= min(furthest.ticks, last.ticks + _MIN_PLAY):
            attempt.before_going_back = snapshot
        attempt.stored_as, attempt.last = attempt.run_id, snapshot
        for run_id in runs_to_prune(self._saves.runs_of(self._name)) - {attempt.run_id}:
            self._saves.change_run(run_id, lambda run: None if run.is_set_aside else run, is_written)

    def _retire_predecessors(self, is_safe: Callable[[], bool]) -> None:
        """Set aside the run that this one replaces. Remove the one that it resumes, unless that has since moved on."""
        attempt, resumed = self._attempt, self._attempt.last
        if attempt.replaces:
            self._set_aside(attempt.replaces, is_safe)
            attempt.replaces = None
        if (
            resumed
            and attempt.stored_as
            and attempt.stored_as != attempt.run_id
            and (not self._kind.is_standalone or resumed.is_set_aside)
        ):
            self._saves.change_run(
                attempt.stored_as, lambda run: None if run.replay == resumed.replay else run, is_safe
            )

    def _set_aside(self, run_id: str, is_safe: Callable[[], bool] = lambda: True) -> None:
        """Set a run aside as of now, so that it is among the latest however long ago it was played."""
        if not self._kind.is_standalone:
            self._saves.change_run(run_id, partial(replace, is_set_aside=True, saved=self._now()), is_safe)

    def _now(self) -> float:
        """Return the time, but later than every saved run of the level, whatever has been done to the clock."""
        runs = self._saves.runs_of(self._name, self._kind.is_ironman).values()
        return min(max([0, time.time(), *(run.saved + 0.001 for run in runs)]), LATEST_TIME)
