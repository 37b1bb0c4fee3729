cimport cython

from inference.kernel.area cimport Area, first_argument, functor_name, make_functor, new_binary
from inference.kernel.constants.cells cimport Atom, Tag
from inference.kernel.constants.layout cimport Choice
from inference.kernel.constants.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.garbage_collection cimport pack_sharing
from inference.kernel.machine cimport Machine, call_arg, keep_heap, unify
from inference.kernel.terms.copying cimport next_cell, pack_small, unpack_term

cdef word COPIED_CELLS, WHOLE_PARTS, SAMPLED_CELLS, CELLS_PER_STEP, MOST_CASES, CASE_CELLS

@cython.final
cdef class ProofStore(Area):
    cdef Database db
    cdef readonly word number
    cdef word parts_left
    cdef public object spell_out
    cdef bint is_exact
    cdef object unknowns
    cdef dict cited, variables

@cython.locals(found=word)
cdef word log_address(ProofStore store, word address) except -1

cdef bint is_recording(Machine m) noexcept

@cython.locals(steps=word)
cdef bint is_mostly_proof(Machine m) noexcept

cdef void set_log(Machine m, word log) noexcept
cdef int begin_log(Machine m) except -1
cdef int note(Machine m, word step) except -1
cdef word doubt_mark(Machine m) noexcept
cdef word as_it_stands(Machine m, word term) except? -1
cdef word keep_log(Machine m, ProofStore store) except? -1
cdef word cite(Machine m, ProofStore store, word address) except? -1
cpdef bint swap_log(Machine m) except -1
cpdef bint note_step(Machine m) except -1

@cython.locals(store=ProofStore)
cpdef bint keep_proof(Machine m) except -1

cpdef bint keep_case(Machine m) except -1
