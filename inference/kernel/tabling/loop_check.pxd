cimport cython

from inference.kernel.area cimport argument, first_argument, new_compound
from inference.kernel.constants.cells cimport Atom, Tag
from inference.kernel.constants.layout cimport Ancestor, Boot, Choice, Pred, Resume, Route
from inference.kernel.constants.words cimport word
from inference.kernel.goals cimport current_goal, enter_library, load_goal, qualified_goal
from inference.kernel.machine cimport (
    Machine, attach, attached_at, call_arg, cut_to, pop_choice, push_choice, push_frame, restore,
)
from inference.kernel.tabling.resolution cimport call_tabled
from inference.kernel.terms.traversal cimport variant_hash

cdef word CREDIT, ANSWER_PARTS

cdef word _enclosing(Machine m, word group) noexcept
cdef word _hash(Machine m, word goal) except? -1
cdef bint _repeats_ancestor(Machine m, word link, word hashed) noexcept
cdef word call_with_loop_check(Machine m, word pred) except? -1
cdef word _new_ancestor(Machine m, word hashed, word parent, word depth, word root, word group) except? -1
cdef int _open_frame(Machine m, word link, word goal, word back) except -1
cdef word deliver(Machine m) except? -1

@cython.locals(tabled=bint)
cpdef bint set_tabled(Machine m) except -1

cpdef bint restart(Machine m) except -1
