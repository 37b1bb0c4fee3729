"""Each distinct answer to a goal, once."""

from collections.abc import Callable, Sequence
from sys import getsizeof
from typing import TYPE_CHECKING

from inference.errors import memory_error
from kb.terms import Term
from kb.writer import write_canonical

if TYPE_CHECKING:
    from inference.runtime.search import Search

Row = tuple[Term, ...]
PLAIN = frozenset((str, int))
BYTES_PER_ROW = 64  # what a dictionary spends on an entry
BYTES_PER_CHARACTER = 24  # of a term's text, for the objects that it stands for


def variant_key(values: Row) -> object:
    """Return what two answers share just when they are the same but for their variables' names."""
    return values if PLAIN.issuperset(map(type, values)) else write_canonical(list(values))


def distinct_rows(
    search: "Search",
    check: Callable[[Sequence[Term]], None],
    identity: Callable[[Row], object] = variant_key,
) -> list[Row]:
    """Run a search to its end, giving `check` each new answer. They count towards its memory."""
    rows: dict[object, Row] = {}
    limits = search.watchdog.limits
    room = limits.memory
    try:
        while (values := search.next()) is not None:
            row = tuple(values)
            if (key := identity(row)) not in rows:
                check(row)
                rows[key] = row
                room -= BYTES_PER_ROW + getsizeof(row)
                room -= BYTES_PER_CHARACTER * len(key) if isinstance(key, str) else 0
                if room < 0:
                    words = f"{limits.words_for('memory')}, with {len(rows):,} answers so far"
                    raise memory_error(words)
    finally:
        search.close()
    return list(rows.values())
