cimport cython

cdef object SMALL

@cython.locals(name=str, texts=list)
cpdef str write_everyday(object term, object uses, bint quoted, int priority, int levels=*)
@cython.locals(left=str, right=str)
cdef str _sum(object term, object uses, bint quoted, int priority, int levels)
