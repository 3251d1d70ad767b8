"""Replays: the commands of a run, and their text form."""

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
RUN_OUT = tuning.ticks(5)

_KEYS = {str(key.name).lower(): key for key in Held}
_ACTIONS = ("teleport", "end", *(change + name for name in _KEYS for change in "+-"))
_HEADERS = ("level", "rules", "outcome")
_HEADER = re.compile(r"\s*([a-zA-Z]+)\s*:\s*(.*?)\s*")
_FARTHEST_AIM = 1_000_000
# A recording's copy of its level is written as comments, so any reader of the format can pass over it.
_LEVEL_LINE = re.compile(r"\s*;\| ?(.*)", re.DOTALL)


class Replay(NamedTuple):
    """`changes` holds the command of each tick on which it changes; the last tick to run is `length - 1`."""

    changes: dict[int, Command]
    length: int
    digests: dict[str, str]
    level_text: str = ""  # of the level that it was recorded on
    shipped_name: str = ""  # of that level, if it is one of the campaign's

    def commands(self) -> Iterator[Command]:
        held = Command()
        for tick in range(self.length):
            command = self.changes.get(tick, held)
            held = command._replace(teleport=None) if command.teleport else command
            yield command


def aim_at(x: float, y: float) -> tuple[int, int]:
    """A point in tiles, as the thousandths of a tile that a replay keeps. Live play is rounded the same way."""
    x, y = (max(-_FARTHEST_AIM, min(tiles, _FARTHEST_AIM)) for tiles in (x, y))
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
    """Raise `BadFileError`, which names `source`, if the text is not a replay."""
    errors = Errors(source)
    reader, level_text = _Reader(errors), []
    for line in lines_after_version(text, "bamf-replay", FORMAT_VERSION, errors):
        if copied := _LEVEL_LINE.match(line.text):
            level_text.append(f"{copied[1]}\n")
        elif not line.is_blank_or_comment:
            reader.read(line)
    errors.raise_if_any()
    length = reader.tick + 1 + (0 if reader.ended else RUN_OUT)
    return Replay(reader.changes, length, reader.digests, "".join(level_text), reader.shipped_name)


class _Reader:
    def __init__(self, errors: Errors) -> None:
        self._errors = errors
        self._held = self._pressed = Held.NOTHING
        self.changes: dict[int, Command] = {}
        self.digests: dict[str, str] = {}
        self.tick, self.ended, self.shipped_name = 0, False, ""

    def read(self, line: Line) -> None:
        if header := _HEADER.fullmatch(line.text):
            if header[1].lower() in _HEADERS:
                self.digests[header[1].lower()], *name = header[2].lower().split() or [""]
                self.shipped_name = "".join(name) or self.shipped_name
            else:
                self._errors.add(
                    line.number, line.indent, f"unknown header {quote(header[1])}; {suggest(header[1], _HEADERS)}"
                )
            return
        tick, *words = re.finditer(r"\S+", line.text)
        at = tick
        try:
            self._move_to(tick[0])
            if not words:
                raise ValueError("there is no action after the tick; add one, as in '12 +jump'")
            at, action = words[0], words[0][0].lower()
            numbers: list[float] = []
            if action not in _ACTIONS:
                raise ValueError(f"unknown action {quote(at[0])}; {suggest(action, _ACTIONS)}")
            if action == "teleport" and len(words) < 3:
                raise ValueError("teleport needs a place; write it as 'teleport X Y'")
            for at in words[1:]:
                if action != "teleport" or len(numbers) == 2:
                    raise ValueError(f"{quote(at[0])} is one word too many; give each action and comment its own line")
                numbers.append(parse_number(at[0], -_FARTHEST_AIM, _FARTHEST_AIM))
            self._act(action, numbers)
        except ValueError as error:
            self._errors.add(line.number, at.start(), str(error))

    def _move_to(self, word: str) -> None:
        if not re.fullmatch(r"[0-9]+", word):
            raise ValueError(f"{quote(word)} is not a tick; begin the line with a whole number from 0")
        if len(word) > 20 or int(word) > LAST_TICK:
            raise ValueError(f"the tick is over the limit of {LAST_TICK:,}, which is 24 hours; end the replay sooner")
        if self.ended:
            raise ValueError("this comes after the end; move 'end' to the last line")
        if int(word) < self.tick:
            raise ValueError(f"tick {word} comes after tick {self.tick}; put the lines in order")
        if int(word) > self.tick:
            self.tick, self._pressed = int(word), Held.NOTHING

    def _act(self, action: str, numbers: list[float]) -> None:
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
