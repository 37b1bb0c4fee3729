cimport cython

from inference.explain.wording cimport Wording
from inference.kernel.shapes cimport ShapeReader


@cython.final
cdef class Gap:
    cdef readonly Py_ssize_t number
    cdef readonly object pattern, field
    cdef bint is_plain


@cython.final
cdef class Plan:
    cdef readonly list sentences, gaps
    cdef bint has_formats, is_minor


@cython.final
cdef class SentencePlans:
    cdef Wording _wording
    cdef ShapeReader _reader
    cdef dict _plans

    @cython.locals(plan=Plan, found=list)
    cpdef list for_proof(self, object log)
    @cython.locals(plan=Plan, found=list, minor=list)
    cpdef list for_why_not(self, object log)
    @cython.locals(
        wording=Wording, words=list, gap=Gap, sentence=list, pieces=list,
        place=Py_ssize_t,
    )
    cdef bint _fill(self, Plan plan, list found) except -1
    cdef object _term(self, object pattern)
