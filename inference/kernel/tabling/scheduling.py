"""The tables that a query is still evaluating, and the suspended calls that consume them.

The tables stand on a stack (see `Table`). Those that depend on each other form a run on it, led by
the oldest, and are completed together once the leader's queue of consumers is empty. Runs merge as
in the path-based search for strongly connected components.

A consumer keeps the rest of its derivation as a continuation. That is a packed list: a template,
then for each frame from the outermost in, a term that holds its return address, as a negative
barrier, and its live slots. Where there is a log, it is `Log-List`.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import (
        Area,
        argument,
        claim,
        first_argument,
        new_binary,
        new_compound,
    )
    from inference.kernel.constants.cells import Atom, Tag
    from inference.kernel.constants.layout import Boot, Choice, Consumer, Entry, LiveMap, Table
    from inference.kernel.machine import Machine, push_frame
    from inference.kernel.tabling.table_store import TableStore
    from inference.kernel.terms.copying import next_cell, pack_term, unpack_term


PLACE_BITS = (1 << 28) - 1


class Evaluation(Area):
    """The stack of incomplete tables, with the store of each in `spaces`."""

    def __init__(self, epoch: int) -> None:
        Area.__init__(self, 256)
        self.spaces: list[TableStore] = []
        self.consumers: Area = Area(256)
        self.leader: int = 0
        self.epoch: int = epoch
        self.first_sizes: dict[int, int] = {}  # of the stores that the query has used, by name
        # For each call of a recursive sum, the head of the totals that its latest round came to
        self.totals: dict[tuple[TableStore, int], int] = {}
        self.changed: set[int] = set()  # the handles of those that differ from the round before


def evaluation_of(m: Machine) -> Evaluation:
    if m.tabling is None:
        m.db.serial += 1
        m.tabling = Evaluation(m.db.serial)
    evaluation: Evaluation = m.tabling
    return evaluation


def table_of(m: Machine, evaluation: Evaluation, handle: int) -> int:
    """Return the table with a handle, or 0 if this query is not evaluating it."""
    table = 1 + (handle & PLACE_BITS) * Table.TABLE_SIZE
    if handle & PLACE_BITS < m.open_tables and evaluation.cells[table + Table.HANDLE] == handle:
        return table
    return 0


def store_of(evaluation: Evaluation, handle: int) -> TableStore:
    space: TableStore = evaluation.spaces[handle & PLACE_BITS]
    return space


def begin_table(m: Machine, evaluation: Evaluation, space: TableStore, entry: int) -> int:
    """Start to evaluate a call, and return the handle of its table."""
    m.db.serial += 1
    if m.open_tables == 0:
        evaluation.epoch = m.db.serial
        evaluation.totals.clear()
        evaluation.changed.clear()
    space.epoch = evaluation.epoch
    handle = (m.db.serial % (PLACE_BITS - 1) + 1) << 28 | m.open_tables
    last = entry
    while space.cells[last + Entry.LINK]:  # the answers of an abandoned evaluation still hold
        last = space.cells[last + Entry.LINK]
    table = claim(evaluation, Table.TABLE_SIZE)
    evaluation.cells[table + Table.HANDLE] = handle
    evaluation.cells[table + Table.CALL_ENTRY] = entry
    evaluation.cells[table + Table.LAST_ENTRY] = last
    evaluation.cells[table + Table.IDLE] = evaluation.cells[table + Table.QUEUE_HEAD] = 0
    evaluation.cells[table + Table.MARK] = evaluation.consumers.top
    evaluation.cells[table + Table.OLDER_LEADER] = evaluation.leader
    evaluation.leader = table
    evaluation.spaces.append(space)
    space.unfinished += 1
    m.open_tables += 1
    space.cells[entry + Entry.STATE] = handle
    return handle


def _end(m: Machine, evaluation: Evaluation, count: int, state: int) -> None:
    """Take all but the oldest `count` tables off the stack, leaving them in a `state`."""
    while m.open_tables > count:
        m.open_tables -= 1
        evaluation.top -= Table.TABLE_SIZE
        space: TableStore = evaluation.spaces.pop()
        space.unfinished -= 1
        space.finished, space.effects = m.db.generation, m.effects
        space.cells[evaluation.cells[evaluation.top + Table.CALL_ENTRY] + Entry.STATE] = state
        if evaluation.leader == evaluation.top:
            evaluation.leader = evaluation.cells[evaluation.top + Table.OLDER_LEADER]
            evaluation.consumers.top = evaluation.cells[evaluation.top + Table.MARK]


def complete(m: Machine, evaluation: Evaluation, handle: int) -> None:
    _end(m, evaluation, handle & PLACE_BITS, -1)


def abandon(m: Machine, handle: int) -> None:
    """Give up a table and the newer ones, so that the next call evaluates them again."""
    _end(m, evaluation_of(m), handle & PLACE_BITS, 0)


def depend_on(evaluation: Evaluation, table: int) -> None:
    """Merge every run of tables from this one's up."""
    while evaluation.leader > table:
        merged = evaluation.leader
        evaluation.leader = evaluation.cells[merged + Table.OLDER_LEADER]
        if evaluation.cells[merged + Table.QUEUE_HEAD]:
            _enqueue_chain(
                evaluation,
                evaluation.cells[merged + Table.QUEUE_HEAD],
                evaluation.cells[merged + Table.QUEUE_TAIL],
            )


