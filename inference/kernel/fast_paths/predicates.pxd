cimport cython

from inference.kernel.area cimport argument, functor_name, functor_of, has_functor, make_functor
from inference.kernel.constants.cells cimport Atom, FastPath, Tag
from inference.kernel.constants.instructions cimport Register
from inference.kernel.constants.layout cimport Pred, Route
from inference.kernel.constants.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.goals cimport strip_module
from inference.kernel.machine cimport Machine, call_arg, unify

cdef word _resolved(Database db, word pred) except? -1
cdef bint _is_library(Database db, word pred) except -1

@cython.locals(name=str, has_clauses=bint)
cpdef word predicate_property(Machine m) except? -1

cpdef word current_predicate(Machine m) except? -1
