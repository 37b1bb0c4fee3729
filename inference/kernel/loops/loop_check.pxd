cimport cython

from inference.kernel.area cimport argument, first_argument, new_binary
from inference.kernel.constants.cells cimport Atom, Tag
from inference.kernel.constants.layout cimport (
    Boot, Choice, Mode, Position, Pred, Resume, Route, Sampling, Verdict,
)
from inference.kernel.constants.words cimport word
from inference.kernel.goals cimport current_goal, enter_library, qualified_goal, strip_module
from inference.kernel.loops.pruning cimport call_in_trial, call_pruned, end_trial, known_verdict
from inference.kernel.loops.short_proofs cimport shorten_proof
from inference.kernel.loops.watch cimport (
    Watch, enclosing_frame, fingerprint, is_last_frame, is_new, is_quiet, is_same_component,
    leave_choices, open_frame, open_last_frame, open_watch, root_as_called, watch_at, watch_of,
)
from inference.kernel.machine cimport Machine, call_arg, pop_choice, push_choice, restore
from inference.kernel.relations.calls cimport call_bottom_up, count_bottom_up
from inference.kernel.tabling.resolution cimport call_tabled
from inference.kernel.terms.traversal cimport is_ground, variant_hash
from inference.kernel.unknown_values cimport mentions_unknown

@cython.locals(watch=Watch, is_last=bint, is_looked_at=bint, goal=word, step=word, address=word)
cdef word call_with_loop_check(Machine m, word pred) except? -1

cdef word _call_from_tables(Machine m, word pred) except? -1
cdef word _call_root(Machine m, word pred) except? -1
cdef bint _is_flat(Machine m, word pred) noexcept
cdef bint _takes_in_others(Machine m, Watch watch) except -1

@cython.locals(number=word, ground=list)
cdef bint _is_finite(Machine m, Watch watch) except -1

cdef bint _is_sign(Machine m, Watch watch, word goal, word is_return) except -1

@cython.locals(goal=word)
cdef word _decide(Machine m, Watch watch, word pred) except? -1

cpdef bint follow_verdict(Machine m) except -1

@cython.locals(is_exact=bint)
cdef word _settle(Machine m, Watch watch) except? -1

cpdef bint announce_count(Machine m) except -1

@cython.locals(is_counted=bint)
cdef word _count_at_once(Machine m, Watch watch) except? -1

cdef word _restart(Machine m, Watch watch, word mode) except? -1
cdef word _show_repeats_if_seen(Machine m, Watch watch) except? -1

@cython.locals(address=word)
cdef word leave_root(Machine m) except? -1

cdef int _close(Machine m, Watch watch) except -1

@cython.locals(watch=Watch, is_root=bint, address=word)
cdef word deliver(Machine m) except? -1

@cython.locals(is_sign=bint)
cdef word _return(Machine m, Watch watch, word goal) except? -1

@cython.locals(is_final=bint, is_plain=bint, keeps_proof=bint, address=word)
cdef word _answer(Machine m, Watch watch, word goal) except? -1

cdef bint _is_given(Machine m, Watch watch, word goal) except -1

@cython.locals(key=word, is_firm=bint, is_repeat=bint, is_sure=bint)
cdef word _note_answer(Machine m, Watch watch, word goal) except? -1

@cython.locals(is_given=bint)
cdef bint _was_given(Machine m, Watch watch, word goal) except -1