def _enqueue_chain(evaluation: Evaluation, first: int, last: int) -> None:
    leader = evaluation.leader
    if evaluation.cells[leader + Table.QUEUE_HEAD]:
        tail = evaluation.cells[leader + Table.QUEUE_TAIL]
        evaluation.consumers.cells[tail + Consumer.FOLLOWER] = first
    else:
        evaluation.cells[leader + Table.QUEUE_HEAD] = first
    evaluation.cells[leader + Table.QUEUE_TAIL] = last
    evaluation.consumers.cells[last + Consumer.FOLLOWER] = 0


def idle_consumer(evaluation: Evaluation, table: int, consumer: int) -> None:
    """Let a consumer wait for a table's next answer."""
    evaluation.consumers.cells[consumer + Consumer.FOLLOWER] = evaluation.cells[table + Table.IDLE]
    evaluation.cells[table + Table.IDLE] = consumer


def wake_consumers(evaluation: Evaluation, table: int) -> None:
    """Queue the consumers that were waiting for a table's next answer."""
    while evaluation.cells[table + Table.IDLE]:
        consumer = evaluation.cells[table + Table.IDLE]
        evaluation.cells[table + Table.IDLE] = evaluation.consumers.cells[
            consumer + Consumer.FOLLOWER
        ]
        _enqueue_chain(evaluation, consumer, consumer)


def enqueue(evaluation: Evaluation, consumer: int) -> None:
    _enqueue_chain(evaluation, consumer, consumer)


def dequeue(m: Machine, evaluation: Evaluation) -> int:
    """Return the leader's next consumer with answers to see, or 0."""
    consumers = evaluation.consumers
    head = evaluation.leader + Table.QUEUE_HEAD
    while evaluation.cells[head]:
        consumer = evaluation.cells[head]
        evaluation.cells[head] = consumers.cells[consumer + Consumer.FOLLOWER]
        if table_of(m, evaluation, consumers.cells[consumer + Consumer.SOURCE]):
            return consumer
    return 0


def capture_continuation(m: Machine, template: int, target: Area) -> bool:
    """Pack the frames up to the nearest `Boot.DELIMITER`, and tell whether there was one."""
    frames: int = Atom.NIL
    frame = m.frame
    back = m.continuation
    while back != Boot.ANSWER:
        live = m.db.cells[back - 1]
        count = m.db.cells[live + LiveMap.LIVE_COUNT]
        saved = new_compound(m, Atom.RESUME, count + 1)
        first = first_argument(saved)
        m.cells[first] = -back << 3 | Tag.BARRIER
        for number in range(count):
            slot = m.db.cells[live + LiveMap.LIVE_REGISTERS + number]
            m.cells[first + 1 + number] = m.stack[frame + slot] if slot < 0 else Atom.NIL
        frames = new_binary(m, Atom.CONS, saved, frames)
        if back == Boot.DELIMITER:
            whole = new_binary(m, Atom.CONS, template, frames)
            pack_term(m, new_binary(m, Atom.MINUS, m.log, whole) if m.log else whole, target, True)
            return True
        back = m.stack[frame + 1]
        frame = m.stack[frame]
    return False


def reinstate_continuation(m: Machine, source: Area, start: int, end: int) -> int:
    """Push the frames of a continuation, and return its template.

    The choice points that its cuts aimed at are gone, so they now cut to the next one pushed.
    """
    barrier = m.choice + Choice.CHOICE_SIZE + m.choices[m.choice + Choice.SAVED]
    copy = address = unpack_term(m, source, start, end)
    while address < m.top:
        if m.cells[address] & 7 == Tag.BARRIER and m.cells[address] > 0:
            m.cells[address] = barrier << 3 | Tag.BARRIER
        address = next_cell(m, address)
    whole = m.cells[copy]
    m.log = 0
    if whole & 7 == Tag.STRUCT:
        m.log = argument(m, whole, 0)
        whole = argument(m, whole, 1)
    frames = argument(m, whole, 1)
    while frames != Atom.NIL:
        first = first_argument(argument(m, frames, 0))
        back = -(m.cells[first] >> 3)
        live = m.db.cells[back - 1]
        frame = push_frame(m, m.db.cells[live + LiveMap.FRAME_SLOTS])
        for number in range(m.db.cells[live + LiveMap.LIVE_COUNT]):
            slot = m.db.cells[live + LiveMap.LIVE_REGISTERS + number]
            if slot < 0:
                m.stack[frame + slot] = m.cells[first + 1 + number]
        m.continuation = back
        frames = argument(m, frames, 1)
    return argument(m, whole, 0)
