cimport cython

from kb.writer cimport Writer, new_writer

cdef object SHORT


@cython.final
cdef class Wording:
    cdef readonly object operators, people, formats, documented_files, clause_reasons
    cdef readonly bint named, is_documented
    cdef object _call, _gap
    cdef dict _written

    @cython.locals(writer=Writer)
    cpdef str write(
        self, object term, bint quoted=*, Py_ssize_t depth=*, int priority=*, bint labelled=*,
        object names=*
    )
    cpdef str goal(self, object goal, Py_ssize_t depth=*, bint labelled=*)
    cdef str _goal(self, object goal, Py_ssize_t depth, bint labelled, object names)
    cdef bint _is_comparison(self, object goal) except -1
    cpdef object sentence(self, object goal, object template, object values)
    cpdef bint reads_as_written(self, object goal, str written) except -1
    cpdef object fill(self, object term, object field)
    cpdef object value(self, object value)
    cdef object _phrase(self, object phrase, object some, object met)
    cdef object _clause(self, object goal, object template, object values, object some, object met)
    @cython.locals(pieces=list, place=Py_ssize_t)
    cdef object _sentence(
        self, object goal, object template, object values, object some, object met
    )
