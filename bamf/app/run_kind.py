"""The kind of a run decides how it is saved, and which choices its menus offer."""

from enum import Enum, auto


class RunKind(Enum):
    """A run's kind is fixed by how it was started, unlike its `RetryMode`, which the player can change."""

    # The run was started from the title screen, where Continue offers it.
    REGULAR = auto()
    # The run is one level of a campaign in one life. It has no retries or restarts, and a death removes it.
    IRONMAN = auto()
    # `bamf play` started the run. There is no title screen, and what Continue offers is left alone.
    STANDALONE = auto()

    @property
    def is_ironman(self) -> bool:
        return self is RunKind.IRONMAN

    @property
    def is_standalone(self) -> bool:
        return self is RunKind.STANDALONE
