"""Keeping a program's `halt` from ending a command that only asks it a question."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def refusing_halt() -> Iterator[None]:
    """Turn a call of `halt` into an error."""
    from inference.errors import Halt, refused_halt

    try:
        yield
    except Halt as halt:
        raise refused_halt() from halt
