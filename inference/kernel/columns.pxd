cimport cython

from inference.kernel.area cimport argument, box_kind, is_a
from inference.kernel.codes.cells cimport Atom, Header, Tag
from inference.kernel.codes.layout cimport Clause, Row, Shape
from inference.kernel.codes.words cimport word
from inference.kernel.convert cimport decode
from inference.kernel.database cimport Database
from inference.kernel.decimals cimport generation_of
from inference.kernel.rows cimport first_alive, next_alive

cpdef dict column(Database db, word pred, word place, bint is_text)

@cython.locals(is_float=bint)
cdef void _note(Database db, word clause, word cell, bint is_text, dict found) except *

cdef bint _is_date(Database db, word cell) except -1
cpdef dict first_with(Database db, word pred, word place, set atoms)
