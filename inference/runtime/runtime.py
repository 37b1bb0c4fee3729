"""The whole state of an engine, as builtins and tools get it. It is the kernel's `Host`.

`Program` holds the clauses, `RuntimeBase` adds the machines that run them, and `Runtime` adds
loading and questions.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Protocol

from inference.program.modules import Module
from inference.program.python_values import as_result
from inference.runtime.answer_iteration import AnswerIterator
from inference.runtime.limits import Limits
from inference.runtime.loading.loader import Loader
from inference.runtime.prepared_goals import GoalCache
from inference.runtime.runtime_base import RuntimeBase, StandardStreams
from kb.clauses import key_of
from kb.errors import UsageError
from kb.reader import Sentence
from kb.sources import Source
from kb.support import deferred
from kb.terms import Number, Term, Var
from kb.writer import write_term


class ArithmeticFunctions(Protocol):
    """The arithmetic functions that the kernel does not have."""

    def evaluate(self, name: str, arguments: Sequence[Any]) -> Number: ...

    def evaluate_leaf(self, term: Term) -> Number: ...

    def refuse_date_comparison(self, left: Term, right: Term) -> None: ...


class TextOutput(Protocol):
    """What the runtime needs of the streams: a way to write text."""

    def write_output(self, text: str) -> None:
        """Write to the current output stream."""


class Runtime(RuntimeBase):
    """The whole state of an engine: a program, its machines, its loader and its queries."""

    # `inference/feature_registration.py` sets these three, which come from the layers above.
    install: ClassVar[Callable[["Runtime"], None]]
    arithmetic_of: ClassVar[Callable[["Runtime"], ArithmeticFunctions]]
    output_of: ClassVar[Callable[["Runtime"], TextOutput]]

    def __init__(
        self,
        console: StandardStreams,
        notify: Callable[[str], None] | None,
        limits: Limits,
        safe: bool,
        standard: bool,
    ) -> None:
        super().__init__(console, notify, limits, safe, standard)
        self.loader = Loader(self, is_embedded=notify is None)
        self.goal_cache = GoalCache(self)
        Runtime.install(self)

    def load(self, sources: Sequence[Source], module: str = "user") -> None:
        """Add sources, each in place of what it gave before. One with an error adds nothing."""
        with self.lock:
            self.loader.load_all(sources, module)
            self.refresh()

    def add(self, clause: Term, module: str = "user") -> None:
        """Add a fact or a rule that comes from no source. A `str` is read as Prolog text."""
        with self.lock:
            term = self.read(clause, module).term if isinstance(clause, str) else clause
            if key_of(term) in ((":-", 1), ("?-", 1)):
                raise UsageError("a directive is no fact or rule; run its goal with ask")
            self.loader.add(term, module)

    def query(
        self,
        goal: Term,
        bindings: Mapping[str, Any] | None = None,
        *,
        module: str = "user",
        limits: Limits | None = None,
        explain: bool = False,
    ) -> AnswerIterator:
        """Return the answers to a goal, given as text or as a term. See `Engine.query`."""
        question = self.goal_cache.prepare(goal, bindings or {}, module)
        self.refresh()
        return AnswerIterator(self, question, limits or self.limits, explain)

    def read(self, text: str, module: str = "user") -> Sentence:
        """Return the term in a text, read with the program's operators. Raises SourceError."""
        with self.lock:
            return self.decimals.read(text, module)

    def show(
        self, term: Term, *, priority: int = 1200, names: Mapping[Var, str] | None = None
    ) -> str:
        """Return a term as text that reads back."""
        operators = self.modules["user"].syntax.operators
        return write_term(
            term,
            operators,
            quoted=True,
            numbervars=True,
            spacing=True,
            priority=priority,
            names=names,
        )

    # The rest is for the kernel. `Host` describes each.

    @property
    def source_module(self) -> Module:
        return self.modules[self.loader.open[-1].module if self.loader.open else "user"]

    @cached_property
    def random(self) -> "deferred.random.Random":
        return deferred.random.Random()

    @cached_property
    def evaluate(self) -> Callable[[str, Sequence[Term]], Number]:
        return Runtime.arithmetic_of(self).evaluate

    @cached_property
    def evaluate_leaf(self) -> Callable[[Term], Number]:
        return Runtime.arithmetic_of(self).evaluate_leaf

    @cached_property
    def write_output(self) -> Callable[[str], None]:
        return Runtime.output_of(self).write_output

    def refuse_date_comparison(self, left: Term, right: Term) -> None:
        Runtime.arithmetic_of(self).refuse_date_comparison(left, right)

    def as_term(self, value: object) -> Term:
        return as_result(self.decimals, value)
