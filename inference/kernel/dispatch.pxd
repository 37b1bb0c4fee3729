cimport cython

from inference.kernel.area cimport deref, functor_name, is_a, new_binary
from inference.kernel.clauses cimport inspect
from inference.kernel.codes.cells cimport Atom, Tag
from inference.kernel.codes.layout cimport Boot, Clause, Pred, Resume, Route
from inference.kernel.codes.words cimport word
from inference.kernel.control cimport clean_up
from inference.kernel.database cimport Database
from inference.kernel.foreign cimport Foreign, call_foreign, next_solution
from inference.kernel.goals cimport enter_library, load_goal, qualified_goal
from inference.kernel.lookup cimport first_clause, next_clause
from inference.kernel.machine cimport Machine, pop_choice, unify
from inference.kernel.solutions cimport next_number
from inference.kernel.tabling cimport call_tabled, continue_generator, next_answer, next_consumed
from inference.kernel.upkeep cimport attend, refuel
from inference.kernel.waking cimport interrupt, wake, woken_goals
from inference.kernel.watching cimport call_watched

@cython.locals(target=word)
cdef word _follow(Database db, word pred) except? -1

cdef int _prepare(Database db, word pred) except -1

@cython.locals(name=str)
cdef bint _makes_text(Machine m, Database db, word pred) except -1

cdef int _qualify(Machine m, word mask) except -1

@cython.locals(holds=bint)
cdef word dispatch(Machine m, Database db, word pred) except? -1
cdef word _try_clauses(Machine m, Database db, word pred) except? -1
cpdef bint run_clauses(Machine m) except -1

@cython.locals(name=word)
cpdef bint route_of(Machine m) except -1

cdef word retry(Machine m, Database db, word kind) except? -1
cdef word before_cut(Machine m, word choice, word at, word after) except? -1
