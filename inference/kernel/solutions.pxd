from inference.kernel.area cimport claim, push
from inference.kernel.codes.cells cimport Atom, Tag
from inference.kernel.codes.layout cimport Choice, Resume
from inference.kernel.codes.words cimport word
from inference.kernel.convert cimport culprit
from inference.kernel.copying cimport fetch, record
from inference.kernel.goals cimport enter_library
from inference.kernel.machine cimport Machine, bind, given, pop_choice, push_choice, unify

cpdef bint open_bag(Machine m) except -1
cpdef bint add_to_bag(Machine m) except -1
cpdef bint close_bag(Machine m) except -1
cdef void drop_bags(Machine m, word mark) noexcept
cpdef bint tally(Machine m) except -1
cpdef bint between(Machine m) except -1
cdef void next_number(Machine m) noexcept
