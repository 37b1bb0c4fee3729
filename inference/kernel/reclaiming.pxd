cimport cython

from inference.kernel.codes.layout cimport Boot, Choice, Clause, Resume
from inference.kernel.codes.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.machine cimport Machine

cdef word LEAST_WORDS

cdef int _note_frames(Machine m, word frame, word back, set seen, set returns) except -1
cdef word _survey(Machine m, set generations, set returns) except? -1

@cython.locals(position=word)
cdef bint _any_between(list values, word low, word high) except -1

@cython.locals(newest=word, code_in_terms=bint, m=Machine, needed=bint)
cdef void reclaim(Database db) except *
