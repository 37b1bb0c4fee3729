cimport cython

from inference.kernel.area cimport (
    argument, first_argument, is_a, key_of, new_binary, new_compound, push,
)
from inference.kernel.codes.cells cimport Atom, Tag
from inference.kernel.codes.layout cimport Boot, Clause, Keyed, Noted, Origin, Pred, Route, Row, Shape
from inference.kernel.codes.words cimport word
from inference.kernel.convert cimport culprit
from inference.kernel.copying cimport next_cell, record, relocate
from inference.kernel.database cimport Database
from inference.kernel.decimals cimport names_exact, note_floats
from inference.kernel.goals cimport callable_functor, convert_body, strip_module
from inference.kernel.indexes cimport add_to_indexes, drop_indexes
from inference.kernel.machine cimport Machine
from inference.kernel.rows cimport add_to_row, first_alive, next_alive, rebuild
from inference.kernel.walks cimport is_acyclic

cdef word ALIVE, MANY

@cython.locals(is_rule=bint)
cdef int advance(Database db, word clause, bint added) except -1

@cython.locals(body=word, pred=word)
cdef word add_clause(Machine m, word term, bint front, word origin) except? -1

@cython.locals(compiled=bint)
cdef void _await_code(Database db, word clause) noexcept

@cython.locals(flat=bint, shape=word)
cdef word _store(Machine m, Database db, word head, word arity, word body) except? -1

cpdef void erase(Database db, word clause) except *

@cython.locals(is_locked=bint)
cdef bint _is_undoable(Database db, word clause) noexcept

cdef word _copy(Database db, word clause) except -1
cdef int _sweep(Database db, word pred) except -1
cpdef list clauses_of(Database db, word pred, word least_shape)
