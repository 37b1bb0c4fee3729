"""Answering calls from tables, by SLG resolution with local scheduling.

The first call of a variant pushes a GENERATOR choice point and runs the clauses in a frame that
returns to `Boot.DELIMITER`, where each answer is added and then fails. A later call is suspended
as a consumer. Backtracking into the GENERATOR resumes consumers until none has an answer to see,
and only then do answers reach the caller. A call to an incomplete table of sums is not suspended,
but reads the totals of the round before (see `rounds`).

A table that is filled while a proof is recorded keeps the log of each answer's first derivation,
which rests only on earlier answers. An answer that rests on unknown values keeps its condition.

A template is the term of a call's variables, or `Variables-Value` if answers carry a value.
"""

import cython

from inference.errors import permission_error
from kb.terms import Compound

if not cython.compiled:
    from inference.kernel.area import (
        argument,
        claim,
        first_argument,
        new_binary,
        new_compound,
        new_variable,
        push,
    )
    from inference.kernel.conditions import assume, notice_unknowns
    from inference.kernel.constants.cells import Atom, Tag, Worlds
    from inference.kernel.constants.layout import (
        Boot,
        Choice,
        Consumer,
        Entry,
        Pred,
        Resume,
        Route,
        Table,
    )
    from inference.kernel.goals import current_goal, enter_library, load_goal
    from inference.kernel.machine import (
        Machine,
        attach,
        attached,
        call_arg,
        pop_choice,
        push_choice,
        push_frame,
        query_slot,
        unify,
    )
    from inference.kernel.proof_log import ProofStore, cite, is_recording, keep_log, note
    from inference.kernel.tabling.scheduling import (
        Evaluation,
        begin_table,
        capture_continuation,
        complete,
        depend_on,
        dequeue,
        enqueue,
        evaluation_of,
        idle_consumer,
        reinstate_continuation,
        store_of,
        table_of,
        wake_consumers,
    )
    from inference.kernel.tabling.table_store import (
        TableStore,
        append_term,
        draft_entry,
        find_answer,
        find_entry,
        has_value,
        insert_entry,
        key_of_answer,
        match_answer,
        next_current,
        store_words,
        value_of,
        variant_of,
    )
    from inference.kernel.terms.conversion import culprit
    from inference.kernel.terms.copying import duplicate
    from inference.kernel.terms.standard_order import keysorted
    from inference.kernel.terms.traversal import push_variables
    from inference.kernel.unknown_values import make_unknown, mentions_unknown, spelled


def _store_for(m: Machine, evaluation: Evaluation, pred: int) -> TableStore:
    """Return a predicate's tables. They are not checked for changes while they are growing."""
    is_recorded: bool = is_recording(m)
    name = -pred if is_recorded else pred
    space: TableStore | None = m.db.spaces.get(name)
    stamp = argument(m, query_slot(m, 2), 1)
    if space is not None and space.is_exact != m.db.is_exact and space.epoch != evaluation.epoch:
        del m.db.spaces[name]
        space = None
    if space is None or (
        (space.checked != m.db.generation or space.stamp != stamp or space.is_outside)
        and (m.open_tables == 0 or space.epoch != evaluation.epoch or space.unfinished == 0)
    ):
        space = m.db.host.table_space(name, stamp, m.effects)
        space.is_exact = m.db.is_exact
        if is_recorded and space.proofs is None:
            space.proofs, space.justifications = ProofStore(m.db, 256), {}
    if space.epoch != evaluation.epoch:
        space.epoch, size = evaluation.epoch, store_words(space)
        evaluation.first_sizes[name] = min(size, evaluation.first_sizes.get(name, size))
    return space


def _variables(m: Machine, variant: int) -> int:
    start = m.bag.top
    push_variables(m, variant, m.bag, m.top)
    key = new_compound(m, Atom.CALL, m.bag.top - start)
    for number in range(m.bag.top - start):
        m.cells[first_argument(key) + number] = m.bag.cells[start + number]
    m.bag.top = start
    return key


