cimport cython

from inference.kernel.boxes cimport box_ratio, header
from inference.kernel.codes.cells cimport Atom, Header, Tag
from inference.kernel.codes.words cimport word
from inference.kernel.machine cimport Machine
from inference.kernel.order cimport order_of

cdef double SMALL_PRODUCT

cdef bint is_short(Machine m, word cell) noexcept

@cython.locals(bits=word, low=word)
cdef word _numerator(Machine m, word cell) noexcept

cdef word _denominator(Machine m, word cell) noexcept
cdef word _low_bits(word value, word bits) noexcept

@cython.locals(estimate=double)
cdef bint _fits(word left, word right) noexcept

@cython.locals(common=word, rest=word)
cdef word _ratio(Machine m, word above, word below) except? -1

@cython.locals(above=word, below=word, over=word, under=word)
cdef word apply_to_ratios(Machine m, word name, word left, word right) except? -1

@cython.locals(above=word, below=word, over=word, under=word)
cdef word compare_ratios(Machine m, word left, word right) except -1
