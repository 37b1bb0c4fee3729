cimport cython

from inference.kernel.area cimport (
    Area, argument, claim, first_argument, has_functor, mix_hash, new_block, new_compound,
)
from inference.kernel.constants.cells cimport Atom, Header, Tag
from inference.kernel.constants.layout cimport Entry
from inference.kernel.constants.words cimport word, words
from inference.kernel.machine cimport Machine, bind, unify
from inference.kernel.proof_log cimport ProofStore
from inference.kernel.terms.conversion cimport culprit
from inference.kernel.terms.copying cimport pack_term, unpack_term
from inference.kernel.terms.traversal cimport is_acyclic

cdef word INITIAL_SLOTS, ADDRESS_BITS, MAX_SLOTS

@cython.final
cdef class TableStore(Area):
    cdef public word pred, checked, finished, effects, stamp, unfinished, epoch, capacity, used
    cdef public bint is_outside
    cdef bint is_exact, has_sums
    cdef words slots
    cdef ProofStore proofs
    cdef dict justifications, conditions, unknown_keys

cdef word store_words(TableStore space) noexcept
cdef word append_term(Machine m, TableStore space, word cell, bint goals) except? -1
cdef word draft_entry(Machine m, TableStore space, word table, word key, bint keeps_goals) except? -1
cdef word _append_flat(Machine m, TableStore space, word key) except? -1
cdef word _key_size(TableStore space, word entry) noexcept
cdef word _hash(TableStore space, word entry) noexcept
cdef word _bytes_left(word cell, word raw) noexcept
cdef bint _same_key(TableStore space, word entry, word other) noexcept
cdef bint same_answer(TableStore space, word entry, word other) noexcept
cdef bint _same_cells(TableStore space, word entry, word other, word size) noexcept
cdef word find_entry(TableStore space, word entry) noexcept
cdef word find_answer(TableStore space, word entry) noexcept

@cython.locals(old=words)
cdef int insert_entry(TableStore space, word entry) except -1

cdef bint has_value(Machine m, word template) noexcept
cdef bint is_flat(TableStore space, word entry) noexcept
cdef word value_of(Machine m, TableStore space, word entry) except? -1
cdef word variant_of(Machine m, TableStore space, word call) except? -1
cdef word key_of_answer(Machine m, TableStore space, word entry) except? -1
cdef bint match_answer(Machine m, TableStore space, word entry, word template) except -1
cdef word next_current(TableStore space, word entry) noexcept
