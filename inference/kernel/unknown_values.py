"""Unknown values: what a blank cell holds, and whatever is worked out from one.

An unknown value is a variable on which the goal `'$met'(Symbol, Variable)` waits. So it unifies
with anything, and that goal then narrows the machine's condition (see `conditions`). Arithmetic on
one gives another, and a test of one goes both ways. A builtin that needs the value is passed over:
it may hold, and its results are unknown. The host's `Unknowns` gives out the symbols and the
conditions.

An uncertain fact is stored from `'$uncertain'(Head, Parts)`, with the list of parts for its body. A
part is `Blank-Variable` for an unknown argument, or a bare `Blank` if the fact may not hold at all.
"""

from typing import Any

import cython

from inference.errors import PrologError, permission_error
from kb.terms import Compound

if not cython.compiled:
    from inference.kernel.area import (
        argument,
        deref,
        first_argument,
        functor_name,
        is_compound,
        new_binary,
        new_compound,
        new_variable,
        pop,
    )
    from inference.kernel.conditions import assume, fork, may_throw, notice_unknowns
    from inference.kernel.constants.cells import Atom, Order, Tag, Worlds
    from inference.kernel.constants.instructions import Op
    from inference.kernel.constants.layout import Boot, Pred, Route
    from inference.kernel.coroutining import try_unifying, wait_on
    from inference.kernel.database import Database
    from inference.kernel.goals import current_goal
    from inference.kernel.machine import (
        Machine,
        bind,
        call_arg,
        has_suspended_goals,
        unknown_symbol,
    )
    from inference.kernel.proof_log import is_recording, note
    from inference.kernel.python_predicates import call_builtin
    from inference.kernel.terms.conversion import culprit, decode, encode
    from inference.kernel.terms.traversal import push_variables

UNKNOWN = "$unknown"  # the host sees an unknown value as `'$unknown'(Symbol)`


def mentions_unknown(m: Machine, cell: int) -> bool:
    cell = deref(m, cell)
    if not is_compound(cell):
        return unknown_symbol(m, cell) != 0
    start = m.bag.top
    push_variables(m, cell, m.bag, m.top)
    is_found = False
    while m.bag.top > start:
        is_found = unknown_symbol(m, pop(m.bag)) != 0 or is_found
    return is_found


def push_free_variables(m: Machine, cell: int) -> None:
    """Append a term's variables to the bag, but not its unknown values."""
    start = kept = m.bag.top
    push_variables(m, cell, m.bag, m.top)
    for address in range(start, m.bag.top):
        if not unknown_symbol(m, m.bag.cells[address]):
            m.bag.cells[kept] = m.bag.cells[address]
            kept += 1
    m.bag.top = kept


def spelled(m: Machine, cell: int) -> Any:
    """Return a term as the host wants it, with the symbols of its unknown values."""
    variables: dict[int, Any] = {}
    start = m.bag.top
    push_variables(m, cell, m.bag, m.top)
    while m.bag.top > start:
        variable = pop(m.bag)
        if unknown_symbol(m, variable):
            variables[variable] = Compound(UNKNOWN, (unknown_symbol(m, variable),))
    return decode(m.db, m, cell, variables, False)


def _become(m: Machine, variable: int, symbol: int) -> None:
    notice_unknowns(m)
    unknown = new_variable(m) if has_suspended_goals(m, variable >> 3) else variable
    wait_on(m, unknown, new_binary(m, Atom.MET, symbol << 3 | Tag.INT, unknown))
    if unknown != variable:  # the goals that waited for a value now run on this one
        bind(m, variable, deref(m, unknown))


def make_unknown(m: Machine, cell: int, cause: Any) -> None:
    """Make each free variable of a term an unknown value that could be anything."""
    start = m.bag.top
    push_free_variables(m, cell)
    while m.bag.top > start:
        _become(m, pop(m.bag), m.db.host.unknowns.vague(cause, m.condition))


def make_vague(m: Machine, cell: int) -> None:
    """Make a term's variables unknown values that rest on the machine's condition."""
    make_unknown(m, cell, [])


