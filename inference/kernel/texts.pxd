cimport cython

from inference.kernel.area cimport argument, box_kind, new_list, push, skip_list
from inference.kernel.boxes cimport box_text, unbox_text
from inference.kernel.codes.cells cimport Atom, Form, Header, Tag, Text
from inference.kernel.codes.words cimport word
from inference.kernel.machine cimport Machine, given, unify


cdef bint is_free(Machine m, word number) except -1

@cython.locals(text=str)
cdef str atomic_text(Machine m, word cell)

@cython.locals(name=str)
cdef word code_of(Machine m, word cell) except? -1

cdef bint is_short_list(Machine m, word cell) except -1

cdef str list_text(Machine m, word cell)

cdef str strict_text(Machine m, word cell)

@cython.locals(code=word)
cdef word text_cell(Machine m, str text, word form) except? -1

cdef word give_text(Machine m, word number, str text, word form) except? -1
cdef word give_integer(Machine m, word number, word value) except? -1
