"""Run the body of a rule as nested loops over relations, and add the rows of its head.

A plan is a chain of steps (see `Join`). The rule's variables and constants lie in its registers, as
the numbers of their values. In a recorded model, each lookup and aggregate has a register too, for
the address of its derivation. The depth of the recursion here is the length of a body, which the
translation bounds.
"""

from typing import Any

import cython

from inference.errors import evaluation_error

if not cython.compiled:
    from inference.kernel.area import (
        box_kind,
        claim,
        first_argument,
        functor_name,
        make_functor,
        new_compound,
    )
    from inference.kernel.arithmetic.evaluation import apply, compare_values, evaluate
    from inference.kernel.constants.cells import Atom, Header, Order, Tag
    from inference.kernel.constants.relations import Derivation, Join
    from inference.kernel.machine import Machine, unify
    from inference.kernel.relations.model import Model, check_limits, load_group
    from inference.kernel.relations.storage import (
        Index,
        Numbers,
        Relation,
        draft,
        fetch_rows,
        find_row,
        has_row,
        keep_drafts,
        keep_row,
        numbers_of,
    )
    from inference.kernel.relations.values import cell_of, number_of, order_of_values
    from inference.kernel.terms.standard_order import compare

BATCH_ROWS = 128  # drafts that are kept together
CACHED_ROWS = 1 << 16  # up to which a relation is taken to stay in the processor's cache
FETCHED_ROWS = 64  # of a group in a larger one, that are sent for at once
NUMBERS = 1 << 5 | 7 << 8  # the kinds that they are, as `Op.TYPE` numbers those
MOST_STEPS = 1 << 50  # at which the size of a proof stops counting
MOST_CASES = 100  # of an aggregate, that its proof shows


class Expression:
    """A register, or a function of other expressions."""

    def __init__(self, register: int, functor: int, parts: tuple["Expression", ...]) -> None:
        self.register: int = register
        self.functor: int = functor
        self.parts: tuple[Expression, ...] = parts


class Step:
    """One step of a plan, which goes on to the `next` for each way in which it holds.

    For a lookup, `operands` are the registers of its key. `outputs` and `checks` are pairs of a
    column and the register that gets it, or that must equal it. It sees the rows from `low` to
    before `high`.
    """

    def __init__(
        self,
        op: int,
        operands: list[int],
        outputs: list[int],
        checks: list[int],
        relation: Any,
        index: Any,
    ) -> None:
        self.op: int = op
        self.operands: Numbers = numbers_of(operands)
        self.outputs: Numbers = numbers_of(outputs)
        self.checks: Numbers = numbers_of(checks)
        self.relation: Relation = relation
        self.index: Index = index
        self.next: Step = self  # until it is linked
        self.inner: Step = self  # the body of a negation or an aggregate
        self.left: Expression = None  # type: ignore[assignment]
        self.right: Expression = None  # type: ignore[assignment]
        self.accepted: int = 0  # the bits of the orders or the types for which a test holds
        self.is_once: bool = False  # a lookup's further rows could only repeat the first
        self.watermark: int = -1  # which of its task's growing relations it reads
        self.planned_for: int = 0  # rows; many more call for a new plan
        self.low: int = 0
        self.high: int = 0
        self.total: int = 0  # the cell of an aggregate's value so far, or 0
        self.cases: int = 0  # how many answers that has had, and the latest one's derivation
        self.last_case: int = 0


class Rule:
    """The registers of a rule. Its derivations keep the first `saved`, and name its `source`.

    A rule with the source -1 is no step of a proof.
    """

    def __init__(self, model: Model, registers: list[int], saved: int, source: int) -> None:
        self.model: Model = model
        self.registers: Numbers = numbers_of(registers)
        self.saved: int = saved
        self.source: int = source


def solve(m: Machine, rule: Rule, step: Step) -> bool:
    """Run a plan from a step on. Return true just if that comes to `Join.FOUND`."""
    op = step.op
    if op == Join.EMIT:
        _emit(rule, step)
        return False
    if op == Join.LOOK_UP:
        return _look_up(m, rule, step)
    if op == Join.SCAN_ROWS:
        return _try_rows(m, rule, step, None, step.low, step.high)
    if op == Join.HAS_ROW:
        address = _draft_key(rule, step, step.relation)
        return has_row(step.relation, address) and solve(m, rule, step.next)
    if op == Join.FIND_ROW:
        row = find_row(step.relation, _draft_key(rule, step, step.relation))
        return step.low <= row < step.high and _try_rows(m, rule, step, None, row, row + 1)
    if op == Join.IMPROVE:
        _improve(m, rule, step)
        return False
    if op == Join.GATHER:
        _gather(m, rule, step)
        return False
    return op == Join.FOUND or (_holds(m, rule, step) and solve(m, rule, step.next))


