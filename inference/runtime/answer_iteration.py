"""Iterate over the answers to a goal, or collect its distinct ones. `inference.query` adds why."""

from collections.abc import Callable, Sequence
from sys import getsizeof
from types import TracebackType
from typing import Any, Self

from inference.errors import Halt, memory_error, refused_halt
from inference.program.python_values import as_value
from inference.runtime.limits import Limits
from inference.runtime.prepared_goals import PreparedGoal
from inference.runtime.runtime_base import RuntimeBase
from inference.runtime.search import Search, Tracer
from inference.runtime.undecided import UndecidedAnswer, UndecidedError, undecided_in_words
from kb.errors import UsageError
from kb.terms import Compound, Term, Var, split_list, substituted, variables
from kb.writer import show, write_canonical, write_term

Row = tuple[Term, ...]
PLAIN = frozenset((str, int))
BYTES_PER_ROW = 64  # what a dictionary spends on an entry
BYTES_PER_CHARACTER = 24  # of a term's text, for the objects that it stands for


class Yes(dict[str, Any]):
    """The answer to a goal without variables. It is empty, but true."""

    def __bool__(self) -> bool:
        return True


class AnswerIterator:
    """The answers to a goal, found one at a time. Each maps variable names to values.

    If they are `plain`, a date is a `date`, a decimal is a `Decimal`, `true` and `false` are bools,
    and `halt` is an error. A query is true if the goal has an answer, given yet or not. Only firm
    answers are given. With `first_only`, that is the goal's first answer if it is the same whatever
    the unknown cells hold.
    """

    __slots__ = (
        "__weakref__",
        "_ahead",
        "_holds",
        "_owes_note",
        "_plain",
        "question",
        "runtime",
        "search",
    )

    def __init__(
        self,
        runtime: RuntimeBase,
        question: PreparedGoal,
        limits: Limits,
        explain: bool = False,
        trace: Tracer | None = None,
        plain: bool = False,
        first_only: bool = False,
    ) -> None:
        self.runtime = runtime
        self._plain = self._owes_note = plain
        self._holds = False
        self._ahead: dict[str, Any] | None = None  # the answer that `bool` has found
        self.question = question
        if explain and trace:
            raise UsageError("a query can be explained or traced, but not both")
        module, goal, wanted = question.module, question.goal, [*question.wanted.values()]
        if first_only:
            module, goal = "system", Compound("once", (Compound(":", (module, goal)),))
        search = runtime.search(goal, module, wanted, limits, question.given, question.is_exact)
        self.search = search
        search.shown = len(wanted)
        if explain:
            search.record()
        elif trace:
            search.trace(trace)
        if plain:
            search.convert = as_value

    @property
    def names(self) -> tuple[str, ...]:
        """The variables that each answer has."""
        return tuple(self.question.wanted)

    def __repr__(self) -> str:
        return f"<Query {show(self.question.goal)}>"

    def __iter__(self) -> Self:
        return self

    def __bool__(self) -> bool:
        with self.runtime.lock:
            if not self._holds:
                self._ahead = next(self, None)
        return self._holds

    def __next__(self) -> dict[str, Any]:
        if self._ahead is not None:
            with self.runtime.lock:
                answer, self._ahead = self._ahead, None
            if answer is not None:
                return answer
        try:
            values = self.search.next()
        except Halt as halt:
            raise refused_halt() if self._plain else halt from None
        if values is None:
            self._note_undecided()
            raise StopIteration
        names, self._holds = self.question.wanted, True
        if not names:
            return Yes()
        return dict(zip(names, values))  # noqa: B905 (a keyword doubles the cost)

    def decide(self) -> bool:
        """Tell whether the goal has an answer. Raises UndecidedError if blanks leave that open."""
        self._owes_note = False
        if not self and self.search.undecided:
            goal = substituted(self.question.goal, self.question.given)
            names = {variable: variable.name for variable in variables(goal)}
            text = write_term(goal, quoted=True, spacing=True, names=names)
            raise UndecidedError.about(text, self.search.undecided)
        return self._holds

    def _note_undecided(self) -> None:
        """Say once, to a program that has not looked, that answers have been held back."""
        if self._owes_note and self.search.undecided:
            self._owes_note = False
            words = undecided_in_words(self.search.undecided, are_more=self._holds)
            self.runtime.notify(f"note: {words}")

    @property
    def conditions(self) -> list[Term]:
        """The goals, such as `dif(X, a)`, that still wait on variables of the latest answer."""
        if not self.search.waiting:
            return []
        found: dict[Var, Term] = {}
        for goals in split_list(self.search.waiting)[0]:
            for goal in reversed(split_list(goals)[0]):
                match goal:  # as rules/library/dif.pl wraps it
                    case Compound(":", (_, Compound("again", (Var() as done, condition)))):
                        found[done] = condition
        return list(found.values())

    @property
    def undecided(self) -> list[UndecidedAnswer]:
        """The answers met so far that unknown cells leave open, each with those cells."""
        self._owes_note &= not self.search.undecided
        return [each.named(self.names) for each in self.search.undecided]

    @property
    def exhausted(self) -> bool:
        """Whether it is known that no answer is left."""
        return self.search.exhausted and self._ahead is None

    @property
    def inferences(self) -> int:
        return self.search.inferences

    def skip_repeats(self) -> None:
        """Let the search leave out answers that it has given, where that saves time."""
        self.search.wants_repeats = False

    @property
    def has_skipped_repeats(self) -> bool:
        return self.search.has_pruned

    def close(self) -> None:
        """Give up the remaining answers."""
        self._ahead = None
        self.search.close()
        self._note_undecided()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self.close()


def variant_key(values: Row) -> object:
    """Return a key that is equal for two answers just when they differ only in variable names."""
    return values if PLAIN.issuperset(map(type, values)) else write_canonical(list(values))


def distinct_answers(
    search: Search,
    check: Callable[[Sequence[Term]], None],
    identity: Callable[[Row], object] = variant_key,
) -> list[Row]:
    """Run a search to its end and return its distinct answers, calling `check` on each.

    The answers count towards the search's memory limit.
    """
    rows: dict[object, Row] = {}
    search.wants_repeats = identity is id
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
