cimport cython

from inference.kernel.area cimport (
    argument, claim, functor_name, functor_of, has_functor, new_binary, skip_list,
)
from inference.kernel.builtins.clauses cimport match_fact
from inference.kernel.clauses.updates cimport is_uncertain
from inference.kernel.constants.cells cimport Atom, Tag, Worlds
from inference.kernel.constants.layout cimport (
    Boot, Clause, Code, IndexLimit, Origin, Pred, Route, Shape,
)
from inference.kernel.constants.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.garbage_collection cimport pack_sharing
from inference.kernel.goals cimport enter_library, is_control_functor, load_goal, qualified_goal
from inference.kernel.machine cimport Machine, bind, call_arg, push_frame
from inference.kernel.proof_log cimport doubt_mark, note
from inference.kernel.terms.copying cimport unpack_term
from inference.kernel.terms.traversal cimport is_ground
from inference.kernel.unknown_values cimport mentions_unknown

@cython.locals(is_opaque=bint)
cdef word log_call(Machine m, Database db, word called, word pred) except? -1

cpdef bint step_into(Machine m) except -1

@cython.locals(is_firm_retry=bint)
cdef word log_clause(Machine m, Database db, bint is_retry) except? -1

@cython.locals(mask=word)
cdef word _open_arguments(Machine m, Database db, word pred) noexcept

cdef bint _may_be_cut_off(Machine m, word pred) except -1
cdef word _derive_again(Machine m, Database db, word clause) except? -1

@cython.locals(code=word)
cdef word _code_for(Database db, word clause, word mode) except? -1

cdef word _new_step(Machine m, word kind, word size, word pred) except? -1
cdef int _open_step(Machine m, word outer) except -1

cdef int close_step(Machine m) except -1
cpdef bint note_gathered(Machine m) except -1

@cython.locals(is_call=bint)
cdef int _close(Machine m, word outer, word guesses) except -1

cdef bint _assumes_something(Machine m, word step) except -1
cdef bint _has_assumption(Machine m, word log) except -1

@cython.locals(is_cut_short=bint)
cdef bint _is_assumption(Machine m, word step) except -1
cdef bint _is_passing(Machine m, word call) except -1
cdef word _detached(Machine m, word step) except? -1
