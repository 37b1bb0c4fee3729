cimport cython

from inference.kernel.area cimport (
    argument, claim, first_argument, new_binary, new_compound, new_list, new_variable, push,
)
from inference.kernel.constants.cells cimport Atom, Header, Tag
from inference.kernel.constants.layout cimport Choice, LiveMap
from inference.kernel.constants.words cimport word
from inference.kernel.goals cimport enter_library
from inference.kernel.machine cimport (
    Machine, assign, bind, call_arg, has_suspended_goals, undo, unify,
)
from inference.kernel.terms.conversion cimport culprit

cdef word ABOVE_ANY_HEAP

cpdef bint suspend_goal(Machine m) except -1
cdef void begin_coroutining(Machine m) noexcept
cdef void wait_on(Machine m, word variable, word goal) except *
cpdef bint suspended_goals(Machine m) except -1
cdef word woken_goals(Machine m) except? -1
cdef word wake(Machine m, word goals, word then) except? -1
cdef word interrupt(Machine m, word resume_at, word after) except? -1
cpdef bint resume(Machine m) except -1
cdef word continue_from(Machine m, word state) noexcept

@cython.locals(outcome=word)
cdef word try_unifying(Machine m, word left, word right, bint bound) except? -1

cpdef bint unifiable(Machine m) except -1
cdef word ask_unifiable(Machine m, word to, word left, word right, word after) except? -1
