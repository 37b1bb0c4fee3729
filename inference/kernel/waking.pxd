cimport cython

from inference.kernel.area cimport (
    argument, claim, first_argument, new_binary, new_compound, new_list, new_variable, push,
)
from inference.kernel.codes.cells cimport Atom, Header, Tag
from inference.kernel.codes.layout cimport Choice, Live
from inference.kernel.codes.words cimport word
from inference.kernel.convert cimport culprit
from inference.kernel.goals cimport enter_library
from inference.kernel.machine cimport Machine, assign, bind, given, has_goals, undo, unify

cdef word ABOVE_ANY_HEAP

cpdef bint wait(Machine m) except -1
cpdef bint waiting(Machine m) except -1
cdef word woken_goals(Machine m) except? -1
cdef word wake(Machine m, word goals, word then) except? -1
cdef word interrupt(Machine m, word resume_at, word after) except? -1
cpdef bint resume(Machine m) except -1

@cython.locals(outcome=word)
cdef word try_unifying(Machine m, word left, word right, bint bound) except? -1

cpdef bint unifiable(Machine m) except -1
cdef word ask_unifiable(Machine m, word to, word left, word right, word after) except? -1
