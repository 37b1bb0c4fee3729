"""The state of one query, with binding, unification, choice points and frames.

    cells      the heap
    stack      the X registers, then the frames: slots, the caller's frame, the return address.
               `frame` points just past the slots.
    choices    the choice points (see `Choice`); `choice` points at the newest
    trail      the addresses of bound variables, and the negated addresses of (cell, old value)
               pairs. Each entry has a heap cell to itself, so the trail never outgrows the heap.

A binding is trailed when its variable is older than `boundary`. While any variable has suspended
goals, `coroutining` lifts the boundary above the heap, and the trail from `woken` up shows which
variables were bound since the machine last looked.

`log` is the proof so far (see `proof_log`), and `condition` says which values of the unknown cells
lead to this point (see `conditions`). Both are 0 in an ordinary query, and backtracking restores
them.

To poll is to let Python check the limits and notice Ctrl-C. `fuel` counts down the inferences until
the next poll.
"""

from time import monotonic
from typing import TYPE_CHECKING, Any

import cython

if not cython.compiled:
    from inference.kernel.area import (
        Area,
        argument,
        claim,
        enlarged,
        has_functor,
        new_block,
        next_size,
    )
    from inference.kernel.constants.cells import Atom, Header, Tag
    from inference.kernel.constants.instructions import Register
    from inference.kernel.constants.layout import Boot, Choice, Polling, Resume
    from inference.kernel.database import Database

if TYPE_CHECKING:
    from collections.abc import Callable

INITIAL_HEAP = 2048  # cells
INITIAL_STACK = 512  # words, for frames and for choice points
INITIAL_CREDIT = 100_000  # steps
POLL_SECONDS = 0.01  # that calls to Python may take between two polls
QUERY_FRAME = Register.COUNT + 2  # its slots hold the query's variables and the global ones


class Attachment:
    """A Python object that belongs to a choice point."""

    def __init__(self, choice: int, value: object) -> None:
        self.choice = choice
        self.value = value


