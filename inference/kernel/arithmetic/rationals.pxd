cimport cython

from inference.kernel.constants.cells cimport Atom, Header, Tag
from inference.kernel.constants.words cimport word
from inference.kernel.machine cimport Machine
from inference.kernel.terms.boxed_values cimport box_header, box_ratio
from inference.kernel.terms.standard_order cimport order_of

cdef double SMALL_PRODUCT

cdef bint is_small_rational(Machine m, word cell) noexcept

@cython.locals(bits=word, low=word)
cdef word _numerator(Machine m, word cell) noexcept

cdef word _denominator(Machine m, word cell) noexcept
cdef word _low_bits(word value, word bits) noexcept

@cython.locals(estimate=double)
cdef bint _product_fits(word left, word right) noexcept

@cython.locals(common=word, rest=word)
cdef word _in_lowest_terms(Machine m, word above, word below) except? -1

@cython.locals(above=word, below=word, over=word, under=word)
cdef word apply_to_rationals(Machine m, word name, word left, word right) except? -1

@cython.locals(above=word, below=word, over=word, under=word)
cdef word compare_rationals(Machine m, word left, word right) except -1
@cython.locals(above=word, below=word, whole=word)
cdef word round_rational(Machine m, str name, word cell) except? -1
