cimport cython

from inference.kernel.area cimport Area, new_block, pop, push
from inference.kernel.codes.cells cimport Header, Tag
from inference.kernel.codes.layout cimport Boot, Choice, Live
from inference.kernel.codes.words cimport word, words
from inference.kernel.machine cimport Machine, has_goals

cdef word ONE, BYTE_SUMS


@cython.final
cdef class Marks:
    cdef words bits

cdef bint _is_marked(Marks marks, word address) noexcept
cdef void _set_mark(Marks marks, word address) noexcept
cdef word _count_bits(word bits) noexcept
cdef word _new_address(Marks marks, word address) noexcept
cdef word _moved(Marks marks, word cell) noexcept
cdef int _mark(Machine m, Marks marks, word cell) except -1
cdef int _mark_frames(
    Machine m, Marks marks, Marks seen, Area roots, word frame, word continuation
) except -1
cdef int _mark_trail(Machine m, Marks marks) except -1
cdef void _slide_choices(Machine m, Marks marks) noexcept
cdef void _slide_heap(Machine m, Marks marks) noexcept
cdef int collect(Machine m, word arity) except -1
