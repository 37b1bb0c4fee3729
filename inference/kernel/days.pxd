cimport cython

from inference.kernel.area cimport argument, functor_name
from inference.kernel.codes.cells cimport Tag
from inference.kernel.codes.words cimport word
from inference.kernel.convert cimport culprit
from inference.kernel.machine cimport Machine
from inference.kernel.order cimport order_of

cdef word LAST_YEAR

cdef bint is_date(Machine m, word cell) except -1

@cython.locals(year=word, month=word, day=word, last=word)
cdef word _day(Machine m, word cell) except -1

cdef word compare_dates(Machine m, word left, word right) except? -1
