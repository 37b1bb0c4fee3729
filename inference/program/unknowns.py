"""What is not known: blank cells, the values that are worked out from them, and tests of those.

The kernel runs a derivation under a *condition*, a formula over the tests that it has taken to go
one way (see `kernel.conditions`). This module makes those formulas. Whatever the blanks really
hold, some truth values for the tests describe the real run. So an answer whose condition is always
true is firm, and so is the failure of a goal that has no answer under any condition.

The same test of the same value is the same formula, a value equals at most one constant, and its
bounds are consistent. Nothing else is inferred, and where a formula would be too large a new
variable takes its place. That can leave an answer undecided, but never makes one wrongly firm.
"""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Sequence
from inspect import isgeneratorfunction
from itertools import count
from typing import Any

import cython

from inference.kernel.constants.cells import Order, Tag
from inference.kernel.constants.layout import Shape
from inference.kernel.store_access import Store
from inference.kernel.unknown_values import UNKNOWN
from inference.program.builtin_registry import find_builtin
from inference.program.decision_diagrams import FALSE, TRUE, TooLarge
from kb.clauses import key_of, operands
from kb.data_values import UnknownCell
from kb.support.time_checks import STRIDE, safepoint
from kb.terms import Compound, Number, Term, Var, compound, variables
from kb.writer import write_canonical

if not cython.compiled:
    from inference.program.decision_diagrams import Diagrams

MOST_STEPS = 50_000  # on unknown values, since a blank was last met firmly or for the first time
NODES_PER_STEP = 2  # of the diagrams, which take as long to make
MOST_DEPTH = 24  # of the workings of a value that a program's own rules are still called on
MOST_RELATED = 16  # constants that one value is known to equal at most one of, and bounds
MOST_LISTS = 32  # that are tried in turn where a findall's solutions are in doubt
TABLE_LEVELS = 12  # of the condition of a table's answer, which must stop growing
KEPT_NODES = 200_000  # from one query to the next
SETTERS = ("nb_setval", "b_setval", "set_flag")  # keep a value without looking into it
ENUMERATING = ("between", "arg", "clause", "sub_atom", "sub_string", "atom_concat", "string_concat")
PARTIAL = ("/", "//", "div", "mod", "rem", "rdiv", "sqrt", "log")  # in their last argument
WRITTEN_UNKNOWN = "unknown"
ANY_ORDER = Order.BELOW | Order.SAME | Order.ABOVE


class TooManyCases(Exception):
    """The search under unknown values has gone on so long that it may never end."""


class Cause:
    """What an unknown value or a test comes from."""

    def __init__(
        self,
        blanks: Sequence[int] = (),
        symbols: Sequence[int] = (),
        conditions: Sequence[int] = (),
    ) -> None:
        self.blanks, self.symbols, self.conditions = blanks, symbols, conditions


class Symbol:
    """An unknown value, with the tests that have been made of it.

    It is `vague` if it may stand for several values, so that no two tests of it are related.
    """

    def __init__(self, cause: Cause, depth: int = 0, is_vague: bool = False) -> None:
        self.cause, self.depth, self.is_vague = cause, depth, is_vague
        self.is_other = TRUE  # than every constant that it has been compared with
        self.bounds: list[tuple[Any, bool]] = []  # a number, and "or equal"
        self.below: list[int] = []  # each of those


