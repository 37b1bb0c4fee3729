"""A rule that fails in a recursion: the way that comes nearest to holding, or else its reach."""

from typing import Any, NamedTuple

from inference.explain.builtin_sentences import is_plain
from inference.explain.why_not.failures import Body, Failure
from inference.explain.why_not.search import WhyNotSearch
from inference.explain.why_not.words import Words, joined, value_words
from inference.kernel.constants.layout import Shape
from inference.program.call_graph import on_cycles
from inference.program.catalogue import describe_clause
from kb.clauses import Key, goals, key_of, most_general
from kb.terms import Compound, Term, Var, compound, subterms

FEWEST_REACHED = 3  # that are summed up; fewer are shown one by one
MOST_NAMED = 5  # of those reached
FAILED = "failed", 5
LINKS = {("nearest", 1), ("deeper", 2)}


class Explored(NamedTuple):
    """What a recursion has to show: an attempt that is `nearest`, or words for its `reach`."""

    nearest: Any = None
    reach: Words | None = None


class Scope(NamedTuple):
    """The predicates below one: those that are `recursive`, and those whose rules are `opened`."""

    recursive: set[Key | None]
    opened: list[Term]


class Recursions:
    """Has `rules/library/nearest_way.pl` explore the recursions that a why-not meets."""

    def __init__(self, search: WhyNotSearch) -> None:
        self._search, self._runtime = search, search.runtime
        self._scopes: dict[int, Scope] = {}

    def explore(
        self, failure: Failure, pred: int, tries: list[tuple[Body, Any]], takes_facts: bool
    ) -> list[Explored]:
        """Return what can be shown in place of the best try that was found for each rule."""
        nothing = [Explored()] * len(tries)
        if self._search.row is not None or failure.has_guesses or has_structure(failure.goal):
            return nothing
        scope, key = self._scope(pred), key_of(failure.goal)
        if self._indicator(pred) not in scope.opened or _is_within_itself(failure):
            return nothing
        # A summary offers no missing fact, so something else must.
        has_base = takes_facts or any(key not in _called(body) for body, _ in tries)
        return [self._explore_rule(failure.goal, pred, *each, has_base) for each in tries]

    def _explore_rule(
        self, goal: Term, pred: int, body: Body, found: Any, has_base: bool
    ) -> Explored:
        scope = self._scope(pred)
        is_recursive = key_of(goal) in scope.recursive
        if is_recursive:
            called = _called(body)
        else:  # only where an earlier condition may have chosen whom to ask the recursion about
            failed = [x for x in found.args[2] if key_of(x) == FAILED][:1]
            called = {key_of(x.args[2]) for x in failed if x is not found.args[2][0]}
        if scope.recursive.isdisjoint(called) or body.rank < 0:
            return Explored()
        module = self._runtime.store.module(pred)
        results = self._search.nearest_way(module, goal, body.rank, scope.opened)
        if len(results) == 2 and _meets_a_fact(results[1], self._search):
            return Explored(nearest=results[1])
        if results and is_recursive and has_base:
            return Explored(reach=_reach(goal, results[0].args[0], found))
        return Explored()

    def _scope(self, pred: int) -> Scope:
        if pred not in self._scopes:
            graph, store = self._runtime.graph, self._runtime.store
            below = graph.reach(pred).own | {pred}
            cyclic = on_cycles({each: graph.first_step(each).own & below for each in below})
            opened = [self._indicator(x) for x in below if self._may_open(x)] if cyclic else []
            self._scopes[pred] = Scope({store.key(each) for each in cyclic}, opened)
        return self._scopes[pred]

    def _may_open(self, pred: int) -> bool:
        """Tell whether a predicate has rules, all of which may be shown and mean what they say."""
        runtime, store = self._runtime, self._runtime.store
        if self._search.nodes.is_hidden(store.module(pred), most_general(*store.key(pred))):
            return False
        rules = [describe_clause(runtime, each).term for each in store.clauses(pred, Shape.RULE)]
        has_cut = any(part == "!" for rule in rules for part in subterms(rule))
        return bool(rules) and not has_cut and runtime.hooks.form_of(pred) is None

    def _indicator(self, pred: int) -> Term:
        store = self._runtime.store
        return compound(":", store.module(pred), Compound("/", store.key(pred)))


def has_structure(goal: Term) -> bool:
    """Tell whether a goal is about a list or a term, whose facts are the ends of a recursion."""
    arguments = goal.args if isinstance(goal, Compound) else ()
    return not all(is_plain(each) or isinstance(each, Var) for each in arguments)


def _called(body: Body) -> set[Key | None]:
    return {key_of(each.term) for each in goals(body.at(1) or "true", "")}


def _is_within_itself(failure: Failure) -> bool:
    scope = failure.scope
    while scope is not None and key_of(scope.owner.goal) != key_of(failure.goal):
        scope = scope.owner.scope
    return scope is not None


def _meets_a_fact(attempt: Any, search: WhyNotSearch) -> bool:
    """Tell whether a way rests on the program's facts, and is not a count run past its end."""
    store, linker = search.runtime.store, search.runtime.linker
    for outcome in attempt.args[2]:
        module, goal, why = outcome.args[1], outcome.args[2], outcome.args[-1]
        if outcome.functor == "held":
            if linker.own(store.record(module, *(key_of(goal) or ("", 0)))):
                return True
        elif key_of(why) in LINKS and _meets_a_fact(why.args[-1], search):
            return True
    return False


def _reach(goal: Term, calls: list[Any], found: Any) -> Words | None:
    """Name the values that take the place of one of a goal's in its recursion, if all fail."""
    same = [each.args for each in calls if key_of(each.args[0]) == key_of(goal)]
    if not isinstance(goal, Compound) or any(holds == "true" for _, holds in same):
        return None
    if len(same) == _steps_followed(found):
        return None
    columns = [
        (start, [*dict.fromkeys(call.args[at] for call, _ in same if call.args[at] != start)])
        for at, start in enumerate(goal.args)
        if not any(isinstance(each, Var) for each in (start, *(x.args[at] for x, _ in same)))
    ]
    varied = [column for column in columns if column[1]]
    if len(varied) != 1 or len(varied[0][1]) < FEWEST_REACHED:
        return None
    start, values = varied[0]
    names: list[Words] = [[value_words(each)] for each in values]
    if len(names) > MOST_NAMED + 1:
        names[MOST_NAMED:] = [[f"{len(names) - MOST_NAMED:,} more"]]
    return [value_words(start), " leads to ", *joined(names), ", and it fails for each of them too"]


def _steps_followed(found: Any) -> int:
    """Return how many calls why_not.pl has followed in a row, to the one that fails."""
    reasons = [each.args[4] for each in found.args[2] if key_of(each) == FAILED]
    return sum(why.args[0] + 1 for why in reasons if key_of(why) == ("deeper", 2))
