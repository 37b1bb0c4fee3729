"""Iterate over the answers to a goal. `inference.query` adds why.

This module is compiled, since making an answer would otherwise cost more than finding it.
"""

from types import TracebackType
from typing import Any, Self

from inference.errors import Halt, refused_halt
from inference.program.python_values import as_value
from inference.runtime.limits import Limits
from inference.runtime.prepared_goals import PreparedGoal
from inference.runtime.runtime_base import RuntimeBase
from inference.runtime.search import Tracer
from inference.runtime.undecided import UndecidedAnswer, UndecidedError, undecided_in_words
from kb.errors import UsageError
from kb.terms import Compound, Term, Var, split_list, substituted, variables
from kb.writer import show, write_term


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
        self._ahead: list[Any] | None = None  # the answer that `bool` has found
        self.question = question
        self.names = tuple(question.wanted)  # the variables that each answer has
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

    def __repr__(self) -> str:
        return f"<Query {show(self.question.goal)}>"

    def __iter__(self) -> Self:
        return self

    def __bool__(self) -> bool:
        with self.runtime.lock:
            if not self._holds:
                self._ahead = self.next_values()
        return self._holds

    def __next__(self) -> dict[str, Any]:
        values = self.next_values()
        if values is None:
            raise StopIteration
        return self._named(values)

    def _named(self, values: list[Any]) -> dict[str, Any]:
        if not self.names:
            return Yes()
        answer = {}
        for place in range(len(self.names)):
            answer[self.names[place]] = values[place]
        return answer

    def next_values(self) -> list[Any] | None:
        """Return the next answer as a list in the order of `names`, or None if there is no more."""
        values: list[Any] | None
        if self._ahead is not None:
            with self.runtime.lock:
                values, self._ahead = self._ahead, None
            if values is not None:
                return values
        try:
            values = self.search.next()
        except Halt as halt:
            raise refused_halt() if self._plain else halt from None
        if values is None:
            self._note_undecided()
        else:
            self._holds = True
        return values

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
                if (waiting := _waiting_condition(goal)) is not None:
                    found[waiting[0]] = waiting[1]
        return list(found.values())

    @property
    def undecided(self) -> list[UndecidedAnswer]:
        """The answers met so far that unknown cells leave open, each with those cells."""
        self._owes_note = self._owes_note and not self.search.undecided
        return [each.named(self.names) for each in self.search.undecided]

    @property
    def exhausted(self) -> bool:
        """Whether it is known that no answer is left."""
        return self.search.exhausted and self._ahead is None

    @property
    def inferences(self) -> int:
        return self.search.inferences

    @property
    def had_effects(self) -> bool:
        """Whether the search so far has written, read or changed anything."""
        return self.search.had_effects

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


def _waiting_condition(goal: Term) -> tuple[Var, Term] | None:
    """Take apart `_:again(Done, Condition)`, in which rules/library/dif.pl wraps a condition."""
    qualified = _two_arguments(goal, ":")
    inner = _two_arguments(qualified[1], "again") if qualified else ()
    return (inner[0], inner[1]) if inner and isinstance(inner[0], Var) else None


def _two_arguments(term: Term, name: str) -> tuple[Term, ...]:
    if isinstance(term, Compound) and term.functor == name and len(term.args) == 2:
        return term.args
    return ()
