"""Plays a replay through the simulation, and says when the result is not the run that was recorded."""

from collections.abc import Callable, Iterator

from bamf.level import Level
from bamf.replay.format import Replay
from bamf.sim import tuning
from bamf.sim.events import Event, TeleportRefused
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State, Status, digest
from bamf.sim.step import first_state, step

_WARNINGS = {
    "level": "this replay was recorded on a different level, or before the level was changed",
    "rules": "this replay was recorded under different rules",
    "outcome": "this replay did not end as it did when it was recorded",
}
_UNKNOWN_CAUSE = "this replay may have been recorded on a different level, or under different rules"


def play_back(runtime: LevelRuntime, replay: Replay, warn: Callable[[str], None] = lambda _: None) -> Iterator[State]:
    """Yield the state after each tick, up to the end, a win or a death. `warn` is called if a teleport fails."""
    return (state for state, _ in play_with_events(runtime, replay, warn))


def play_with_events(
    runtime: LevelRuntime, replay: Replay, warn: Callable[[str], None] = lambda _: None
) -> Iterator[tuple[State, list[Event]]]:
    """Yield the same states as `play_back`, each with the events of its tick."""
    state = first_state(runtime)
    for command in replay.commands():
        state, events = step(runtime, state, command)
        for event in events:
            if isinstance(event, TeleportRefused):
                warn(f"the teleport on tick {state.tick - 1} was refused: {event.reason}")
        yield state, events
        if state.status != Status.PLAYING:
            return


def version_digests(level: Level) -> dict[str, str]:
    """Return the headers that say which level and which revision of the rules a replay was made for."""
    return {"level": level.fingerprint, "rules": str(tuning.REVISION)}


def outcome_digest(state: State) -> dict[str, str]:
    """Hash what a player could see of a run's end. Stored recordings hold this, so what it hashes must not change."""
    tally = state.tally.teleports, state.tally.seen, state.tally.takedowns
    guards = tuple((guard.x, guard.y, guard.alert_state) for guard in state.guards)
    return {"outcome": digest((state.tick, state.status, state.thief.centre, state.done, tally, guards))}


def mismatches(replay: Replay, digests: dict[str, str]) -> list[str]:
    """Return a warning for each digest that differs from the replay's. One that the replay lacks never differs."""
    return [_WARNINGS[name] for name, value in digests.items() if replay.digests.get(name, value) != value]


def playback_warnings(replay: Replay, level: Level, end: State | None) -> list[str]:
    """Say how a playback differs from the recording. One that still ends as it did gives no warning."""
    causes = mismatches(replay, version_digests(level))
    if end is None or "outcome" not in replay.digests:
        return causes
    effects = mismatches(replay, outcome_digest(end))
    if not effects:
        return []
    return effects + (causes[:1] if "level" in replay.digests else [_UNKNOWN_CAUSE])


def summary(runtime: LevelRuntime, state: State) -> str:
    """Return the line that `bamf replay` prints to say how a run ended."""
    ending = "won" if state.won else "still playing"
    if state.death:
        ending = f"dead ({state.death.cause})"
    tally = ", ".join(f"{name} {count}" for name, count in state.tally._asdict().items())
    if left := (runtime.required & ~state.done).bit_count():
        tally += f", required objectives left {left}"
    return f"{ending} on tick {state.tick - 1}, after {state.tick / tuning.TICKS_PER_SECOND:.2f} s; {tally}"
