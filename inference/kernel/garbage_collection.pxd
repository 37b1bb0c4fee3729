cimport cython

from inference.kernel.area cimport Area, claim, new_block, pop, push
from inference.kernel.constants.cells cimport Header, Tag
from inference.kernel.constants.layout cimport Boot, Choice, Clause, Code, LiveMap, Resume
from inference.kernel.constants.words cimport word, words
from inference.kernel.database cimport Database
from inference.kernel.machine cimport Machine, has_suspended_goals
from inference.kernel.terms.copying cimport pack_small

cdef word ONE, BYTE_SUMS
cdef word UNSHARED_CELLS, MIN_RECLAIMED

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
cdef word _count_marks(Machine m, Marks marks, word start) noexcept
cdef void _slide_heap(Machine m, Marks marks, Area target) noexcept
cdef void pack_sharing(Machine m, word cell, Area target) except *
cdef int collect(Machine m, word arity) except -1

cdef int _scan_frames(Machine m, word frame, word back, set seen, set returns) except -1
cdef word _scan_stacks(Machine m, set generations, set returns) except? -1

@cython.locals(position=word)
cdef bint _any_between(list values, word low, word high) except -1

@cython.locals(code=word)
cdef bint _release_code(Database db, word plain, list returns) except -1

@cython.locals(newest=word, code_in_terms=bint, m=Machine, needed=bint)
cdef void reclaim(Database db) except *
