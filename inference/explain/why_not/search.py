"""The queries that a why-not runs. They have no effects, and share one budget and one deadline."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from inference.errors import LimitError
from inference.explain.explanation import Explanation
from inference.explain.nodes import NodeMaker
from inference.explain.proofs import ProofBuilder
from inference.kernel.proof_reader import Log
from inference.runtime.limits import Limits
from inference.runtime.runtime import Runtime
from inference.runtime.runtime_base import query_clock
from kb.errors import HornbookError
from kb.terms import Compound, Term, Var

# In inferences. Each grows with what the failed search itself took.
LEAST_FOR_ONE = 300_000
LEAST_FOR_ALL = 5_000_000
FOR_HINTS = 2_000_000  # in all, and apart from the above, so that no reason is lost to them
FOR_RECURSIONS = 10_000_000  # likewise
MOST_GOALS = 600  # looked into
RESULT, OUTCOME, PROOF = Var(), Var(), Var()


class WhyNotSearch:
    """Runs the queries that why-nots need. It can be reused while the rules stay the same.

    With `every`, a try at a rule goes on past a condition that fails.
    """

    def __init__(self, runtime: Runtime, every: bool, limits: Limits) -> None:
        self.runtime, self.every = runtime, every
        self.nodes = NodeMaker(runtime)
        self.wording = self.nodes.wording
        self.stopped = ""  # the words for a limit that a query has met
        self._limits = limits
        self._rationed: dict[int, Limits] = {}
        self._store: Any = None  # of what `packed` gives
        docs = runtime.origins.docs.items()
        hidden: list[Term] = [Compound("/", key) for (_, key), doc in docs if doc.is_hidden]
        self._program = hidden, "true" if runtime.hooks.rule_forms else "false", MOST_GOALS
        self._mode = "every" if every else "first"
        self.begin(0, None, None)

    def begin(self, spent: int, row: Sequence[Term] | None, started: float | None) -> None:
        """Start on a goal that failed after `spent` inferences, perhaps for one `row` of many.

        The time limit counts from now, or from when the goal `started` by `query_clock`.
        """
        self.row, self._deadline = row, self._limits.seconds
        if self._deadline is not None:
            self._deadline += query_clock(self.runtime) if started is None else started
        self._for_one = LEAST_FOR_ONE + (8 << spent.bit_length())
        self._left = LEAST_FOR_ALL + 40 * spent
        self._hints_left, self._recursions_left = FOR_HINTS, FOR_RECURSIONS
        self._builder: ProofBuilder | None = None
        self.is_general = True  # what was found follows from the diagnosis alone

    @property
    def builder(self) -> ProofBuilder:
        """The builder of this why-not's proofs."""
        if self._builder is None:
            self._builder = ProofBuilder(self.runtime, self.nodes)
        return self._builder

    def diagnose(self, module: str, goal: Term) -> Any:
        """Return the outcome that why_not.pl gives for a failed goal, or None at a limit.

        A budget for each rule is slow to keep, so there is none unless one for all is too small.
        """
        qualified = Compound(":", (module, goal))
        row: Term = [] if self.row is None else Compound("row", (list(self.row),))
        budget: Term = "none"
        allowed = self._for_one
        for _ in range(2):
            settings = Compound("search", (self._mode, row, budget, *self._program))
            query = Compound("$why_not", (qualified, settings, OUTCOME))
            if found := self._solutions("system", query, OUTCOME, 1, allowed):
                return found[0]
            budget = Compound("budget", (self._for_one, self._left // 2))
            allowed = self._left
        return None

    def nearest_way(self, module: str, goal: Term, rule: int, opened: list[Term]) -> list[Any]:
        """Return the results of nearest_way.pl for a rule, as far as half its budget goes."""
        settings = Compound("search", (self._mode, [], "none", *self._program))
        qualified = Compound(":", (module, goal))
        query = Compound("$nearest_way", (qualified, rule, opened, settings, OUTCOME))
        left, self._left = self._left, self._recursions_left
        try:
            return self._solutions("system", query, OUTCOME, 2, max(0, self._left // 2))
        finally:
            self._recursions_left, self._left = self._left, left

    def packing(self, module: str, goal: Term, keys: Sequence[Var]) -> Term:
        """Return the query for `packed`, for a goal whose `keys` get their values from each row."""
        settings: tuple[Term, ...] = self._mode, list(keys), *self._program
        return Compound("$packed_why_not", (module, goal, *settings, RESULT))

    def packed(self, query: Term, given: dict[Var, Term]) -> Log | None:
        """Return what `diagnose` would, as a log of one step that lasts until the next call.

        That is None unless it is quickly found.
        """
        limits, stores = self._limits_for(self._for_one), {}
        if self._store is not None:
            stores[0], self._store.top = self._store, 1
        search = self.runtime.search(query, "system", [RESULT], limits, given)
        search.forbid_effects()
        search.keep_proofs_in(stores)
        try:
            found: Any = search.next()
        except HornbookError:
            return None
        finally:
            search.close()
        self._store = stores.get(0)
        return Log(self._store, found[0].args[1]) if found else None

    def values(self, module: str, goal: Term, wanted: Term, most: int) -> list[Any]:
        """Return what a term is in each of a goal's first answers."""
        self.is_general = False
        if isinstance(wanted, Var):
            return self._solutions(module, goal, wanted, most, self._for_one)
        both = Compound(",", (goal, Compound("=", (RESULT, wanted))))
        return self._solutions(module, both, RESULT, most, self._for_one)

    def holds(self, module: str, goal: Term) -> bool:
        return bool(self.values(module, goal, Var(), 1))

    def fails(self, module: str, goal: Term) -> bool:
        """Tell whether a goal is sure to fail, which one that meets an error or a limit is not."""
        return self.holds(module, Compound("\\+", (goal,)))

    def hints(self, module: str, goal: Term, wanted: Var, most: int) -> list[Term]:
        """Return what `values` would, but within the smaller budget for optional hints."""
        left, self._left = self._left, self._hints_left
        try:
            return self.values(module, goal, wanted, most)
        finally:
            self._hints_left, self._left = self._left, left

    def nodes_of(self, module: str, goal: Compound) -> tuple[Explanation, ...]:
        """Return the nodes for the steps that a goal of the library gives in one more argument."""
        found = self.values(module, Compound(goal.functor, (*goal.args, PROOF)), PROOF, 1)
        return self.builder.build(found[0]) if found else ()

    def prove(self, module: str, goal: Term) -> tuple[Explanation, ...]:
        """Return the steps of a goal that holds, or the bare goal if it cannot be run again."""
        recorded = Compound("$record", (Compound(":", (module, goal)), PROOF))
        found = self.values("system", recorded, PROOF, 1)
        if found or self.fails(module, goal):  # some rules give a value that they would not accept
            return self.builder.build(found)
        return (self.nodes.builtin(module, goal),)

    def _solutions(
        self, module: str, goal: Term, wanted: Var, most: int, allowed: int
    ) -> list[Any]:
        """Return a variable's value in each answer that comes before an error or a limit."""
        limits = self._limits_for(min(allowed, max(0, self._left)))
        if limits.seconds == 0:
            self.stopped = self._limits.words_for("time")
            return []
        search = self.runtime.search(goal, module, [wanted], limits, {})
        search.forbid_effects()
        search.shown, search.keeps_unknowns = 1, wanted is OUTCOME
        if wanted is PROOF or wanted is OUTCOME:
            search.keep_proofs_in(self.builder.stores)
        found: list[Term] = []
        try:
            while len(found) != most and (values := search.next()):
                found += values
        except LimitError:
            resource = search.watchdog.exceeded or "memory"
            is_budget = resource == "inferences"
            self.stopped = "was too long" if is_budget else self._limits.words_for(resource)
        except HornbookError as error:  # a Python predicate may refuse a goal that is only tried
            self.stopped = f"met an error: {str(error).splitlines()[0]}"
        finally:
            search.close()
            self._left -= search.inferences
        return found

    def _limits_for(self, inferences: int) -> Limits:
        if self._deadline is not None:
            seconds = max(0.0, self._deadline - query_clock(self.runtime))
            return Limits(seconds, inferences, self._limits.memory)
        if inferences != self._for_one:
            return replace(self._limits, inferences=inferences)
        if inferences not in self._rationed:
            self._rationed[inferences] = replace(self._limits, inferences=inferences)
        return self._rationed[inferences]
