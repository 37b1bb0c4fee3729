"""What the rules have derived so far, with the facts that they have read.

Facts are copied from their clauses only as a join asks for them, one key at a time and through
the clauses' own indexes. So a bound question reads just the facts that it needs.

A model that is recorded keeps with each row the address of its smallest `Derivation`.
"""

from typing import Any

import cython

from inference.errors import evaluation_error

if not cython.compiled:
    from inference.kernel.area import Area, argument, claim, mix_hash, new_variable
    from inference.kernel.clauses.exact_decimals import fetch_clause
    from inference.kernel.clauses.indexing import deep_key, first_alive, next_alive
    from inference.kernel.clauses.selection import open_candidates, take_candidate
    from inference.kernel.clauses.updates import is_uncertain
    from inference.kernel.constants.cells import Tag
    from inference.kernel.constants.layout import Clause, ClauseList, Pred, Shape
    from inference.kernel.constants.relations import Derivation
    from inference.kernel.database import Database
    from inference.kernel.machine import Machine
    from inference.kernel.proof_log import ProofStore
    from inference.kernel.relations.storage import (
        Index,
        Relation,
        add_group,
        add_member,
        draft,
        find_row,
        index_words,
        relation_words,
    )
    from inference.kernel.relations.values import Values, cell_of, number_of, value_words
    from inference.kernel.safepoint import refuel, words_held
    from inference.kernel.terms.traversal import is_ground

SAMPLED_FROM = 64  # rows that a sample has at least


class Model:
    """Some relations and their indexes, and the tasks that fill them (see `fixpoint`)."""

    def __init__(self, db: Database, values: Values, proofs: ProofStore | None) -> None:
        self.db: Database = db
        self.values: Values = values
        self.proofs: ProofStore | None = proofs
        self.derivations: Area = Area(64)
        self.relations: list[Relation] = []
        self.indexes: list[Index] = []
        self.tasks: dict[int, Any] = {}  # by priority
        self.agenda: list[int] = []  # a heap of priorities
        self.running: Any = None  # the latest task
        self.words: int = 0  # its share of `db.relation_words`

    def measure(self) -> None:
        """Bring the count of the memory that relations hold up to date."""
        words = value_words(self.values) if self.proofs is None else self.derivations.top
        for relation in self.relations:
            words += relation_words(relation)
        for index in self.indexes:
            words += index_words(index)
        self.db.relation_words += words - self.words
        self.words = words


def check_limits(m: Machine, model: Model) -> None:
    refuel(m)
    model.measure()
    if words_held(m) > m.budget:
        raise MemoryError


def load_group(m: Machine, model: Model, index: Index, address: int) -> int:
    """Load the facts with the key that `find_row` has just missed, and return their group.

    Once far more keys have been asked for than there are facts, all the rest are loaded.
    """
    group = _load_group(m, model, index, address)
    is_certain: bool = m.db.cells[index.pred + Pred.UNCERTAIN_FACTS] == 0
    if is_certain and index.keys.count > 2 * m.db.cells[index.pred + Pred.LIVE]:
        _load_all(m, model, index)
    return group


def _load_all(m: Machine, model: Model, index: Index) -> None:
    db, keys = m.db, index.keys
    at = first_alive(db, index.pred)
    until = db.cells[index.pred + ClauseList.END]
    while at < until:
        if db.cells[db.cells[at] + Clause.EXTENT] & 3 < Shape.OPEN:
            row = _draft_fact(m, model, index.relation, db.cells[at])
            address = draft(keys)
            for place in range(keys.arity):
                column = index.columns.items[place]
                keys.rows.items[address + place] = index.relation.rows.items[row + column]
            if find_row(keys, address) < 0:
                _load_group(m, model, index, address)
        at = next_alive(db, at + 1, until)
    index.is_lazy = False


def _load_group(m: Machine, model: Model, index: Index, address: int) -> int:
    db, pred = m.db, index.pred
    top = m.top
    for column in range(index.relation.arity):
        cell = new_variable(m)
        m.stack[column] = cell
    for place in range(index.keys.arity):
        cell = cell_of(m, model.values, index.keys.rows.items[address + place])
        m.stack[index.columns.items[place]] = cell
    start = index.members.top
    open_candidates(m, db, pred)
    while m.at < m.until or m.unkeyed_at < m.unkeyed_until:
        clause = take_candidate(m, db, pred, db.generation)
        if db.cells[clause + Clause.EXTENT] & 3 < Shape.OPEN:
            _load_fact(m, model, index, address, clause)
    m.top = top
    return add_group(index, address, start)


