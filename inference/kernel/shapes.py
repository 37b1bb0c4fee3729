"""Split a packed proof or why-not into its shape and its values.

Two explanations have the same shape if they differ only in their names, numbers and dates, and the
same ones of those are equal. They can then be told in the same words; see `sentence_plans`.
The steps of a proof are those of `proof_log`, and those of a why-not are in why_not.pl.
"""

from typing import Any

import cython

from kb.numerals import short_decimal

if not cython.compiled:
    from inference.kernel.area import (
        Area,
        argument,
        arity_of,
        box_kind,
        deref,
        functor_name,
        functor_of,
        is_compound,
        make_functor,
        mix_hash,
        push,
    )
    from inference.kernel.constants.cells import Atom, Header, Tag
    from inference.kernel.database import Database
    from inference.kernel.proof_log import ProofStore, log_address
    from inference.kernel.proof_reader import Log
    from inference.kernel.terms.boxed_values import box_header
    from inference.kernel.terms.conversion import decode

MOST_PARTS = 1500  # of a shape; a larger one is unlikely to come again
MOST_VALUES = 100
LINE_BITS = 32  # of an origin
NEGATION_LEVELS = 2  # of a proof that a failed negation shows
# What each argument is: part of the `s`hape, a `g`oal, a `v`alue, or a list of `p`roofs
ARGUMENTS = {
    ("held", 3): b"ssg",
    ("failed", 5): b"ssggs",
    ("attempt", 3): b"sgs",
    ("compared", 2): b"vv",
    ("known", 2): b"sv",
    ("negated", 1): b"p",
}
CONSTRUCTS = [(",", 2), (";", 2), ("->", 2), ("*->", 2), (":", 2), ("forall", 2), ("\\+", 1)]
CONSTRUCTS += [("once", 1), ("not", 1), ("tnot", 1), ("call", 1)]


class Part:
    """A piece of an explanation that can be worded by itself: some `cells` of a store.

    In a why-not, it is the condition at `path`, which has the number of a failure in each rule.
    """

    def __init__(self, store: ProofStore, path: tuple[int, ...], cells: list[int]) -> None:
        self.store: ProofStore = store
        self.path: tuple[int, ...] = path
        self.cells: list[int] = cells


