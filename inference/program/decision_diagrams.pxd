cimport cython

cdef Py_ssize_t MOST_LEVELS, MOST_STEPS


@cython.final
cdef class Diagrams:
    cdef list _nodes, _levels
    cdef dict _numbers, _conjunctions
    cdef Py_ssize_t _variables
    cdef readonly Py_ssize_t steps

    cpdef Py_ssize_t new_variable(self) except -1
    cpdef Py_ssize_t levels(self, Py_ssize_t formula) except -1
    cpdef Py_ssize_t both(self, Py_ssize_t first, Py_ssize_t second) except -1
    @cython.locals(pending=list, found=list)
    cpdef list variables(self, object formula, set seen)
    @cython.locals(top=Py_ssize_t)
    cdef Py_ssize_t _both(self, Py_ssize_t first, Py_ssize_t second) except -1
    @cython.locals(variable=Py_ssize_t, high=Py_ssize_t, low=Py_ssize_t)
    cdef tuple _cases(self, Py_ssize_t formula, Py_ssize_t top)
    cdef Py_ssize_t _node(self, Py_ssize_t variable, Py_ssize_t high, Py_ssize_t low) except -1
