cimport cython

from inference.kernel.area cimport new_binary, pop
from inference.kernel.constants.cells cimport Atom, Worlds
from inference.kernel.constants.layout cimport Boot, Choice, Mode, Resume, Sampling, Verdict
from inference.kernel.constants.words cimport word
from inference.kernel.goals cimport current_goal, load_goal
from inference.kernel.loops.watch cimport (
    Watch, fingerprint, is_new, leave_choices, open_frame, open_last_frame, open_watch, watch_at,
)
from inference.kernel.machine cimport (
    Machine, call_arg, has_suspended_goals, pop_choice, push_choice,
)
from inference.kernel.proof_log cimport ProofStore, is_recording
from inference.kernel.tabling.resolution cimport call_in_store
from inference.kernel.tabling.table_store cimport TableStore
from inference.kernel.terms.traversal cimport is_ground, push_variables, variant_hash

cdef word KEPT_VERDICTS

cdef word call_pruned(Machine m, Watch watch, word pred, word around, bint is_last) except? -1

@cython.locals(is_found=bint)
cdef bint _is_awaited(Machine m, word term) except -1

@cython.locals(verdict=word)
cdef word known_verdict(Machine m, word goal) except -1

@cython.locals(as_of=word)
cdef dict _verdicts(Machine m)

cpdef bint begin_trial(Machine m) except -1

@cython.locals(verdict=word)
cdef word call_in_trial(Machine m, Watch trial, word pred, word around, bint is_last) except? -1

cdef word run_out(Machine m) except -1
cdef word end_trial(Machine m, Watch trial, word verdict) except -1
