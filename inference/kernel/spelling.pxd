cimport cython

from inference.kernel.area cimport box_kind
from inference.kernel.boxes cimport box_float
from inference.kernel.codes.cells cimport Form, Header, Tag, Text
from inference.kernel.codes.words cimport word
from inference.kernel.machine cimport Machine, given, unify
from inference.kernel.texts cimport (
    atomic_text, code_of, give_integer, give_text, is_free, list_text, strict_text,
)

cdef word MOST_DIGITS

@cython.locals(is_spelled=bint)
cdef str _spelled(Machine m, word cell)

cdef word _spell(Machine m, word whole, word parts) except? -1
cpdef word atom_codes(Machine m) except? -1
cpdef word atom_chars(Machine m) except? -1
cpdef word string_codes(Machine m) except? -1
cpdef word string_chars(Machine m) except? -1

@cython.locals(known=word)
cdef word _convert(Machine m, word first, word second) except? -1

cpdef word atom_string(Machine m) except? -1
cpdef word string_to_atom(Machine m) except? -1

@cython.locals(code=word, value=word, digits=word, point=word, place=word)
cdef word _number(Machine m, str text) except? -1

@cython.locals(cell=word)
cdef word _give_number(Machine m, word number, str text) except? -1

cdef word _spell_number(Machine m, word form) except? -1
cpdef word number_codes(Machine m) except? -1
cpdef word number_chars(Machine m) except? -1
cpdef word number_string(Machine m) except? -1
cdef bint _is_word(str text) except -1

@cython.locals(text=str)
cpdef word atom_number(Machine m) except? -1

cpdef word name(Machine m) except? -1

@cython.locals(text=str)
cpdef word atom_length(Machine m) except? -1

cpdef word char_code(Machine m) except? -1
cpdef word string_code(Machine m) except? -1
cdef word _change_case(Machine m, bint to_upper, word form) except? -1
cpdef word upcase_atom(Machine m) except? -1
cpdef word downcase_atom(Machine m) except? -1
cpdef word string_upper(Machine m) except? -1
cpdef word string_lower(Machine m) except? -1
