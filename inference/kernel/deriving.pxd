cimport cython

from inference.kernel.area cimport (
    first_argument, functor_name, new_binary, new_compound, new_list, push,
)
from inference.kernel.changes cimport add_clause, clauses_of, erase
from inference.kernel.clauses cimport match_fact
from inference.kernel.codes.cells cimport Atom, Tag
from inference.kernel.codes.layout cimport Clause, Origin, Pred, Shape
from inference.kernel.codes.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.decimals cimport fetch_clause
from inference.kernel.goals cimport load_goal
from inference.kernel.lookup cimport open_rows, take_candidate
from inference.kernel.machine cimport Machine, given, unify

@cython.locals(is_wanted=bint)
cdef word _find(Machine m, bint is_derived) except -1

cpdef bint is_stored(Machine m) except -1
cpdef bint derive(Machine m) except -1
cpdef bint conclude(Machine m) except -1
cpdef bint withdraw(Machine m) except -1

@cython.locals(clause=word)
cpdef void withdraw_all(Database db, word pred) except *

cpdef bint note_rule(Machine m) except -1
cpdef bint note_action(Machine m) except -1

@cython.locals(is_unified=bint, kind=word, number=word)
cpdef bint take_changes(Machine m) except -1

cdef word _change(Machine m, Database db, word twin) except -1
cpdef void drop_notes(Database db) except *
