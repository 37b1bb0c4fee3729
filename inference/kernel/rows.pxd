from inference.kernel.codes.layout cimport Clause, Row
from inference.kernel.codes.words cimport word
from inference.kernel.database cimport Database

cdef word next_alive(Database db, word at, word until) noexcept
cdef word first_alive(Database db, word row) noexcept
cdef int add_to_row(Database db, word row, word clause, bint front) except -1
cdef int rebuild(Database db, word row, bint front) except -1
cdef int retire_row(Database db, word row) except -1
