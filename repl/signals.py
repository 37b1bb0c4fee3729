"""Handle SIGTERM and SIGHUP, so that a command cleans up before it ends."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def unwinding() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP during a block into an exit that runs `finally` blocks.

    A signal that is already ignored, as under `nohup`, stays ignored.
    """
    is_main = threading.current_thread() is threading.main_thread()
    taken = [each for each in ENDINGS if is_main and signal.getsignal(each) == signal.SIG_DFL]
    for each in taken:
        signal.signal(each, _leave)
    try:
        yield
    finally:
        for each in taken:
            signal.signal(each, signal.SIG_DFL)


def ignore_hang_up() -> None:
    """Until `unwinding` ends, ignore SIGHUP, which would cut the cleaning up short."""
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is _leave:
        signal.signal(signal.SIGHUP, signal.SIG_IGN)


def _leave(number: int, _frame: object) -> None:
    ignore_hang_up()  # which comes twice: from the shell, and from the system once that has gone
    raise SystemExit(128 + number)
