cimport cython

from inference.kernel.changes cimport advance, clauses_of, erase
from inference.kernel.codes.layout cimport Clause, Origin, Row, Shape
from inference.kernel.codes.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.indexes cimport drop_indexes
from inference.kernel.rows cimport add_to_row, first_alive, next_alive, retire_row

@cython.locals(clause=word)
cpdef void erase_added(Database db, word pred, word since) except *
cpdef void settle_erased(Database db, word mark, word since) except *

@cython.locals(clause=word, at=word)
cpdef void sort_row(Database db, word pred, list returning) except *
