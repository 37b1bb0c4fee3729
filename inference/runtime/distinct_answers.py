"""Tell a new answer from a repeat, and collect the distinct answers of a search.

This module is compiled, since a search may have millions of answers.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import cython

from inference.errors import memory_error
from inference.runtime.search import Search
from kb.terms import Term
from kb.writer import write_canonical

if not cython.compiled:
    from inference.kernel.relations.storage import Relation, draft, keep_drafts

Row = tuple[Term, ...]
PLAIN = frozenset((str, int))
OWN_NUMBERS = 1 << 31  # an integer from 0 up to this is its own number in a `SeenAnswers`
SHARED_INTEGERS = 1 << 16  # different ones, of which collected answers keep one copy each
BYTES_PER_ROW = 64  # to find its repeats, and for the integers that it does not share
BYTES_PER_VALUE = 8
BYTES_PER_CHARACTER = 24  # of a term's text, for the objects that it stands for


def variant_key(values: Row) -> object:
    """Return a key that is equal for two answers just when they differ only in variable names."""
    return values if _is_plain(values) else write_canonical(list(values))


def _is_plain(values: Sequence[Term]) -> bool:
    for value in values:  # noqa: SIM110 (a generator is slow in compiled code)
        if type(value) is not str and type(value) is not int:
            return False
    return True


class SeenAnswers:
    """A set of answers of `width` values, in which those that differ in variable names are one.

    An answer of atoms and integers is numbered into the table of a kernel relation, where it may
    take as little as a bit. Any other is kept as its text.
    """

    def __init__(self, width: int) -> None:
        self._table: Relation = Relation(width, width, 0, True)
        self._numbers: dict[Term, int] = {}
        self._texts: set[str] = set()
        self.characters: int = 0  # of the texts

    def add(self, values: list[Term]) -> bool:
        """Add an answer, which may have its conditions after its values. Tell whether it is new."""
        table = self._table
        if not (table.has_blocks and len(values) == table.arity and _is_plain(values)):
            return self._add_text(write_canonical(values))
        address = draft(table)
        for column in range(table.arity):
            table.rows.items[address + column] = self._number(values[column])
        table.drafts = 1
        keep_drafts(table)
        is_new: bool = table.count > 0
        table.count = 0  # no row is ever read, and its block alone says that it was there
        return is_new

    def _number(self, value: Term) -> int:
        if type(value) is int and 0 <= value < OWN_NUMBERS:
            return value
        number = self._numbers.get(value)
        if number is None:
            number = self._numbers[value] = OWN_NUMBERS + len(self._numbers)
        return number

    def _add_text(self, text: str) -> bool:
        if text in self._texts:
            return False
        self._texts.add(text)
        self.characters += len(text)
        return True


class AnswerRows:
    """Answers of `width` values, kept end to end in one list, which is far smaller than tuples."""

    def __init__(self, width: int) -> None:
        self._width, self._count = width, 0
        self._values: list[Term] = []
        self._integers: dict[int, int] = {}

    def append(self, values: list[Term]) -> None:
        for value in values:
            self._values.append(self._shared(value) if type(value) is int else value)
        self._count += 1

    def _shared(self, integer: int) -> int:
        if len(self._integers) < SHARED_INTEGERS:
            return self._integers.setdefault(integer, integer)
        return self._integers.get(integer, integer)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Row]:
        if not self._width:
            return iter([()] * self._count)
        return zip(*[iter(self._values)] * self._width, strict=True)

    def column(self, position: int) -> Iterator[Term]:
        return islice(self._values, position, None, self._width)


def distinct_answers(
    search: Search,
    width: int,
    *,
    tick: Callable[[], None] | None = None,
    check: Callable[[Sequence[Term]], None] | None = None,
    repeats: bool = False,
) -> AnswerRows:
    """Run a search to its end and return its distinct answers, or all of them with `repeats`.

    It calls `tick` for each, and `check` on each that has more than atoms and integers. The answers
    count towards the search's memory limit.
    """
    rows, seen = AnswerRows(width), SeenAnswers(width)
    search.wants_repeats = repeats
    limits = search.watchdog.limits
    room: int = limits.memory
    try:
        while (values := search.next()) is not None:
            if repeats or seen.add(values):
                if tick is not None:
                    tick()
                if check is not None and not _is_plain(values):
                    check(values)
                rows.append(values)
                room -= BYTES_PER_ROW + BYTES_PER_VALUE * width
                if room < BYTES_PER_CHARACTER * seen.characters:
                    words = f"{limits.words_for('memory')}, with {len(rows):,} answers so far"
                    raise memory_error(words)
    finally:
        search.close()
    return rows
