"""The queries that a why-not runs to see how far a rule's body gets.

They have a budget of inferences and no effects. `rules/library/why_not.pl` walks the body.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from inference.errors import LimitError
from inference.explain.explanation import Proof
from inference.explain.proofs import ProofBuilder
from inference.runtime.runtime import Runtime
from kb.clauses import key_of, operands, unqualified
from kb.errors import HornbookError
from kb.terms import Compound, Term, Var

# In inferences. Each grows with what the failed search itself took.
LEAST_FOR_ONE = 300_000
LEAST_FOR_ALL = 5_000_000
FOR_HINTS = 2_000_000  # in all, and apart from the above, so that no reason is lost to them
RESULT = Var()


class Body(NamedTuple):
    """A body as rules/library/why_not.pl walks it, with its conditions as they are written."""

    items: list[Term]
    conditions: list[Term]


class FailedCondition(NamedTuple):
    """A condition of a rule that failed, in three forms.

    `written` is as it stands in the rule, `called` has the bindings that it was called with, and
    `goal` also has those that later conditions made.
    """

    module: str
    goal: Term
    called: Term
    written: Term


@dataclass(slots=True)
class PartialProof:
    """The attempt at a rule's body that got furthest. `head` is the goal with its bindings."""

    head: Term
    conditions: list[Proof | FailedCondition] = field(default_factory=list)
    unchecked: list[Term] = field(default_factory=list)  # as written
    stopped: Term | None = None  # at this condition, which has an effect
    committed: bool = False  # by a cut
    complete: bool = True  # the budget let every try be made