class Machine(Area):
    """The abstract machine that runs one query: a heap, a trail, frames and choice points."""

    def __init__(self, db: Database) -> None:
        Area.__init__(self, INITIAL_HEAP)
        self.db = db
        self.trail = new_block(len(self.view))
        self.stack = new_block(QUERY_FRAME + INITIAL_STACK)
        self.stack_limit = len(self.stack) - 2
        self.choices = new_block(INITIAL_STACK)
        self.choice_limit = INITIAL_STACK
        self.work = Area(64)  # the stack of whichever traversal of a term is running
        self.bag = Area(64)  # terms that must outlive backtracking
        self.ball = Area(64)  # the exception being thrown, packed from address 1
        self.reset()

    def reset(self) -> None:
        """Forget the query."""
        self.top = self.work.top = self.bag.top = 1
        self.bag_mark = self.trail_top = self.woken = self.coroutining = self.cleanup = 0
        self.boundary = self.alarm = self.collect_at = self.fuel = self.inferences = 0
        self.predicate = self.clause = self.next = self.fuelled = 0
        self.site = 0  # the latest call that code outside the library made by the slow route
        self.effects = 0  # how many the query has had; -1 if it may have none, and -2 if sealed
        self.explaining = 0  # the predicate whose proof was begun last
        self.log = self.condition = 0
        self.has_logged = False  # so every call takes the slow route, which looks at the log
        self.has_unknowns = False  # it has met an unknown value
        self.guesses = 0  # how often it has taken one to go some way; backtracking keeps the count
        self.has_given_up = False  # on some derivation under unknown values
        self.stepping = 0  # the predicate whose ports a trace is already reporting
        self.proof_stores: dict[int, Any] | None = None  # that its log may cite, by their numbers
        self.fault = 0  # the instruction that raised the latest error
        self.open_tables = 0  # how many tables this query is still evaluating
        self.tabling: Any = None
        self.watches: list[Any] = []  # see `loops.watch`
        self.observed = 0  # counts what is no effect, and yet would show a repeated answer
        self.has_pruned = False  # some search has left out repeated answers
        self.interrupted = 0  # above 0 once terms may hold code addresses
        self.module: int = Atom.USER
        self.frame: int = QUERY_FRAME
        self.continuation: int = Boot.ANSWER
        self.choice = bottom = 0
        self.choices[bottom + Choice.PREVIOUS] = self.choices[bottom + Choice.TRAIL] = 0
        self.choices[bottom + Choice.SAVED] = 0
        self.choices[bottom + Choice.LOG] = self.choices[bottom + Choice.CONDITION] = 0
        self.choices[bottom + Choice.KIND] = Resume.BOTTOM
        self.choices[bottom + Choice.HEAP] = 1
        self.choices[bottom + Choice.FRAME] = QUERY_FRAME
        self.choices[bottom + Choice.CONTINUATION] = Boot.ANSWER
        self.choices[bottom + Choice.FLOOR] = QUERY_FRAME + 2
        self.stack[QUERY_FRAME - 2] = self.stack[QUERY_FRAME - 1] = Atom.NIL
        # The positions in the two clause lists that `clauses.selection` is working through.
        self.at = self.until = self.unkeyed_at = self.unkeyed_until = 0
        self.budget = self.ceiling  # words that the query may hold
        self.store_baseline = self.table_baseline = 0  # words in use when the query began
        self.collect_every = 0  # cells
        self.poll: Callable[[int], int] = int  # from the inferences so far to those until next time
        self.poll_at = 0.0  # on the monotonic clock
        self.attachments: list[Attachment] = []
        self.visited: set[tuple[int, int]] | None = None

    def grow(self, needed: int) -> None:
        Area.grow(self, needed)
        self.trail = enlarged(self.trail, self.trail_top, len(self.view))

    def grow_stack(self, needed: int) -> None:
        self.stack = enlarged(self.stack, len(self.stack), next_size(3 * needed, self.budget))
        self.stack_limit = len(self.stack) - 2

    def grow_choices(self, needed: int) -> None:
        self.choices = enlarged(self.choices, len(self.choices), next_size(3 * needed, self.budget))
        self.choice_limit = len(self.choices)


def _deref(m: Machine, cell: int) -> int:
    """Follow bound variables. This repeats `area.deref`, which could not be inlined here."""
    while cell & 7 == Tag.REF and m.cells[cell >> 3] != cell:
        cell = m.cells[cell >> 3]
    return cell


def call_arg(m: Machine, number: int) -> int:
    """Return an argument of the current call, dereferenced, counting from 0."""
    return _deref(m, m.stack[number])


def query_slot(m: Machine, number: int) -> int:
    """Return a slot of the frame in which the query began."""
    bottom = 0
    return _deref(m, m.stack[m.choices[bottom + Choice.FRAME] - number])


def poll_soon(m: Machine) -> None:
    """Have the limits checked before the next call."""
    m.inferences += m.fuelled - m.fuel
    m.fuel = m.fuelled = 0


def poll_now(m: Machine) -> None:
    """Check the limits in the middle of a step that may never end."""
    poll_soon(m)
    m.poll(m.inferences)


def note_traversal(m: Machine, parts: int) -> None:
    """Poll soon after a traversal of a term that took as long as thousands of inferences."""
    if parts > Polling.LONG_TRAVERSAL:
        poll_soon(m)


def is_poll_due(m: Machine) -> bool:
    """Tell whether it is time to poll. Calls to Python cost time that `fuel` does not count."""
    now: float = monotonic()
    if now < m.poll_at:
        return False
    m.poll_at = now + POLL_SECONDS
    return True


def bind(m: Machine, variable: int, value: int) -> None:
    address = variable >> 3
    m.cells[address] = value
    if address < m.boundary:
        m.trail[m.trail_top] = address
        m.trail_top += 1


def assign(m: Machine, address: int, value: int) -> None:
    """Overwrite a heap cell until backtracking."""
    if address < m.boundary:
        pair = claim(m, 2)
        m.cells[pair] = address << 3
        m.cells[pair + 1] = m.cells[address]
        m.trail[m.trail_top] = -pair
        m.trail_top += 1
    m.cells[address] = value


