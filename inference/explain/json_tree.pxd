cimport cython

from inference.explain.wording cimport Wording

cdef Py_ssize_t MAX_NODES

@cython.locals(siblings=list, fields=dict, count=Py_ssize_t, is_repeat=bint)
cpdef dict json_tree(object root)
@cython.locals(wording=Wording)
cdef dict _fields(object node, list below)
