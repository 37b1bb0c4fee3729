from inference.kernel.area cimport is_compound, key_of
from inference.kernel.codes.cells cimport Tag
from inference.kernel.codes.layout cimport Choice, Clause, Pred, Route, Row
from inference.kernel.codes.ops cimport Register
from inference.kernel.codes.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.indexes cimport deep_key, find_slot, index_for, row_in
from inference.kernel.machine cimport Machine, given, pop_choice, push_choice
from inference.kernel.rows cimport first_alive

cdef word FEW

cdef bint clashes(Machine m, Database db, word clause, word mask) noexcept
cdef word _seek(Machine m, Database db, word at, word until, word mask, word generation) noexcept
cdef word _candidates(Machine m) noexcept
cdef int _consider(Machine m, Database db, word index, word key) except -1
cdef void _narrow(Machine m, Database db, word pred) except *
cdef int open_rows(Machine m, Database db, word pred) except -1
cdef bint _precedes(Database db, word clause, word other) noexcept
cdef word take_candidate(Machine m, Database db, word pred, word generation) noexcept
cdef void _keep_place(Machine m) noexcept
cdef word first_clause(Machine m, Database db, word pred, word kind, word saved) except? -1
cdef word next_clause(Machine m, Database db) noexcept
