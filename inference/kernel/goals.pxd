from inference.kernel.area cimport (
    argument, deref, first_argument, functor_name, functor_of, has_functor, make_functor,
    new_binary, new_compound, pop, push,
)
from inference.kernel.constants.cells cimport Atom, Tag
from inference.kernel.constants.instructions cimport Register
from inference.kernel.constants.layout cimport Boot, Pred
from inference.kernel.constants.words cimport word
from inference.kernel.machine cimport Machine
from inference.kernel.terms.conversion cimport culprit
from inference.kernel.terms.traversal cimport is_acyclic

cdef word strip_module(Machine m, word cell) except? -1
cdef word callable_functor(Machine m, word cell) except? -1
cdef word load_goal(Machine m, word goal, word extra) except? -1
cdef word current_goal(Machine m, word pred) except? -1
cdef word qualified_goal(Machine m, word pred) except? -1
cdef word enter_library(Machine m, word name, word arity) except? -1
cdef bint is_control(Machine m, word cell) noexcept
cdef bint is_control_functor(word functor) noexcept
cdef word convert_body(Machine m, word body) except? -1
