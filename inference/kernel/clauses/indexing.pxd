from inference.kernel.area cimport (
    Area, arity_of, deref, first_argument, index_key, is_compound, mix_hash,
)
from inference.kernel.constants.layout cimport Clause, ClauseList, Index, IndexLimit, Pred
from inference.kernel.constants.words cimport word
from inference.kernel.database cimport Database

cdef word INITIAL_CAPACITY, MAX_INDEXES

cdef word next_alive(Database db, word at, word until) noexcept
cdef word first_alive(Database db, word clauses) noexcept
cdef int add_to_list(Database db, word clauses, word clause, bint front) except -1
cdef int compact_list(Database db, word row, bint front) except -1
cdef int retire_list(Database db, word clauses) except -1

cdef word deep_key(Area area, word cell, word state) noexcept
cdef word _fold(Area area, word cell, word state) noexcept
cdef word _clause_key(Database db, word clause, word signature) noexcept
cdef word find_slot(Database db, word index, word key) noexcept
cdef word list_in_slot(Database db, word slot) except? -1
cdef int _insert(Database db, word index, word clause, bint front) except -1
cdef int _resize(Database db, word index, word capacity) except -1
cdef word index_for(Database db, word pred, word signature) except? -1
cdef int add_to_indexes(Database db, word pred, word clause, bint front) except -1
cdef int drop_indexes(Database db, word pred) except -1
