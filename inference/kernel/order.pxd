cimport cython

from inference.kernel.area cimport box_kind, functor_name, functor_of, pop
from inference.kernel.codes.cells cimport Atom, Header, Order, Tag
from inference.kernel.codes.layout cimport Pace
from inference.kernel.codes.words cimport word
from inference.kernel.convert cimport decode_atomic
from inference.kernel.machine cimport Machine, defer, poll_soon, revisited

cdef word order_of(word left, word right) noexcept
cdef word compare(Machine m, word left, word right) except? -1
cdef word _rank(Machine m, word cell) noexcept
cdef word _compare_roots(Machine m, word left, word right) except? -1
cdef word _compare_text(str left, str right) except? -1

@cython.locals(left_floats=bint, right_floats=bint)
cdef word _compare_numbers(Machine m, word left, word right) except? -1