def call_tabled(m: Machine, pred: int) -> int:
    """Return the address that answers the call in the registers, or 0 to run its clauses."""
    return call_in_store(m, _store_for(m, evaluation_of(m), pred), pred)


def call_in_store(m: Machine, space: TableStore, pred: int) -> int:
    """Do as `call_tabled` does, with the tables of a given store."""
    goal = current_goal(m, pred)
    address = _call(m, evaluation_of(m), space, goal, _variables(m, goal), goal)
    if address == 0:
        for number in range(m.db.cells[pred + Pred.FUNCTOR] >> 32):
            m.stack[number] = m.cells[first_argument(m.clause) + number]
    return address


def table(m: Machine) -> bool:
    """`'$table'(Owner, Variant, Producer, Value, HasSums)` answers a call from a table with modes.

    The goal `Producer` fills the table if it is new. `HasSums` is `true` if it has sums.
    """
    evaluation = evaluation_of(m)
    variant, producer, value = m.stack[1], m.stack[2], m.stack[3]
    has_sums: bool = call_arg(m, 4) == Atom.TRUE
    pred = load_goal(m, m.stack[0], 0)
    if not m.db.cells[pred + Pred.ROUTE] & Route.MODED:
        return False
    space = _store_for(m, evaluation, pred)
    space.has_sums = has_sums
    template = new_binary(m, Atom.MINUS, _variables(m, variant), value)
    m.next = _call(m, evaluation, space, variant, template, producer)
    if m.next == 0:
        m.stack[0] = m.clause
        m.stack[1] = m.stack[m.frame - 1]
        m.stack[2] = argument(m, m.stack[m.frame - 2], 0)
        m.next = enter_library(m, Atom.CALL, 3)
    return True


def _call(
    m: Machine, evaluation: Evaluation, space: TableStore, variant: int, template: int, goal: int
) -> int:
    """Return the address that answers a call, or else 0, leaving in `m.clause` the goal to run."""
    top = push(space, 0)
    has_unknown: bool = m.has_unknowns and mentions_unknown(m, variant)
    entry = draft_entry(m, space, 0, variant, has_unknown)
    known = find_entry(space, entry)
    if known:
        space.top = top
        entry = known
    else:
        insert_entry(space, entry)
    if space.cells[entry + Entry.STATE] < 0:
        return _first_answer(m, space, entry, template)
    if space.cells[entry + Entry.STATE]:
        if not table_of(m, evaluation, space.cells[entry + Entry.STATE]):
            raise permission_error("call", "incomplete_table", culprit(m.db, m, variant))
        return _suspend(m, evaluation, space.cells[entry + Entry.STATE], template)
    if has_value(m, template):  # what an abandoned evaluation found must not be combined twice
        space.cells[entry + Entry.LINK] = 0
    handle = begin_table(m, evaluation, space, entry)
    m.stack[0] = template
    choice = push_choice(m, Resume.GENERATOR, 1)
    m.choices[choice + Choice.FIRST] = handle
    m.condition = Worlds.ALWAYS
    if is_recording(m):
        m.log = Atom.NIL
    if m.coroutining:  # goals that wait on the caller's variables must not thin out the table
        both = duplicate(m, new_binary(m, Atom.MINUS, template, goal), has_unknown)
        template = argument(m, both, 0)
        goal = argument(m, both, 1)
    frame = push_frame(m, 2)
    m.stack[frame - 1] = handle << 3 | Tag.INT
    m.stack[frame - 2] = template
    m.continuation = Boot.DELIMITER
    m.clause = goal
    return 0


