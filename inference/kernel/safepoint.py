"""The work done between two calls: woken goals, forward rules, limits and garbage collection.

The instruction loop comes here when its fuel runs out or the heap passes `alarm`.
"""

import cython

if not cython.compiled:
    from inference.kernel.constants.cells import Atom
    from inference.kernel.constants.layout import Choice, Pred
    from inference.kernel.coroutining import wake, woken_goals
    from inference.kernel.database import Database
    from inference.kernel.garbage_collection import collect, reclaim
    from inference.kernel.goals import qualified_goal
    from inference.kernel.machine import Machine
    from inference.kernel.proof_log import is_mostly_proof
    from inference.kernel.tabling.scheduling import Evaluation
    from inference.kernel.tabling.table_store import TableStore, store_words

MIN_COLLECTION_GAP = 1 << 17  # cells that the heap may gain between two collections


def _table_growth(db: Database, evaluation: Evaluation) -> int:
    """Return how much memory the tables that a query uses have gained."""
    total = 0
    for name, size in evaluation.first_sizes.items():
        space: TableStore | None = db.spaces.get(name)
        before: int = size
        total += 0 if space is None else max(0, store_words(space) - before)
    return total


def _stack_words(m: Machine) -> int:
    return max(m.frame, m.choices[m.choice + Choice.FLOOR]) + m.choice + m.trail_top


def words_held(m: Machine) -> int:
    """Return how much memory a query has added."""
    total = m.top + _stack_words(m) + m.bag.top + max(0, m.db.used - m.store_baseline)
    if m.tabling is not None:
        evaluation: Evaluation = m.tabling
        total += evaluation.top + evaluation.consumers.top
        total += _table_growth(m.db, evaluation)
        total += max(0, m.db.relation_words - m.table_baseline)
    return total


def plan_collection(m: Machine) -> None:
    """Set the heap size at which to collect, so that collections take a fixed share of the time."""
    if m.collect_every:
        m.collect_at = m.top + m.collect_every + (m.top >> 4)
    else:
        m.collect_at = 3 * m.top + _stack_words(m) + MIN_COLLECTION_GAP
    m.collect_at = min(m.collect_at, m.budget - (m.budget >> 4))


def refuel(m: Machine) -> None:
    """Count the inferences made, and let Python check the limits and notice Ctrl-C."""
    m.inferences += m.fuelled - m.fuel
    m.fuel = m.fuelled = 0
    m.db.pass_on_printed()
    m.fuelled = m.poll(m.inferences)
    m.fuel = m.fuelled


def run_safepoint(m: Machine, pred: int) -> int:
    """Do what is due before a call to `pred`, or before a return if that is 0.

    Returns 0 to go on with it, or else the address to run instead.
    """
    if m.coroutining and m.woken < m.trail_top:
        goals = woken_goals(m)
        if goals:
            return wake(m, goals, qualified_goal(m, pred) if pred else Atom.TRUE)
    if m.db.is_unsettled and not m.db.is_settling:
        m.db.host.settle()
    crowded = False
    if m.fuel < 0:
        refuel(m)
        crowded = words_held(m) > m.budget
    if m.db.retired_words > m.db.reclaim_at:
        reclaim(m.db)
    if m.top > m.collect_at and m.has_logged and not m.collect_every and is_mostly_proof(m):
        plan_collection(m)
    if crowded or m.top > m.collect_at:
        collect(m, m.db.cells[pred + Pred.FUNCTOR] >> 32 if pred else 0)
        plan_collection(m)
        if words_held(m) > m.budget - (m.budget >> 3):
            raise MemoryError
    if m.top > m.limit:
        m.grow(m.top)
    m.alarm = 0 if m.coroutining or m.has_logged else min(m.limit, m.collect_at)
    return 0
