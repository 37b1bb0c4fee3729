"""The log of a proof: a list of steps on the heap, the latest first, which backtracking undoes.

`m.log` is 0 in an ordinary query, that list while a proof is recorded, and an integer, the depth of
the call, while a query is traced. A step is one of these, where `Log` has the steps beneath it:

    '$rule'(Log, Head, Predicate, Rank, Origin, Open)
    '$fact'(Log, Head, Predicate, Rank, Origin, Open)
    '$call'(Log, Goal, Predicate)              a builtin or a library predicate held
    '$absent'(Module:Goal, Before, After)      a goal failed, between two `doubt_mark`s
    '$lemma'(Store, Address)                   the steps of a log that is kept in a `ProofStore`,
                                               or that it writes when they are first looked at
    '$cases'(Count, Cells, [Goal-Log, ...])    answers that the library has backtracked over
    '$step'(Step)                              one that the library has put together itself
    '$values'(Value, ...)                      of the rule's variables, for its own sentence
    '$blank'(Number)                           the fact has this blank cell
    '$doubt'                                   the step above rests on an unknown value
    any other term                             a goal that is compiled in place, such as `is`

If earlier clauses were tried, and failed whatever the unknown values are, the bits of `Open` tell
which arguments were variables in the call. It is -2 if one of them cuts for some values, and
otherwise -1. Steps share their terms with the query, so a step costs the same whatever its
arguments are.
"""

from typing import Any

import cython

if not cython.compiled:
    from inference.kernel.area import Area, first_argument, functor_name, make_functor, new_binary
    from inference.kernel.constants.cells import Atom, Tag
    from inference.kernel.constants.layout import Choice
    from inference.kernel.database import Database
    from inference.kernel.garbage_collection import pack_sharing
    from inference.kernel.machine import Machine, call_arg, keep_heap, unify
    from inference.kernel.terms.copying import next_cell, pack_small, unpack_term

COPIED_CELLS = 256  # of a goal whose variables a step keeps as they were
WHOLE_PARTS = 1_000_000  # of large terms that are read from one store before they are abridged
SAMPLED_CELLS = 2000
CELLS_PER_STEP = 50  # with its goal and the terms that it built, in a heap that is mostly proof
MOST_CASES = 100  # answers of one goal
CASE_CELLS = 50_000  # after which no more of them are kept


class ProofStore(Area):
    """Packed logs that outlive backtracking. `cited` has the stores that they refer to."""

    def __init__(self, db: Database, count: int) -> None:
        Area.__init__(self, count)
        self.db: Database = db
        self.db.serial += 1
        self.number: int = self.db.serial
        self.cited: dict[int, Any] = {}
        self.is_exact: bool = self.db.is_exact
        # Where steps are derived bottom up, this writes the log for a negative address.
        self.spell_out: Any = None
        # For the reader
        self.unknowns: Any = self.db.host.unknowns
        self.variables: dict[int, Any] = {}
        self.parts_left: int = WHOLE_PARTS


def log_address(store: ProofStore, address: int) -> int:
    """Return where the log lies that a lemma names."""
    found: int = address if address > 0 else store.spell_out(store, -address)
    return found


def is_recording(m: Machine) -> bool:
    return m.log != 0 and m.log & 7 != Tag.INT


def is_mostly_proof(m: Machine) -> bool:
    """Tell from a sample of the heap whether it has so many steps that little of it is garbage."""
    steps = 0
    stride = m.top // SAMPLED_CELLS | 1
    for number in range(m.top // stride):
        cell = m.cells[number * stride]
        steps += cell & 7 == Tag.FUNCTOR and Atom.RULE_STEP <= functor_name(cell) <= Atom.CALL_STEP
    return steps * CELLS_PER_STEP > SAMPLED_CELLS


def set_log(m: Machine, log: int) -> None:
    m.log = log
    if log and not m.has_logged:
        m.has_logged = True
        m.alarm = 0


def begin_log(m: Machine) -> None:
    """Record a query that is about to start. The first step is its goal."""
    bottom = 0
    set_log(m, new_binary(m, Atom.CONS, m.stack[0], Atom.NIL))
    m.choices[bottom + Choice.LOG] = m.log


def note(m: Machine, step: int) -> None:
    m.log = new_binary(m, Atom.CONS, step, m.log)


def doubt_mark(m: Machine) -> int:
    """Return the condition, with the count of guesses above its 32 bits."""
    return ((m.guesses & 0xFFFFFF) << 32 | m.condition) << 3 | Tag.INT


def as_it_stands(m: Machine, term: int) -> int:
    """Return a term that later bindings do not change, unless it is too large to look through."""
    start = m.bag.top
    if pack_small(m, term, m.bag, COPIED_CELLS) and m.side_result:
        copy = unpack_term(m, m.bag, start, m.bag.top)
        term = m.cells[copy]
    m.bag.top = start
    return term


def keep_log(m: Machine, store: ProofStore) -> int:
    """Copy the log to a store, and return its address there."""
    start = address = store.top
    pack_sharing(m, m.log, store)
    while m.proof_stores is not None and address < store.top:
        if store.cells[address] == make_functor(Atom.LEMMA, 2):
            number = store.cells[address + 1] >> 3
            if number != store.number:
                store.cited[number] = m.proof_stores[number]
        address = next_cell(store, address)
    return start


def cite(m: Machine, store: ProofStore, address: int) -> int:
    """Return the step that stands for a log in a store."""
    if m.proof_stores is None:
        m.proof_stores = {}
    m.proof_stores[store.number] = store
    return new_binary(m, Atom.LEMMA, store.number << 3 | Tag.INT, address << 3 | Tag.INT)


def swap_log(m: Machine) -> bool:
    """`'$log'(Old, New)` gets and sets the log, which is `off` in an ordinary query."""
    is_unified = unify(m, m.stack[0], m.log if m.log else Atom.OFF)
    set_log(m, 0 if call_arg(m, 1) == Atom.OFF else call_arg(m, 1))
    return is_unified


def note_step(m: Machine) -> bool:
    """`'$note'(Step)` adds a step to the log, if a proof is being recorded."""
    if is_recording(m):
        note(m, m.stack[0])
    return True


def keep_proof(m: Machine) -> bool:
    """`'$keep_log'(Step)` gives a small step that stands for the log, and outlives it."""
    if m.proof_stores is None:
        m.proof_stores = {}
    if 0 not in m.proof_stores:
        m.proof_stores[0] = ProofStore(m.db, 1024)
    store: ProofStore = m.proof_stores[0]
    store.ceiling = m.budget
    return unify(m, m.stack[0], cite(m, store, keep_log(m, store)))


def keep_case(m: Machine) -> bool:
    """`'$keep_case'(Cases, Goal, Outer)` adds an answer and the log to the step `Cases` for good.

    The log then goes back to `Outer`.
    """
    first = first_argument(call_arg(m, 0))
    m.cells[first] += 8
    if m.cells[first] >> 3 <= MOST_CASES and m.cells[first + 1] >> 3 < CASE_CELLS:
        start = m.bag.top
        pack_sharing(m, new_binary(m, Atom.MINUS, m.stack[1], m.log), m.bag)
        m.cells[first + 1] += (m.bag.top - start) << 3
        copy = unpack_term(m, m.bag, start, m.bag.top)
        m.bag.top = start
        cases = new_binary(m, Atom.CONS, m.cells[copy], m.cells[first + 2])
        m.cells[first + 2] = cases
        keep_heap(m, first)
    m.log = call_arg(m, 2)
    return True
