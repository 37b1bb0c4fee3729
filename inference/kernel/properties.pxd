cimport cython

from inference.kernel.area cimport argument, functor_name, functor_of, is_a, make_functor
from inference.kernel.codes.cells cimport Atom, Tag, Text
from inference.kernel.codes.layout cimport Pred, Route
from inference.kernel.codes.ops cimport Register
from inference.kernel.codes.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.goals cimport strip_module
from inference.kernel.machine cimport Machine, given, unify


cdef word _linked(Database db, word pred) except? -1
cdef bint _is_library(Database db, word pred) except -1

@cython.locals(name=str, has_clauses=bint)
cpdef word predicate_property(Machine m) except? -1

cpdef word current_predicate(Machine m) except? -1
