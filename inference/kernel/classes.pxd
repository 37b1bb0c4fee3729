cimport cython

from inference.kernel.area cimport argument, functor_name, functor_of
from inference.kernel.codes.cells cimport Atom, Form, Tag, Text
from inference.kernel.codes.words cimport word
from inference.kernel.machine cimport Machine, given, unify
from inference.kernel.texts cimport code_of, text_cell

cdef word OUTSIDE
cdef dict PLAIN, WITH_ARGUMENT

@cython.locals(name=str, tables=dict, table=bytes, value=word, is_number=bint, cell=word)
cdef word _classify(Machine m, bint as_code) except? -1

cpdef word char_type(Machine m) except? -1
cpdef word code_type(Machine m) except? -1