def add_answer(m: Machine) -> None:
    """Add the answer of the current frame to its table, in place of one with another value."""
    evaluation: Evaluation = m.tabling
    handle = m.stack[m.frame - 1] >> 3
    template = m.stack[m.frame - 2]
    table = table_of(m, evaluation, handle)
    if table == 0:
        return
    space = store_of(evaluation, handle)
    key = argument(m, template, 0) if has_value(m, template) else template
    value = argument(m, template, 1) if key != template else 0
    entry = draft_entry(m, space, evaluation.cells[table + Table.CALL_ENTRY], key, True)
    known = find_answer(space, entry)
    is_news: bool = value != 0 or known == 0
    if m.has_unknowns and _is_in_doubt(m, space, known, template):
        is_news = _weigh_answer(m, space, known, entry)
        if is_news and mentions_unknown(m, key):
            assert space.conditions is not None
            space.conditions[-entry] = m.db.host.unknowns.holds([entry, spelled(m, key)])
            if value:
                _note_unknown_key(space, entry, spelled(m, key))
        if value:  # the best of several values is not known if one of them is in doubt
            cause = spelled(m, value)
            value = new_variable(m)
            make_unknown(m, value, cause)
    if not is_news:
        space.top = entry
        return
    if value:
        size = append_term(m, space, value, True)
        space.cells[entry + Entry.SIZES] += size << 32
    if space.proofs is not None:
        assert space.justifications is not None
        space.justifications[entry] = keep_log(m, space.proofs)
    if known:
        space.cells[known + Entry.SIZES] = 0
    space.cells[evaluation.cells[table + Table.LAST_ENTRY] + Entry.LINK] = entry
    evaluation.cells[table + Table.LAST_ENTRY] = entry
    if evaluation.cells[table + Table.IDLE]:
        wake_consumers(evaluation, table)
    insert_entry(space, entry)


def _is_in_doubt(m: Machine, space: TableStore, known: int, template: int) -> bool:
    """Tell whether a new answer rests on unknown values, or the `known` one with its key did."""
    was_in_doubt: bool = space.conditions is not None and known in space.conditions
    return was_in_doubt or m.condition != Worlds.ALWAYS or mentions_unknown(m, template)


def _weigh_answer(m: Machine, space: TableStore, known: int, entry: int) -> bool:
    """Note the condition of an answer, and tell whether it says more than the `known` one did."""
    if space.conditions is None:
        space.conditions = {}
    before: int = space.conditions.get(known, Worlds.ALWAYS) if known else Worlds.NEVER
    after: int = m.db.host.unknowns.widened(before, m.condition)
    is_firm_value: bool = (
        known not in space.conditions and space.cells[known + Entry.SIZES] >> 32 != 0
    )
    if after == before and not is_firm_value:
        return False
    space.conditions[entry] = after
    return True


def _note_unknown_key(space: TableStore, entry: int, key: Compound) -> None:
    if space.unknown_keys is None:
        space.unknown_keys = {}
    space.unknown_keys.setdefault(space.cells[entry + Entry.TABLE], {})[repr(key)] = key


def _rival_keys(m: Machine, space: TableStore, entry: int) -> list[Compound]:
    """Return the keys with unknown values that may be an answer's own, and so change its value."""
    assert space.unknown_keys is not None and space.conditions is not None
    if entry in space.conditions:  # its value is unknown already
        return []
    own, rivals = spelled(m, key_of_answer(m, space, entry)), []
    for key in space.unknown_keys.get(space.cells[entry + Entry.TABLE], {}).values():
        for theirs, ours in zip(key.args, own.args, strict=True):
            if isinstance(theirs, (str, int)) and isinstance(ours, (str, int)) and theirs != ours:
                break
        else:
            rivals.append(key)
    return rivals


def _give(m: Machine, space: TableStore, entry: int, template: int) -> int:
    """Return the address at which a call goes on with an answer from a table."""
    before = m.guesses
    if space.conditions is not None and entry in space.conditions:
        notice_unknowns(m)
        if m.bag_mark and not m.open_tables:  # an answer that repeats another is not collected
            assume(m, space.conditions.get(-entry, Worlds.ALWAYS))
        if not assume(m, space.conditions[entry]):
            return Boot.BACKTRACK
    if space.proofs is not None:
        _note_justification(m, space, entry)
        if m.guesses != before:
            note(m, Atom.DOUBT)
    if space.unknown_keys is not None and (rivals := _rival_keys(m, space, entry)):
        make_unknown(m, argument(m, template, 1), rivals)
        template = argument(m, template, 0)
    return Boot.SUCCEED if match_answer(m, space, entry, template) else Boot.BACKTRACK


