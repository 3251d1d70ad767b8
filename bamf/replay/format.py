"""The `Replay` type, which holds the commands of a run, and the reader and writer of its text format."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bamf.geometry import TILE
from bamf.sim import tuning
from bamf.sim.state import Command, Held
from bamf.textfile import (
    MAX_BYTES,
    TOO_LARGE,
    BadFileError,
    Errors,
    Line,
    lines_after_version,
    parse_number,
    quote,
    read_text,
    split_lines,
    suggest,
)

FORMAT_VERSION = 1
LAST_TICK = tuning.ticks(24 * 60 * 60)
# With no `end`, a replay runs on this long after its last action, so that a last jump can land.
_DEFAULT_TAIL = tuning.ticks(5)

_KEYS = {str(key.name).lower(): key for key in Held}
_ACTIONS = ("teleport", "end", *(change + name for name in _KEYS for change in "+-"))
_HEADERS = ("level", "rules", "outcome")
_HEADER = re.compile(r"\s*([a-zA-Z]+)\s*:\s*(.*?)\s*")
_MAX_AIM = 1_000_000  # tiles
# A recording's copy of its level is written as comments, so any reader of the format can pass over it.
_LEVEL_LINE = re.compile(r"\s*;\| ?(.*)", re.DOTALL)


class Replay(NamedTuple):
    """The input of a run, stored as changes. A recording is a replay that also carries digests and its level."""

    changes: dict[int, Command]  # by tick, for each tick on which the command changes
    length: int  # The last tick to run is `length - 1`.
    digests: dict[str, str]  # by header: the level's fingerprint, the rules' revision and a hash of the outcome
    level_text: str = ""  # a copy of the level that it was recorded on
    shipped_name: str = ""  # the name of that level, if it is one of the campaign's

    def commands(self) -> Iterator[Command]:
        """Yield the command of every tick. Keys stay held until they change, and a teleport lasts one tick."""
        held = Command()
        for tick in range(self.length):
            command = self.changes.get(tick, held)
            held = command._replace(teleport=None) if command.teleport else command
            yield command


def aim_at(x: float, y: float) -> tuple[int, int]:
    """Convert a point in tiles to units, rounded to the thousandth of a tile that a replay keeps.

    Live play is rounded the same way, so that its recording plays back exactly.
    """
    x, y = (max(-_MAX_AIM, min(tiles, _MAX_AIM)) for tiles in (x, y))
    return round(x * TILE / tuning.AIM_STEP) * tuning.AIM_STEP, round(y * TILE / tuning.AIM_STEP) * tuning.AIM_STEP


def format_replay(replay: Replay) -> str:
    lines = [f"bamf-replay {FORMAT_VERSION}"]
    for name, value in replay.digests.items():
        lines.append(f"{name}: {value} {replay.shipped_name if name == 'level' else ''}".rstrip())
    held = Held.NOTHING
    for tick, command in sorted(replay.changes.items()):
        for name, key in _KEYS.items():
            if key in held ^ command.held:
                lines.append(f"{tick} {'+' if key in command.held else '-'}{name}")
        if command.teleport:
            lines.append(f"{tick} teleport {command.teleport[0] / TILE:.10g} {command.teleport[1] / TILE:.10g}")
        held = command.held
    lines += f"{max(replay.length - 1, 0)} end", ""
    if replay.level_text:
        lines += (f";| {line}" if line else ";|" for line in split_lines(replay.level_text.rstrip("\r\n")))
        lines.append("")
    return "\n".join(lines)


def read_replay(path: Path) -> Replay:
    """Read a replay's file. The copy of its level does not count towards the limit of size."""
    text = read_text(path, 4 * MAX_BYTES)
    if sum(len(line.encode()) + 1 for line in split_lines(text) if not _LEVEL_LINE.match(line)) > MAX_BYTES + 1:
        raise BadFileError(str(path), [TOO_LARGE])
    return parse_replay(text, str(path))