def _draft_fact(m: Machine, model: Model, relation: Relation, clause: int) -> int:
    """Write a fact as a draft, and leave in `m.side_result` a bit for each unknown argument."""
    db = m.db
    top = m.top
    is_flat: bool = db.cells[clause + Clause.EXTENT] & 3 == Shape.FLAT
    copy = 0 if is_flat else fetch_clause(m, db, clause) + 1
    address = draft(relation)
    unknown = 0
    for column in range(relation.arity - 1, -1, -1):
        cell = db.cells[clause + Clause.ARGUMENTS + column] if is_flat else m.cells[copy + column]
        unknown <<= 1
        if not is_flat and is_uncertain(db, clause) and not is_ground(m, cell):
            unknown |= 1
            cell = db.atom("unknown")  # as a proof shows it
        value = number_of(m, model.values, cell)
        relation.rows.items[address + column] = value
    m.top = top
    m.side_result = unknown
    return address


def _may_not_hold(db: Database, clause: int) -> bool:
    """Tell whether a fact is uncertain as a whole (see `unknown_values`)."""
    parts = db.cells[clause + Clause.BODY]
    while parts & 7 == Tag.LIST and argument(db, parts, 0) & 7 == Tag.STRUCT:
        parts = argument(db, parts, 1)
    return parts & 7 == Tag.LIST


def _load_fact(m: Machine, model: Model, index: Index, key: int, clause: int) -> None:
    """Add a fact to the group that is being loaded, if it has the key. Repeats are kept.

    An unknown value in a column that is used raises the error that leaves a call to SLG.
    """
    db, relation = m.db, index.relation
    address = _draft_fact(m, model, relation, clause)
    unknown = m.side_result
    for place in range(index.keys.arity):
        column = index.columns.items[place]
        value = relation.rows.items[address + column]
        if value != index.keys.rows.items[key + place] and not unknown >> column & 1:
            return
    if unknown & index.used or _may_not_hold(db, clause):
        raise evaluation_error("undefined")
    if model.proofs is not None:
        record = claim(model.derivations, Derivation.FACT_VALUES + relation.arity)
        model.derivations.cells[record + Derivation.STEPS] = 1
        model.derivations.cells[record + Derivation.SOURCE] = -index.pred
        model.derivations.cells[record + Derivation.FACT_RANK] = db.cells[clause + Clause.RANK]
        model.derivations.cells[record + Derivation.FACT_ORIGIN] = db.cells[clause + Clause.ORIGIN]
        for column in range(relation.arity):
            value = relation.rows.items[address + column]
            model.derivations.cells[record + Derivation.FACT_VALUES + column] = value
        relation.rows.items[address + relation.arity] = record
    add_member(index.members, relation.count)
    relation.count += 1


def _sample(count: int) -> set[int]:
    """Return some places below `count`: enough that a few pairs of them would share a key."""
    size = SAMPLED_FROM
    while size * size < 16 * count:
        size *= 2
    if count <= size:
        return set(range(count))
    places = set()
    for number in range(size):
        places.add(mix_hash(mix_hash(1, number), count) % count)
    return places


def _group_size(keys: list[int], count: int) -> float:
    """Estimate how many of `count` rows share a row's key, from the keys of a sample."""
    seen: dict[int, int] = {}
    pairs = 0
    for key in keys:
        earlier: int = seen.get(key, 0)
        pairs += earlier
        seen[key] = earlier + 1
    return 1 + 2.0 * pairs * (count - 1) / (len(keys) * (len(keys) - 1)) if pairs else 1.0


def rows_for_a_key(relation: Relation, columns: list[int]) -> float:
    """Estimate how many rows a lookup by some columns finds."""
    keys = []
    for place in _sample(relation.count):
        row: int = place
        state = 0
        for item in columns:
            column: int = item
            state = mix_hash(state + 1, relation.rows.items[row * relation.width + column])
        keys.append(state)
    return _group_size(keys, relation.count)


def facts_for_a_key(db: Database, pred: int, columns: list[int]) -> float:
    """Estimate how many of a predicate's facts a lookup by some columns finds."""
    keys = []
    start = first_alive(db, pred)
    for place in _sample(db.cells[pred + ClauseList.END] - start):
        offset: int = place
        clause = db.cells[start + offset]
        if clause > 0 and next_alive(db, start + offset, start + offset + 1) == start + offset:
            state = 1
            for item in columns:
                column: int = item
                state = deep_key(db, db.cells[clause + Clause.ARGUMENTS + column], state)
            keys.append(state)
    return _group_size(keys, db.cells[pred + Pred.LIVE])
