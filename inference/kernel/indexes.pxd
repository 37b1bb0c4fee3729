from inference.kernel.area cimport Area, arity_of, deref, first_argument, is_compound, key_of, mix
from inference.kernel.codes.layout cimport Clause, Index, Keyed, Pred, Row
from inference.kernel.codes.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.rows cimport add_to_row, first_alive, next_alive, retire_row

cdef word FIRST_CAPACITY, MAX_INDEXES

cdef word deep_key(Area area, word cell, word state) noexcept
cdef word _fold(Area area, word cell, word state) noexcept
cdef word _clause_key(Database db, word clause, word signature) noexcept
cdef word find_slot(Database db, word index, word key) noexcept
cdef word row_in(Database db, word slot) except? -1
cdef int _insert(Database db, word index, word clause, bint front) except -1
cdef int _resize(Database db, word index, word capacity) except -1
cdef word index_for(Database db, word pred, word signature) except? -1
cdef int add_to_indexes(Database db, word pred, word clause, bint front) except -1
cdef int drop_indexes(Database db, word pred) except -1