def undo(m: Machine, mark: int) -> None:
    """Take back what was trailed since `mark`."""
    while m.trail_top > mark:
        m.trail_top -= 1
        entry = m.trail[m.trail_top]
        if entry > 0:
            m.cells[entry] = entry << 3
        else:
            m.cells[m.cells[-entry] >> 3] = m.cells[1 - entry]


def unify(m: Machine, left: int, right: int) -> bool:
    """Unify two terms. On failure the caller must backtrack."""
    work = m.work
    base = work.top
    steps = remaining = lefts = rights = 0
    while True:
        left = _deref(m, left)
        right = _deref(m, right)
        tag = left & 7
        if left == right:
            pass
        elif tag == Tag.REF and (right & 7 != Tag.REF or right < left):
            bind(m, left, right)
        elif right & 7 == Tag.REF:
            bind(m, right, left)
        elif tag != right & 7 or tag & 4 or not _same_header(m, left, right):
            work.top = base
            return False
        elif tag != Tag.BOX:
            steps += 1
            note_traversal(m, steps)
            if steps <= m.top or not revisited(m, left, right, steps):
                if remaining:
                    defer_arguments(work, lefts, rights, remaining)
                remaining = 2 if tag == Tag.LIST else m.cells[left >> 3] >> 32
                lefts = (left >> 3) + (tag & 1)
                rights = (right >> 3) + (tag & 1)
        if not remaining:
            if work.top == base:
                return True
            work.top -= 3
            lefts = work.cells[work.top]
            rights = work.cells[work.top + 1]
            remaining = work.cells[work.top + 2]
        left = m.cells[lefts]
        right = m.cells[rights]
        lefts += 1
        rights += 1
        remaining -= 1


def defer_arguments(work: Area, lefts: int, rights: int, remaining: int) -> int:
    """Push the remaining argument pairs of two compound terms onto a work stack."""
    if work.top > work.limit:
        work.grow(work.top)
    work.cells[work.top] = lefts
    work.cells[work.top + 1] = rights
    work.cells[work.top + 2] = remaining
    work.top += 3
    return 0


def _same_header(m: Machine, left: int, right: int) -> bool:
    """Tell whether two pointers of one tag have the same functor or, for boxes, value."""
    if left & 7 == Tag.LIST:
        return True
    header = m.cells[left >> 3]
    if header != m.cells[right >> 3]:
        return False
    offset = header >> 32 if left & 7 == Tag.BOX else 0
    while offset and m.cells[(left >> 3) + offset] == m.cells[(right >> 3) + offset]:
        offset -= 1
    return offset == 0


def revisited(m: Machine, left: int, right: int, steps: int) -> bool:
    """Tell whether a traversal has met this pair before.

    A traversal asks only once it has taken more steps than the heap has cells, which means that its
    terms share parts or are cyclic.
    """
    if m.visited is None or steps == m.top + 1:
        m.visited = set()
    if (left, right) in m.visited:
        return True
    m.visited.add((left, right))
    return False


def push_choice(m: Machine, kind: int, saved: int) -> int:
    """Push a choice point that keeps the first `saved` registers, and return its address."""
    previous = m.choice
    choice = previous + Choice.CHOICE_SIZE + m.choices[previous + Choice.SAVED]
    if choice + Choice.CHOICE_SIZE + saved > m.choice_limit:
        m.grow_choices(choice + Choice.CHOICE_SIZE + saved)
    m.choices[choice + Choice.PREVIOUS] = previous
    m.choices[choice + Choice.KIND] = kind
    m.choices[choice + Choice.HEAP] = m.top
    m.choices[choice + Choice.TRAIL] = m.trail_top
    m.choices[choice + Choice.FRAME] = m.frame
    m.choices[choice + Choice.CONTINUATION] = m.continuation
    m.choices[choice + Choice.FLOOR] = max(m.frame + 2, m.choices[previous + Choice.FLOOR])
    m.choices[choice + Choice.SAVED] = saved
    m.choices[choice + Choice.LOG] = m.log
    m.choices[choice + Choice.CONDITION] = m.condition
    for number in range(saved):
        m.choices[choice + Choice.CHOICE_SIZE + number] = m.stack[number]
    m.choice = choice
    m.boundary = m.top | m.coroutining
    return choice


