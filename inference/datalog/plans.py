"""Turn a guarded rule into a chain of the kernel's steps, in the order that suits the data."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import log2
from typing import Protocol, TypeGuard

from inference.compiler.guards import COMPARISONS, LIBRARY_TYPES, ORDERS, TYPES
from inference.datalog.datalog_program import (
    NOT_NEGATIVE,
    Aggregate,
    Argument,
    Calculation,
    Check,
    Columns,
    DatalogProgram,
    Identity,
    Negation,
    Step,
    Subgoal,
    arguments_of,
    given_columns,
    needed_by,
    variables_among,
)
from inference.datalog.join_order import join_order
from inference.datalog.magic_sets import GuardedRule
from inference.kernel.constants.cells import Order
from inference.kernel.constants.layout import Pred
from inference.kernel.constants.relations import Join
from inference.kernel.machine import Machine
from inference.kernel.relations import joins
from inference.kernel.relations.fixpoint import Plan
from inference.kernel.relations.model import Model, facts_for_a_key, rows_for_a_key
from inference.kernel.relations.storage import Index, Relation
from inference.kernel.store_access import Store
from kb.terms import Compound, Number, Term, Var, variables

BEST_ORDERS = {"min": Order.BELOW, "max": Order.ABOVE}
FEW_ROWS = 8  # that a relation is taken to have when it has fewer
Registers = dict[object, int]  # of each variable, and of each step's derivation by the step's id


class Relations(Protocol):
    """The kernel's relations for a program."""

    program: DatalogProgram
    store: Store
    model: Model

    def final_values(self, number: int, arity: int) -> Relation | None: ...

    def relation(self, number: int, arity: int) -> Relation: ...

    def index(self, number: int, arity: int, columns: Columns, used: int = 0) -> Index: ...


def registers_of(guarded: GuardedRule) -> Registers:
    """Number what a derivation keeps. All plans of a rule have these registers."""
    rule, pending = guarded.rule, [*guarded.rule.body]
    names: list[object] = [*variables_among(arguments_of([guarded.guard, rule.head, *pending]))]
    while pending:
        step = pending.pop()
        if isinstance(step, Subgoal | Aggregate):
            names.append(id(step))
        if isinstance(step, Aggregate):
            pending += step.body
        elif isinstance(step, Negation) and step.cases:
            names += variables_among(step.cases.arguments)
            pending.append(step.cases)
    return {name: number for number, name in enumerate(dict.fromkeys(names))}


