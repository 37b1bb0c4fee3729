cimport cython

from inference.kernel.area cimport argument, new_list, push
from inference.kernel.codes.cells cimport Atom, Form, Tag, Text
from inference.kernel.codes.words cimport word
from inference.kernel.goals cimport current_goal, enter_library
from inference.kernel.machine cimport Machine, given, unify
from inference.kernel.texts cimport (
    atomic_text, give_integer, give_text, is_free, is_short_list, strict_text, text_cell,
)

cdef word UNKNOWN, WRONG, SEARCHED

cdef word _concatenate(Machine m, word form) except? -1
cpdef word atom_concat(Machine m) except? -1
cpdef word string_concat(Machine m) except? -1
cdef word _count(Machine m, word number) except? -1
cdef word _for_each(Machine m, word number, word low, word high) except? -1

@cython.locals(size=word)
cdef word _part(Machine m, word form) except? -1

cpdef word sub_atom(Machine m) except? -1
cpdef word sub_string(Machine m) except? -1

@cython.locals(size=word)
cdef word _join(Machine m, str separator, word result) except? -1

cpdef word concatenate(Machine m) except? -1
cdef word _give_parts(Machine m, word number, list parts, word form) except? -1
cpdef word join_or_split(Machine m) except? -1

@cython.locals(start=word, place=word)
cpdef word split_string(Machine m) except? -1
