cimport cython

from inference.kernel.area cimport argument, is_compound, new_list, push
from inference.kernel.constants.layout cimport Boot, Pred, Resume
from inference.kernel.constants.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.machine cimport (
    Machine, attach, attached, call_arg, is_poll_due, poll_soon, pop_choice, push_choice, unify,
)
from inference.kernel.terms.conversion cimport decode_with, encode
from inference.kernel.terms.traversal cimport is_huge_unshared

cdef word WORDS_PER_PART

@cython.final
cdef class Foreign:
    cdef object function, fast_path, convert
    cdef word arity
    cdef bint finite, counts_calls


@cython.final
cdef class RemainingRows:
    cdef object rows
    cdef word left, arity
    cdef list variables

@cython.locals(left=word, outcome=word)
cdef bint call_foreign(Foreign foreign, Machine m) except -1

@cython.locals(solutions=RemainingRows)
cdef bint next_solution(Machine m) except -1

cdef bint _unify_row(Machine m, object row, word arity, dict cells) except -1

@cython.locals(holds=bint)
cdef word call_builtin(Machine m, Database db, word pred) except? -1