def _equate(m: Machine, symbol: int, value: int) -> bool:
    """Take an unknown value to be a term."""
    if value & 7 == Tag.REF and not unknown_symbol(m, value):
        _become(m, value, symbol)
        return True
    unknown = Compound(UNKNOWN, (symbol,))
    condition: int = m.db.host.unknowns.identity(unknown, spelled(m, value))
    make_unknown(m, value, unknown)
    return assume(m, condition)


def met(m: Machine) -> bool:
    """`'$met'(Symbol, Value)` runs when an unknown value has been unified with something."""
    return _equate(m, call_arg(m, 0) >> 3, call_arg(m, 1))


def meet_blanks(m: Machine, parts: int) -> bool:
    """Take up the parts of an uncertain fact whose head has matched.

    Leaves in `m.side_result` how many of its blanks were given a value by the call.
    """
    notice_unknowns(m)
    unknowns = m.db.host.unknowns
    guesses = previous = 0
    before = m.guesses
    while parts != Atom.NIL:
        part = argument(m, parts, 0)
        blank = part if part & 7 == Tag.INT else argument(m, part, 0)
        if is_recording(m) and blank != previous:
            step = new_compound(m, Atom.BLANK, 1)
            m.cells[first_argument(step)] = blank
            note(m, step)
        if part & 7 == Tag.INT:
            if not assume(m, unknowns.is_filled(blank >> 3, m.condition)):
                return False
        else:
            value = argument(m, part, 1)
            guesses += value & 7 != Tag.REF
            if not _equate(m, unknowns.value_of(blank >> 3, m.condition), value):
                return False
        parts = argument(m, parts, 1)
        previous = blank
    if is_recording(m) and m.guesses != before:
        note(m, Atom.DOUBT)
    m.side_result = guesses
    return True


def meet_parts(m: Machine) -> bool:
    """`'$uncertain'(Parts)` begins the body of a rule that is uncertain, as a fact can be."""
    parts = call_arg(m, 0)
    if not m.db.host.uncertain.are_parts(spelled(m, parts)):
        raise permission_error("run", "uncertain_clause", culprit(m.db, m, parts))
    return meet_blanks(m, parts)


def storable(m: Machine, clause: int, front: bool) -> int:
    """Return a clause to assert, made uncertain if it or the machine rests on unknown values.

    It is 0 if there is nothing to add.
    """
    if not m.has_unknowns or not (m.condition or mentions_unknown(m, clause)):
        return clause
    module: str = m.db.name(m.module)
    term = m.db.host.uncertain.asserted(spelled(m, clause), module, m.condition, front)
    return 0 if term is None else encode(m.db, m, term, {})


def unknown_result(m: Machine, expression: int) -> int:
    """Return the value of an arithmetic expression that has an unknown value in it."""
    if expression & 7 == Tag.REF:
        return expression
    result = new_variable(m)
    unknowns, term = m.db.host.unknowns, spelled(m, expression)
    _become(m, result, unknowns.result_of(term))
    if unknowns.may_be_undefined(term):
        may_throw(m, unknowns.holds(term))
    return deref(m, result)


def fork_on_test(m: Machine, at: int, left: int, right: int) -> int:
    """Return where the comparison at an address goes on, one of whose sides is not known."""
    db, unknowns = m.db, m.db.host.unknowns
    orders = db.cells[at + 3]
    test: int
    if db.cells[at] in (Op.COMPARE, Op.COMPARE_CONSTANT):
        test = unknowns.comparison(spelled(m, left), spelled(m, right), orders)
    elif (orders & Order.BELOW == 0) != (orders & Order.ABOVE == 0):
        test = unknowns.holds(Compound("@", (spelled(m, left), spelled(m, right), orders)))
    else:
        test = Worlds.NEVER
        if try_unifying(m, left, right, False):
            sides = spelled(m, new_binary(m, Atom.EQUAL, left, right))
            test = unknowns.sameness(*sides.args)
        test ^= orders & Order.SAME == 0
    return fork(m, test, at + 6, db.cells[at + 4])


