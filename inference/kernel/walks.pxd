cimport cython

from inference.kernel.area cimport (
    Area, arity_of, deref, first_argument, is_compound, key_of, mix, pop, push,
)
from inference.kernel.codes.cells cimport Tag
from inference.kernel.codes.layout cimport Pace
from inference.kernel.codes.words cimport word
from inference.kernel.machine cimport Machine, poll_now, revisited, walked

cdef int _push_arguments(Machine m, word cell) except -1
cdef int push_variables(Machine m, word cell, Area found, word most) except -1

@cython.locals(ground=bint)
cdef bint is_ground(Machine m, word cell) except -1

cdef bint is_acyclic(Machine m, word cell) except -1
cdef bint _never_meets_itself(Machine m, word cell) except -1

@cython.locals(known_finite=bint)
cdef bint unfolds_beyond(Machine m, word cell, word most) except -1

cdef word variant_hash(Machine m, word cell, word budget) except? -1
