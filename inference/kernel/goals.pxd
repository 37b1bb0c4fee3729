from inference.kernel.area cimport (
    argument, deref, first_argument, functor_name, functor_of, is_a, make_functor, new_binary,
    new_compound, pop, push,
)
from inference.kernel.codes.cells cimport Atom, Tag
from inference.kernel.codes.layout cimport Boot, Pred
from inference.kernel.codes.ops cimport Register
from inference.kernel.codes.words cimport word
from inference.kernel.convert cimport culprit
from inference.kernel.machine cimport Machine
from inference.kernel.walks cimport is_acyclic

cdef word strip_module(Machine m, word cell) except? -1
cdef word callable_functor(Machine m, word cell) except? -1
cdef word load_goal(Machine m, word goal, word extra) except? -1
cdef word current_goal(Machine m, word pred) except? -1
cdef word qualified_goal(Machine m, word pred) except? -1
cdef word enter_library(Machine m, word name, word arity) except? -1
cdef bint is_control(Machine m, word cell) noexcept
cdef word convert_body(Machine m, word body) except? -1
