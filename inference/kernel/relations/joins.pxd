cimport cython

from inference.kernel.area cimport (
    box_kind, claim, first_argument, functor_name, make_functor, new_compound,
)
from inference.kernel.arithmetic.evaluation cimport apply, compare_values, evaluate
from inference.kernel.constants.cells cimport Atom, Header, Order, Tag
from inference.kernel.constants.relations cimport Derivation, Join
from inference.kernel.constants.words cimport word
from inference.kernel.machine cimport Machine, unify
from inference.kernel.relations.model cimport Model, check_limits, load_group
from inference.kernel.relations.storage cimport (
    Index, Numbers, Relation, draft, fetch_rows, find_row, has_row, keep_drafts, keep_row,
    numbers_of,
)
from inference.kernel.relations.values cimport cell_of, number_of, order_of_values
from inference.kernel.terms.standard_order cimport compare

cdef word BATCH_ROWS, CACHED_ROWS, FETCHED_ROWS, NUMBERS, MOST_STEPS, MOST_CASES

@cython.final
cdef class Expression:
    cdef word register, functor
    cdef tuple parts


@cython.final
cdef class Step:
    cdef word op, low, high, total, cases, last_case
    cdef Numbers operands, outputs, checks
    cdef Relation relation
    cdef Index index
    cdef public Step next, inner
    cdef public Expression left, right
    cdef public word accepted, watermark, planned_for
    cdef public bint is_once


@cython.final
cdef class Rule:
    cdef Model model
    cdef Numbers registers
    cdef word saved, source


cdef bint solve(Machine m, Rule rule, Step step) except -1
cdef word _draft_key(Rule rule, Step step, Relation relation) except -1
cdef int _emit(Rule rule, Step step) except -1

@cython.locals(start=word, end=word)
cdef bint _look_up(Machine m, Rule rule, Step step) except -1

@cython.locals(row=word, place=word)
cdef bint _try_rows(Machine m, Rule rule, Step step, Numbers members, word start, word end) except -1

@cython.locals(place=word)
cdef bint _agrees(Rule rule, Step step, word address) noexcept

@cython.locals(holds=bint, are_numbers=bint)
cdef bint _holds(Machine m, Rule rule, Step step) except -1

cdef word _kind(Machine m, word cell) noexcept
cdef word _term(Machine m, Rule rule, Expression expression) except? -1
cdef bint _gives(Machine m, Rule rule, Step step, word cell) except -1
cdef word _aggregate(Machine m, Rule rule, Step step) except? -1
cdef int _gather(Machine m, Rule rule, Step step) except -1
cdef word _record(Rule rule, word steps, word source) except -1

@cython.locals(steps=word, below=word, value=word, other=word, record=word)
cdef void _improve(Machine m, Rule rule, Step step) except *
