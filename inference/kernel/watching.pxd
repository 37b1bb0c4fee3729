cimport cython

from inference.kernel.area cimport argument, first_argument, new_compound
from inference.kernel.codes.cells cimport Atom, Tag
from inference.kernel.codes.layout cimport Boot, Choice, Link, Pred, Resume, Route
from inference.kernel.codes.words cimport word
from inference.kernel.goals cimport current_goal, enter_library, load_goal, qualified_goal
from inference.kernel.machine cimport (
    Machine, cut_to, given, keep_solver, pop_choice, push_choice, push_frame, restore, solver_at,
)
from inference.kernel.tabling cimport call_tabled
from inference.kernel.walks cimport variant_hash

cdef word CREDIT, ANSWER_PARTS

cdef word _enclosing(Machine m, word group) noexcept
cdef word _hash(Machine m, word goal) except? -1
cdef bint _repeats(Machine m, word link, word hashed) noexcept
cdef word call_watched(Machine m, word pred) except? -1
cdef word _link(Machine m, word hashed, word parent, word depth, word root, word group) except? -1
cdef int _open_frame(Machine m, word link, word goal, word back) except -1
cdef word deliver(Machine m) except? -1

@cython.locals(tabled=bint)
cpdef bint set_tabled(Machine m) except -1

cpdef bint restart(Machine m) except -1
