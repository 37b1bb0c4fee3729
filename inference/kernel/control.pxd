from inference.kernel.area cimport deref, first_argument, new_compound, new_variable
from inference.kernel.codes.cells cimport Atom, Tag
from inference.kernel.codes.layout cimport Boot, Choice, Resume
from inference.kernel.codes.words cimport word
from inference.kernel.convert cimport culprit
from inference.kernel.copying cimport fetch, record
from inference.kernel.goals cimport convert_body, current_goal, enter_library, strip_module
from inference.kernel.machine cimport (
    Machine, cut_to, given, pop_choice, push_choice, restore, unify,
)
from inference.kernel.scheduling cimport abandon
from inference.kernel.solutions cimport drop_bags

cpdef bint construct(Machine m) except -1
cpdef bint as_body(Machine m) except -1
cpdef bint split_module(Machine m) except -1
cpdef bint level(Machine m) except -1
cpdef bint cut(Machine m) except -1
cpdef bint catch(Machine m) except -1
cdef word _exited(Machine m, word choice) noexcept
cpdef bint exit_catch(Machine m) except -1
cpdef bint throw(Machine m) except -1
cpdef bint abort(Machine m) except -1
cdef word unwind(Machine m, bint catchable) except? -1
cdef void _forget_exited(Machine m) noexcept
cdef word _rethrow(Machine m) except? -1
cpdef bint arm_cleanup(Machine m) except -1
cpdef bint exit_cleanup(Machine m) except -1
cdef word clean_up(Machine m, word then) except? -1
