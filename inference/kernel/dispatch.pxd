cimport cython

from inference.kernel.area cimport deref, functor_name, has_functor, new_binary
from inference.kernel.builtins.clauses cimport inspect_clause
from inference.kernel.builtins.control cimport clean_up, leave_catch, next_number
from inference.kernel.clauses.selection cimport first_clause, next_clause
from inference.kernel.conditions cimport narrow_choices
from inference.kernel.constants.cells cimport Atom, Tag
from inference.kernel.constants.layout cimport Boot, Clause, Pred, Resume, Route
from inference.kernel.constants.words cimport word
from inference.kernel.coroutining cimport continue_from, interrupt, wake, woken_goals
from inference.kernel.database cimport Database
from inference.kernel.goals cimport enter_library, load_goal, qualified_goal, strip_module
from inference.kernel.loops.loop_check cimport call_with_loop_check, leave_root
from inference.kernel.loops.pruning cimport run_out
from inference.kernel.loops.watch cimport overlook_changes
from inference.kernel.machine cimport Machine, pop_choice, unify
from inference.kernel.proof_steps cimport log_call, log_clause
from inference.kernel.python_predicates cimport call_builtin, next_solution
from inference.kernel.relations.calls cimport call_bottom_up, count_bottom_up, next_row
from inference.kernel.safepoint cimport refuel, run_safepoint
from inference.kernel.tabling.resolution cimport (
    call_tabled, continue_generator, next_answer, next_consumed,
)
from inference.kernel.unknown_values cimport call_on_unknowns

@cython.locals(target=word)
cdef word _follow(Database db, word pred) except? -1

cdef int _prepare(Database db, word pred) except -1

@cython.locals(name=str)
cdef bint _makes_text(Machine m, Database db, word pred) except -1

cdef int _qualify(Machine m, word mask) except -1

@cython.locals(acts=bint, address=word)
cdef word dispatch(Machine m, Database db, word pred) except? -1
cdef word _try_clauses(Machine m, Database db, word pred) except? -1
cdef word _start_clause(Machine m, Database db, bint is_retry) except? -1
cpdef bint run_clauses(Machine m) except -1
cpdef bint count_rows(Machine m) except -1

@cython.locals(name=word)
cpdef bint route_of(Machine m) except -1

cdef word retry(Machine m, Database db, word kind) except? -1
cdef word before_cut(Machine m, word choice, word at, word after) except? -1
