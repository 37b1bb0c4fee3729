"""Run the goals of a test within its limits, note their effects, and explain their results."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from inference import explain
from inference.errors import Halt, LimitError, PrologError
from inference.explain.explanation import Explanation
from inference.explain.why_not.tree import build_why_not
from inference.kernel.constants.layout import Pred
from inference.runtime.answer_iteration import AnswerIterator
from inference.runtime.prepared_goals import PreparedGoal
from inference.runtime.runtime import Runtime
from inference.runtime.undecided import UndecidedError
from inference.tools.test.units import Unit
from kb.clauses import key_of, unqualified
from kb.errors import HornbookError
from kb.terms import Compound, Term, Var, subterms, variables
from kb.writer import write_term

MAX_SHOWN_CHARACTERS = 1000  # of a value in a report
MAX_SUBTERMS = 100_000  # of a term that is looked into; one that shares its parts may have 2^60
HUGE_DEPTH = 6  # to which a larger one is shown
# These hold and bind nothing, so once they have run, the goals after them explain a failure.
PREPARATIONS = ("assert", "asserta", "assertz", "retractall", "write", "writeln", "print", "nl")


class TestOverLimit(Exception):
    """A goal went over its time or its inferences, whether or not it caught that."""

    def __init__(self, resource: str, error: PrologError | None) -> None:
        self.resource = resource
        self.error = error


class Fixture:
    """A unit and the runtime that its tests run in. It also records what the latest goal did."""

    def __init__(self, runtime: Runtime, unit: Unit) -> None:
        self.runtime = runtime
        self.unit = unit
        self.is_dirty = False  # some goal has had an effect
        self.had_effects = False
        self.failed_assertions: list[Term] = []  # the first assertion that failed
        self._inferences = 0

    def once(self, goal: Term, wanted: Sequence[Var], module: str = "") -> list[Term] | None:
        """Return the wanted values in a goal's first answer, or None, and note its effects.

        Raises HornbookError, Halt and LimitExceeded.
        """
        runtime, generation = self.runtime, self.runtime.own_generation
        search = runtime.search(goal, module or self.unit.module, wanted, runtime.limits, {})
        self.failed_assertions = search.broken_assertions = []
        error = None
        try:
            try:
                values = search.next()
            finally:
                search.close()
        except PrologError as raised:
            if not search.watchdog.exceeded:
                raise
            error = raised if isinstance(raised, LimitError) else None
        finally:
            self._inferences = search.inferences
            self.had_effects = search.had_effects or generation != runtime.own_generation
            self.is_dirty |= self.had_effects
        if search.watchdog.exceeded:
            raise TestOverLimit(search.watchdog.exceeded, error)
        if values is None and search.undecided:
            raise UndecidedError.about("it", search.undecided)
        return values

    def bound_by(self, goal: Term, term: Term) -> Term | None:
        """Return a term as a goal's first answer leaves it, or None."""
        copy, own = Var(), variables(term)
        values = self.once(
            Compound(",", (Compound("call", (goal,)), Compound("=", (copy, [term, [*own]])))),
            [copy],
        )
        return None if values is None else _renamed(values[0], own)

    def bound_by_each(self, goal: Term, term: Term) -> list[Term]:
        """Return a term as each of a goal's answers leaves it."""
        copies, own = Var(), variables(term)
        (found,) = self.once(Compound("findall", ([term, [*own]], goal, copies)), [copies]) or [[]]
        assert isinstance(found, list)
        return [_renamed(copy, own) for copy in found]

    def why_not(self, goal: Term) -> Explanation | None:
        """Explain why a goal has no answer. That has no effects."""
        while isinstance(goal, Compound) and key_of(goal) == (",", 2):
            first = key_of(unqualified(goal.args[0], "")[1])
            if not first or first[0] not in PREPARATIONS:
                break
            goal = goal.args[1]
        if is_huge(goal):
            return None
        with suppress(HornbookError):
            return build_why_not(self.runtime, self._question(goal), False, self._inferences)
        return None

    def proof(self, goal: Term) -> Explanation | None:
        """Explain why a goal has an answer, unless running it again would repeat an effect."""
        if not self.had_effects:
            query = AnswerIterator(
                self.runtime, self._question(goal), self.runtime.limits, explain=True
            )
            with suppress(HornbookError, Halt), query:
                next(query, None)
                return explain.latest_proof(self.runtime, query)
        return None

    def _question(self, goal: Term) -> PreparedGoal:
        return PreparedGoal(self.unit.module, goal, {}, {})

    def shadowed_predicates(self) -> list[str]:
        """Return the predicates that have clauses both in the unit and in the module around it."""
        store = self.runtime.store
        outer = store.defined(self.unit.outer)
        return [
            self.show(Compound("/", key))
            for key, pred in store.defined(self.unit.module).items()
            if key in outer and store.get(pred, Pred.LIVE)
        ]

    def show(self, term: Term) -> str:
        operators = self.runtime.modules[self.unit.module].syntax.operators
        names = {each: "_" if each.name[0] == "_" else each.name for each in variables(term)}
        depth = HUGE_DEPTH if is_huge(term) else 0
        text = write_term(term, operators, quoted=True, spacing=True, names=names, max_depth=depth)
        return text if len(text) <= MAX_SHOWN_CHARACTERS else f"{text[:MAX_SHOWN_CHARACTERS]} ..."


def is_huge(term: Term) -> bool:
    return next(islice(subterms(term), MAX_SUBTERMS, None), None) is not None


def _renamed(copy: Term, own: list[Var]) -> Term:
    """Return the term in a copy of `[Term, Variables]`, with the names that its variables had."""
    assert isinstance(copy, list) and isinstance(copy[1], list)
    for old, new in zip(own, copy[1], strict=True):
        if isinstance(new, Var):
            object.__setattr__(new, "name", old.name)  # no one else has these variables yet
    return copy[0]
