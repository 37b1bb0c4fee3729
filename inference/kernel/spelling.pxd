cimport cython

from inference.kernel.area cimport argument, new_list, push, skip_list
from inference.kernel.codes.cells cimport Atom, Tag
from inference.kernel.codes.words cimport word
from inference.kernel.machine cimport Machine, given, unify

cdef word DEFER, MAX_CODE, MOST_DIGITS, MOST_CHARACTERS, ZERO

@cython.locals(text=str)
cdef str _text(Machine m, word cell)

cdef bint _is_free(Machine m, word number) noexcept

@cython.locals(name=str)
cdef word _code(Machine m, word cell) except? -1

cdef bint _is_short_list(Machine m, word cell) noexcept

@cython.locals(code=word)
cdef word _spell(Machine m, bint as_codes) except? -1

cdef word _atom_of_list(Machine m, word tag) except? -1
cdef word _integer_of_list(Machine m, word tag) except? -1
cpdef word atom_codes(Machine m) except? -1
cpdef word atom_chars(Machine m) except? -1
cpdef word number_codes(Machine m) except? -1
cpdef word number_chars(Machine m) except? -1

@cython.locals(length=word)
cpdef word atom_length(Machine m) except? -1

cpdef word char_code(Machine m) except? -1
cpdef word atom_concat(Machine m) except? -1
cdef word _join(Machine m, str separator, word result) except? -1
cpdef word concatenate(Machine m) except? -1
cpdef word join(Machine m) except? -1
