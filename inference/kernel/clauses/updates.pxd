cimport cython

from inference.kernel.area cimport (
    argument, first_argument, has_functor, index_key, new_binary, new_compound, push,
)
from inference.kernel.clauses.exact_decimals cimport names_exact, note_floats
from inference.kernel.clauses.indexing cimport (
    add_to_indexes, add_to_list, compact_list, drop_indexes, first_alive, next_alive, retire_list,
)
from inference.kernel.constants.cells cimport Atom, Tag
from inference.kernel.constants.layout cimport (
    Boot, Clause, ClauseList, IndexLimit, Noted, Origin, Pred, Route, Shape,
)
from inference.kernel.constants.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.goals cimport callable_functor, convert_body, strip_module
from inference.kernel.machine cimport Machine
from inference.kernel.terms.conversion cimport culprit
from inference.kernel.terms.copying cimport next_cell, pack_term, relocate
from inference.kernel.terms.traversal cimport is_acyclic

cdef word ALIVE, INDEXED_FROM

@cython.locals(is_rule=bint)
cdef int note_change(Database db, word clause, bint added) except -1

@cython.locals(body=word, pred=word)
cdef word add_clause(Machine m, word term, bint front, word origin) except? -1

@cython.locals(is_ground=bint)
cpdef bint is_uncertain(Database db, word clause) noexcept

@cython.locals(compiled=bint)
cdef void _reset_code(Database db, word clause) noexcept

@cython.locals(flat=bint, shape=word)
cdef word _store(Machine m, Database db, word head, word arity, word body) except? -1

cpdef void erase(Database db, word clause) except *

@cython.locals(is_locked=bint)
cdef bint _is_undoable(Database db, word clause) noexcept

cdef word _copy_clause(Database db, word clause) except -1
cdef int _sweep(Database db, word pred) except -1
cpdef list clauses_of(Database db, word pred, word least_shape)

@cython.locals(clause=word)
cpdef void erase_added(Database db, word pred, word since) except *
cpdef void settle_erased(Database db, word mark, word since) except *

@cython.locals(clause=word, at=word)
cpdef void sort_clauses(Database db, word pred, list returning) except *
