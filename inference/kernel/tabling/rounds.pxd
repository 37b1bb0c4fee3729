cimport cython

from inference.kernel.area cimport claim
from inference.kernel.constants.cells cimport Tag
from inference.kernel.constants.layout cimport Entry, Table
from inference.kernel.constants.words cimport word
from inference.kernel.machine cimport Machine, call_arg, unify
from inference.kernel.tabling.resolution cimport cycle_error, sort_answers
from inference.kernel.tabling.scheduling cimport (
    Evaluation, abandon, evaluation_of, store_of, table_of,
)
from inference.kernel.tabling.table_store cimport TableStore, find_answer, next_current, same_answer

@cython.locals(totals=word, has_changed=bint, member=word)
cpdef bint next_round(Machine m) except -1

@cython.locals(before=word)
cdef int _publish(Machine m, Evaluation evaluation, word table) except -1

@cython.locals(kept=word, agrees=bint, old=word, stale=word, fresh=word)
cdef bint _carry_over(Machine m, TableStore space, word before, word call) except -1

cdef bint _keeps_total(Machine m, TableStore space, word old, word latest) except -1

@cython.locals(count=word)
cdef word _count(TableStore space, word call) noexcept
