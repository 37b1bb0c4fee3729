from inference.kernel.area cimport Area, claim, pop, push
from inference.kernel.constants.cells cimport Header, Tag
from inference.kernel.constants.words cimport word
from inference.kernel.machine cimport Machine, has_suspended_goals, note_traversal, unknown_symbol

cdef bint pack_term(Machine m, word cell, Area target, bint goals) except -1
cdef bint pack_small(Machine m, word cell, Area target, word most) except -1
cdef bint _copy_breadth_first(
    Machine m, word cell, Area target, bint goals, dict shared, word most
) except -1
cdef bint _keeps_goals(Machine m, word variable, bint goals) noexcept
cdef word _copy_block(Machine m, word cell, Area target) except? -1
cpdef void relocate(Area source, word start, word end, Area target, word to) noexcept
cdef word unpack_term(Machine m, Area source, word start, word end) except? -1
cdef word duplicate(Machine m, word cell, bint goals) except? -1
cdef word next_cell(Area area, word address) noexcept
