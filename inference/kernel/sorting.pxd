cimport cython

from inference.kernel.area cimport (
    Area, argument, arity_of, claim, is_a, is_compound, new_list, push, skip_list,
)
from inference.kernel.codes.cells cimport Atom, Order, Tag
from inference.kernel.codes.words cimport word
from inference.kernel.convert cimport culprit
from inference.kernel.machine cimport Machine, given, unify, walked
from inference.kernel.order cimport compare

cdef word PAIR_KEY

cpdef bint sort(Machine m) except -1
cpdef bint msort(Machine m) except -1
cpdef bint keysort(Machine m) except -1
cpdef bint sort_on(Machine m) except -1
cdef word list_length(Machine m, word cell) except? -1
cdef word _key(Machine m, word element, word key) except? -1
cdef word _sorted(Machine m, word cell, word key, word wrong, bint distinct) except? -1

@cython.locals(take_right=bint)
cdef int _merge(
    Machine m, Area bag, word left, word middle, word end, word to, word wrong
) except -1
