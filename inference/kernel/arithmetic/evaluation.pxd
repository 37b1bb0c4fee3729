cimport cython

from inference.kernel.area cimport (
    argument, box_kind, deref, functor_name, make_functor, new_binary, pop, push,
)
from inference.kernel.arithmetic.big_integers cimport apply_to_big_integers
from inference.kernel.arithmetic.rationals cimport (
    apply_to_rationals, compare_rationals, is_small_rational, round_rational,
)
from inference.kernel.constants.cells cimport Atom, Header, Order, Tag
from inference.kernel.constants.layout cimport Polling
from inference.kernel.constants.words cimport word
from inference.kernel.machine cimport Machine, is_poll_due, poll_now
from inference.kernel.terms.boxed_values cimport box_float
from inference.kernel.terms.conversion cimport culprit, decode_atomic, encode_atomic
from inference.kernel.terms.standard_order cimport order_of
from inference.kernel.terms.traversal cimport is_acyclic
from inference.kernel.unknown_values cimport mentions_unknown, unknown_result

cdef word MEDIUM_WORDS, MEDIUM_RATIONAL_WORDS
cdef double SMALL_PRODUCT
cdef double LARGEST_FLOAT, EXACT_FLOATS
cdef dict REAL_FUNCTIONS, CONSTANTS
cdef word LAST_YEAR

cdef word evaluate(Machine m, word cell) except? -1
cdef bint _is_number(Machine m, word cell) noexcept

@cython.locals(value=word)
cdef word _evaluate_leaf(Machine m, word cell) except? -1

@cython.locals(name=str, cell=word)
cdef word _apply_to_bag(Machine m, word functor) except? -1
cdef word _ask_host(Machine m, word functor, list values) except? -1
cdef word _integer_cell(Machine m, word value) except? -1

@cython.locals(name=word)
cdef word apply(Machine m, word functor, word left, word right) except? -1

cdef bint _is_medium(Machine m, word cell) noexcept

@cython.locals(estimate=double, fits=bint)
cdef word _apply_to_integers(Machine m, word name, word left, word right) except? -1

@cython.locals(estimate=double)
cdef word _integer_power(Machine m, word base, word exponent) except? -1

@cython.locals(above=double)
cdef word _divide(Machine m, word name, word left, word right) except? -1
cdef bint _fits_float(Machine m, word cell) noexcept
cdef double _as_float(Machine m, word cell) noexcept
cdef word _apply_to_floats(Machine m, word name, double left, double right) except? -1
cdef word compare_values(Machine m, word left, word right) except? -1

cdef word _box_if_finite(Machine m, double value) except? -1

@cython.locals(value=double)
cdef word _constant(Machine m, str name) except? -1

@cython.locals(drawn=word, is_kept=bint)
cdef word _function_of_integer(Machine m, str name, word value) except? -1

@cython.locals(bits=word)
cdef word _bit_length(word value) except? -1

@cython.locals(whole=word)
cdef word _function_of_float(Machine m, str name, double value) except? -1

cdef word _float_power(Machine m, double base, double exponent) except? -1
cdef word _gcd(word left, word right) except? -1

cdef bint _is_date(Machine m, word cell) except -1

@cython.locals(year=word, month=word, day=word, last=word)
cdef word _day_number(Machine m, word cell) except -1

cdef word _compare_dates(Machine m, word left, word right) except? -1
