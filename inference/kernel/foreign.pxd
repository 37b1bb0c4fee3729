cimport cython

from inference.kernel.area cimport argument, is_compound, new_list, push
from inference.kernel.codes.layout cimport Resume
from inference.kernel.codes.words cimport word
from inference.kernel.convert cimport decode_with, encode
from inference.kernel.machine cimport (
    Machine, current_solver, given, keep_solver, overdue, poll_soon, pop_choice, push_choice, unify,
)
from inference.kernel.walks cimport unfolds_beyond

cdef word WORDS_PER_PART


@cython.final
cdef class Foreign:
    cdef object function, short_cut, convert
    cdef word arity
    cdef bint finite


@cython.final
cdef class Solutions:
    cdef object rows
    cdef word left, arity
    cdef list variables

@cython.locals(left=word, outcome=word)
cdef bint call_foreign(Foreign foreign, Machine m) except -1

@cython.locals(solutions=Solutions)
cdef bint next_solution(Machine m) except -1

cdef bint _unify_row(Machine m, object row, word arity, dict cells) except -1
