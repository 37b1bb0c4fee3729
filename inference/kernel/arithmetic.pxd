cimport cython

from inference.kernel.area cimport argument, box_kind, deref, functor_name, make_functor, pop, push
from inference.kernel.codes.cells cimport Atom, Header, Order, Tag
from inference.kernel.codes.layout cimport Pace
from inference.kernel.codes.words cimport word
from inference.kernel.convert cimport culprit, decode_atomic, encode_atomic
from inference.kernel.days cimport compare_dates, is_date
from inference.kernel.functions cimport (
    common_divisor, constant, finite, of_float, of_integer, power,
)
from inference.kernel.machine cimport Machine, overdue, poll_now
from inference.kernel.naturals cimport apply_to_naturals
from inference.kernel.order cimport order_of
from inference.kernel.ratios cimport apply_to_ratios, compare_ratios, is_short
from inference.kernel.walks cimport is_acyclic

cdef word MODEST_WORDS
cdef double SMALL_PRODUCT

cdef word evaluate(Machine m, word cell) except? -1
cdef bint _is_number(Machine m, word cell) noexcept

@cython.locals(value=word)
cdef word _evaluate_leaf(Machine m, word cell) except? -1

@cython.locals(name=str, cell=word)
cdef word _apply_to_bag(Machine m, word functor) except? -1
cdef word _ask_host(Machine m, word functor, list values) except? -1
cdef word _integer(Machine m, word value) except? -1

@cython.locals(name=word)
cdef word apply(Machine m, word functor, word left, word right) except? -1

cdef bint _is_modest(Machine m, word cell) noexcept

@cython.locals(estimate=double, fits=bint)
cdef word _apply_to_integers(Machine m, word name, word left, word right) except? -1

@cython.locals(estimate=double)
cdef word _power(Machine m, word base, word exponent) except? -1

@cython.locals(above=double)
cdef word _divide(Machine m, word name, word left, word right) except? -1
cdef bint _is_simple(Machine m, word cell) noexcept
cdef double _real(Machine m, word cell) noexcept
cdef word _apply_to_floats(Machine m, word name, double left, double right) except? -1
cdef word compare_values(Machine m, word left, word right) except? -1