def fork_on_type(m: Machine, at: int, unknown: int) -> int:
    """Return where the type test at an address goes on. An unknown value is no variable."""
    kinds = m.db.cells[at + 2]
    test: int = m.db.host.unknowns.type_test(spelled(m, unknown), kinds)
    return fork(m, test, at + 5, m.db.cells[at + 3])


def pass_over(m: Machine, goal: int, acts: bool) -> bool:
    """Take a goal that cannot be run to hold, perhaps, and its results to be unknown."""
    unknowns, term = m.db.host.unknowns, spelled(m, goal)
    condition: int = unknowns.skipped(term, m.condition) if acts else unknowns.passed_over(term)
    make_unknown(m, goal, term)
    return assume(m, condition)


def _is_endless(m: Machine, db: Database, pred: int) -> bool:
    """Tell whether a call's clauses might take an unknown argument apart for ever."""
    is_library: bool = db.cells[pred + Pred.LIBRARY] != 0
    for number in range(db.cells[pred + Pred.FUNCTOR] >> 32):
        symbol = unknown_symbol(m, call_arg(m, number))
        if symbol:
            name: str = db.name(functor_name(db.cells[pred + Pred.FUNCTOR]))
            if db.host.unknowns.is_endless(symbol, name, is_library):
                return True
    return False


def _write_as_unknown(m: Machine, db: Database, pred: int) -> None:
    """Put the atom `unknown` for each unknown value in the registers."""
    for number in range(db.cells[pred + Pred.FUNCTOR] >> 32):
        if mentions_unknown(m, m.stack[number]):
            term = db.host.unknowns.printable(spelled(m, m.stack[number]))
            m.stack[number] = encode(db, m, term, {})


def call_on_unknowns(m: Machine, db: Database, pred: int, acts: bool) -> int:
    """Return the address at which a call that meets unknown values goes on, or 0 to make it.

    A builtin that `acts` does so only where it would whatever those values are.
    """
    route = db.cells[pred + Pred.ROUTE]
    if not route & Route.BUILTIN:
        if not _is_endless(m, db, pred):
            return 0
        return Boot.SUCCEED if pass_over(m, current_goal(m, pred), False) else Boot.BACKTRACK
    is_skipped: bool = acts and route & Route.STRICT != 0
    if not (is_skipped and m.condition):
        number = db.cells[pred + Pred.FUNCTOR] >> 32
        while number and not _is_unknown_argument(m, number - 1, route):
            number -= 1
        if number == 0:
            return 0
    goal = current_goal(m, pred)
    if not route & Route.STRICT or (is_skipped and not m.condition):
        if is_skipped:
            _write_as_unknown(m, db, pred)
        try:
            return call_builtin(m, db, pred)
        except PrologError:
            pass  # it needed the value after all
    return Boot.SUCCEED if pass_over(m, goal, is_skipped) else Boot.BACKTRACK


def _is_unknown_argument(m: Machine, number: int, route: int) -> bool:
    cell = call_arg(m, number)
    return mentions_unknown(m, cell) if route & Route.STRICT else unknown_symbol(m, cell) != 0


def leave_out(m: Machine) -> bool:
    """`'$leave_out'(Effect)` notes an effect that is not made, since it rests on unknown values."""
    m.db.host.unknowns.skipped(spelled(m, m.stack[0]), m.condition)
    return True


def has_unknown(m: Machine) -> bool:
    """`'$has_unknown'(Term)` holds if there is an unknown value in a term."""
    return m.has_unknowns and mentions_unknown(m, m.stack[0])


def may_be_unknown(m: Machine) -> bool:
    """`'$may_be_unknown'` holds if any query may meet an unknown value."""
    return m.db.may_be_unknown


def vague(m: Machine) -> bool:
    """`'$vague'(Term, Condition)` makes a term's variables unknown, for a condition's cells."""
    condition = m.condition
    m.condition = call_arg(m, 1) >> 3
    make_vague(m, m.stack[0])
    m.condition = condition
    return True
