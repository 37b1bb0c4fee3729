"""Keeping a program's `halt` from ending a command that only asks it a question."""

from collections.abc import Iterator
from contextlib import contextmanager

from kb.errors import HornbookError


@contextmanager
def refusing_halt() -> Iterator[None]:
    """Turn a call of `halt` into an error."""
    from inference import Halt

    try:
        yield
    except Halt as halt:
        message = "the goal stopped at a call of halt, which only `hornbook run` obeys"
        raise HornbookError(message) from halt
