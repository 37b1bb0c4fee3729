"""Who was in a count, a sum or a list that a test found wanting, and who was left out and why."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from inference.explain.builtin_sentences import is_plain
from inference.explain.substitution import Substitution
from inference.explain.tallies import GATHERERS, gathered_goal
from inference.explain.why_not.failures import Failure, Source
from inference.explain.why_not.search import WhyNotSearch
from kb.clauses import key_of, parts, unqualified
from kb.terms import Compound, Number, Term, Var, compound, variables

MOST_CASES = 200  # that are sorted into those counted and those left out
MOST_EXPLAINED = 10  # of those left out
MOST_STEPS = 300  # of a proof, in which a count is looked for
MOST_LINKS = 4  # between a list and the value that is tested
FILTERS = {("include", 3): False, ("exclude", 3): True}  # whether each keeps what fails


class Case(NamedTuple):
    """Someone who might have been counted, and the goal that decides it, with its general form."""

    who: Term
    module: str
    goal: Term
    written: Term


class Tally(NamedTuple):
    """Who was counted, who was not and why, and how many more were not."""

    counted: list[Term]
    left_out: list[tuple[Term, Failure]]
    more: int


class Tallies:
    """Finds the count behind a value. `explain` gives the failure of a case that was left out."""

    def __init__(self, search: WhyNotSearch, explain: Callable[[str, Term, Term], Failure]) -> None:
        self._search, self._explain = search, explain
        self._may_gather: dict[tuple[str, str, int], bool] = {}
        self._is_busy = False

    def behind(self, source: Source, subjects: list[Term]) -> Tally | None:
        """Return the tally of the first count that went into a value, if there is one."""
        if self._is_busy:
            return None
        for module, goal in self._gatherings(source, MOST_LINKS):
            return self.of(module, goal, subjects)
        return None

    def of(self, module: str, goal: Compound, subjects: list[Term]) -> Tally | None:
        """Return the tally of a goal that gathers or filters. `subjects` are whom it is about."""
        if self._is_busy or not _gathers(goal):
            return None
        self._is_busy = True  # the counts within a count would multiply
        try:
            counted: list[Term] = []
            failed: list[Case] = []
            for case in self._cases(module, goal, subjects):
                if self._search.fails(case.module, case.goal):
                    failed.append(case)
                elif case.who not in counted and self._search.holds(case.module, case.goal):
                    counted.append(case.who)
            firsts = {repr(case.who): case for case in reversed(failed) if case.who not in counted}
            cases = [case for case in failed if firsts.get(repr(case.who)) is case]
            left_out = [(case.who, self._explain(*case[1:])) for case in cases[:MOST_EXPLAINED]]
        finally:
            self._is_busy = False
        return Tally(counted, left_out, len(cases) - len(left_out)) if counted or cases else None

    def _cases(self, module: str, goal: Compound, subjects: list[Term]) -> list[Case]:
        """Return all the cases, or none if they are too many to go through."""
        key = goal.functor, len(goal.args)
        if key in FILTERS:
            items = goal.args[1] if isinstance(goal.args[1], list) else []
            tests: list[Term] = [compound("call", goal.args[0], item) for item in items]
            tests = [compound("\\+", each) if FILTERS[key] else each for each in tests]
            pairs = zip(items, tests, strict=True) if len(items) <= MOST_CASES else ()
            return [Case(item, module, test, test) for item, test in pairs]
        gathered = gathered_goal(goal) if key in GATHERERS else goal.args[1]
        module, inner = unqualified(gathered, module)
        who: list[Term] = [*variables(inner)]
        if not who:
            return []
        candidate = compound("$candidate", compound(":", module, inner), subjects)
        distinct = compound("distinct", who, compound(":", "system", candidate))
        found = self._search.values("system", distinct, who, MOST_CASES + 1)
        cases = []
        for values in found if len(found) <= MOST_CASES else ():
            given = Substitution(zip(variables(inner), values, strict=True))
            names = sorted(filter(is_plain, values), key=lambda each: isinstance(each, Number))
            if names:
                cases.append(Case(names[0], module, given.apply(inner), inner))
        return cases

    def _gatherings(self, source: Source, links: int) -> Iterator[tuple[str, Compound]]:
        module, goal = source.module, source.goal
        runtime = self._search.runtime
        key = module, goal.functor, len(goal.args)
        if key not in self._may_gather:
            pred = runtime.linker.own(runtime.store.record(*key))
            calls = runtime.graph.reach(pred).library if pred else ()
            self._may_gather[key] = not pred or any(_gathers(call.term) for _, call in calls)
        if not self._may_gather[key]:
            return
        if runtime.linker.own(runtime.store.record(*key)):
            if len(goal.args) > 1 or self._search.row is None:  # or it is the same for every row
                yield from self._within(module, goal)
        elif _gathers(goal):
            yield module, goal
        elif links:
            for variable in variables(list(source.written.args)):
                earlier = source.attempt.source_of(variable)
                if earlier and earlier.goal is not goal:
                    yield from self._gatherings(earlier, links - 1)

    def _within(self, module: str, goal: Term) -> Iterator[tuple[str, Compound]]:
        """Yield the counts in a goal's proof, the nearest to the top first."""
        pending = list(self._search.prove(module, goal))
        for step in pending:
            if step.kind == "builtin" and isinstance(step.goal, Compound) and _gathers(step.goal):
                yield module, step.goal
            elif len(pending) < MOST_STEPS and not step.is_hidden:
                pending += step.because


def _gathers(goal: Term) -> bool:
    key = key_of(goal)
    return key in GATHERERS or key in FILTERS or key == ("findall", 4)


def subjects_of(failure: Failure) -> list[Term]:
    """Return the values that the rule of a failed condition was asked about."""
    owner = failure.scope.owner if failure.scope else failure
    arguments = (parts(owner.goal) or ("", ()))[1]
    return [each for each in arguments if not isinstance(each, Var | Compound | list)]