class Unknowns:
    """An engine's unknown values. The methods after `name_of` are the kernel's."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.blank_numbers = count(1)  # for the empty cells of all tables
        self.blanks: dict[int, Sequence[UnknownCell]] = {}  # the cells behind each that is unknown
        self.plural_blanks: set[int] = set()  # of facts that each stand for any number of facts
        self.skipped_effects: list[int] = []  # the condition of each, in the latest query
        self.unsure_output: list[int] = []  # those, and that of each unknown value written
        self.narrowed_calls: set[Hashable] = set()  # in recorded queries, by a cut in doubt
        self._cuts: dict[int, tuple[int, bool]] = {}  # whether a predicate had any, and when
        self._diagrams = Diagrams()
        self._symbols = [Symbol(Cause())]  # the kernel takes 0 for none
        self._causes = [Cause()]  # of each variable of the diagrams
        self._made: dict[Hashable, int] = {}  # the symbols and tests that are asked for again
        self._vague_tests: set[int] = set()
        self._plural_tests: set[int] = set()
        self._settled: set[int] = set()  # the conditions of answers that no longer grow
        self._met: set[int] = set()
        self._steps_left, self._most_depth = MOST_STEPS, MOST_DEPTH

    def for_query(self, is_alone: bool) -> "Unknowns":
        """Return these for a new query or, if they are many and no other is open, new ones."""
        if is_alone and len(self._diagrams) + len(self._symbols) > KEPT_NODES:
            self._store.db.spaces.clear()
            fresh = Unknowns(self._store)
            fresh.blank_numbers, fresh.blanks = self.blank_numbers, self.blanks
            fresh.plural_blanks = self.plural_blanks
            return fresh
        if is_alone:
            self.unsure_output.clear()
            self.narrowed_calls.clear()
        self._met.clear()
        self._most_depth = MOST_DEPTH
        return self

    def renew_steps(self) -> None:
        """Let a search go on that keeps to a budget of its own."""
        self._steps_left = MOST_STEPS

    def new_blank(self, cells: Sequence[UnknownCell]) -> int:
        number = next(self.blank_numbers)
        self.blanks[number] = cells
        return number

    def cells_of(self, conditions: Sequence[int], terms: Term = "") -> list[UnknownCell]:
        """Return the cells that some conditions and the unknown values in a term rest on."""
        return self.cells_behind(self.blanks_of(conditions, terms))

    def blanks_of(self, conditions: Sequence[int], terms: Term = "") -> set[int]:
        return self.blanks_behind([cause_of(conditions, terms)])

    def blanks_behind(self, causes: Iterable[Cause]) -> set[int]:
        pending = [*causes]
        blanks: set[int] = set()
        symbols: set[int] = set()
        nodes: set[int] = set()
        while pending:
            cause = pending.pop()
            blanks.update(cause.blanks)
            pending += [self._symbol(each).cause for each in cause.symbols if each not in symbols]
            symbols.update(cause.symbols)
            for condition in cause.conditions:
                pending += [self._causes[x] for x in self._diagrams.variables(condition, nodes)]
        return blanks

    def cells_behind(self, blanks: Iterable[int]) -> list[UnknownCell]:
        return [*dict.fromkeys(cell for blank in sorted(blanks) for cell in self.blanks[blank])]

    def name_of(self, symbol: int) -> str:
        """Return what a proof calls an unknown value: its cell, if it is one with a named row."""
        cells = [cell for blank in self._symbol(symbol).cause.blanks for cell in self.blanks[blank]]
        return cells[0].in_words if len(cells) == 1 and cells[0].is_keyed else "unknown"

    def both(self, first: int, second: int) -> int:
        self._spend()
        return self._both(first, second)

    def _both(self, first: int, second: int) -> int:
        try:
            return self._diagrams.both(first, second)
        except TooLarge:
            return self._new_test(Cause(conditions=(first, second)))
        finally:
            self._steps_left -= self._diagrams.steps // NODES_PER_STEP

    def either(self, first: int, second: int) -> int:
        return self._both(first ^ 1, second ^ 1) ^ 1

    def guess(self, *conditions: int) -> int:
        """Return a test that is related to no other, and rests on the cells of some conditions."""
        return self._new_test(Cause(conditions=conditions))

    def was_cut(self, call: Hashable, pred: int) -> bool:
        """Tell whether a call's clauses have been narrowed, and its own rules may have done so."""
        if call not in self.narrowed_calls:
            return False
        store, generation = self._store, self._store.db.generation
        if self._cuts.get(pred, (None,))[0] != generation:
            bodies = [store.contents(rule)[1] for rule in store.clauses(pred, Shape.RULE)]
            self._cuts[pred] = generation, any("!" in operands(body, ",") for body in bodies)
        return self._cuts[pred][1]

    def is_filled(self, blank: int, condition: int) -> int:
        """Return the condition that an uncertain fact holds."""
        self._meet(blank, condition)
        if blank in self.plural_blanks and ("filled", blank) not in self._made:
            self._plural_tests.add(len(self._causes))
        return self._test(("filled", blank), Cause((blank,)))

    def value_of(self, blank: int, condition: int) -> int:
        self._meet(blank, condition)
        if blank in self.plural_blanks:
            return self._new_symbol(Symbol(Cause((blank,)), is_vague=True))
        if ("value", blank) not in self._made:
            self._made["value", blank] = self._new_symbol(Symbol(Cause((blank,))))
        return self._made["value", blank]

    def vague(self, cause: Term, condition: int) -> int:
        symbols = _symbols_in(cause)
        return self._new_symbol(
            Symbol(Cause((), symbols, (condition,)), self._depth(symbols), True)
        )

    def result_of(self, expression: Term) -> int:
        parts = _parts_of(expression)
        symbols, key = _symbols_among(parts), ("is", *[_spelling(part) for part in parts])
        is_vague = self._is_vague(symbols)
        if is_vague or key not in self._made:
            symbol = Symbol(Cause((), symbols), self._depth(symbols), is_vague)
            self._made[key] = self._new_symbol(symbol)
        return self._made[key]

    def may_be_undefined(self, expression: Term) -> bool:
        """Tell whether an expression has no value for some numbers, as a quotient has for zero."""
        parts = [part for part in _parts_of(expression) if type(part) is Compound]
        return any(
            part.functor in PARTIAL and _symbols_in(part.args[len(part.args) - 1]) for part in parts
        )

    def is_endless(self, symbol: int, name: str, is_library: bool) -> bool:
        """Tell whether calling clauses on an unknown value is likely to go on for ever."""
        found = self._symbol(symbol)
        if name.startswith("$") or name in SETTERS:
            return False
        return found.depth > self._most_depth or (is_library and found.is_vague)

    def holds(self, goal: Term) -> int:
        """Return the condition that a goal holds which cannot be run."""
        symbols = _symbols_in(goal)
        if self._is_vague(symbols):
            self._vague_tests.add(len(self._causes))
            return self._new_test(Cause((), symbols))
        return self._test(("holds", write_canonical(goal)), Cause((), symbols))

    def passed_over(self, goal: Term) -> int:
        """Return what `holds` does. If the goal may have several answers, that stands for all."""
        made, condition = len(self._causes), self.holds(goal)
        key = key_of(goal)
        if made < len(self._causes) and key and variables(goal):
            entry = find_builtin(key)
            if not entry or key[0] in ENUMERATING or isgeneratorfunction(entry.function):
                self._plural_tests.add(made)
        return condition

    def identity(self, unknown: Compound, value: Term) -> int:
        """Return the condition that an unknown value unifies with a term."""
        if value == unknown:
            return TRUE
        number = _symbols_in(unknown)[0]
        symbol = self._symbol(number)
        if symbol.is_vague or any(isinstance(x, Var) or _is_unknown(x) for x in _parts_of(value)):
            return self.holds(sorted([unknown, value], key=write_canonical))
        key = "=", number, write_canonical(value)
        if key not in self._made:
            test = self._made[key] = self._new_test(Cause((), (number,)))
            if self._diagrams.levels(symbol.is_other) < MOST_RELATED:
                self._made[key] = self.both(symbol.is_other, test)
                symbol.is_other = self.both(symbol.is_other, test ^ 1)
        return self._made[key]

    def sameness(self, left: Term, right: Term) -> int:
        """Return the condition that two terms which unify are the same term."""
        if write_canonical(left) == write_canonical(right) and left == right:
            return TRUE
        for unknown, other in ((left, right), (right, left)):
            if isinstance(unknown, Compound) and _is_unknown(unknown):
                is_open = any(isinstance(part, Var) for part in _parts_of(other))
                return FALSE if is_open else self.identity(unknown, other)
        return self.holds(compound("==", left, right))

    def type_test(self, unknown: Term, kinds: int) -> int:
        """Return the condition that a value is of some kinds, which are the bits of `Op.TYPE`."""
        if kinds >> Tag.REF & 1:
            return self.type_test(unknown, ~kinds & (1 << 13) - 1) ^ 1
        return TRUE if kinds == (1 << 13) - 2 else self.holds([unknown, kinds])

    def comparison(self, left: Term, right: Term, orders: int) -> int:
        """Return the condition that two numbers stand in one of some `Order`s."""
        if not _is_unknown(left):
            left, right = right, left
            orders = orders & Order.SAME | (orders & Order.BELOW) << 2 | (orders & Order.ABOVE) >> 2
        orders &= ANY_ORDER
        if orders & Order.ABOVE:
            return self._at_most(left, right, ANY_ORDER & ~orders) ^ 1
        return self._at_most(left, right, orders)

    def _at_most(self, left: Term, right: Term, orders: int) -> int:
        if orders == Order.SAME:
            return self.both(self._below(left, right, True), self._below(left, right, False) ^ 1)
        return self._below(left, right, orders != Order.BELOW)

    def _below(self, left: Term, right: Term, or_equal: bool) -> int:
        symbols = _symbols_in(left)
        if not (_is_unknown(left) and isinstance(right, Number)) or self._is_vague(symbols):
            return self.holds(compound("=<" if or_equal else "<", left, right))
        symbol = self._symbol(symbols[0])
        place = bisect_left(symbol.bounds, (right, or_equal))
        if symbol.bounds[place : place + 1] != [(right, or_equal)]:
            if len(symbol.bounds) == MOST_RELATED:
                return self.holds(compound("=<" if or_equal else "<", left, right))
            test = self._new_test(Cause((), symbols))
            if place < len(symbol.bounds):
                test = self.both(test, symbol.below[place])
            if place:
                test = self.either(test, symbol.below[place - 1])
            symbol.bounds.insert(place, (right, or_equal))
            symbol.below.insert(place, test)
        return symbol.below[place]

    def widened(self, before: int, condition: int) -> int:
        """Return the condition of a table's answer that has been derived under one more."""
        if TRUE in (before, condition):
            return TRUE
        if before in self._settled:
            return before
        after = self.either(before, condition)
        is_vague = not self._vague_tests.isdisjoint(self._diagrams.variables(after, set()))
        if is_vague or self._diagrams.levels(after) > TABLE_LEVELS:
            after = self._new_test(Cause(conditions=(after,)))
            self._settled.add(after)
        return after

    def revised(self, before: int, condition: int) -> int:
        """Return the condition of a total that another round has derived under `condition`.

        One that keeps changing gives way to a test of which nothing is known, so that rounds end.
        """
        if before == condition or TRUE in (before, condition):
            return condition
        if before in self._settled:
            return before
        after = self._new_test(Cause(conditions=(before, condition)))
        self._settled.add(after)
        return after

    def has_few_cases(self, condition: int, doubts: Iterable[int]) -> bool:
        """Tell whether there are few enough ways for some conditions to go to try each."""
        cases = [condition]
        for doubt in doubts:
            if self.is_plural(doubt):
                return False
            both_ways = (self.both(case, way) for case in cases for way in (doubt, doubt ^ 1))
            if len(cases := [case for case in both_ways if case != FALSE]) > MOST_LISTS:
                return False
        return True

    def skipped(self, goal: Term, condition: int) -> int:
        """Note an effect that was not made, and return the condition that its goal holds."""
        test = self._new_test(Cause((), _symbols_in(goal), (condition,)))
        self.skipped_effects.append(test)
        self.unsure_output.append(test)
        has_results = any(isinstance(part, Var) for part in _parts_of(goal))
        return test if has_results else TRUE

    def printable(self, term: Term) -> Term:
        self.unsure_output.append(self._new_test(cause_of((), term)))
        return with_unknowns_as(term, lambda _: WRITTEN_UNKNOWN)

    def _meet(self, blank: int, condition: int) -> None:
        if blank in self.plural_blanks:
            return  # a loop may make and meet these for ever
        if condition == TRUE or blank not in self._met:
            self._met.add(blank)
            self._steps_left, self._most_depth = MOST_STEPS, MOST_DEPTH

    def _spend(self) -> None:
        self._steps_left -= 1
        safepoint()
        if self._steps_left < 0:
            self._steps_left, self._most_depth = MOST_STEPS, 0  # or tables would go on
            raise TooManyCases

    def _test(self, key: Hashable, cause: Cause) -> int:
        if key not in self._made:
            self._made[key] = self._new_test(cause)
        return self._made[key]

    def _new_test(self, cause: Cause) -> int:
        self._causes.append(cause)
        return self._diagrams.new_variable()

    def _symbol(self, number: int) -> Symbol:
        return self._symbols[number]

    def _new_symbol(self, symbol: Symbol) -> int:
        self._spend()
        self._symbols.append(symbol)
        return len(self._symbols) - 1

    def is_plural(self, condition: int) -> bool:
        """Tell whether one derivation under a condition may stand for any number of them."""
        tests = self._diagrams.variables(condition, set())
        return bool(self._plural_tests) and not self._plural_tests.isdisjoint(tests)

    def _is_vague(self, symbols: Sequence[int]) -> bool:
        return any(self._symbol(each).is_vague for each in symbols)

    def _depth(self, symbols: Sequence[int]) -> int:
        return 1 + max((self._symbol(each).depth for each in symbols), default=0)


