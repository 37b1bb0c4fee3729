from inference.kernel.area cimport index_key, is_compound
from inference.kernel.clauses.indexing cimport (
    deep_key, find_slot, first_alive, index_for, list_in_slot,
)
from inference.kernel.constants.cells cimport Tag
from inference.kernel.constants.instructions cimport Register
from inference.kernel.constants.layout cimport Choice, Clause, ClauseList, Pred, Route
from inference.kernel.constants.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.machine cimport Machine, call_arg, pop_choice, push_choice

cdef word FEW_CLAUSES

cdef bint clashes(Machine m, Database db, word clause, word mask) noexcept
cdef word _seek(Machine m, Database db, word at, word until, word mask, word generation) noexcept
cdef word _candidate_count(Machine m) noexcept
cdef int _try_index(Machine m, Database db, word index, word key) except -1
cdef void _use_indexes(Machine m, Database db, word pred) except *
cdef int open_candidates(Machine m, Database db, word pred) except -1
cdef bint _precedes(Database db, word clause, word other) noexcept
cdef word take_candidate(Machine m, Database db, word pred, word generation) noexcept
cdef void _save_position(Machine m) noexcept
cdef word first_clause(Machine m, Database db, word pred, word kind, word saved) except? -1
cdef word next_clause(Machine m, Database db) noexcept
