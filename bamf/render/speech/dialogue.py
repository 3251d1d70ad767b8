"""This module decides which lines are on screen. It follows the run's ticks, and changes nothing in play."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from bamf.geometry import TILE, Cell, Point, square_distance
from bamf.level import Level
from bamf.level.dressing import EARSHOT, Conversation, Speaker
from bamf.render.frame import RenderFrame
from bamf.sim import tuning
from bamf.sim.events import Event, ObjectiveTaken
from bamf.sim.state import AlertState, Guard, Status

# A line stays for a moment to be noticed, and then for long enough to be read while playing.
_NOTICING_SECONDS, _LETTERS_A_SECOND = 1.8, 14
_BREATH = tuning.ticks(0.3)  # between lines
_LISTENS_EVERY = tuning.ticks(0.2)
_REST = tuning.ticks(30)  # that the thief must spend out of earshot, before a conversation is held again


class Caption(NamedTuple):
    """A line on screen. An objective's line has no speaker, and `guard` is the index of a speaker who is one."""

    heading: str
    words: str
    speaker: Speaker | None = None
    guard: int | None = None


class Dialogue:
    """Shows the lines of a conversation in earshot one at a time, and beside them those of objectives just taken."""

    def __init__(self) -> None:
        self.caption: Caption | None = None  # the line that is being spoken
        self.objective_caption: Caption | None = None
        self._level: Level | None = None
        self._guard_at: dict[Cell, int] = {}
        self._conversations: list[Conversation] = []
        self._waiting: deque[Caption] = deque()  # the objectives' lines
        self._current: int | None = None  # the conversation that spoke last
        self._next_line: dict[int, int] = {}  # by conversation
        self._last_in_earshot: dict[int, int] = {}  # the time, for each conversation that is over
        self._now = self._until = self._objective_until = 0  # in ticks, which go on counting through a rewind

    @property
    def speaking(self) -> Cell | None:
        """The cell in which the level places whoever is speaking."""
        return self.caption.speaker.cell if self.caption and self.caption.speaker else None

    def interrupt(self) -> None:
        """Drop the lines that a jump in time makes untrue. A conversation takes up again with the line it was on."""
        self.caption, self._until, self.objective_caption, self._objective_until = None, 0, None, 0
        self._waiting.clear()

    def listen(self, events: Sequence[Event], frame: RenderFrame) -> None:
        """Let one tick pass, given its events and the state after it."""
        level = frame.level
        if not (level.dressing.conversations or level.dressing.objective_lines):
            return
        if level is not self._level or frame.state.tick <= 1:
            self._begin(level)
        self._now += 1
        for event in events:
            if isinstance(event, ObjectiveTaken):
                glyph = level.objectives[event.objective].glyph
                lines = (
                    Caption(level.names.get(glyph, ""), each) for each in level.dressing.objective_lines.get(glyph, ())
                )
                self._waiting += [line for line in lines if line not in (self.objective_caption, *self._waiting)]
        self._follow_objectives(frame)
        if self.caption and self._current is not None:
            self._end_line(self._current, frame)
        if self.caption is None and self._now >= self._until and frame.state.status == Status.PLAYING:
            self._start_line(frame)

    def _begin(self, level: Level) -> None:
        self.interrupt()
        self._level, self._current, self._next_line, self._last_in_earshot = level, None, {}, {}
        self._guard_at = {spawn.cell: index for index, spawn in enumerate(level.guards)}
        # A level can be played with its guards taken out.
        self._conversations = [
            each
            for each in level.dressing.conversations
            if all(one.cell in self._guard_at for one in each.company if one.is_guard)
        ]

    def _follow_objectives(self, frame: RenderFrame) -> None:
        if self._now < self._objective_until:
            return
        if self.objective_caption:
            self.objective_caption, self._objective_until = None, self._now + _BREATH
        elif self._waiting and frame.state.status == Status.PLAYING:
            self.objective_caption = self._waiting.popleft()
            self._objective_until = self._now + _ticks_to_read(self.objective_caption.words)

    def _end_line(self, talk: int, frame: RenderFrame) -> None:
        """Take the line down if its time is up. One that is broken off is spoken again later."""
        if self._now >= self._until:
            self.caption, self._until = None, self._now + _BREATH
            self._next_line[talk] = self._next_line.get(talk, 0) + 1
            if self._next_line[talk] == len(self._conversations[talk].lines):
                self._next_line[talk], self._last_in_earshot[talk] = 0, self._now
        elif not self._is_at_ease(self._conversations[talk], frame):
            self.caption, self._until = None, self._now

    def _start_line(self, frame: RenderFrame) -> None:
        if (talk := self._choose_conversation(frame)) is not None:
            speaker, words = self._conversations[talk].lines[self._next_line.get(talk, 0)]
            guard = self._guard_at[speaker.cell] if speaker.is_guard else None
            self._current, self.caption = talk, Caption(speaker.name, words, speaker, guard)
        self._until = self._now + (_ticks_to_read(self.caption.words) if self.caption else _LISTENS_EVERY)

    def _choose_conversation(self, frame: RenderFrame) -> int | None:
        """Return the conversation that spoke last if it can go on, or else the nearest that can."""
        thief, distances = frame.state.thief.centre, {}
        for index, talk in enumerate(self._conversations):
            distance = max(square_distance(thief, self._place_of(each, frame)) for each in talk.company)
            if distance > (EARSHOT * TILE) ** 2:
                if self._now - self._last_in_earshot.get(index, self._now) >= _REST:
                    del self._last_in_earshot[index]
            elif index in self._last_in_earshot:
                self._last_in_earshot[index] = self._now
            elif self._is_at_ease(talk, frame):
                distances[index] = -1 if index == self._current else distance
        return min(distances, key=distances.__getitem__, default=None)

    def _is_at_ease(self, talk: Conversation, frame: RenderFrame) -> bool:
        guards = (frame.state.guards[self._guard_at[each.cell]] for each in talk.company if each.is_guard)
        return all(map(_can_talk, guards))

    def _place_of(self, speaker: Speaker, frame: RenderFrame) -> Point:
        return frame.state.guards[self._guard_at[speaker.cell]].centre if speaker.is_guard else speaker.cell.centre


def _ticks_to_read(words: str) -> int:
    return tuning.ticks(_NOTICING_SECONDS + len(words) / _LETTERS_A_SECOND)


def _can_talk(guard: Guard) -> bool:
    return guard.alert_state == AlertState.CALM and not (guard.asleep or guard.startle)
