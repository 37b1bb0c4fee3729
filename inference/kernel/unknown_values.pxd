cimport cython

from inference.kernel.area cimport (
    argument, deref, first_argument, functor_name, is_compound, new_binary, new_compound,
    new_variable, pop,
)
from inference.kernel.conditions cimport assume, fork, may_throw, notice_unknowns
from inference.kernel.constants.cells cimport Atom, Order, Tag, Worlds
from inference.kernel.constants.instructions cimport Op
from inference.kernel.constants.layout cimport Boot, Pred, Route
from inference.kernel.constants.words cimport word
from inference.kernel.coroutining cimport try_unifying, wait_on
from inference.kernel.database cimport Database
from inference.kernel.goals cimport current_goal
from inference.kernel.machine cimport Machine, bind, call_arg, has_suspended_goals, unknown_symbol
from inference.kernel.proof_log cimport is_recording, note
from inference.kernel.python_predicates cimport call_builtin
from inference.kernel.terms.conversion cimport culprit, decode, encode
from inference.kernel.terms.traversal cimport push_variables

@cython.locals(is_found=bint)
cdef bint mentions_unknown(Machine m, word cell) except -1

cdef int push_free_variables(Machine m, word cell) except -1
cdef object spelled(Machine m, word cell)
cdef int _become(Machine m, word variable, word symbol) except -1
cdef int make_unknown(Machine m, word cell, object cause) except -1
cdef int make_vague(Machine m, word cell) except -1

@cython.locals(condition=word)
cdef bint _equate(Machine m, word symbol, word value) except -1

cpdef bint met(Machine m) except -1

@cython.locals(guesses=word, previous=word)
cdef bint meet_blanks(Machine m, word parts) except -1

cpdef bint meet_parts(Machine m) except -1
cdef word storable(Machine m, word clause, bint front) except? -1
cdef word unknown_result(Machine m, word expression) except? -1

@cython.locals(test=word, db=Database)
cdef word fork_on_test(Machine m, word at, word left, word right) except? -1

@cython.locals(test=word)
cdef word fork_on_type(Machine m, word at, word unknown) except? -1

@cython.locals(condition=word)
cdef bint pass_over(Machine m, word goal, bint acts) except -1

@cython.locals(is_library=bint)
cdef bint _is_endless(Machine m, Database db, word pred) except -1

cdef int _write_as_unknown(Machine m, Database db, word pred) except -1

@cython.locals(is_skipped=bint)
cdef word call_on_unknowns(Machine m, Database db, word pred, bint acts) except? -1

cdef bint _is_unknown_argument(Machine m, word number, word route) except -1
cpdef bint leave_out(Machine m) except -1
cpdef bint has_unknown(Machine m) except -1
cpdef bint may_be_unknown(Machine m) except -1
cpdef bint vague(Machine m) except -1
