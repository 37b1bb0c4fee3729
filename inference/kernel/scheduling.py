"""Which tables a query is still evaluating, and which of their consumers have answers to see.

The tables stand on a stack (see `Table`). Those that depend on each other form a run on it, led
by the oldest, and are completed together once the leader's queue is empty. Runs merge as in the
path-based search for strongly connected components.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import Area, claim
    from inference.kernel.codes.layout import Consumer, Entry, Table
    from inference.kernel.machine import Machine
    from inference.kernel.spaces import Space

PLACE_BITS = (1 << 28) - 1
UNLIMITED = 1 << 59


class Evaluation(Area):
    """The stack of tables, with the space of each in `spaces`."""

    def __init__(self) -> None:
        Area.__init__(self, 256)
        self.spaces: list[Space] = []
        self.consumers: Area = Area(256)
        self.leader: int = 0
        self.epoch: int = -1
        self.allowance: int = UNLIMITED  # cells of compound terms that tables may still gain
        self.private: Space = Space(0)  # tables that last only as long as the query


def evaluation_of(m: Machine) -> Evaluation:
    if m.tabling is None:
        m.tabling = Evaluation()
    evaluation: Evaluation = m.tabling
    return evaluation


def table_of(m: Machine, evaluation: Evaluation, handle: int) -> int:
    """Return the table with a handle, or 0 if this query is not evaluating it."""
    table = 1 + (handle & PLACE_BITS) * Table.TABLE_SIZE
    if handle & PLACE_BITS < m.pending and evaluation.cells[table + Table.HANDLE] == handle:
        return table
    return 0


def space_of(evaluation: Evaluation, handle: int) -> Space:
    space: Space = evaluation.spaces[handle & PLACE_BITS]
    return space


def begin(m: Machine, evaluation: Evaluation, space: Space, entry: int) -> int:
    """Start to evaluate a call, and return the handle of its table."""
    m.db.serial += 1
    if m.pending == 0:
        evaluation.epoch = m.db.serial
    space.epoch = evaluation.epoch
    handle = (m.db.serial % (PLACE_BITS - 1) + 1) << 28 | m.pending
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
    m.pending += 1
    space.cells[entry + Entry.STATE] = handle
    return handle


def _end(m: Machine, evaluation: Evaluation, count: int, state: int) -> None:
    """Take all but the oldest `count` tables off the stack, leaving them in a `state`."""
    while m.pending > count:
        m.pending -= 1
        evaluation.top -= Table.TABLE_SIZE
        space: Space = evaluation.spaces.pop()
        space.unfinished -= 1
        space.finished, space.effects = m.db.generation, m.effects
        space.cells[evaluation.cells[evaluation.top + Table.CALL_ENTRY] + Entry.STATE] = state
        if evaluation.leader == evaluation.top:
            evaluation.leader = evaluation.cells[evaluation.top + Table.OLDER_LEADER]
            evaluation.consumers.top = evaluation.cells[evaluation.top + Table.MARK]


def complete(m: Machine, evaluation: Evaluation, handle: int) -> None:
    _end(m, evaluation, handle & PLACE_BITS, -1)


def abandon(m: Machine, handle: int) -> None:
    """Give up a table and the newer ones, which an exception has left unfinished."""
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


def rest(evaluation: Evaluation, table: int, consumer: int) -> None:
    """Let a consumer wait for a table's next answer."""
    evaluation.consumers.cells[consumer + Consumer.FOLLOWER] = evaluation.cells[table + Table.IDLE]
    evaluation.cells[table + Table.IDLE] = consumer


def rouse(evaluation: Evaluation, table: int) -> None:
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
