cimport cython

from inference.kernel.area cimport Area, claim, functor_name, push
from inference.kernel.constants.cells cimport Tag
from inference.kernel.constants.instructions cimport Op
from inference.kernel.constants.layout cimport Boot, Pred, Route
from inference.kernel.constants.words cimport word

cdef word EXACT_SIZES, MAX_ATOMS, ATOM_WORDS, PACKED_FROM, INITIAL_SLOTS, HASH_MASK

@cython.final
cdef class Database(Area):
    cdef readonly object host
    cdef public word generation, library_changes, undoable
    cdef readonly Area erased
    cdef public bint is_iso, is_acting, is_unsettled, is_reshaped, is_settling
    cdef public word rule
    cdef readonly bint is_exact
    cdef public word exact_since
    cdef readonly word floats_until
    cdef list float_preds
    cdef readonly set exact_names
    cdef Area change_log
    cdef object convert
    cdef word parts_left
    cdef readonly word used
    cdef word retired_words, reclaim_at, serial
    cdef readonly list builtins, machines
    cdef list names, output_buffer
    cdef bytearray packed_names
    cdef readonly dict verdicts
    cdef word verdicts_as_of
    cdef readonly dict spaces, questions
    cdef public object bottom_up
    cdef public word relation_words
    cdef word questions_as_of
    cdef Area retired, records, atoms, character_atoms
    cdef public bint is_loading, may_be_unknown

    cpdef void write(self, word address, list words) except *
    @cython.locals(code=word, slot=word, number=word)
    cpdef word atom(self, str name) except -1
    @cython.locals(data=bytes, is_packed=bint)
    cdef word _new_atom(self, str name) except -1
    @cython.locals(span=word)
    cdef str atom_text(self, word number)
    cdef word character_atom(self, word code) except -1
    cpdef str name(self, word cell)
    cpdef void pass_on_printed(self) except *
    cpdef word record(self, word module, word functor) except -1
    cpdef word allocate(self, word size) except -1
    cdef word allocate_zeros(self, word size) except -1
    cdef void release(self, word address, word size) noexcept
    cdef void retire(self, word address, word size, word made) except *

@cython.locals(larger=Area)
cdef Area _rehashed(Area atoms)
cdef word _size_step(word size) noexcept
cdef word _rounded(word size) noexcept
cdef word _free_list(word size) noexcept
