"""Safepoints: places in a long calculation where a time limit can stop it with an exception."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

STRIDE = 4096  # turns of a quick loop between two safepoints

# A query sets this to the check of its time limit while it runs.
CHECK: ContextVar[Callable[[], object] | None] = ContextVar("check", default=None)


def safepoint() -> None:
    """Run the current query's check of its time limit, if there is one."""
    if check := CHECK.get():
        check()


def paced(items: Sequence[Item]) -> Iterable[Item]:
    """Return items for a loop, with safepoints among them if they are many."""
    return items if len(items) < STRIDE else _in_strides(items)


def _in_strides(items: Sequence[Item]) -> Iterator[Item]:
    for start in range(0, len(items), STRIDE):
        safepoint()
        yield from items[start : start + STRIDE]
