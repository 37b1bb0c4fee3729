"""Find which facts a goal can read, as patterns in the goal's variables.

When a fact changes, a forward rule redoes only the firings that agree with it on those variables.
A variable that is bound before the goal may always stand in a pattern. One that the goal binds may
too, if giving it a value early changes nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from inference.kernel.constants.layout import Route, Shape
from inference.program.body_walker import NEGATIONS, Call, calls_in
from inference.program.program import Program
from kb.clauses import Key, goals, most_general, unqualified
from kb.terms import Compound, Term, Var, compound, subterms, variables
from kb.writer import write_canonical

DEEPEST = 12  # rules inside rules, below which a pattern is all variables
COMMITTING = ("!", "->", "*->", "var", "nonvar", "ground")
Values = dict[Var, Term]


class FactPattern(NamedTuple):
    """A pattern for the facts of one predicate that a goal reads.

    The read is `monotone` if adding such facts can never take an answer away.
    """

    pred: int
    pattern: Term  # with its module
    monotone: bool


@dataclass
class GoalReads:
    """The facts that one goal can read, and the library calls that it makes."""

    goal: Term  # with its module
    reads: list[FactPattern] = field(default_factory=list)
    is_lookup: bool = False  # of a predicate that has only ground facts
    is_steadfast: bool = True  # its answers are the same if its outputs are given
    reads_anything: bool = False
    library: list[tuple[int, Call]] = field(default_factory=list)  # the calls that it makes there


def stored_as(program: Program, pred: int, goal: Term) -> Term:
    """Return a goal as `Module:Goal`, with the module and name under which `pred` is defined."""
    name = program.store.key(pred)[0]
    plain = Compound(name, goal.args) if isinstance(goal, Compound) else name
    return compound(":", program.store.module(pred), plain)


def all_facts_of(program: Program, pred: int) -> FactPattern:
    head = most_general(*program.store.key(pred))
    return FactPattern(pred, stored_as(program, pred, head), False)


def facts_read_by(
    program: Program, module: str, goal: Term, bound: set[Var], *, is_declaring: bool = True
) -> GoalReads:
    """Return the facts that a goal can read, given that the `bound` variables have values.

    With `is_declaring`, an undefined predicate that it calls is declared dynamic, as an input whose
    facts have yet to arrive.
    """
    own = set(variables(goal))
    found = _PatternSearch(program, own, is_declaring).of(module, goal)
    if found.is_steadfast or own <= bound:
        return found
    return _PatternSearch(program, own & bound, is_declaring).of(module, goal)


class _PatternSearch:
    """One walk from a goal through the rules that it calls, collecting `FactPattern`s."""

    def __init__(self, program: Program, kept: set[Var], is_declaring: bool) -> None:
        self._program, self._is_declaring = program, is_declaring
        self._kept: Values = {variable: variable for variable in kept}
        self._names = list(kept)
        self._pending: list[tuple[Call, Values, bool, int]] = []
        self._seen: set[tuple[int, str, bool]] = set()

    def of(self, module: str, goal: Term) -> GoalReads:
        self._found = found = GoalReads(Compound(":", (module, goal)))
        self._enter(goal, module, self._kept, True, 0)
        is_single = [each[0].term for each in self._pending] == [unqualified(goal, module)[1]]
        found.is_steadfast &= not any(not each[0].monotone for each in self._pending)
        has_rules = False
        while self._pending:
            has_rules |= self._visit(*self._pending.pop())
        found.is_lookup = is_single and not has_rules and len(found.reads) == 1
        found.is_lookup &= found.is_steadfast
        found.is_steadfast &= bool(found.reads)
        return found

    def _enter(self, body: Term, module: str, values: Values, monotone: bool, depth: int) -> None:
        names = {part.functor if isinstance(part, Compound) else part for part in _named(body)}
        self._found.is_steadfast &= names.isdisjoint(COMMITTING)
        for call in calls_in(body, module, self._library_marks):
            self._pending.append((call, values, monotone and call.monotone, depth))

    def _library_marks(self, module: str, key: Key) -> Sequence[Term]:
        """Return which arguments are goals, for a library predicate only.

        A goal passed to one of the program's own predicates is found where that calls it.
        """
        program = self._program
        is_own = program.linker.own(program.store.record(module, *key))
        return () if is_own else program.graph.marks(module, key)

    def _visit(self, goal: Call, values: Values, monotone: bool, depth: int) -> bool:
        """Note what one goal reads, and tell whether it runs rules."""
        program, store, linker = self._program, self._program.store, self._program.linker
        key, name, arguments = goal.key, goal.key[0], goal.all_args
        if goal.is_unknown:
            self._found.reads_anything, self._found.is_steadfast = True, False
            return False
        record = store.record(goal.module, *key)
        pred = linker.find(record)
        if not (pred or self._is_declaring):
            return False
        if not pred:  # its facts have yet to arrive
            pred = linker.declare(goal.module, *key)
            linker.dynamic.add(pred)
        if store.is_library(pred) or store.routed(pred, Route.BUILTIN):
            self._found.library.append((pred, goal))
            for mark in linker.metas.get(pred, ()):
                self._found.reads_anything |= mark == ":"
                self._found.is_steadfast &= mark == "?" or (key in NEGATIONS and depth > 0)
            return False
        known = [_with_values(each, values) if depth < DEEPEST else Var() for each in arguments]
        pattern = tuple(_with_values(each, self._kept) for each in known)
        rules = store.clauses(pred, Shape.OPEN)
        seen = pred, write_canonical([*self._names, *pattern]), monotone
        if seen not in self._seen:
            self._seen.add(seen)
            head = Compound(name, pattern) if pattern else name
            self._found.reads.append(FactPattern(pred, stored_as(program, pred, head), monotone))
            contents = [store.contents(clause) for clause in rules]
            commits = store.routed(pred, Route.MODED) or any(
                each.term == "!" for _, body in contents for each in goals(body, "")
            )
            self._found.is_steadfast &= not commits
            if commits and monotone:
                self._pending.append((goal, values, False, depth))
            for parameters, body in contents:
                self._enter(
                    body,
                    store.module(pred),
                    _head_bindings(parameters, pattern),
                    monotone,
                    depth + 1,
                )
            self._enter_factors(pred, depth)
        return bool(rules)

    def _enter_factors(self, pred: int, depth: int) -> None:
        """Visit the bodies of the certainty rules for a predicate.

        Evidence can speak against a goal, so nothing that they read is monotone.
        """
        rules = self._program.hooks.factor_rules(pred)
        self._found.reads += [all_facts_of(self._program, rule.holder) for rule in rules[:1]]
        for rule in rules:
            self._enter(rule.body, rule.module, {}, False, depth + 1)


def _named(term: Term) -> list[str | Compound]:
    return [part for part in subterms(term) if isinstance(part, str | Compound)]


def _with_values(term: Term, values: Values, depth: int = 0) -> Term:
    """Return a term with `values` put for its variables.

    Any other variable, and any part that lies too deep, becomes a new variable.
    """
    if isinstance(term, Var):
        return values.get(term, Var())
    if isinstance(term, Compound | list) and depth >= DEEPEST:
        return Var()
    if isinstance(term, Compound):
        return Compound(
            term.functor, tuple(_with_values(each, values, depth + 1) for each in term.args)
        )
    return (
        [_with_values(each, values, depth + 1) for each in term] if isinstance(term, list) else term
    )


def _head_bindings(parameters: list[Term], pattern: tuple[Term, ...]) -> Values:
    """Match a clause's head against a call, and return the values of the head's variables."""
    values: Values = {}
    pending = list(zip(parameters, pattern, strict=True))
    while pending:
        match pending.pop():
            case Var() as variable, value:
                values.setdefault(variable, value)
            case Compound(name, inner), Compound(other, given) if name == other:
                pending += zip(inner, given, strict=False)
    return values
