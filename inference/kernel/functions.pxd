cimport cython

from inference.kernel.boxes cimport box_float
from inference.kernel.codes.cells cimport Tag
from inference.kernel.codes.words cimport word
from inference.kernel.machine cimport Machine

cdef double LARGEST_FLOAT, WHOLE
cdef dict REAL, CONSTANTS

cdef word finite(Machine m, double value) except? -1

@cython.locals(value=double)
cdef word constant(Machine m, str name) except? -1

@cython.locals(drawn=word, is_kept=bint)
cdef word of_integer(Machine m, str name, word value) except? -1

@cython.locals(bits=word)
cdef word _bit_length(word value) except? -1

@cython.locals(whole=word)
cdef word of_float(Machine m, str name, double value) except? -1

cdef word power(Machine m, double base, double exponent) except? -1
cdef word common_divisor(word left, word right) except? -1
