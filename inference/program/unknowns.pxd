cimport cython

from inference.program.decision_diagrams cimport Diagrams

cdef Py_ssize_t NODES_PER_STEP


@cython.final
cdef class Cause:
    cdef readonly object blanks, symbols, conditions


@cython.final
cdef class Symbol:
    cdef Cause cause
    cdef Py_ssize_t depth, is_other
    cdef bint is_vague
    cdef list bounds, below


@cython.final
cdef class Unknowns:
    cdef public object blank_numbers, blanks, plural_blanks, skipped_effects, unsure_output
    cdef readonly set narrowed_calls
    cdef object _store
    cdef Diagrams _diagrams
    cdef list _symbols, _causes
    cdef dict _made, _cuts
    cdef set _vague_tests, _plural_tests, _settled, _met
    cdef Py_ssize_t _steps_left, _most_depth

    @cython.locals(pending=list, cause=Cause, symbol=Symbol)
    cpdef set blanks_behind(self, object causes)
    cpdef object both(self, object first, object second)
    cdef object _both(self, object first, object second)
    @cython.locals(symbol=Symbol, place=Py_ssize_t)
    cdef object _below(self, object left, object right, bint or_equal)
    cdef int _spend(self) except -1
    cdef object _new_test(self, Cause cause)
    cdef object _new_symbol(self, Symbol symbol)
    cdef Symbol _symbol(self, Py_ssize_t number)

cdef bint _is_unknown(object term) except -1
@cython.locals(parts=list)
cdef list _parts_of(object term)
cdef list _symbols_among(list parts)
cdef list _symbols_in(object term)