def _draft_key(rule: Rule, step: Step, relation: Relation) -> int:
    address = (relation.count + relation.drafts) * relation.width
    if address + relation.width > relation.rows.room:
        draft(relation)
    for place in range(step.operands.top):
        relation.rows.items[address + place] = rule.registers.items[step.operands.items[place]]
    return address


def _emit(rule: Rule, step: Step) -> None:
    _draft_key(rule, step, step.relation)
    step.relation.drafts += 1
    if step.relation.drafts == BATCH_ROWS:
        keep_drafts(step.relation)


def _look_up(m: Machine, rule: Rule, step: Step) -> bool:
    index = step.index
    address = _draft_key(rule, step, index.keys)
    group = find_row(index.keys, address)
    if group < 0 and index.is_lazy:
        group = load_group(m, rule.model, index, address)
    if group < 0:
        return False
    address = group * index.keys.width + index.keys.arity
    start = index.keys.rows.items[address]
    end = start + index.keys.rows.items[address + 1]
    if index.relation.count > CACHED_ROWS and not index.pred:  # whose groups lie together
        fetch_rows(index, start, min(end, start + FETCHED_ROWS))
    return _try_rows(m, rule, step, index.members, start, end)


def _try_rows(
    m: Machine, rule: Rule, step: Step, members: Numbers | None, start: int, end: int
) -> bool:
    """Go on with each of some rows: those in a range, or in a range of an index's `members`."""
    relation, registers, outputs, following = step.relation, rule.registers, step.outputs, step.next
    for at in range(start, end):
        row = at
        if members is not None:
            row = members.items[at]
            if row >= step.high:
                break
        m.fuel -= 1
        if m.fuel < 0:
            check_limits(m, rule.model)
        address = row * relation.width
        if relation.width > relation.arity and relation.rows.items[address + relation.arity] == 0:
            continue
        for place in range(0, outputs.top, 2):
            value = relation.rows.items[address + outputs.items[place]]
            registers.items[outputs.items[place + 1]] = value
        if step.checks.top and not _agrees(rule, step, address):
            continue
        if following.op == Join.EMIT:
            _emit(rule, following)
        elif solve(m, rule, following):
            return True
        if step.is_once:
            break
    return False


def _agrees(rule: Rule, step: Step, address: int) -> bool:
    for place in range(0, step.checks.top, 2):
        value = step.relation.rows.items[address + step.checks.items[place]]
        if value != rule.registers.items[step.checks.items[place + 1]]:
            return False
    return True


def _holds(m: Machine, rule: Rule, step: Step) -> bool:
    """Run a step that holds at most once. What it builds on the heap goes again."""
    op = step.op
    if op == Join.SAME_VALUE:
        left = rule.registers.items[step.operands.items[0]]
        right = rule.registers.items[step.operands.items[1]]
        return (left == right) == (step.accepted == Order.SAME)
    if op == Join.NEGATE:
        return not solve(m, rule, step.inner)
    top = m.top
    holds: bool
    if op == Join.AGGREGATE:
        cell = _aggregate(m, rule, step)
        holds = cell != 0 and _gives(m, rule, step, cell)
    else:
        cell = _term(m, rule, step.left)
        if op == Join.CALCULATE:
            holds = _gives(m, rule, step, cell if cell & 7 == Tag.INT else evaluate(m, cell))
        elif op == Join.COMPARE_NUMBERS:
            holds = compare_values(m, cell, _term(m, rule, step.right)) & step.accepted != 0
        elif op == Join.REFUSE_NEGATIVE:
            holds = compare_values(m, cell, Tag.INT) & (Order.SAME | Order.ABOVE) != 0
            if not holds:
                raise evaluation_error("undefined")
        elif op == Join.SCREEN:
            other = _term(m, rule, step.right)
            are_numbers: bool = NUMBERS >> _kind(m, cell) & NUMBERS >> _kind(m, other) & 1 != 0
            holds = not are_numbers or compare_values(m, cell, other) & step.accepted != 0
        elif op == Join.COMPARE_TERMS:
            holds = compare(m, cell, _term(m, rule, step.right)) & step.accepted != 0
        else:
            holds = step.accepted >> _kind(m, cell) & 1 != 0
    m.top = top
    return holds


