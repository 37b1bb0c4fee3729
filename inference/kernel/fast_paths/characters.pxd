cimport cython

from inference.kernel.area cimport argument, functor_name, functor_of
from inference.kernel.constants.cells cimport Atom, FastPath, Tag, TextForm
from inference.kernel.constants.words cimport word
from inference.kernel.fast_paths.text cimport code_of, text_cell
from inference.kernel.machine cimport Machine, call_arg, unify

cdef word OUTSIDE
cdef dict PLAIN, WITH_ARGUMENT

@cython.locals(name=str, tables=dict, table=bytes, value=word, is_number=bint, cell=word)
cdef word _classify(Machine m, bint as_code) except? -1

cpdef word char_type(Machine m) except? -1
cpdef word code_type(Machine m) except? -1
