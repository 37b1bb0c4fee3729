"""Finding how far a body gets, within a budget and without effects."""

from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TYPE_CHECKING

from inference.bodies import key_of, operands, unqualified
from inference.errors import LimitError
from inference.proofs.building import Builder
from inference.proofs.nodes import Proof
from kb.errors import HornbookError
from kb.terms import Compound, Term, Var

if TYPE_CHECKING:
    from inference.runtime import Runtime

# In inferences. Each grows with what the failed search itself took.
LEAST_FOR_ONE = 300_000
LEAST_FOR_ALL = 5_000_000


@dataclass(frozen=True)
class Failure:
    """A failed condition: as later ones left it, as it was `called`, and as it is `written`."""

    module: str
    goal: Term
    called: Term
    written: Term


@dataclass
class Attempt:
    """The best try at a body. `head` is the goal as that try left it."""

    head: Term
    conditions: list[Proof | Failure] = field(default_factory=list)
    unchecked: list[Term] = field(default_factory=list)  # as written
    stopped: Term | None = None  # at this condition, which has an effect
    committed: bool = False  # by a cut
    complete: bool = True  # the budget let every try be made


class Searcher:
    """Runs the queries of one why-not."""

    def __init__(self, runtime: "Runtime", spent: int, every: bool) -> None:
        self._runtime = runtime
        self._every = every
        self._for_one = LEAST_FOR_ONE + 4 * spent
        self._left = LEAST_FOR_ALL + 20 * spent
        self._lemmas: list[Term] = []
        self.builder = Builder(runtime, self._lemmas)

    def _solutions(
        self, goal: Term, wanted: list[Var], most: int | None
    ) -> tuple[list[list[Term]], bool]:
        """Return the values in a goal's answers, and whether the search ended by itself."""
        runtime = self._runtime
        limits = replace(runtime.limits, inferences=max(0, min(self._for_one, self._left)))
        search = runtime.search(goal, "system", wanted, limits, {})
        search.forbid_effects()
        search.lemmas = self._lemmas
        found: list[list[Term]] = []
        try:
            found.extend(islice(iter(search.next, None), most))
        except HornbookError as error:  # a Python predicate may refuse a goal that is only tried
            if isinstance(error, LimitError) and "time limit" in error.message:
                raise
            return found, False
        finally:
            search.close()
            self._left -= search.inferences
        return found, True

    def words(self, module: str, goal: Term, plain: str, worded: str) -> str:
        """Put a goal into the `worded` frame if it has a doc comment, else into the `plain` one."""
        template, values = self.builder.documented(module, goal)
        sentence = self.builder.wording.clause(goal, template, values)
        return (worded if template else plain).format(sentence)

    def values(self, module: str, goal: Term, wanted: Term, most: int) -> list[Term]:
        """Return what a term is in each of a goal's first answers."""
        result = Var()
        both = Compound(",", (Compound(":", (module, goal)), Compound("=", (result, wanted))))
        return [values[0] for values in self._solutions(both, [result], most)[0]]

    def prove(self, module: str, goal: Term) -> list[Proof]:
        """Return the steps of a goal's first proof."""
        recorded = Var()
        explain = Compound("$explain", (Compound(":", (module, goal)), recorded))
        match self.values("system", explain, recorded, 1):
            case [Compound("-", (_, list(steps)))]:
                return [self.builder.build(step) for step in steps]
        return []

    def attempt(
        self, module: str, goal: Term, head: Term, body: Term, written: Term
    ) -> Attempt | None:
        """Try a body whose head is unified with a goal, or return None if those do not unify."""
        conditions: list[Term] = []
        result = Var()
        items = self._items(module, body, written, conditions)
        mode = "every" if self._every else "first"
        query = Compound("$attempt", (goal, head, items, mode, result))
        found, complete = self._solutions(query, [result], None)
        match found[-1:]:
            case [[Compound("-", (instance, list(outcomes)))]]:
                attempt = Attempt(instance, complete=complete)
                for outcome in outcomes:
                    self._note(attempt, outcome, conditions)
                return attempt
        return None if complete else Attempt(goal, complete=False)

    def _note(self, attempt: Attempt, outcome: Term, conditions: list[Term]) -> None:
        match outcome:
            case Compound("held", (list(steps),)):
                attempt.conditions += map(self.builder.build, steps)
            case Compound("failed", (int(number), qualified, called)):
                module, goal = unqualified(qualified, "user")
                failure = Failure(module, goal, unqualified(called, "user")[1], conditions[number])
                attempt.conditions.append(failure)
            case Compound("unchecked", (int(number),)):
                attempt.unchecked.append(conditions[number])
            case Compound("effect", (int(number),)):
                attempt.stopped = conditions[number]
            case "cut":
                attempt.committed = True

    def _items(self, module: str, body: Term, written: Term, conditions: list[Term]) -> list[Term]:
        """Return a body in the form that rules/library/attempt.pl walks."""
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
