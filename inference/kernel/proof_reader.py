"""Read a packed log (see `proof_log`). A step becomes Python objects only when it is read."""

from typing import Any

import cython

from kb.terms import Compound, Term, list_with_tail

if not cython.compiled:
    from inference.kernel.area import (
        argument,
        arity_of,
        deref,
        first_argument,
        functor_name,
        functor_of,
        index_key,
        is_compound,
        new_block,
        push,
    )
    from inference.kernel.constants.cells import Atom, Header, Tag
    from inference.kernel.machine import Machine, symbol_among
    from inference.kernel.proof_log import ProofStore, keep_log, log_address
    from inference.kernel.terms.conversion import decode

HANDED_OVER_FROM = 1 << 16  # cells of a heap that is kept whole, rather than copied
ABRIDGED_PARTS = 200  # of a term that is always given whole
ABRIDGED_ITEMS = 10  # of each list in a term that is not
COMPARED_PARTS = 1000  # of a derivation that is recognised when it comes again
ELLIPSIS = "..."


class Step:
    """A step in a store. `kind` is the name of its term, or empty for a goal compiled in place."""

    def __init__(self, store: ProofStore, cell: int) -> None:
        self.store: ProofStore = store
        self.cell: int = cell
        name: str = self.store.db.name(functor_name(functor_of(self.store, self.cell)))
        self.kind: str = name if name[0] == "$" else ""

    @property
    def identity(self) -> tuple[int, int]:
        return self.store.number, self.cell

    @property
    def is_smallest(self) -> bool:
        """Whether it belongs to a proof that is known to have the fewest steps."""
        return self.store.spell_out is not None

    def number(self, place: int) -> int:
        """Return an argument that is an integer."""
        return argument(self.store, self.cell, place) >> 3

    def term(self, place: int) -> Term:
        """Return an argument, or for -1 the whole step, with words for each unknown value.

        Once a store has given many large terms, it abridges them, or the steps of a recursion over
        a list would take the square of its length.
        """
        db, store = self.store.db, self.store
        cell = self.cell if place < 0 else argument(store, self.cell, place)
        is_exact = db.is_exact
        db.is_exact = store.is_exact
        try:
            term: Term = _read(store, cell)
            return term
        finally:
            db.is_exact = is_exact

    def has_unknown(self) -> bool:
        """Tell whether a goal that was compiled in place has an unknown value near its top."""
        return (
            _parts(self.store, self.cell, ABRIDGED_PARTS, None) >= 0 and self.store.side_result != 0
        )

    def is_in_doubt(self) -> bool:
        """Tell whether a step with a log beneath it holds only under some condition."""
        log = argument(self.store, self.cell, 0)
        return log != Atom.NIL and argument(self.store, log, 0) == Atom.DOUBT

    def is_leaf(self) -> bool:
        return argument(self.store, self.cell, 0) == Atom.NIL

    def outline(self) -> tuple[int, ...] | None:
        """Return what two steps share just if they are one derivation, or None for a large one."""
        keys: list[int] = []
        return (
            tuple(keys)
            if _parts(self.store, self.cell, COMPARED_PARTS, keys) <= COMPARED_PARTS
            else None
        )

    def steps(self, place: int) -> list["Step"]:
        """Return the steps of an argument that is a log, or the items of a list, oldest first."""
        return steps_in(self.store, argument(self.store, self.cell, place))

    def stores(self) -> dict[int, Any]:
        """Return the stores that the lemmas in this step refer to."""
        return self.store.cited | {self.store.number: self.store}

    def lemma(self) -> "Log":
        """Return the log that a `$lemma` step stands for."""
        store, number = self.store, self.number(0)
        return Log(store if number == store.number else store.cited[number], self.number(1))


class Log:
    """A packed log. No other has the same `identity`."""

    def __init__(self, store: ProofStore, address: int) -> None:
        self.store: ProofStore = store
        self.address: int = log_address(self.store, address)
        self.identity: tuple[int, int] = -self.store.number, self.address

    def steps(self) -> list[Step]:
        return steps_in(self.store, deref(self.store, self.store.cells[self.address]))


def steps_in(store: ProofStore, log: int) -> list[Step]:
    found = []
    while log & 7 == Tag.LIST:
        found.append(Step(store, argument(store, log, 0)))
        log = argument(store, log, 1)
    found.reverse()
    return found


def _symbol(store: ProofStore, variable: int) -> int:
    after = (variable >> 3) + 1
    is_waited_on: bool = after < store.top and store.cells[after] == Header.SUSPENDED
    return symbol_among(store, deref(store, store.cells[after + 1])) if is_waited_on else 0


def _parts(store: ProofStore, cell: int, most: int, keys: list[int] | None) -> int:
    """Count a term's parts, up to just past `most`, and name the unknown values among them.

    Leaves in `store.side_result` how many of those there are. `keys` gets a key for each part.
    """
    pending = [cell]
    count = store.side_result = 0
    while pending and count <= most:
        cell = pending.pop()
        cell = deref(store, cell)
        count += 1
        if keys is not None:
            keys.append(index_key(store, cell))
        if is_compound(cell):
            for number in range(arity_of(store, cell) - 1, -1, -1):
                pending.append(store.cells[first_argument(cell) + number])
        elif cell & 7 == Tag.REF and _symbol(store, cell):
            store.variables[cell] = store.unknowns.name_of(_symbol(store, cell))
            store.side_result += 1
    return count


def _read(store: ProofStore, cell: int) -> Any:
    size = _parts(store, cell, max(store.parts_left, ABRIDGED_PARTS), None)
    if size > ABRIDGED_PARTS:
        store.parts_left -= size
        if store.parts_left < 0:
            store.side_result = ABRIDGED_PARTS
            return _abridged(store, cell)
    return decode(store.db, store, cell, store.variables, False)


def _abridged(store: ProofStore, cell: int) -> Any:
    """Return a term with `...` for its compound parts beyond those that `side_result` counts."""
    if not is_compound(cell):
        return decode(store.db, store, cell, store.variables, False)
    if store.side_result <= 0:
        return ELLIPSIS
    store.side_result -= 1
    parts = []
    if cell & 7 == Tag.STRUCT:
        for number in range(arity_of(store, cell)):
            parts.append(_abridged(store, argument(store, cell, number)))
        return Compound(store.db.name(functor_name(store.cells[cell >> 3])), tuple(parts))
    while cell & 7 == Tag.LIST and len(parts) < ABRIDGED_ITEMS:
        parts.append(_abridged(store, argument(store, cell, 0)))
        cell = argument(store, cell, 1)
    tail = ELLIPSIS if cell & 7 == Tag.LIST else _abridged(store, cell)
    return parts if cell == Atom.NIL else list_with_tail(parts, tail)


def take_log(m: Machine, is_last: bool) -> Any:
    """Return the log of an answer. After the last, a large heap is handed over and not copied."""
    if not is_last or m.top < HANDED_OVER_FROM:
        store = ProofStore(m.db, 1024)
        return Log(store, keep_log(m, store))
    store = ProofStore(m.db, 0)
    address = push(m, m.log)
    empty = store.view
    store.adopt(m.view)
    store.top = m.top
    store.cited = m.proof_stores or {}
    m.adopt(empty)
    m.top = 1
    m.trail = new_block(len(empty))
    return Log(store, address)
