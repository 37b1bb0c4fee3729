cimport cython

from inference.kernel.area cimport (
    Area, arity_of, deref, first_argument, index_key, is_compound, mix_hash, pop, push,
)
from inference.kernel.constants.cells cimport Tag
from inference.kernel.constants.layout cimport Polling
from inference.kernel.constants.words cimport word
from inference.kernel.machine cimport Machine, note_traversal, poll_now, revisited

cdef int _push_arguments(Machine m, word cell) except -1
cdef int push_variables(Machine m, word cell, Area found, word most) except -1

@cython.locals(ground=bint)
cdef bint is_ground(Machine m, word cell) except -1

cdef bint is_acyclic(Machine m, word cell) except -1
cdef bint _has_no_cycle(Machine m, word cell) except -1

@cython.locals(known_finite=bint)
cdef bint is_huge_unshared(Machine m, word cell, word most) except -1

cdef word variant_hash(Machine m, word cell, word budget) except? -1
