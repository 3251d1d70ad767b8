"""Child processes that end with this one, and a private X display. This module works only on Linux."""

import ctypes
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from benchmarks.peers.result import PeerUnavailableError

_PR_SET_PDEATHSIG = 1
_SECONDS_TO_STOP = 2


def find_program(name: str, debian_package: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise PeerUnavailableError(f"{name} is missing; on Debian: apt install {debian_package}")
    return path


@contextmanager
def unwinding_on_sigterm() -> Iterator[None]:
    """Turn SIGTERM into SystemExit, so that children are stopped and temporary files removed."""
    previous = signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


@contextmanager
def child(
    command: Sequence[str], environment: Mapping[str, str] | None = None, *, stderr: int = subprocess.STDOUT
) -> Iterator[subprocess.Popen[str]]:
    """Run a process with its output on a pipe. It is stopped as the block ends, or by Linux if Python is killed."""
    prctl = ctypes.CDLL(None).prctl
    with subprocess.Popen(
        command,
        env=os.environ | dict(environment or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
        errors="replace",
        preexec_fn=lambda: prctl(_PR_SET_PDEATHSIG, signal.SIGTERM),
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(_SECONDS_TO_STOP)
            except subprocess.TimeoutExpired:
                process.kill()


@contextmanager
def private_display() -> Iterator[str]:
    """Run Xvfb on a free display, and yield the display's name."""
    command = [find_program("Xvfb", "xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "640x480x24"]
    with child(command, stderr=subprocess.DEVNULL) as server:
        assert server.stdout is not None
        # Xvfb writes the number once it is ready for clients.
        number = server.stdout.readline().strip()
        if not number:
            raise PeerUnavailableError(f"Xvfb did not start; to see why, run: {' '.join(command)}")
        yield f":{number}"