class ShapeReader:
    """Reads one explanation after another. `value` gives the values of the latest part.

    `rules` is asked about each clause once; see `sentence_plans.RuleFacts`. `worded` has the ranks
    of the clauses that have words of their own.
    """

    def __init__(self, db: Database, rules: Any, worded: Any) -> None:
        self.db: Database = db
        self.rules: Any = rules
        self.worded: Any = worded
        self.reasons: dict[int, bool] = {}
        self.sources: dict[int, dict[int, set[int]] | None] = {}
        self.key: Area = Area(MOST_PARTS)
        self.found: Area = Area(3 * MOST_VALUES)  # the identity and the cell of each value
        self.stores: list[ProofStore] = []  # of each value
        self.date: int = _functor(db, ("date", 3))
        self.failed: int = _functor(db, ("failed", 5))
        self.held: int = _functor(db, ("held", 3))
        self.by_rules: int = _functor(db, ("rules", 2))
        self.stops: set[int] = {db.atom("too_long"), _functor(db, ("effect", 1))}
        self.arguments: dict[int, bytes] = {}
        for key in ARGUMENTS:
            self.arguments[_functor(db, key)] = ARGUMENTS[key]
        self.constructs: Area = Area(len(CONSTRUCTS))
        for key in CONSTRUCTS:
            push(self.constructs, _functor(db, key))
        self.values_step: int = db.atom("$values")

    def of_proof(self, log: Log) -> bytes | None:
        """Return the shape of a proof, down to the reasons for its goal, or None if it is rare."""
        self._begin()
        top = deref(log.store, log.store.cells[log.address])
        return self._shape() if self._log(log.store, top, 1) else None

    def parts(self, log: Log) -> list[Part]:
        """Return the parts of a why-not. Rows fail by too many mixtures of them to plan for."""
        store = log.store
        outcome = argument(store, argument(store, deref(store, store.cells[log.address]), 0), 0)
        found: list[Part] = []
        self._split(store, outcome, (), [argument(store, outcome, 2)], found)
        return found

    def of_part(self, part: Part) -> bytes | None:
        self._begin()
        is_read: bool = self._goal(part.store, part.cells[0])
        for number in range(1, len(part.cells)):
            is_read = is_read and self._term(part.store, part.cells[number])
        return self._shape() if is_read else None

    def _split(
        self,
        store: ProofStore,
        outcome: int,
        path: tuple[int, ...],
        context: list[int],
        found: list[Part],
    ) -> None:
        sources = self._sources(store, outcome, len(path) == 0)
        before = len(found)
        if sources is not None:
            attempt = argument(store, argument(store, argument(store, outcome, 4), 0), 0)
            rest = first = argument(store, attempt, 2)
            count = 0
            while rest != Atom.NIL:
                inner = argument(store, rest, 0)
                if functor_of(store, inner) == self.failed:
                    cells = [*context, argument(store, outcome, 0), argument(store, attempt, 0)]
                    self._add_held(store, first, sources[argument(store, inner, 0) >> 3], cells)
                    self._split(store, inner, (*path, count), cells, found)
                    count += 1
                elif (inner if inner & 4 else functor_of(store, inner)) in self.stops:
                    del found[before:]
                    break
                rest = argument(store, rest, 1)
        if len(found) == before:
            found.append(Part(store, path, [*context, outcome]))

    def _sources(self, store: ProofStore, outcome: int, is_top: bool) -> dict[int, set[int]] | None:
        """Return what `rules.sources` says of the one rule by which a ground goal failed."""
        why = argument(store, outcome, 4)
        if argument(store, outcome, 3) != Atom.NIL or functor_of(store, why) != self.by_rules:
            return None
        attempts = argument(store, why, 0)
        if attempts == Atom.NIL or argument(store, attempts, 1) != Atom.NIL:
            return None
        rank = argument(store, argument(store, attempts, 0), 0)
        if rank & 7 != Tag.INT:
            return None
        if rank + is_top not in self.sources:
            module: str = self.db.name(argument(store, outcome, 1))
            goal = decode(self.db, store, argument(store, outcome, 2), {}, False)
            self.sources[rank + is_top] = self.rules.sources(module, goal, rank >> 3, is_top)
        return self.sources[rank + is_top]

    def _add_held(self, store: ProofStore, rest: int, places: set[int], cells: list[int]) -> None:
        while places and rest != Atom.NIL:
            outcome = argument(store, rest, 0)
            if (
                functor_of(store, outcome) == self.held
                and argument(store, outcome, 0) >> 3 in places
            ):
                cells.append(outcome)
            rest = argument(store, rest, 1)

    def _begin(self) -> None:
        self.key.top = self.found.top = 0
        self.stores.clear()

    def _shape(self) -> bytes:
        shape: bytes = self.key.octets[: 8 * self.key.top].tobytes()
        return shape

    def count(self) -> int:
        return len(self.stores)

    def value(self, number: int) -> Any:
        store: ProofStore = self.stores[number]
        return decode(self.db, store, self.found.cells[2 * number + 1], {}, False)

    def decimal(self, number: int) -> str | None:
        """Return a value's figures if it is a short exact decimal. Making its Fraction is slow."""
        store: ProofStore = self.stores[number]
        cell = self.found.cells[2 * number + 1]
        if not store.is_exact or cell & 7 != Tag.BOX:
            return None
        if store.cells[cell >> 3] != box_header(Header.RATIONAL, 3):
            return None
        bits, both = 8 * store.cells[(cell >> 3) + 2], store.cells[(cell >> 3) + 3]  # see rationals
        above = both - (both >> bits << bits)
        return None if above >> (bits - 1) else short_decimal(above, both >> bits)

    def _note(self, part: int) -> bool:
        key = self.key
        if key.top >= MOST_PARTS:
            return False
        key.cells[key.top] = part
        key.top += 1
        return True

    def _log(self, store: ProofStore, log: int, levels: int) -> bool:
        while log & 7 == Tag.LIST:
            if not self._step(store, argument(store, log, 0), levels):
                return False
            log = argument(store, log, 1)
        return self._note(Atom.NIL)

    def _step(self, store: ProofStore, step: int, levels: int) -> bool:
        if step & 7 != Tag.STRUCT:
            return step != Atom.DOUBT and self._note(step)
        name = functor_name(store.cells[step >> 3])
        if name == Atom.RULE_STEP or name == Atom.FACT_STEP:
            return self._clause(store, step, levels)
        if name == Atom.LEMMA:
            number = argument(store, step, 0) >> 3
            kept: ProofStore = store if number == store.number else store.cited[number]
            address = log_address(kept, argument(store, step, 1) >> 3)
            log = deref(kept, kept.cells[address])
            return self._note(name) and self._log(kept, log, levels)
        if name == Atom.CALL_STEP:
            return (
                self._note(argument(store, step, 2))
                and self._goal(store, argument(store, step, 1))
                and self._log(store, argument(store, step, 0), levels)
            )
        text: str = self.db.name(name)
        if text == "$absent":
            is_firm: bool = argument(store, step, 1) == argument(store, step, 2)
            return is_firm and self._note(name) and self._goal(store, argument(store, step, 0))
        return (name == self.values_step or text[0] != "$") and self._goal(store, step)

    def _clause(self, store: ProofStore, step: int, levels: int) -> bool:
        log, pred = argument(store, step, 0), argument(store, step, 2)
        rank, origin = argument(store, step, 3) >> 3, argument(store, step, 4) >> 3
        is_rule: bool = functor_name(store.cells[step >> 3]) == Atom.RULE_STEP
        self._note(pred)
        self._note(rank if is_rule or rank in self.worded else -1 - (origin >> LINE_BITS))
        if not self._goal(store, argument(store, step, 1)):
            return False
        if not is_rule:
            return self._log(store, log, levels)
        if rank not in self.reasons:
            self.reasons[rank] = self.rules.is_reason(pred >> 3, rank)
        if not self.reasons[rank]:
            return self._log(store, log, levels)
        if levels:
            return self._log(store, log, levels - 1)
        while log & 7 == Tag.LIST:  # only the values of its own sentence matter, or a doubt
            below = argument(store, log, 0)
            if below == Atom.DOUBT:
                return False
            if (
                below & 7 == Tag.STRUCT
                and functor_name(store.cells[below >> 3]) == self.values_step
            ):
                return self._goal(store, below)
            log = argument(store, log, 1)
        return True

    def _term(self, store: ProofStore, cell: int) -> bool:
        """Read a part of a why-not."""
        while cell & 7 == Tag.LIST:
            if not self._note(Tag.LIST) or not self._term(store, argument(store, cell, 0)):
                return False
            cell = argument(store, cell, 1)
        if cell & 7 != Tag.STRUCT:
            return cell & 4 != 0 and self._note(cell)
        functor = store.cells[cell >> 3]
        roles: bytes | None = self.arguments.get(functor)
        is_read: bool = self._note(functor)
        for number in range(functor >> 32):
            part = argument(store, cell, number)
            role: int = roles[number] if roles is not None else ord("s")
            if role == ord("s"):
                is_read = is_read and self._term(store, part)
            elif role == ord("g"):
                is_read = is_read and self._goal(store, part)
            elif role == ord("v"):
                is_read = is_read and self._value(store, part)
            else:
                is_read = is_read and self._log(store, part, NEGATION_LEVELS)
        return is_read

    def _goal(self, store: ProofStore, cell: int) -> bool:
        if cell & 7 == Tag.ATOM:
            return self._note(cell)
        if cell & 7 != Tag.STRUCT or not self._is_construct(store.cells[cell >> 3]):
            return self._value(store, cell)
        is_read: bool = self._note(store.cells[cell >> 3])
        for number in range(arity_of(store, cell)):
            is_read = is_read and self._goal(store, argument(store, cell, number))
        return is_read

    def _is_construct(self, functor: int) -> bool:
        for place in range(1, self.constructs.top):
            if self.constructs.cells[place] == functor:
                return True
        return False

    def _value(self, store: ProofStore, cell: int) -> bool:
        tag = cell & 7
        if cell == Atom.NIL:
            return self._note(cell)
        if is_compound(cell) and not self._is_date(store, cell):
            is_read: bool = self._note(store.cells[cell >> 3] if tag == Tag.STRUCT else tag)
            for number in range(arity_of(store, cell)):
                is_read = is_read and self._value(store, argument(store, cell, number))
            return is_read
        identity, sort = cell, tag
        if tag == Tag.REF:
            after = (cell >> 3) + 1
            if after < store.top and store.cells[after] == Header.SUSPENDED:
                return False
        elif tag == Tag.BOX or tag == Tag.STRUCT:
            identity, sort = 0, box_kind(store, cell) if tag == Tag.BOX else tag
            for number in range((store.cells[cell >> 3] >> 32) + 1):
                part = store.cells[(cell >> 3) + number]
                is_part: bool = tag == Tag.STRUCT and number > 0
                identity = mix_hash(identity, deref(store, part) if is_part else part)
            identity = identity << 3 | tag
        elif cell == Tag.INT:
            sort = Tag.BARRIER  # zero, which some sentences leave unsaid
        if sort == Header.RATIONAL:
            sort = Tag.INT
        return self._note(self._number(store, identity, cell) << 8 | sort)

    def _is_date(self, store: ProofStore, cell: int) -> bool:
        if cell & 7 != Tag.STRUCT or store.cells[cell >> 3] != self.date:
            return False
        for number in range(3):  # noqa: SIM110 (a generator would not be compiled to a loop)
            if argument(store, cell, number) & 7 != Tag.INT:
                return False
        return True

    def _number(self, store: ProofStore, identity: int, cell: int) -> int:
        """Return the number of a value, which is that of any equal one before it."""
        found = self.found
        for number in range(found.top // 2):
            if found.cells[2 * number] == identity:
                return number
        if found.top >= 2 * MOST_VALUES:
            self.key.top = MOST_PARTS
            return 0
        push(found, identity)
        push(found, cell)
        self.stores.append(store)
        return found.top // 2 - 1


def _functor(db: Database, key: tuple[str, int]) -> int:
    functor: int = make_functor(db.atom(key[0]), key[1])
    return functor