def restore(m: Machine) -> int:
    """Return to the state that the newest choice point keeps, and give its kind."""
    choice = m.choice
    undo(m, m.choices[choice + Choice.TRAIL])
    m.woken = m.trail_top
    m.top = m.choices[choice + Choice.HEAP]
    m.frame = m.choices[choice + Choice.FRAME]
    m.continuation = m.choices[choice + Choice.CONTINUATION]
    m.log = m.choices[choice + Choice.LOG]
    m.condition = m.choices[choice + Choice.CONDITION]
    for number in range(m.choices[choice + Choice.SAVED]):
        m.stack[number] = m.choices[choice + Choice.CHOICE_SIZE + number]
    return m.choices[choice + Choice.KIND]


def cut_to(m: Machine, choice: int) -> None:
    """Make `choice` the newest choice point."""
    m.choice = choice
    m.boundary = m.choices[choice + Choice.HEAP] | m.coroutining


def pop_choice(m: Machine) -> None:
    cut_to(m, m.choices[m.choice + Choice.PREVIOUS])


def has_suspended_goals(m: Machine, variable: int) -> bool:
    """Tell whether the variable at an address has suspended goals."""
    return m.coroutining != 0 and variable + 1 < m.top and m.cells[variable + 1] == Header.SUSPENDED


def unknown_symbol(m: Machine, cell: int) -> int:
    """Return the number of the unknown value that a dereferenced cell is, or 0 if it is none."""
    if cell & 7 != Tag.REF or not m.has_unknowns or not has_suspended_goals(m, cell >> 3):
        return 0
    return symbol_among(m, m.cells[(cell >> 3) + 2])


def symbol_among(area: Area, goals: int) -> int:
    """Return the number in the `'$met'(Number, Variable)` among some suspended goals, or 0."""
    while goals != Atom.NIL:
        if has_functor(area, argument(area, goals, 0), Atom.MET, 2):
            return argument(area, argument(area, goals, 0), 0) >> 3
        goals = argument(area, goals, 1)
    return 0


def keep_heap(m: Machine, address: int) -> None:
    """Have all that is on the heap outlive backtracking as far as the cell at an address does."""
    choice = m.choice
    while m.choices[choice + Choice.HEAP] > address:
        m.choices[choice + Choice.HEAP] = m.top
        choice = m.choices[choice + Choice.PREVIOUS]
    m.boundary = m.choices[m.choice + Choice.HEAP] | m.coroutining


def push_frame(m: Machine, slots: int) -> int:
    """Open a frame that returns to the current continuation, and give its address."""
    frame = max(m.frame + 2, m.choices[m.choice + Choice.FLOOR]) + slots
    if frame > m.stack_limit:
        m.grow_stack(frame)
    m.stack[frame] = m.frame
    m.stack[frame + 1] = m.continuation
    m.frame = frame
    return frame


def attach(m: Machine, value: object) -> None:
    """Attach a Python object to the newest choice point, dropping those of choice points cut."""
    while m.attachments and _attachment(m, len(m.attachments) - 1).choice >= m.choice:
        m.attachments.pop()
    m.attachments.append(Attachment(m.choice, value))


def attached(m: Machine) -> Any:
    """Return the Python object attached to the newest choice point."""
    kept = _attachment(m, len(m.attachments) - 1)
    while kept.choice > m.choice:
        m.attachments.pop()
        kept = _attachment(m, len(m.attachments) - 1)
    return kept.value


def attached_at(m: Machine, choice: int) -> Any:
    """Return the Python object attached to an older choice point."""
    position = len(m.attachments) - 1
    while _attachment(m, position).choice != choice:
        position -= 1
    return _attachment(m, position).value


def _attachment(m: Machine, position: int) -> Attachment:
    return m.attachments[position]
