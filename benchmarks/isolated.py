"""Run a measurement in its own process, so that no engine's memory, threads or GL context touch another's."""

import multiprocessing
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar

_Result = TypeVar("_Result")


def isolated(work: Callable[..., _Result], *arguments: Any, limit: float = 900) -> _Result:
    """Return what `work` returns in a new process. Raise what it raises, or TimeoutError after `limit` seconds."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(sender, work, arguments))
    process.start()
    sender.close()
    try:
        if not receiver.poll(limit):
            raise TimeoutError(f"over {limit:.0f} s")
        outcome: _Result | Exception = receiver.recv()
    finally:
        process.terminate()
        process.join()
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _serve(sender: Connection, work: Callable[..., object], arguments: tuple[Any, ...]) -> None:
    try:
        sender.send(work(*arguments))
    except Exception as error:
        sender.send(error)
