from inference.kernel.area cimport (
    claim, first_argument, new_binary, new_compound, new_variable, push,
)
from inference.kernel.conditions cimport doubt_negations, either, exited, narrow_choices
from inference.kernel.constants.cells cimport Atom, Tag, Worlds
from inference.kernel.constants.layout cimport Bag, Boot, Choice, Resume
from inference.kernel.constants.words cimport word
from inference.kernel.coroutining cimport try_unifying
from inference.kernel.goals cimport convert_body, current_goal, enter_library, strip_module
from inference.kernel.loops.watch cimport note_lasting
from inference.kernel.machine cimport (
    Machine, bind, call_arg, cut_to, pop_choice, push_choice, restore, unify,
)
from inference.kernel.proof_log cimport is_recording, note
from inference.kernel.tabling.scheduling cimport abandon
from inference.kernel.terms.conversion cimport culprit
from inference.kernel.terms.copying cimport pack_term, unpack_term
from inference.kernel.unknown_values cimport make_vague

cpdef bint construct(Machine m) except -1
cpdef bint as_body(Machine m) except -1
cpdef bint split_module(Machine m) except -1
cpdef bint level(Machine m) except -1
cpdef bint cut(Machine m) except -1
cpdef bint catch(Machine m) except -1
cpdef bint exit_catch(Machine m) except -1
cdef word leave_catch(Machine m) except? -1
cdef word _throw_in_doubt(Machine m) except? -1
cpdef bint throw(Machine m) except -1
cdef word throw_ball(Machine m) except? -1
cpdef bint abort(Machine m) except -1
cdef word unwind(Machine m, bint catchable) except? -1
cdef void _forget_exited(Machine m) noexcept
cdef word _rethrow(Machine m) except? -1
cpdef bint arm_cleanup(Machine m) except -1
cpdef bint exit_cleanup(Machine m) except -1
cdef word clean_up(Machine m, word then) except? -1

cpdef bint open_bag(Machine m) except -1
cpdef bint add_to_bag(Machine m) except -1
cpdef bint close_bag(Machine m) except -1
cdef void drop_bags(Machine m, word mark) noexcept
cpdef bint tally(Machine m) except -1
cpdef bint between(Machine m) except -1
cdef void next_number(Machine m) noexcept
cdef word _recover(Machine m) except? -1