def parse_replay(text: str, source: str = "<replay>") -> Replay:
    """Parse replay text, or raise a `BadFileError` that names `source`."""
    errors = Errors(source)
    reader = _ReplayReader(errors)
    level_text = []
    for line in lines_after_version(text, "bamf-replay", FORMAT_VERSION, errors):
        if copied := _LEVEL_LINE.match(line.text):
            level_text.append(f"{copied[1]}\n")
        elif not line.is_blank_or_comment:
            reader.read(line)
    errors.raise_if_any()
    length = reader.tick + 1 + (0 if reader.ended else _DEFAULT_TAIL)
    return Replay(reader.changes, length, reader.digests, "".join(level_text), reader.shipped_name)


class _ReplayReader:
    """A line-by-line parser of a replay, which tracks the tick and the keys that are held."""

    def __init__(self, errors: Errors) -> None:
        self.changes: dict[int, Command] = {}
        self.digests: dict[str, str] = {}
        self.shipped_name = ""
        self.tick = 0
        self.ended = False
        self._errors = errors
        self._held = Held.NOTHING
        self._pressed = Held.NOTHING  # the keys that went down on this tick

    def read(self, line: Line) -> None:
        if header := _HEADER.fullmatch(line.text):
            self._read_header(line, header[1], header[2])
        else:
            self._read_action(line)

    def _read_header(self, line: Line, name: str, value: str) -> None:
        if name.lower() not in _HEADERS:
            self._errors.add(line.number, line.indent, f"unknown header {quote(name)}; {suggest(name, _HEADERS)}")
            return
        digest, *shipped_name = value.lower().split() or [""]
        self.digests[name.lower()] = digest
        self.shipped_name = "".join(shipped_name) or self.shipped_name

    def _read_action(self, line: Line) -> None:
        tick, *words = re.finditer(r"\S+", line.text)
        word = tick  # An error points at the word that is being read.
        try:
            self._advance_to(tick[0])
            if not words:
                raise ValueError("there is no action after the tick; add one, as in '12 +jump'")
            word = words[0]
            action = word[0].lower()
            numbers: list[float] = []
            if action not in _ACTIONS:
                raise ValueError(f"unknown action {quote(word[0])}; {suggest(action, _ACTIONS)}")
            if action == "teleport" and len(words) < 3:
                raise ValueError("teleport needs a place; write it as 'teleport X Y'")
            for word in words[1:]:
                if action != "teleport" or len(numbers) == 2:
                    raise ValueError(
                        f"{quote(word[0])} is one word too many; give each action and comment its own line"
                    )
                numbers.append(parse_number(word[0], -_MAX_AIM, _MAX_AIM))
            self._apply(action, numbers)
        except ValueError as error:
            self._errors.add(line.number, word.start(), str(error))

    def _advance_to(self, word: str) -> None:
        if not re.fullmatch(r"[0-9]+", word):
            raise ValueError(f"{quote(word)} is not a tick; begin the line with a whole number from 0")
        if len(word) > 20 or int(word) > LAST_TICK:
            raise ValueError(f"the tick is over the limit of {LAST_TICK:,}, which is 24 hours; end the replay sooner")
        if self.ended:
            raise ValueError("this comes after the end; move 'end' to the last line")
        if int(word) < self.tick:
            raise ValueError(f"tick {word} comes after tick {self.tick}; put the lines in order")
        if int(word) > self.tick:
            self.tick = int(word)
            self._pressed = Held.NOTHING

    def _apply(self, action: str, numbers: list[float]) -> None:
        teleport = self.changes.get(self.tick, Command()).teleport
        if action == "end":
            self.ended = True
        elif action == "teleport":
            if teleport:
                raise ValueError(f"tick {self.tick} already has a teleport; move this one to the next tick")
            teleport = aim_at(*numbers)
        elif action[0] == "+":
            self._held |= _KEYS[action[1:]]
            self._pressed |= _KEYS[action[1:]]
        else:
            self._held &= ~_KEYS[action[1:]]
        # A key that is pressed and let go within one tick counts for that tick.
        self.changes[self.tick] = Command(self._held | self._pressed, teleport)
        self.changes.pop(self.tick + 1, None)
        if self._pressed & ~self._held:
            self.changes[self.tick + 1] = Command(self._held)
