cimport cython


cdef class AnswerIterator:
    cdef public object runtime, question
    cdef readonly object search
    cdef readonly tuple names
    cdef list _ahead
    cdef bint _holds, _owes_note, _plain
    cdef object __weakref__

    @cython.locals(values=list)
    cpdef list next_values(self)
    @cython.locals(answer=dict, place=Py_ssize_t)
    cdef object _named(self, list values)
    cdef int _note_undecided(self) except -1
