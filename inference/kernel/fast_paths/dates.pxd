cimport cython

from inference.kernel.area cimport argument, first_argument, has_functor, new_compound
from inference.kernel.constants.cells cimport FastPath, Tag
from inference.kernel.constants.words cimport word
from inference.kernel.machine cimport Machine, call_arg, unify

cdef tuple DAYS_BEFORE

@cython.locals(year=word, month=word, day=word)
cdef word _packed(Machine m, word cell) except -1

@cython.locals(days=word)
cdef word _days_before(word year, word month) except -1

@cython.locals(past=word, leap_days=word)
cdef word _ordinal(word packed) except -1

@cython.locals(first=word, last=word)
cpdef word days_between(Machine m) except? -1

@cython.locals(first=word, last=word, years=word)
cpdef word years_between(Machine m) except? -1

@cython.locals(year=word, month=word, day=word, cell=word, first=word)
cpdef word today(Machine m) except? -1
