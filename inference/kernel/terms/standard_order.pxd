cimport cython

from inference.kernel.area cimport (
    Area, argument, arity_of, box_kind, claim, functor_name, functor_of, has_functor, is_compound,
    new_list, pop, push, skip_list,
)
from inference.kernel.constants.cells cimport Atom, Header, Order, Tag
from inference.kernel.constants.layout cimport Polling
from inference.kernel.constants.words cimport word
from inference.kernel.machine cimport Machine, defer_arguments, note_traversal, poll_soon, revisited
from inference.kernel.terms.conversion cimport culprit, decode_atomic

cdef word order_of(word left, word right) noexcept
cdef word compare(Machine m, word left, word right) except? -1
cdef word _type_rank(Machine m, word cell) noexcept
cdef word _compare_principal(Machine m, word left, word right) except? -1
cdef word _compare_text(str left, str right) except? -1

@cython.locals(left_floats=bint, right_floats=bint)
cdef word _compare_numbers(Machine m, word left, word right) except? -1

cdef word PAIR_KEY

cdef word list_length(Machine m, word cell) except? -1
cdef word _key(Machine m, word element, word key) except? -1
cdef word sorted_list(Machine m, word cell, word key, word wrong, bint distinct) except? -1
cdef word keysorted(Machine m, word pairs) except? -1

@cython.locals(take_right=bint)
cdef int _merge(
    Machine m, Area bag, word left, word middle, word end, word to, word wrong
) except -1