def _note_justification(m: Machine, space: TableStore, entry: int) -> None:
    if space.proofs is not None and space.justifications is not None:
        note(m, cite(m, space.proofs, space.justifications[entry]))


def answer_value(m: Machine) -> bool:
    """`'$answer_value'(Table, Key, Value)` gives the value that a table now has for a key.

    Where there is a proof of it, that goes in the log.
    """
    evaluation = evaluation_of(m)
    handle = call_arg(m, 0) >> 3
    table = table_of(m, evaluation, handle)
    if table == 0 or call_arg(m, 1) & 7 != Tag.STRUCT:
        return False
    space = store_of(evaluation, handle)
    entry = draft_entry(m, space, evaluation.cells[table + Table.CALL_ENTRY], call_arg(m, 1), True)
    known = find_answer(space, entry)
    space.top = entry
    if known == 0 or space.cells[known + Entry.SIZES] >> 32 == 0:
        return False
    _note_justification(m, space, known)
    return unify(m, m.stack[2], value_of(m, space, known))


def _suspend(m: Machine, evaluation: Evaluation, handle: int, template: int) -> int:
    table = table_of(m, evaluation, handle)
    choice = m.choice
    while m.choices[choice + Choice.KIND] not in (
        Resume.GENERATOR,
        Resume.OTHERWISE,
        Resume.BOTTOM,
    ):
        choice = m.choices[choice + Choice.PREVIOUS]
    if m.choices[choice + Choice.KIND] != Resume.GENERATOR:
        raise cycle_error(m, evaluation, table)
    entry = evaluation.cells[table + Table.CALL_ENTRY]
    space = store_of(evaluation, handle)
    if space.has_sums:
        depend_on(evaluation, table)
        totals: int = evaluation.totals.setdefault((space, entry), 0)
        return _first_answer(m, space, totals, template) if totals else Boot.BACKTRACK
    consumers = evaluation.consumers
    consumer = claim(consumers, Consumer.CONSUMER_SIZE)
    if not capture_continuation(m, template, consumers):
        raise cycle_error(m, evaluation, table)
    consumers.cells[consumer + Consumer.SOURCE] = handle
    consumers.cells[consumer + Consumer.SEEN] = entry
    consumers.cells[consumer + Consumer.SUSPENDED_UNDER] = m.condition
    consumers.cells[consumer + Consumer.RECORD_END] = consumers.top
    depend_on(evaluation, table)
    if evaluation.cells[table + Table.LAST_ENTRY] == entry:
        idle_consumer(evaluation, table, consumer)
    else:
        enqueue(evaluation, consumer)
    return Boot.BACKTRACK


