cimport cython

from inference.kernel.area cimport box_kind, claim
from inference.kernel.boxes cimport header
from inference.kernel.codes.cells cimport Atom, Header, Tag
from inference.kernel.codes.words cimport word
from inference.kernel.machine cimport Machine, walked

cdef word LIMB

cdef word _limbs(Machine m, word cell) except? -1
cdef word _first_limb(Machine m, word cell) except? -1
cdef word _room(Machine m, word limbs) except? -1

@cython.locals(size=word)
cdef word _finished(Machine m, word first, word limbs) except? -1

@cython.locals(term=word, carry=word, place=word)
cdef word _sum(Machine m, word left, word right, word sign) except? -1

@cython.locals(carry=word, place=word)
cdef word _product(Machine m, word left, word factor) except? -1

@cython.locals(rest=word, place=word)
cdef word _quotient(Machine m, word left, word divisor, bint wants_rest) except? -1

cdef bint _is_one_limb(word cell) except -1

@cython.locals(is_longer=bint)
cdef word apply_to_naturals(Machine m, word name, word left, word right) except? -1
