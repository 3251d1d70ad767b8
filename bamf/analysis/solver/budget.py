"""How long a search may run, and how it reports its progress."""

import time
from collections.abc import Callable
from typing import NamedTuple


class SearchProgress(NamedTuple):
    """What a search reports while it runs. Only the objectives that it needs are counted."""

    activity: str
    moves_tried: int
    objectives_reached: int
    objectives: int

    def describe(self) -> str:
        reached = f"{self.objectives_reached} of {self.objectives} objectives reached"
        return f"{self.activity}: {reached}, {self.moves_tried:,} moves tried"


class Budget(NamedTuple):
    """The limits of a search. Each search that is given a budget has all of its seconds, by its `clock`.

    `is_cancelled` is asked many times a second, and `report` is called a few times a second.
    """

    seconds: float
    report: Callable[[SearchProgress], None] = lambda _: None
    is_cancelled: Callable[[], bool] = lambda: False
    clock: Callable[[], float] = time.monotonic

    def start(self) -> Callable[[], bool]:
        """Start the clock, and return a function that says whether the search must stop."""
        deadline = self.clock() + self.seconds
        return lambda: self.clock() >= deadline or self.is_cancelled()

    def shared(self) -> "Budget":
        """Start the clock, and return a budget whose seconds are for all the searches that are given it together."""
        return self._replace(is_cancelled=self.start())
