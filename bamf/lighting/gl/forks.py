"""Detect a fork of a process that has used GL. The driver's threads do not survive one, so GL hangs in the child."""

import os
import sys

_used = False
_forked_after_use = False


def note_use() -> None:
    """Record that this process has used GL."""
    global _used
    _used = True


def forked_after_use() -> bool:
    """Return whether this process was forked from one that had used GL."""
    return _forked_after_use


def _after_fork() -> None:
    global _forked_after_use
    moderngl = sys.modules.get("moderngl")
    has_own_context = moderngl is not None and moderngl._store.default_context is not None
    _forked_after_use |= _used or has_own_context


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_after_fork)
