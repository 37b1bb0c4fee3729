cimport cython

from inference.kernel.area cimport (
    Area, argument, claim, deref, first_argument, functor_name, is_compound, new_compound,
    skip_list,
)
from inference.kernel.constants.cells cimport Atom, Tag
from inference.kernel.constants.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.terms.boxed_values cimport (
    box_float, box_integer, box_rational, box_text, unbox,
)

cdef word LARGEST_SMALL, TREE_SIZE, SMALL_SIZE, SMALL_DEPTH

cdef object _blank

cdef extern from "Python.h":
    int _set_field "PyObject_GenericSetAttr"(object term, object name, object value) except -1

cpdef word encode_atomic(Database db, Area area, object term) except -1
cdef word _small_integer(word value) noexcept

@cython.locals(slot=word, cell=word)
cpdef word encode(Database db, Area area, object term, dict variables) except? -1

cdef bint _is_flat(object terms) except -1
cdef void _fill(Database db, Area area, word slot, word step, object terms, list pending) except *
cdef object decode_atomic(Database db, Area area, word cell)
cpdef object decode(Database db, Area area, word cell, dict variables, bint finite)
cdef object decode_with(
    Database db, Area area, word cell, dict variables, bint finite, object convert
)
cdef object culprit(Database db, Area area, word cell)
cdef object _decode_leaf(Database db, Area area, word cell, dict variables)
cdef object _decode_small(Database db, Area area, word cell, dict variables, word levels)
cdef object _make_compound(Database db, word functor, list parts)

@cython.locals(whole=bint, room=word)
cdef bint _decode_large(
    Database db, Area area, word cell, dict variables, dict shared, list found
) except -1

cdef void _push_parts(Area area, word cell, list pending) except *
cdef void _assemble(Database db, Area area, word cell, list found) except *
