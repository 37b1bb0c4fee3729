cimport cython

from inference.kernel.area cimport Area, push
from inference.kernel.constants.cells cimport Order, Tag
from inference.kernel.constants.layout cimport Entry
from inference.kernel.constants.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.machine cimport Machine
from inference.kernel.relations.storage cimport (
    Numbers, Relation, add_member, draft, fetch_soon, find_row, keep_row, relation_words,
)
from inference.kernel.safepoint cimport refuel
from inference.kernel.tabling.table_store cimport TableStore, draft_entry, find_entry, insert_entry
from inference.kernel.terms.conversion cimport decode, encode
from inference.kernel.terms.copying cimport unpack_term
from inference.kernel.terms.standard_order cimport compare

cdef word KEPT_SCRATCH, FETCHED_AHEAD

@cython.final
cdef class Values:
    cdef Area cells
    cdef Relation numbers
    cdef TableStore packed
    cdef Numbers places, distinct, keys, scratch

    cpdef word number(self, Machine m, object term) except -1
    cpdef object term(self, Database db, word number)


cdef word value_words(Values values) noexcept
cdef word number_of(Machine m, Values values, word cell) except -1
cdef word cell_of(Machine m, Values values, word number) except? -1
cdef word order_of_values(Machine m, Values values, word left, word right) except -1

@cython.locals(length=word, start=word, left=word, right=word, middle=word, end=word)
cdef int _sort_distinct(Machine m, Values values) except -1

@cython.locals(value=word, place=word, count=word)
cdef int sort_rows(
    Machine m, Values values, Relation relation, Numbers rows, word start, word column
) except -1
