"""Start a query on a machine, read its answers, and throw into it or stop it from Python."""

from collections.abc import Callable, Sequence
from typing import Any

import cython

from kb.terms import Term, Var

if not cython.compiled:
    from inference.kernel.area import argument, is_compound, new_binary
    from inference.kernel.builtins.control import drop_bags, throw_ball, unwind
    from inference.kernel.clauses.updates import add_clause
    from inference.kernel.conditions import drop_doubtful
    from inference.kernel.constants.cells import Atom, Tag
    from inference.kernel.constants.layout import Boot
    from inference.kernel.goals import load_goal
    from inference.kernel.machine import Machine, has_suspended_goals, query_slot, unify
    from inference.kernel.safepoint import plan_collection
    from inference.kernel.terms.conversion import decode, decode_with, encode
    from inference.kernel.terms.traversal import is_huge_unshared, variant_hash
    from inference.kernel.unknown_values import mentions_unknown, spelled


def start(
    m: Machine,
    module: int,
    goal: Term,
    wanted: Sequence[Var],
    values: dict[Var, Term],
    budget: int,
    poll: Callable[[int], int],
) -> None:
    """Set a fresh machine to solve a goal, holding at most `budget` words."""
    m.budget = m.ceiling = m.bag.ceiling = budget
    m.store_baseline = m.db.used
    m.table_baseline = m.db.relation_words
    m.poll = poll
    m.module = module
    variables: dict[Var, int] = {}
    for variable, value in values.items():
        variables[variable] = encode(m.db, m, value, variables)
    m.stack[0] = encode(m.db, m, goal, variables)
    m.stack[m.frame - 1] = encode(m.db, m, wanted, variables)
    m.stack[m.frame - 2] = new_binary(m, Atom.MINUS, Atom.NIL, Atom.NIL)
    plan_collection(m)


def first_call(m: Machine) -> int:
    """Return the address at which a query that was started begins."""
    m.predicate = load_goal(m, m.stack[0], 0)
    return Boot.ENTER


def query_globals(m: Machine) -> bool:
    """Give the term whose first argument holds the query's backtrackable variables.

    The second is their stamp, by which a table tells that they have changed.
    """
    return unify(m, m.stack[0], query_slot(m, 2))


def new_stamp(m: Machine) -> bool:
    """Give a number that no other state of the backtrackable variables has had."""
    m.db.serial += 1
    return unify(m, m.stack[0], m.db.serial << 3 | Tag.INT)


def answer(m: Machine, finite: bool, convert: Any) -> list[Term]:
    """Return the values of the wanted variables, and last the lists of goals that wait on them."""
    variables: dict[int, Var] = {}
    values: list[Term] = []
    rest = query_slot(m, 1)
    while rest != Atom.NIL:
        values.append(decode_with(m.db, m, argument(m, rest, 0), variables, finite, convert))
        rest = argument(m, rest, 1)
    waiting: list[Term] = []
    for cell in list(variables) if m.coroutining else ():
        address: int = cell >> 3
        if has_suspended_goals(m, address):
            waiting.append(decode(m.db, m, m.cells[address + 2], variables, False))
    values.append(waiting)
    return values


def answer_unfolds(m: Machine, count: int, most: int) -> bool:
    """Tell whether one of the first `count` wanted values `is_huge_unshared`."""
    rest = query_slot(m, 1)
    for _ in range(count):
        if is_compound(argument(m, rest, 0)) and is_huge_unshared(m, argument(m, rest, 0), most):
            return True
        rest = argument(m, rest, 1)
    return False


def answer_key(m: Machine) -> int:
    """Return a hash that the answers share whose wanted values are variants."""
    return variant_hash(m, query_slot(m, 1), m.budget)


def answer_with_symbols(m: Machine) -> Any:
    """Return the wanted values as the host's `Unknowns` sees them, or None if all are known."""
    return spelled(m, query_slot(m, 1)) if mentions_unknown(m, query_slot(m, 1)) else None


def give_up_doubtful(m: Machine) -> int:
    """Return the address of an answer that stands for all that is left under unknown values."""
    m.work.top = 1
    drop_bags(m, m.bag_mark)
    drop_doubtful(m)
    return Boot.ANSWER


def inferences_made(m: Machine) -> int:
    return m.inferences + m.fuelled - m.fuel


def throw_term(m: Machine, term: Term, is_limit: bool) -> int:
    """Return the address at which to go on once a term is thrown.

    A limit stops the search whatever the unknown values are.
    """
    m.ball.top = 2
    cell = encode(m.db, m.ball, term, {})
    m.ball.cells[1] = cell
    return unwind(m, True) if is_limit else throw_ball(m)


def thrown(m: Machine) -> Term:
    """Return the term that was thrown and not caught."""
    return decode(m.db, m.ball, m.ball.cells[1], {}, False)


def give_up(m: Machine) -> int:
    """Return the address that runs the clean-up handlers, and stops."""
    return unwind(m, False)


def return_addresses(m: Machine, most: int) -> list[int]:
    """Return where the innermost active calls return to."""
    found: list[int] = []
    frame = m.frame
    back = m.continuation
    while back != Boot.ANSWER and len(found) < most:
        found.append(back)
        back = m.stack[frame + 1]
        frame = m.stack[frame]
    return found


def is_small(m: Machine, cells: int) -> bool:
    """Tell whether a machine's areas total less than this, so that it is cheap to keep."""
    return m.limit + m.stack_limit + m.choice_limit + m.bag.limit + m.work.limit < cells


def store(m: Machine, module: int, clause: Term, front: bool, origin: int) -> int:
    """Add a clause, using an idle machine's heap, and return its address."""
    m.top = m.bag.top = m.work.top = 1
    m.module = module
    return add_clause(m, encode(m.db, m, clause, {}), front, origin)
