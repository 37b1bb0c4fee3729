cimport cython

from inference.kernel.area cimport Area, box_kind, claim
from inference.kernel.constants.cells cimport Header, Tag
from inference.kernel.constants.words cimport word
from inference.kernel.database cimport Database

cdef word FEW_BYTES

cdef object _blank, _set_text

cdef word box_float(Area area, double value) except -1
cdef word box_header(word kind, word size) noexcept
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
cdef word box_rational(Area area, object above, object below) except? -1
cdef word box_integer(Area area, object value) except -1

@cython.locals(is_decimal=bint)
cdef object unbox(Database db, Area area, word cell)
