cimport cython

from inference.explain.everyday cimport write_everyday

cdef int DEEPEST

@cython.locals(own=dict, is_proof=bint, is_first=bint)
cdef bint _write(object node, object uses, list pieces, int levels) except -1
cdef str _goal(object goal, object uses)
@cython.locals(words=list, place=Py_ssize_t)
cdef str _sentence(str template, object values, object uses)
