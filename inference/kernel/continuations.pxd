cimport cython

from inference.kernel.area cimport Area, argument, first_argument, new_binary, new_compound
from inference.kernel.codes.cells cimport Atom, Tag
from inference.kernel.codes.layout cimport Boot, Choice, Live
from inference.kernel.codes.words cimport word
from inference.kernel.copying cimport fetch, next_cell, record
from inference.kernel.machine cimport Machine, push_frame

@cython.locals(frames=word)
cdef bint capture(Machine m, word template, Area target) except -1

cdef word reinstate(Machine m, Area source, word start, word end) except? -1