def cycle_error(m: Machine, evaluation: Evaluation, table: int) -> Exception:
    """Return the error for an incomplete table that is wanted where only a complete one will do."""
    running: set[int] = set()  # the tables whose clauses have led here
    choice = m.choice
    while m.choices[choice + Choice.KIND] != Resume.BOTTOM:
        if m.choices[choice + Choice.KIND] == Resume.GENERATOR:
            running.add(table_of(m, evaluation, m.choices[choice + Choice.FIRST]))
        choice = m.choices[choice + Choice.PREVIOUS]
    first = table
    while first not in running and first > 1:
        first -= Table.TABLE_SIZE
    preds, calls = [], []
    for place in range((min(first, evaluation.leader) - 1) // Table.TABLE_SIZE, m.open_tables):
        space, other = store_of(evaluation, place), 1 + place * Table.TABLE_SIZE
        preds.append(space.pred)
        if other >= first and (other in running or other >= table > first):
            variant = variant_of(m, space, evaluation.cells[other + Table.CALL_ENTRY])
            calls.append((space.pred, culprit(m.db, m, variant)))
    error: Exception = m.db.host.unstratified(preds, calls)
    return error


def continue_generator(m: Machine) -> int:
    """Go on from a GENERATOR choice point, all derivations above it having ended."""
    evaluation: Evaluation = m.tabling
    handle = m.choices[m.choice + Choice.FIRST]
    table = table_of(m, evaluation, handle)
    if table == 0 or evaluation.leader != table:
        pop_choice(m)
        return _suspend(m, evaluation, handle, m.stack[0]) if table else Boot.BACKTRACK
    consumer = dequeue(m, evaluation)
    if consumer:
        end = evaluation.consumers.cells[consumer + Consumer.RECORD_END]
        m.stack[0] = reinstate_continuation(
            m, evaluation.consumers, consumer + Consumer.CONSUMER_SIZE, end
        )
        m.condition = evaluation.consumers.cells[consumer + Consumer.SUSPENDED_UNDER]
        choice = push_choice(m, Resume.NEXT_CONSUMED, 1)
        m.choices[choice + Choice.AT] = consumer
        return next_consumed(m)
    space = store_of(evaluation, handle)
    entry = evaluation.cells[table + Table.CALL_ENTRY]
    complete(m, evaluation, handle)
    if m.has_given_up and not m.open_tables:
        m.db.spaces.clear()  # they may lack answers, which a later call would not know
    pop_choice(m)
    return _first_answer(m, space, entry, m.stack[0])


def next_consumed(m: Machine) -> int:
    evaluation: Evaluation = m.tabling
    consumer = m.choices[m.choice + Choice.AT]
    handle = evaluation.consumers.cells[consumer + Consumer.SOURCE]
    table = table_of(m, evaluation, handle)
    if table:
        space = store_of(evaluation, handle)
        entry = next_current(space, evaluation.consumers.cells[consumer + Consumer.SEEN])
        if entry:
            evaluation.consumers.cells[consumer + Consumer.SEEN] = entry
            return _give(m, space, entry, m.stack[0])
        idle_consumer(evaluation, table, consumer)
    pop_choice(m)
    return Boot.BACKTRACK


def sort_answers(m: Machine, space: TableStore, call: int) -> None:
    """Link the answers of a table that has them all in the standard order of their keys."""
    top = m.top
    pairs: int = Atom.NIL
    entry = next_current(space, call)
    while entry:
        pair = new_binary(m, Atom.MINUS, key_of_answer(m, space, entry), entry << 3 | Tag.INT)
        pairs = new_binary(m, Atom.CONS, pair, pairs)
        entry = next_current(space, entry)
    pairs = keysorted(m, pairs)
    while pairs != Atom.NIL:
        entry = argument(m, argument(m, pairs, 0), 1) >> 3
        space.cells[call + Entry.LINK] = entry
        call = entry
        pairs = argument(m, pairs, 1)
    space.cells[call + Entry.LINK] = 0
    m.top = top


def _first_answer(m: Machine, space: TableStore, entry: int, template: int) -> int:
    if space.cells[entry + Entry.STATE] == -1:
        # A table that stands in for a relation gives its answers in the same order.
        if m.db.bottom_up is not None and space.pred in m.db.bottom_up.left_to_tables:
            sort_answers(m, space, entry)
        space.cells[entry + Entry.STATE] = -2
    entry = next_current(space, entry)
    if entry == 0:
        return Boot.BACKTRACK
    if next_current(space, entry):
        m.stack[0] = template
        choice = push_choice(m, Resume.NEXT_ANSWER, 1)
        m.choices[choice + Choice.AT] = next_current(space, entry)
        attach(m, space)
    return _give(m, space, entry, template)


def next_answer(m: Machine) -> int:
    space: TableStore = attached(m)
    entry = m.choices[m.choice + Choice.AT]
    m.choices[m.choice + Choice.AT] = next_current(space, entry)
    if m.choices[m.choice + Choice.AT] == 0:
        m.attachments.pop()
        pop_choice(m)
    return _give(m, space, entry, m.stack[0])
