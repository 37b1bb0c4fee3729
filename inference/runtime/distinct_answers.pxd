cimport cython

from inference.kernel.constants.words cimport word
from inference.kernel.relations.storage cimport Relation, draft, keep_drafts

cdef object OWN_NUMBERS
cdef word SHARED_INTEGERS, BYTES_PER_ROW, BYTES_PER_VALUE, BYTES_PER_CHARACTER

cdef bint _is_plain(object values) except -1


@cython.final
cdef class SeenAnswers:
    cdef Relation _table
    cdef dict _numbers
    cdef set _texts
    cdef word characters

    @cython.locals(table=Relation, address=word, column=word, is_new=bint)
    cpdef bint add(self, list values) except -1
    cdef word _number(self, object value) except -1
    cdef bint _add_text(self, str text) except -1


@cython.final
cdef class AnswerRows:
    cdef word _width, _count
    cdef list _values
    cdef dict _integers

    cpdef void append(self, list values) except *
    cdef object _shared(self, object integer)
