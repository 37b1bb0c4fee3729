cimport cython

from inference.kernel.area cimport (
    Area, argument, claim, enlarged, has_functor, new_block, next_size,
)
from inference.kernel.constants.cells cimport Atom, Header, Tag
from inference.kernel.constants.instructions cimport Register
from inference.kernel.constants.layout cimport Boot, Choice, Polling, Resume
from inference.kernel.constants.words cimport word, words
from inference.kernel.database cimport Database

cdef word INITIAL_HEAP, INITIAL_STACK, INITIAL_CREDIT, QUERY_FRAME

@cython.final
@cython.freelist(8)
cdef class Attachment:
    cdef word choice
    cdef object value


@cython.final
cdef class Machine(Area):
    cdef word frame, continuation, choice, boundary, trail_top, alarm, fuel
    cdef word log
    cdef readonly word condition
    cdef readonly bint has_unknowns
    cdef bint has_logged, has_given_up, has_pruned
    cdef word guesses, stepping, coroutining, woken, cleanup, stack_limit, choice_limit
    cdef word clause, next, open_tables, interrupted, observed
    cdef readonly word predicate, module
    cdef public word site, fault, explaining, effects
    cdef word at, until, unkeyed_at, unkeyed_until, bag_mark
    cdef word collect_at, inferences, fuelled, store_baseline, table_baseline, budget, collect_every
    cdef double poll_at
    cdef words stack, choices, trail
    cdef readonly Database db
    cdef Area work, bag, ball
    cdef object poll, tabling
    cdef list attachments, watches
    cdef dict proof_stores
    cdef set visited

    cpdef void reset(self) except *
    cdef void grow_stack(self, word needed) except *
    cdef void grow_choices(self, word needed) except *

cdef word _deref(Machine m, word cell) noexcept
cpdef word call_arg(Machine m, word number) noexcept
cdef word query_slot(Machine m, word number) noexcept
cpdef void poll_soon(Machine m) noexcept
cdef void poll_now(Machine m) except *
cdef void note_traversal(Machine m, word parts) noexcept
cdef bint is_poll_due(Machine m) except -1
cdef void bind(Machine m, word variable, word value) noexcept
cdef void assign(Machine m, word address, word value) except *
cdef void undo(Machine m, word mark) noexcept
cpdef bint unify(Machine m, word left, word right) except -1
cdef word defer_arguments(Area work, word lefts, word rights, word remaining) except -1
cdef bint _same_header(Machine m, word left, word right) noexcept
cdef bint revisited(Machine m, word left, word right, word steps) except -1
cdef word push_choice(Machine m, word kind, word saved) except -1
cdef word restore(Machine m) noexcept
cdef void cut_to(Machine m, word choice) noexcept
cdef void pop_choice(Machine m) noexcept
cdef bint has_suspended_goals(Machine m, word variable) noexcept
cdef word unknown_symbol(Machine m, word cell) noexcept
cdef word symbol_among(Area area, word goals) noexcept
cdef void keep_heap(Machine m, word address) noexcept
cdef word push_frame(Machine m, word slots) except -1
cdef void attach(Machine m, object value) except *
cdef object attached(Machine m)
cdef object attached_at(Machine m, word choice)
cdef Attachment _attachment(Machine m, word position)
