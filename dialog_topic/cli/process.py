"""What surrounds a command: standard streams that may be closed, full or narrow, and signals that ask it to stop."""

import atexit
import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn


def open_streams() -> None:
    """Make it safe to write any text. A CP932 console has no emoji, and an ASCII one is a locale left unset."""
    for name, mode in [("stdin", "r"), ("stdout", "w"), ("stderr", "w")]:
        if (stream := getattr(sys, name)) is None:  # closed by whoever started the process
            setattr(sys, name, stream := Path(os.devnull).open(mode))  # noqa: SIM115
        if mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if stream.encoding == "ascii" else None, errors="replace")


def drop_unwritten() -> None:
    """Let go of output that cannot be written, or Python would fail on it again at exit."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def stoppable() -> Iterator[None]:
    """Unwind on Ctrl-C, `kill` or a closed terminal, so that no draft of a file is left behind.

    It ends in KeyboardInterrupt whatever became of that on the way: an interrupted import turns it into other errors.
    Any signal but Ctrl-C then ends the process, last of all, when workers and their files have been cleared away.
    """
    received: list[int] = []

    def stop(number: int, _: object) -> NoReturn:
        received.append(number)
        raise KeyboardInterrupt

    def die() -> None:
        if received[0] != signal.SIGINT:
            signal.raise_signal(received[0])

    atexit.register(die)  # now, since the first to be registered is the last to run
    endings = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
    before = {each: signal.signal(each, stop) for each in endings if signal.getsignal(each) is not signal.SIG_IGN}
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
        if received:
            raise KeyboardInterrupt
        atexit.unregister(die)