class ConditionSearch:
    """Runs the queries that why-nots need. It can be reused while the rules stay the same.

    Unless it is `proving`, a placeholder stands for the proof of every condition that held.
    """

    def __init__(self, runtime: Runtime, every: bool, proving: bool) -> None:
        self._runtime = runtime
        self.every = every
        self.builder = ProofBuilder(runtime)
        self._mode = "every" if every else "first"
        self._proving = "true" if proving else "false"
        self._stand_in = Proof("builtin", "true", self.builder.nodes.wording)

    def begin(self, spent: int, row: Sequence[Term] | None) -> None:
        """Start on a goal that failed after `spent` inferences, perhaps for one `row` of many."""
        self.row = row
        self._about: Term = [] if row is None else Compound("row", (list(row),))
        self._for_one = replace(self._runtime.limits, inferences=LEAST_FOR_ONE + 4 * spent)
        self._left = {"reasons": LEAST_FOR_ALL + 20 * spent, "hints": FOR_HINTS}
        self.builder = ProofBuilder(self._runtime, self.builder.nodes)

    def _solutions(
        self, module: str, goal: Term, wanted: Var, most: int | None, budget: str = "reasons"
    ) -> tuple[list[Any], bool]:
        """Return a variable's value in each answer, and whether the search ended by itself."""
        limits, left = self._for_one, max(0, self._left[budget])
        if left < (limits.inferences or 0):
            limits = replace(limits, inferences=left)
        search = self._runtime.search(goal, module, [wanted], limits, {})
        search.forbid_effects()
        search.keep_proofs_in(self.builder.stores)
        search.keeps_unknowns = True
        found: list[Term] = []
        try:
            while len(found) != most and (values := search.next()):
                found += values
        except HornbookError as error:  # a Python predicate may refuse a goal that is only tried
            if isinstance(error, LimitError) and "time limit" in error.message:
                raise
            return found, False
        finally:
            search.close()
            self._left[budget] -= search.inferences
        return found, True

    def words(self, module: str, goal: Term, plain: str, worded: str) -> str:
        """Put a goal into the `worded` frame if it has a doc comment, else into the `plain` one."""
        template, values = self.builder.nodes.documented(module, goal)
        sentence = self.builder.nodes.wording.clause(goal, template, values)
        return (worded if template else plain).format(sentence)

    def values(self, module: str, goal: Term, wanted: Term, most: int) -> list[Term]:
        """Return what a term is in each of a goal's first answers."""
        if isinstance(wanted, Var):
            return self._solutions(module, goal, wanted, most)[0]
        result = Var()
        both = Compound(",", (goal, Compound("=", (result, wanted))))
        return self._solutions(module, both, result, most)[0]

    def hints(self, module: str, goal: Term, wanted: Var, most: int) -> list[Term]:
        """Return what `values` would, but within the smaller budget for optional hints."""
        return self._solutions(module, goal, wanted, most, "hints")[0]

    def proofs(self, module: str, goal: Term, most: int) -> list[tuple[Proof, ...]]:
        """Return the steps of each of a goal's first proofs."""
        recorded = Var()
        explain = Compound("$record", (Compound(":", (module, goal)), recorded))
        found = self._solutions("system", explain, recorded, most)[0]
        return [self.builder.build([each]) for each in found]

    def prove(self, module: str, goal: Term) -> list[Proof]:
        """Return the steps of a goal's first proof."""
        return [step for steps in self.proofs(module, goal, 1) for step in steps]

    def body(self, module: str, body: Term, written: Term) -> Body:
        conditions: list[Term] = []
        return Body(self._items(module, body, written, conditions), conditions)

    def prove_partly(self, goal: Term, head: Term, body: Body) -> PartialProof | None:
        """Try a body whose head is unified with a goal, or return None if those do not unify."""
        how = self._mode, self._about, self._proving
        query = Compound("$attempt", (goal, head, body.items, *how, RESULT))
        found, complete = self._solutions("system", query, RESULT, None)
        if not found:
            return None if complete else PartialProof(goal, complete=False)
        instance, outcomes = found[-1].args
        proof = PartialProof(instance, complete=complete)
        for outcome in outcomes:
            self._add_outcome(proof, outcome, body.conditions)
        return proof

    def _add_outcome(self, proof: PartialProof, outcome: Any, conditions: list[Term]) -> None:
        if type(outcome) is str:
            if outcome == "cut":
                proof.committed = True
            else:
                proof.conditions.append(self._stand_in)
        elif outcome.functor == "held":
            proof.conditions += self.builder.build(outcome.args[0])
        elif outcome.functor == "failed":
            number, qualified, called = outcome.args
            module, goal = unqualified(qualified, "user")
            failure = FailedCondition(
                module, goal, unqualified(called, "user")[1], conditions[number]
            )
            proof.conditions.append(failure)
        elif outcome.functor == "unchecked":
            proof.unchecked.append(conditions[outcome.args[0]])
        else:
            proof.stopped = conditions[outcome.args[0]]

    def _items(self, module: str, body: Term, written: Term, conditions: list[Term]) -> list[Term]:
        """Return a body in the form that rules/library/why_not.pl walks."""
        items: list[Term] = []
        goals, texts = operands(body, ","), operands(written, ",")
        for goal, text in zip(goals, texts if len(texts) == len(goals) else goals, strict=True):
            text = text if key_of(text) == key_of(goal) else goal
            inner, plain = unqualified(goal, module)
            if plain is not goal:
                items += self._items(inner, plain, unqualified(text, module)[1], conditions)
            elif _branches(goal) and (branches := _branches(text) or _branches(goal)):
                kind, test, then, otherwise = _branches(goal) or branches
                conditions.append(branches[1])
                number = len(conditions) - 1
                near = self._items(module, then, branches[2], conditions)
                far = self._items(module, otherwise, branches[3], conditions)
                items.append(
                    Compound("if", (number, kind, Compound(":", (module, test)), near, far))
                )
            elif goal == "!":
                items.append("cut")
            elif goal != "true":
                conditions.append(text)
                key = key_of(goal)
                own = key and self._runtime.linker.own(self._runtime.store.record(module, *key))
                role = "gives" if own or key in (("=", 2), (";", 2), ("member", 2)) else "tests"
                items.append(
                    Compound("goal", (len(conditions) - 1, role, Compound(":", (module, goal))))
                )
        return items


def _branches(goal: Term) -> tuple[str, Term, Term, Term] | None:
    """Return the arrow, the condition and the two branches of an if-then-else."""
    match goal:
        case Compound(";", (Compound("->" | "*->" as arrow, (test, then)), otherwise)):
            return arrow, test, then, otherwise
        case Compound("->" | "*->" as arrow, (test, then)):
            return arrow, test, then, "fail"
    return None
