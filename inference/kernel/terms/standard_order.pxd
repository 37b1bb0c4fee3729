cimport cython

from inference.kernel.area cimport box_kind, functor_name, functor_of, pop
from inference.kernel.constants.cells cimport Atom, Header, Order, Tag
from inference.kernel.constants.layout cimport Polling
from inference.kernel.constants.words cimport word
from inference.kernel.machine cimport Machine, defer_arguments, poll_soon, revisited
from inference.kernel.terms.conversion cimport decode_atomic

cdef word order_of(word left, word right) noexcept
cdef word compare(Machine m, word left, word right) except? -1
cdef word _type_rank(Machine m, word cell) noexcept
cdef word _compare_principal(Machine m, word left, word right) except? -1
cdef word _compare_text(str left, str right) except? -1

@cython.locals(left_floats=bint, right_floats=bint)
cdef word _compare_numbers(Machine m, word left, word right) except? -1
