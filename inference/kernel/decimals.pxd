cimport cython

from inference.kernel.area cimport argument, arity_of, box_kind, functor_name, is_compound
from inference.kernel.boxes cimport header
from inference.kernel.codes.cells cimport Header, Tag
from inference.kernel.codes.layout cimport Clause, Keyed, Origin, Pred, Route, Shape
from inference.kernel.codes.words cimport word
from inference.kernel.convert cimport encode_atomic
from inference.kernel.copying cimport fetch, next_cell
from inference.kernel.database cimport Database
from inference.kernel.machine cimport Machine

cdef word NEVER

@cython.locals(pred=word)
cpdef void set_exact(Database db, bint is_exact) except *

cpdef word generation_of(Database db, word clause) noexcept
cdef word fetch_clause(Machine m, Database db, word clause) except? -1
cdef int make_exact(Machine m, word address) except -1
cdef bint has_floats(Machine m) noexcept

@cython.locals(mask=word, number=word)
cdef void note_floats(Database db, word clause) except *

cdef bint _starts_with_float(Database db, word cell) noexcept

@cython.locals(is_data=bint)
cpdef bint names_exact(Database db, word clause) except -1
