from inference.kernel.constants.cells cimport Atom, Header, Tag
from inference.kernel.constants.words cimport word, words

cdef word MARGIN, MAPPED_FROM, HUGE_PAGE, COPY_STEP, HASH_MULTIPLIER, HASH_BITS

cdef object new_block(word count)
cdef word next_size(word wanted, word ceiling) noexcept
cdef object enlarged(object block, word used, word count)


cdef class Area:
    cdef words cells
    cdef public word top
    cdef word limit, side_result
    cdef public word ceiling
    cdef double[::1] reals
    cdef unsigned char[::1] raw
    cdef unsigned int[::1] limbs
    cdef readonly object view, octets

    cdef void adopt(self, object block) except *
    cdef void grow(self, word needed) except *

cdef word claim(Area area, word count) except -1
cdef word push(Area area, word value) except -1
cdef word pop(Area area) noexcept
cpdef word deref(Area area, word cell) noexcept
cpdef word make_functor(word name, word arity) noexcept
cpdef word functor_name(word functor) noexcept
cdef word functor_of(Area area, word cell) noexcept
cdef bint is_compound(word cell) noexcept
cdef bint has_functor(Area area, word cell, word name, word arity) noexcept
cdef word first_argument(word cell) noexcept
cdef word arity_of(Area area, word cell) noexcept
cdef word argument(Area area, word cell, word number) noexcept
cdef word box_kind(Area area, word cell) noexcept
cdef word new_variable(Area area) except -1
cdef word new_compound(Area area, word name, word arity) except -1
cdef word new_binary(Area area, word name, word left, word right) except -1
cdef word new_list(Area area, Area items, word start) except -1
cdef word skip_list(Area area, word cell) noexcept
cdef word mix_hash(word state, word value) noexcept
cdef word index_key(Area area, word cell) noexcept
