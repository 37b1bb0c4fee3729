cimport cython

from inference.kernel.area cimport (
    Area, argument, box_kind, claim, deref, first_argument, functor_name, is_compound,
    new_compound, skip_list,
)
from inference.kernel.codes.cells cimport Atom, Header, Tag
from inference.kernel.codes.words cimport word
from inference.kernel.database cimport Database

cdef word LARGEST_SMALL, TREE_SIZE, FEW_BYTES
cdef object _blank, _set_name, _set_text, _set_functor, _set_args

cdef word box_float(Area area, double value) except -1
cdef word _header(word kind, word size) noexcept
cdef word _box_bytes(Area area, word kind, bytes data) except -1

@cython.locals(pointer=cython.p_char)
cdef bytes _unbox_bytes(Area area, word start)

@cython.locals(data=bytes)
cdef word box_text(Area area, str text) except -1

cdef str unbox_text(Area area, word cell)
cdef word _box_word(Area area, word value) except -1
@cython.locals(count=word)
cdef word _byte_count(word size) noexcept
cdef word box_ratio(Area area, word above, word below) except? -1
cdef word _encode_rational(Area area, object above, object below) except? -1
cpdef word encode_atomic(Database db, Area area, object term) except -1
cdef word _small(word value) noexcept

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
cdef object _leaf(Database db, Area area, word cell, dict variables)

@cython.locals(whole=bint, room=word)
cdef bint _walk(Database db, Area area, word cell, dict variables, dict shared, list found) except -1

cdef void _expand(Area area, word cell, list pending) except *
cdef void _assemble(Database db, Area area, word cell, list found) except *
