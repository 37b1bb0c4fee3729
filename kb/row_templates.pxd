cimport cython

cdef object SHORT, MINUS_SHORT
cdef Py_ssize_t REMEMBERED_CHARACTERS, CHARACTERS_PER_ENTRY


@cython.final
cdef class RowTemplate:
    cdef list _pieces
    cdef dict _atoms
    cdef object _speller
    cdef Py_ssize_t _room

    cpdef void forget(self) except *
    @cython.locals(pieces=list, place=Py_ssize_t, text=object)
    cdef list _filled(self, object values)
    cdef int _remember(self, object atom, object text) except -1
