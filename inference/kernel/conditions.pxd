cimport cython

from inference.kernel.area cimport argument, deref, has_functor
from inference.kernel.constants.cells cimport Atom, Tag, Worlds
from inference.kernel.constants.layout cimport Boot, Choice, Resume
from inference.kernel.constants.words cimport word
from inference.kernel.coroutining cimport begin_coroutining, interrupt
from inference.kernel.machine cimport Machine, call_arg, push_choice, unify

cdef word both(Machine m, word first, word second) except? -1
cdef word either(Machine m, word first, word second) except? -1
cdef bint assume(Machine m, word condition) except -1
cdef void notice_unknowns(Machine m) noexcept
cdef bint narrow_choice(Machine m, word choice, word lost) except -1

@cython.locals(is_left=bint)
cdef bint narrow_choices(Machine m, word barrier) except -1

cdef int doubt_negations(Machine m) except -1
cdef int drop_doubtful(Machine m) except -1
cdef int may_throw(Machine m, word cause) except -1
cdef bint _awaits_error(Machine m, word catch) except -1
cdef int _narrow_above(Machine m, word barrier, word lost) except -1
cdef word exited(Machine m, word catch) noexcept

@cython.locals(is_live=bint)
cdef bint is_narrower_since(Machine m, word address) noexcept

cdef word fork(Machine m, word test, word after, word otherwise) except? -1
cpdef bint assume_condition(Machine m) except -1
cpdef bint swap_condition(Machine m) except -1