def cause_of(conditions: Sequence[int], terms: Term) -> Cause:
    return Cause((), _symbols_in(terms), conditions)


def _is_unknown(term: Term) -> bool:
    return type(term) is Compound and term.functor == UNKNOWN


def _parts_of(term: Term) -> list[Any]:
    """Return what `subterms` yields, level by level. That is not compiled, and this is."""
    parts = [term]
    for number, part in enumerate(parts, 1):
        if not number % STRIDE:
            safepoint()
        if type(part) is Compound:
            parts += part.args
        elif type(part) is list:
            parts += part
    return parts


def _spelling(part: Any) -> tuple[object, object]:
    """Return what tells one of a term's parts from any other, without the parts within it."""
    if type(part) is Compound:
        return part.functor, len(part.args)
    return type(part), len(part) if type(part) is list else part


def _symbols_among(parts: list[Any]) -> list[int]:
    return [part.args[0] for part in parts if _is_unknown(part)]


def _symbols_in(term: Term) -> list[int]:
    return _symbols_among(_parts_of(term))


def with_unknowns_as(term: Term, value_for: Callable[[Term], Term]) -> Term:
    """Return a term with something else for each unknown value in it."""
    if isinstance(term, list):
        return [with_unknowns_as(item, value_for) for item in term]
    if not isinstance(term, Compound):
        return term
    if term.functor == UNKNOWN:
        return value_for(term)
    return Compound(term.functor, tuple(with_unknowns_as(part, value_for) for part in term.args))
