cimport cython

from inference.kernel.area cimport argument, arity_of, box_kind, functor_name, is_compound
from inference.kernel.constants.cells cimport Header, Tag
from inference.kernel.constants.layout cimport Clause, IndexLimit, Origin, Pred, Route, Shape
from inference.kernel.constants.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.machine cimport Machine
from inference.kernel.terms.boxed_values cimport box_header
from inference.kernel.terms.conversion cimport encode_atomic
from inference.kernel.terms.copying cimport next_cell, unpack_term

cdef word NEVER

@cython.locals(pred=word)
cpdef void set_exact(Database db, bint is_exact) except *

cpdef word generation_of(Database db, word clause) noexcept
cdef word fetch_clause(Machine m, Database db, word clause) except? -1
cdef int make_exact(Machine m, word address) except -1
cdef bint has_floats(Machine m) noexcept

@cython.locals(mask=word, number=word)
cdef void note_floats(Database db, word clause) except *

cdef bint _has_indexed_float(Database db, word cell) noexcept

@cython.locals(is_data=bint)
cpdef bint names_exact(Database db, word clause) except -1
