"""Decide whether a call to pure rules leads to only so many different calls and answers.

It does unless a recursion is fed with what it has made: a term built around one of its values, or a
number worked out from one. Whether a pattern builds a term or takes one apart depends on what is
bound, so each predicate is followed once for each combination of ground arguments.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from enum import IntEnum

from inference.kernel.constants.layout import Shape
from inference.program.linker import Linker
from kb.clauses import operands, parts, unqualified
from kb.support.time_checks import safepoint
from kb.terms import Compound, Term, Var, variables

Pattern = tuple[int, tuple[bool, ...]]  # a predicate, and which of its arguments are ground


class Value(IntEnum):
    """What is known of a term in a clause, from the most to the least."""

    FIXED = 0  # ground, and one of a finite set that the clause's arguments do not widen
    GIVEN = 1  # ground, and at most a part of an argument or of an answer of the recursion
    MADE = 2  # ground, and built or worked out from one that is given
    OPEN = 3  # perhaps not ground


class MayGrow(Exception):
    """The terms of a search may grow for ever."""


class Finiteness:
    """Works out the `Value` of each argument in the answers of each `Pattern`, by iteration."""

    def __init__(self, linker: Linker, component: Callable[[int], int]) -> None:
        self.linker, self.component = linker, component  # which is 0 if not recursive
        self._answers: dict[Pattern, tuple[Value, ...]] = {}
        self._callers: defaultdict[Pattern, set[Pattern]] = defaultdict(set)
        self._pending: dict[Pattern, None] = {}

    def is_finite(self, call: Pattern) -> bool:
        self.answers(call, call)
        try:
            while self._pending:
                self._revise(self._pending.popitem()[0])
        except MayGrow:
            self._answers.clear()
            self._pending.clear()
            return False
        return True

    def answers(self, call: Pattern, caller: Pattern) -> tuple[Value, ...]:
        """Return what is known so far of a call's answers. The caller is revised if it changes."""
        self._callers[call].add(caller)
        if call not in self._answers:
            self._answers[call] = (Value.FIXED,) * len(call[1])
            self._pending[call] = None
        return self._answers[call]

    def _revise(self, call: Pattern) -> None:
        store, found = self.linker.store, self._answers[call]
        for clause in store.clauses(call[0], Shape.OPEN):
            safepoint()
            found = tuple(map(max, found, ClauseValues(self, call).of(*store.contents(clause))))
        is_declared = call[0] in self.linker.table_modes  # the program's word that it ends
        if Value.MADE in found and self.component(call[0]) and not is_declared:
            raise MayGrow
        if found != self._answers[call]:
            self._answers[call] = found
            self._pending.update(dict.fromkeys(self._callers[call]))


class ClauseValues:
    """Follows the values of one clause's variables through its body."""

    def __init__(self, analysis: Finiteness, call: Pattern) -> None:
        self._analysis, self._call = analysis, call
        self._values: dict[Var, Value] = {}  # of the ground variables
        self._shared: set[Var] = set()  # others, which may have been unified with each other

    def of(self, arguments: Sequence[Term], body: Term) -> list[Value]:
        """Return the values of the head's arguments once the body has held."""
        for argument, is_ground in zip(arguments, self._call[1], strict=True):
            if is_ground:
                self._match(argument, Value.GIVEN)
        self._follow(body, self._analysis.linker.store.module(self._call[0]))
        return [self._settled(argument) for argument in arguments]

    def _value(self, term: Term) -> Value:
        if isinstance(term, Var):
            return self._values.get(term, Value.OPEN)
        return self._made_of(term)

    def _made_of(self, term: Term) -> Value:
        value = max(map(self._value, variables(term)), default=Value.FIXED)
        return Value.MADE if value == Value.GIVEN else value

    def _settled(self, term: Term) -> Value:
        """Return the value of a term that others get. It must not be built around a variable."""
        value = self._value(term)
        if value == Value.OPEN and not isinstance(term, Var):
            raise MayGrow
        return value

    def _match(self, term: Term, value: Value) -> None:
        """Note that a term has been unified with one of some value."""
        if value == Value.OPEN:
            self._settled(term)
            self._shared.update(variables(term))
            return
        for variable in variables(term):
            if value == Value.MADE and variable in self._shared and variable not in self._values:
                raise MayGrow
            self._values[variable] = min(value, self._value(variable))

    def _follow(self, body: Term, outer: str) -> None:
        for each in operands(body, ","):
            module, goal = unqualified(each, outer)
            name, arguments = parts(goal) or ("true", ())
            linker = self._analysis.linker
            if callee := linker.own(linker.store.record(module, name, len(arguments))):
                self._follow_call(callee, arguments)
            else:
                self._follow_builtin(goal, module)

    def _follow_builtin(self, goal: Term, module: str) -> None:
        match goal:
            case Compound(";" | "|" as name, _):
                self._follow_branches(operands(goal, name), module)
            case Compound("->" | "*->" | ",", (first, second)):
                self._follow(first, module)
                self._follow(second, module)
            case Compound("=", (left, right)):
                values = self._value(left), self._value(right)
                self._match(left, values[1])
                self._match(right, values[0])
            case Compound("is", (result, expression)):
                self._match(result, min(self._made_of(expression), Value.MADE))
            case Compound("aggregate_all", (operation, inner, result)):
                outer, self._values = self._values, dict(self._values)
                self._follow(inner, module)
                value, self._values = self._made_of(operation), outer
                self._match(result, min(value, Value.MADE))
            case Compound("compare", (order, _, _)):
                self._match(order, Value.FIXED)
            case Compound("member" | "memberchk", (element, list(written))) if variables(written):
                choices = [Compound("=", (element, each)) for each in written]
                self._follow_branches(choices, module)
            case Compound("member" | "memberchk", (element, whole)):
                if self._value(whole) == Value.OPEN:
                    raise MayGrow
                self._match(element, self._value(whole))

    def _follow_branches(self, branches: Sequence[Term], module: str) -> None:
        before, ends = self._values, []
        for branch in branches:
            self._values = dict(before)
            self._follow(branch, module)
            ends.append(self._values)
        self._values = {}
        for variable in set().union(*ends):
            values = [end.get(variable, Value.OPEN) for end in ends]
            if Value.OPEN not in values:
                self._values[variable] = max(values)
            elif Value.MADE in values:
                raise MayGrow

    def _follow_call(self, callee: int, arguments: Sequence[Term]) -> None:
        analysis = self._analysis
        given = [self._value(argument) for argument in arguments]
        found = analysis.answers((callee, tuple(x != Value.OPEN for x in given)), self._call)
        inputs = max((x for x in given if x != Value.OPEN), default=Value.FIXED)
        component = analysis.component(callee)
        is_recursive = component and component == analysis.component(self._call[0])
        if is_recursive and callee not in analysis.linker.table_modes:
            if Value.MADE in map(self._settled, arguments):
                raise MayGrow
            inputs, found = Value.GIVEN, tuple(max(x, Value.GIVEN) for x in found)
        for argument, value in zip(arguments, found, strict=True):
            is_derived = value == Value.GIVEN or (value == Value.MADE and inputs == Value.FIXED)
            self._match(argument, inputs if is_derived else value)
