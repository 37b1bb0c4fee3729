from inference.kernel.area cimport Area, claim, pop, push
from inference.kernel.codes.cells cimport Header, Tag
from inference.kernel.codes.words cimport word
from inference.kernel.machine cimport Machine, has_goals, walked

cdef bint record(Machine m, word cell, Area target, bint goals) except -1
cdef bint _spread(Machine m, word cell, Area target, bint goals, dict shared) except -1
cdef word _copy_block(Machine m, word cell, Area target) except? -1
cpdef void relocate(Area source, word start, word end, Area target, word to) noexcept
cdef word fetch(Machine m, Area source, word start, word end) except? -1
cdef word duplicate(Machine m, word cell, bint goals) except? -1
cdef word next_cell(Area area, word address) noexcept
