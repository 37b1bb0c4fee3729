"""Evaluating recursive sums in rounds, so that no total rests on a part of another.

A call to an incomplete table of sums reads the totals that the table had when its clauses last ran
out, or none. Once the leader's clauses have run out, all the tables of its run have new totals. If
any has changed, they are all emptied and the leader starts again. So the last round has derived
every total from final totals alone. A table that is never called while incomplete needs one round.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import claim
    from inference.kernel.constants.cells import Tag
    from inference.kernel.constants.layout import Entry, Table
    from inference.kernel.machine import Machine, call_arg, unify
    from inference.kernel.tabling.resolution import cycle_error, sort_answers
    from inference.kernel.tabling.scheduling import (
        Evaluation,
        abandon,
        evaluation_of,
        store_of,
        table_of,
    )
    from inference.kernel.tabling.table_store import (
        TableStore,
        find_answer,
        next_current,
        same_answer,
    )


def next_round(m: Machine) -> bool:
    """`'$next_round'(Table, Totals)` ends a table's round, and holds if it is to start another.

    `Totals` is then how many the tables of its run had.
    """
    evaluation = evaluation_of(m)
    handle = call_arg(m, 0) >> 3
    table = table_of(m, evaluation, handle)
    if table == 0:
        return False
    space, call = store_of(evaluation, handle), evaluation.cells[table + Table.CALL_ENTRY]
    if evaluation.leader == table and (space, call) not in evaluation.totals:
        return False
    if not store_of(evaluation, evaluation.cells[evaluation.leader + Table.HANDLE]).has_sums:
        raise cycle_error(m, evaluation, evaluation.leader)
    _publish(m, evaluation, table)
    if evaluation.leader != table:
        return False
    totals, has_changed = 0, False
    for member in range(table, evaluation.top, Table.TABLE_SIZE):
        other = evaluation.cells[member + Table.HANDLE]
        if not store_of(evaluation, other).has_sums:
            raise cycle_error(m, evaluation, member)
        totals += _count(store_of(evaluation, other), evaluation.cells[member + Table.CALL_ENTRY])
        has_changed = has_changed or other in evaluation.changed
        evaluation.changed.discard(other)
    if not has_changed:
        return False
    if table + Table.TABLE_SIZE < evaluation.top:
        abandon(m, evaluation.cells[table + Table.TABLE_SIZE + Table.HANDLE])
    space.cells[call + Entry.LINK] = 0
    evaluation.cells[table + Table.LAST_ENTRY] = call
    return unify(m, m.stack[1], totals << 3 | Tag.INT)


def _publish(m: Machine, evaluation: Evaluation, table: int) -> None:
    """Make a table's answers the totals that calls read, and note whether they have changed."""
    handle = evaluation.cells[table + Table.HANDLE]
    space, call = store_of(evaluation, handle), evaluation.cells[table + Table.CALL_ENTRY]
    before: int = evaluation.totals.get((space, call), 0)
    if not _carry_over(m, space, before, call):
        evaluation.changed.add(handle)
    sort_answers(m, space, call)  # floats settle only if they are always added in the same order
    head = claim(space, 1 + Entry.ENTRY_SIZE) + 1
    space.cells[head + Entry.STATE] = -2
    space.cells[head + Entry.LINK] = space.cells[call + Entry.LINK]
    evaluation.totals[space, call] = head


def _carry_over(m: Machine, space: TableStore, before: int, call: int) -> bool:
    """Relate a call's answers to those that follow the head `before`, and tell if they agree."""
    kept, agrees = 0, True
    old = next_current(space, before) if before else 0
    while old:
        latest = find_answer(space, old)
        if latest == 0 or not _keeps_total(m, space, old, latest):
            agrees = False
        elif space.proofs is not None and space.justifications is not None:
            # Proofs that cite the old total are to show how this round has derived it.
            stale: int = space.justifications[old]
            fresh: int = space.justifications[latest]
            space.proofs.cells[stale] = space.proofs.cells[fresh]
        kept += 1
        old = next_current(space, old)
    return agrees and kept == _count(space, call)


def _keeps_total(m: Machine, space: TableStore, old: int, latest: int) -> bool:
    """Tell whether an answer says what it did. One in doubt has a condition, but no known total."""
    conditions = space.conditions
    if conditions is None or (old not in conditions and latest not in conditions):
        return same_answer(space, old, latest)
    if old not in conditions or latest not in conditions:
        return False
    conditions[latest] = m.db.host.unknowns.revised(conditions[old], conditions[latest])
    return conditions[latest] == conditions[old]


def _count(space: TableStore, call: int) -> int:
    count = 0
    entry = next_current(space, call)
    while entry:
        count += 1
        entry = next_current(space, entry)
    return count
