"""Why the earlier clauses of a predicate did not apply, where they would have cut this one off.

In `rate(Person, 0) :- exempt(Person), !.  rate(_, 20).` the reason for 20 is that nobody is exempt.
The machine came to the later clause, so the goals before each earlier cut have failed.
"""

from inference.explain.substitution import Substitution
from inference.kernel.constants.layout import Clause, Pred, Shape
from inference.runtime.runtime import Runtime
from kb.clauses import conjunction, operands
from kb.terms import Compound, Term, Var, substituted, variables

MOST_CLAUSES = 50  # of a predicate whose earlier guards are reasons
Guarded = tuple[list[Term], Term]  # the arguments of a rule's head, and its goals before a cut


class Guards:
    """The guards of each predicate's rules, read on first use."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._before: dict[int, dict[int, list[Guarded]]] = {}  # by the predicate and the rank

    def failed(self, pred: int, rank: int, arguments: tuple[Term, ...], open_: int) -> list[Term]:
        """Return the guards that failed before a clause gave an answer with these arguments.

        Bit N of `open_` says that argument N was a variable in the call.
        """
        if pred not in self._before:
            self._before[pred] = self._read(pred)
        found = []
        for head, guard in self._before[pred].get(rank, ()):
            given = [
                each for n, each in enumerate(zip(head, arguments, strict=True)) if ~open_ >> n & 1
            ]
            values = Substitution()
            for pair in given:
                values.match(*pair)
            if all(values.apply(own) == argument for own, argument in given):
                found.append(values.apply(guard))
        return found

    def _read(self, pred: int) -> dict[int, list[Guarded]]:
        store, before, earlier = self._runtime.store, {}, list[Guarded]()
        for clause in store.clauses(pred) if store.get(pred, Pred.LIVE) <= MOST_CLAUSES else ():
            source = self._runtime.origins.source(store.get(clause, Clause.ORIGIN))
            if source is None or source.bundled:
                return {}  # told clauses come and go, and bundled rules word their own cases
            before[store.get(clause, Clause.RANK)] = earlier
            if store.shape(clause) == Shape.RULE:
                head, body = store.contents(clause)
                goals = operands(body, ",")
                if "!" in goals[1:]:
                    earlier = [*earlier, (head, _guard(head, goals[: goals.index("!")]))]
        return before


def _guard(head: list[Term], goals: list[Term]) -> Term:
    """Return some goals as one, with a value in place of each name that `Limit = 5` gives it."""
    kept: list[Term] = []
    named: dict[Var, Term] = {}
    for goal in goals:
        match goal := substituted(goal, named):
            case Compound("=", (Var() as name, value)) if name not in variables(
                [head, kept, value]
            ):
                named[name] = value
            case _:
                kept.append(goal)
    return conjunction(kept)
