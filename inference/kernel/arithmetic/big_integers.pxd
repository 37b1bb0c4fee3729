cimport cython

from inference.kernel.area cimport box_kind, claim
from inference.kernel.constants.cells cimport Atom, Header, Tag
from inference.kernel.constants.words cimport word
from inference.kernel.machine cimport Machine, note_traversal
from inference.kernel.terms.boxed_values cimport box_header

cdef word LIMB_MASK

cdef word _limb_count(Machine m, word cell) except? -1
cdef word _first_limb(Machine m, word cell) except? -1
cdef word _new_box(Machine m, word limbs) except? -1

@cython.locals(size=word)
cdef word _trim_box(Machine m, word first, word limbs) except? -1

@cython.locals(term=word, carry=word, place=word)
cdef word _sum(Machine m, word left, word right, word sign) except? -1

@cython.locals(carry=word, place=word)
cdef word _product(Machine m, word left, word factor) except? -1

@cython.locals(rest=word, place=word)
cdef word _quotient(Machine m, word left, word divisor, bint wants_rest) except? -1

cdef bint _is_one_limb(word cell) except -1

@cython.locals(is_longer=bint)
cdef word apply_to_big_integers(Machine m, word name, word left, word right) except? -1
