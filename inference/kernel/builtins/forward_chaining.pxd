cimport cython

from inference.kernel.area cimport (
    first_argument, functor_name, new_binary, new_compound, new_list, push,
)
from inference.kernel.builtins.clauses cimport match_fact
from inference.kernel.clauses.exact_decimals cimport fetch_clause
from inference.kernel.clauses.selection cimport open_candidates, take_candidate
from inference.kernel.clauses.updates cimport add_clause, clauses_of, erase, is_uncertain
from inference.kernel.constants.cells cimport Atom, Tag
from inference.kernel.constants.layout cimport Clause, Origin, Pred, Shape
from inference.kernel.constants.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.goals cimport load_goal
from inference.kernel.machine cimport Machine, call_arg, unify
from inference.kernel.terms.conversion cimport encode
from inference.kernel.unknown_values cimport mentions_unknown, spelled

@cython.locals(is_wanted=bint)
cdef word _find_fact(Machine m, bint is_derived) except -1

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

cdef word _change_term(Machine m, Database db, word twin) except -1
cpdef void drop_notes(Database db) except *
