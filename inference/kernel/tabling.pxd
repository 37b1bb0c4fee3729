cimport cython

from inference.kernel.area cimport argument, claim, first_argument, new_binary, new_compound, push
from inference.kernel.codes.cells cimport Atom, Tag
from inference.kernel.codes.layout cimport Boot, Choice, Consumer, Entry, Pred, Resume, Route, Table
from inference.kernel.codes.words cimport word
from inference.kernel.continuations cimport capture, reinstate
from inference.kernel.convert cimport culprit
from inference.kernel.copying cimport duplicate
from inference.kernel.goals cimport current_goal, enter_library, load_goal
from inference.kernel.machine cimport (
    Machine, current_solver, given, keep_solver, pop_choice, push_choice, push_frame, query_slot,
    unify,
)
from inference.kernel.scheduling cimport (
    Evaluation, begin, complete, depend_on, dequeue, enqueue, evaluation_of, rest, rouse, space_of,
    table_of,
)
from inference.kernel.spaces cimport (
    Space, append_record, draft, enter, find, has_value, is_flat, match_answer, next_current,
    value_of,
)
from inference.kernel.walks cimport push_variables

@cython.locals(space=Space)
cdef Space _space_for(Machine m, Evaluation evaluation, word pred)

cdef word _variables(Machine m, word variant) except? -1
cdef word call_tabled(Machine m, word pred) except? -1
cpdef bint table(Machine m) except -1
cdef word _call(
    Machine m, Evaluation evaluation, Space space, word variant, word template, word goal
) except? -1
cdef int _spend(Evaluation evaluation, word size, word functor) except -1
cpdef bint allow(Machine m) except -1

@cython.locals(evaluation=Evaluation)
cdef void add_answer(Machine m) except *

cpdef bint answer_value(Machine m) except -1
cdef word _suspend(Machine m, Evaluation evaluation, word handle, word template) except? -1

@cython.locals(evaluation=Evaluation)
cdef word continue_generator(Machine m) except? -1

@cython.locals(evaluation=Evaluation)
cdef word next_consumed(Machine m) except? -1

cdef word _first_answer(Machine m, Space space, word entry, word template) except? -1

@cython.locals(space=Space)
cdef word next_answer(Machine m) except? -1
