cimport cython

from inference.kernel.area cimport (
    argument, first_argument, functor_of, has_functor, new_binary, new_list,
)
from inference.kernel.clauses.exact_decimals cimport fetch_clause
from inference.kernel.clauses.selection cimport first_clause
from inference.kernel.clauses.updates cimport add_clause, erase, is_uncertain, sort_clauses
from inference.kernel.constants.cells cimport Atom, Tag
from inference.kernel.constants.instructions cimport Register
from inference.kernel.constants.layout cimport Boot, Clause, ClauseList, Origin, Pred, Resume, Route, Shape
from inference.kernel.constants.words cimport word
from inference.kernel.coroutining cimport woken_goals
from inference.kernel.database cimport Database
from inference.kernel.goals cimport enter_library, load_goal, strip_module
from inference.kernel.machine cimport Machine, bind, call_arg, unify
from inference.kernel.terms.conversion cimport culprit, encode
from inference.kernel.terms.traversal cimport push_variables
from inference.kernel.unknown_values cimport meet_blanks, storable

cdef word INTERPRETED_CALLS

@cython.locals(is_asserted=bint, code=word)
cdef word start_rule(Machine m, Database db, word clause) except? -1

cdef bint match_fact(Machine m, Database db, word clause) except -1
cdef word _arity(Database db, word clause) noexcept
cdef bint _match_copy(Machine m, Database db, word clause, word copy) except -1

@cython.locals(matched=bint)
cdef bint inspect_clause(Machine m, Database db, word clause, word kind) except -1

@cython.locals(is_guess=bint)
cdef bint _compares_unknowns(Machine m, Database db, word clause) except -1

cdef int _leave_in_doubt(Machine m, Database db, word clause) except -1
cdef bint _describe(Machine m, Database db, word clause, word copy) except -1

@cython.locals(pred=word)
cdef bint _search_clauses(Machine m, word head, word body, word about, word kind) except -1

cdef word _body(Machine m, word number) except? -1
cpdef bint find_clause(Machine m) except -1
cpdef bint find_described(Machine m) except -1
cpdef bint retract_described(Machine m) except -1
cpdef bint retract(Machine m) except -1
cdef word _add(Machine m, bint front) except? -1
cpdef bint asserta(Machine m) except -1
cpdef bint assertz(Machine m) except -1
cpdef bint assert_ranked(Machine m) except -1