def _kind(m: Machine, cell: int) -> int:
    """Return the bit of a term's type, as `Op.TYPE` numbers them."""
    if cell & 7 == Tag.BOX:
        return 8 + (box_kind(m, cell) >> 3)
    return 12 if cell == Atom.NIL else cell & 7


def _term(m: Machine, rule: Rule, expression: Expression) -> int:
    """Return an expression as a term on the heap. A function of two is applied at once."""
    if expression.functor == 0:
        return cell_of(m, rule.model.values, rule.registers.items[expression.register])
    arity = expression.functor >> 32
    if arity == 2:
        left = _term(m, rule, expression.parts[0])
        return apply(m, expression.functor, left, _term(m, rule, expression.parts[1]))
    cell = new_compound(m, functor_name(expression.functor), arity)
    for number in range(arity):
        part = _term(m, rule, expression.parts[number])
        m.cells[first_argument(cell) + number] = part
    return cell


def _gives(m: Machine, rule: Rule, step: Step, cell: int) -> bool:
    """Put a result in its register, or tell whether it is the value that is there."""
    value = number_of(m, rule.model.values, cell)
    if step.checks.top:
        return value == rule.registers.items[step.checks.items[0]]
    rule.registers.items[step.outputs.items[0]] = value
    return True


def _aggregate(m: Machine, rule: Rule, step: Step) -> int:
    """Return the cell of an aggregate's value, or 0 for the least or greatest of nothing."""
    step.total = 0 if step.accepted else Tag.INT
    step.cases = step.last_case = 0
    solve(m, rule, step.inner)
    if rule.model.proofs is not None:
        rule.registers.items[step.operands.items[0]] = _record(rule, step.cases, step.last_case)
    return step.total


def _gather(m: Machine, rule: Rule, step: Step) -> None:
    """Add an answer to the aggregate that is `next`. Its result must not depend on their order."""
    aggregate = step.next
    cell = evaluate(m, _term(m, rule, step.left))
    if aggregate.accepted == 0:
        if box_kind(m, cell) == Header.FLOAT and not step.is_once:
            raise evaluation_error("undefined")
        aggregate.total = apply(m, make_functor(Atom.PLUS, 2), aggregate.total, cell)
    elif aggregate.total == 0:
        aggregate.total = cell
    else:
        outcome = compare_values(m, cell, aggregate.total)
        if outcome == aggregate.accepted:
            aggregate.total = cell
        elif outcome & (Order.SAME | Order.UNORDERED) and not unify(m, cell, aggregate.total):
            raise evaluation_error("undefined")
    aggregate.cases += 1
    if rule.model.proofs is not None and aggregate.cases <= MOST_CASES:
        aggregate.last_case = _record(rule, 0, aggregate.last_case)


def _record(rule: Rule, steps: int, source: int) -> int:
    """Keep the registers as a `Derivation`, and return its address."""
    derivations = rule.model.derivations
    record = claim(derivations, Derivation.REGISTERS + rule.saved)
    derivations.cells[record + Derivation.STEPS] = steps
    derivations.cells[record + Derivation.SOURCE] = source
    for number in range(rule.saved):
        derivations.cells[record + Derivation.REGISTERS + number] = rule.registers.items[number]
    return record


def _improve(m: Machine, rule: Rule, step: Step) -> None:
    """Add a row, in place of one with its key that has a worse value, or else a larger proof.

    The `outputs` are the registers with the derivations of the rule's calls.
    """
    relation, derivations = step.relation, rule.model.derivations
    address = _draft_key(rule, step, relation)
    steps = 1 if rule.source >= 0 else 0
    for place in range(step.outputs.top):
        below = rule.registers.items[step.outputs.items[place]]
        steps = min(steps + derivations.cells[below + Derivation.STEPS], MOST_STEPS)
    row = find_row(relation, address)
    if row >= 0:
        old = row * relation.width + relation.arity
        value = relation.rows.items[address + relation.arity - 1] if relation.best else 0
        if relation.best and value != relation.rows.items[old - 1]:
            other = relation.rows.items[old - 1]
            if order_of_values(m, rule.model.values, value, other) != relation.best:
                return
        elif rule.model.proofs is None or (
            steps >= derivations.cells[relation.rows.items[old] + Derivation.STEPS]
        ):
            return
        relation.rows.items[old] = 0
    record = 1
    if rule.model.proofs is not None and rule.source >= 0:
        record = _record(rule, steps, rule.source)
    elif rule.model.proofs is not None:
        record = rule.registers.items[step.outputs.items[0]]
    relation.rows.items[address + relation.arity] = record
    keep_row(relation, address)