class Planner:
    """Makes one plan for a rule. `source` is the number that its derivations have, or -1."""

    def __init__(self, relations: Relations, guarded: GuardedRule, source: int, m: Machine) -> None:
        self._relations, self._program, self._m = relations, relations.program, m
        self._guarded, self._source = guarded, source
        self._is_recorded = relations.model.proofs is not None
        self._registers = registers_of(guarded)
        self._values = [0] * len(self._registers)  # and then the constants
        self._uses = Counter(arguments_of([guarded.guard, guarded.rule.head, *guarded.rule.body]))
        for step in guarded.rule.body:
            if isinstance(step, Negation) and step.cases:
                self._uses.update(step.cases.arguments)
        self._lookups: list[joins.Step] = []
        self._has_choice = False

    def plan(self, growing: list[int], driver: int, leads: bool) -> Plan:
        """Return the plan in which the new rows are those of one of the `growing` calls."""
        guard, rule = self._guarded.guard, self._guarded.rule
        body, steps = (guard, *rule.body), list[joins.Step]()
        leader = growing[driver] if leads else None
        unscreened = {n: step for n, step in enumerate(body) if _is_simple_comparison(step)}
        for place, bound in join_order(body, set(), self._cost, leader):
            unscreened.pop(place, None)
            for early in [n for n, x in unscreened.items() if bound.issuperset(needed_by(x))]:
                steps.append(self._check(unscreened.pop(early), is_early=True))
            if place or guard.arguments:
                steps.append(self._step(body[place], bound, False, place == leader))
                steps[-1].watermark = growing.index(place) if place in growing else -1
        for step in self._lookups if not self._has_choice else ():
            step.planned_for = 0
        first = _chained([*steps, *self._only_final(rule.head), self._head(rule.head, rule.body)])
        state = joins.Rule(self._relations.model, self._values, len(self._registers), self._source)
        return Plan(state, first, self._lookups)

    def _cost(self, call: Subgoal, bound: set[Var]) -> tuple[int, int]:
        """Return about how many rows a call gives each time, and then how many it has in all."""
        self._has_choice = True
        key = [*self._key(call, bound)]
        if call.relation in self._program.stored:
            store, pred = self._relations.store, self._program.preds[call.relation]
            size = store.get(pred, Pred.LIVE)
            rows = facts_for_a_key(store.db, pred, key) if key else size
        else:
            relation = self._relations.relation(call.relation, len(call.arguments))
            size = relation.count
            rows = rows_for_a_key(relation, key) if key else size
        return -1 if len(key) == len(call.arguments) else round(log2(max(rows, 1))), size

    def _key(self, call: Subgoal, bound: set[Var]) -> Columns:
        """Return the columns by which a call is looked up. A best value is never one."""
        given = given_columns(call, bound)
        has_best = call.relation in self._program.best
        return tuple(n for n in given if n < len(call.arguments) - has_best)

    def _register(self, argument: Argument) -> int:
        if isinstance(argument, Var):
            return self._registers[argument]
        return self._constant(self._program.constants.terms[argument])

    def _constant(self, term: Term) -> int:
        self._values.append(self._relations.model.values.number(self._m, term))
        return len(self._values) - 1

    def _step(self, step: Step, bound: set[Var], counts: bool, leads: bool = False) -> joins.Step:
        """Return the kernel's step. If it `counts`, each row matters, though it binds nothing."""
        match step:
            case Subgoal():
                return self._lookup(step, bound, counts, leads)
            case Identity(sides, same):
                found = _new_step(Join.SAME_VALUE, map(self._register, sides))
                found.accepted = Order.SAME if same else Order.UNORDERED
                return found
            case Check():
                return self._check(step)
            case Calculation():
                found = self._giving(Join.CALCULATE, step.result, bound)
                found.left = self._expressions(step.expression, [step.expression], step)[0]
                return found
            case Negation():
                found = _new_step(Join.NEGATE)
                found.inner = self._inner(step.body, bound, False, _new_step(Join.FOUND))
                if step.cases and self._is_recorded and id(step.cases) in self._registers:
                    found.next = self._aggregate(step.cases, bound)
                return found
            case Aggregate():
                return self._aggregate(step, bound)

    def _lookup(self, call: Subgoal, bound: set[Var], counts: bool, leads: bool) -> joins.Step:
        relations, arity = self._relations, len(call.arguments)
        is_stored = call.relation in self._program.stored
        key = () if leads else self._key(call, bound)
        is_whole_key = len(key) == arity - (call.relation in self._program.best)
        index = None
        if is_stored or (key and (not is_whole_key or self._must_not_see_new_rows(call))):
            index = relations.index(call.relation, arity, key, self._used(call) if is_stored else 0)
            op, relation = Join.LOOK_UP, index.relation
        else:
            relation = relations.relation(call.relation, arity)
            op = Join.HAS_ROW if relation.has_blocks else Join.FIND_ROW
            op = op if is_whole_key and not leads else Join.SCAN_ROWS
        outputs, checks, known = list[int](), list[int](), {*bound}
        for column, argument in enumerate(call.arguments):
            if column in key:
                continue
            if not isinstance(argument, Var) or argument in known:
                checks += column, self._register(argument)
            elif self._uses[argument] > 1 or self._is_recorded:
                outputs += column, self._register(argument)
                known.add(argument)
        if self._is_recorded and id(call) in self._registers:
            outputs += arity, self._registers[id(call)]
        operands = [self._register(call.arguments[column]) for column in key]
        step = joins.Step(op, operands, outputs, checks, relation, index)
        step.is_once = not (outputs or counts)
        step.planned_for = 0 if is_stored or leads else max(relation.count, FEW_ROWS)
        self._lookups.append(step)
        return step

    def _used(self, call: Subgoal) -> int:
        """Return a bit for each column of a call whose value matters to the rule."""
        arguments = enumerate(call.arguments)
        return sum(1 << n for n, each in arguments if type(each) is int or self._uses[each] != 1)

    def _must_not_see_new_rows(self, call: Subgoal) -> bool:
        """Tell whether rows that this very run adds could lead to a negation before its demand."""
        head, body, _ = self._guarded.rule
        return call.relation == head.relation and any(
            isinstance(step, Negation | Aggregate) for step in body
        )

    def _check(self, check: Check, is_early: bool = False) -> joins.Step:
        goal = check.site.goal
        assert isinstance(goal, Compound)
        if goal.functor == NOT_NEGATIVE:
            op, accepted = Join.REFUSE_NEGATIVE, 0
        elif len(goal.args) == 1:
            op, accepted = Join.TEST_TYPE, (TYPES | LIBRARY_TYPES)[goal.functor]
        elif goal.functor in COMPARISONS:
            op = Join.SCREEN if is_early else Join.COMPARE_NUMBERS
            accepted = COMPARISONS[goal.functor]
        else:
            op, accepted = Join.COMPARE_TERMS, ORDERS[goal.functor]
        step, sides = _new_step(op), self._expressions(goal, goal.args, check)
        step.left, step.right, step.accepted = sides[0], sides[-1], accepted
        return step

    def _expressions(
        self, whole: Term, parts: Iterable[Term], step: Step
    ) -> list[joins.Expression]:
        """Return parts of a term whose variables are, in order, the first arguments of a step."""
        arguments = dict(zip(variables(whole), step.arguments, strict=False))

        def expression(term: Term) -> joins.Expression:
            if isinstance(term, Var):
                return joins.Expression(self._register(arguments[term]), 0, ())
            if not variables(term):
                return joins.Expression(self._constant(term), 0, ())
            assert isinstance(term, Compound)
            functor = self._relations.store.functor(term.functor, len(term.args))
            return joins.Expression(0, functor, tuple(map(expression, term.args)))

        return [*map(expression, parts)]

    def _giving(
        self, op: int, result: Argument, bound: set[Var], operands: Iterable[int] = ()
    ) -> joins.Step:
        register = [self._register(result)]
        is_new = isinstance(result, Var) and result not in bound
        return joins.Step(op, [*operands], register * is_new, register * (not is_new), None, None)

    def _inner(
        self, body: Sequence[Step], bound: set[Var], counts: bool, last: joins.Step
    ) -> joins.Step:
        order = join_order(body, bound, self._cost)
        return _chained([*(self._step(body[place], known, counts) for place, known in order), last])

    def _aggregate(self, aggregate: Aggregate, bound: set[Var]) -> joins.Step:
        value, record = aggregate.value, self._registers.get(id(aggregate))
        spare = [self._constant(0) if record is None else record]
        step, gather = (
            self._giving(Join.AGGREGATE, value.result, bound, spare),
            _new_step(Join.GATHER),
        )
        step.accepted = BEST_ORDERS.get(aggregate.operation, 0)
        gather.left = self._expressions(value.expression, [value.expression], value)[0]
        gather.next = step
        called = [each.relation for each in aggregate.body if isinstance(each, Subgoal)]
        gather.is_once = len(called) == 1 and called[0] in self._program.stored
        step.inner = self._inner(aggregate.body, bound, True, gather)
        return step

    def _only_final(self, head: Subgoal) -> list[joins.Step]:
        """Return the step, if any, that keeps a value out of proofs unless it is the best."""
        final = self._relations.final_values(head.relation, len(head.arguments))
        if final is None:
            return []
        *key, value = map(self._register, head.arguments)
        self._lookups.append(joins.Step(Join.FIND_ROW, key, [], [len(key), value], final, None))
        return self._lookups[-1:]

    def _head(self, head: Subgoal, body: Sequence[Step]) -> joins.Step:
        relation = self._relations.relation(head.relation, len(head.arguments))
        operands = [*map(self._register, head.arguments)]
        is_proved = self._is_recorded and head.relation in self._program.rules
        if not (is_proved or head.relation in self._program.best):
            return joins.Step(Join.EMIT, operands, [], [], relation, None)
        below = [self._registers[id(x)] for x in body if is_proved and isinstance(x, Subgoal)]
        return joins.Step(Join.IMPROVE, operands, below, [], relation, None)


def _is_simple_comparison(step: Step) -> TypeGuard[Check]:
    """Tell whether a step compares two values as they are, which cannot go wrong for numbers."""
    goal = step.site.goal if isinstance(step, Check) else None
    return (
        isinstance(goal, Compound)
        and goal.functor in COMPARISONS
        and all(isinstance(side, Var | Number) for side in goal.args)
    )


def _new_step(op: int, operands: Iterable[int] = ()) -> joins.Step:
    return joins.Step(op, [*operands], [], [], None, None)


def _chained(steps: list[joins.Step]) -> joins.Step:
    """Link some steps, of which a negation may have a step of its own after it already."""
    for step, following in pairwise(steps):
        step.next.next = following
    return steps[0]
