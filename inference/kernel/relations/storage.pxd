cimport cython

from inference.kernel.area cimport enlarged, new_block
from inference.kernel.constants.words cimport word

cdef extern from *:
    void prefetch "__builtin_prefetch"(const void *address)

cdef word INITIAL_SLOTS, CACHED_SLOTS, MAX_NUMBER, MULTIPLIER, STATE_BITS, BLOCK_SHIFT, BLOCK_MASK
cdef word ONE

@cython.final
cdef class Numbers:
    cdef unsigned int[::1] items
    cdef word top, room
    cdef object block

    cdef int _adopt(self, object block) except -1
    cdef int reserve(self, word needed) except -1


@cython.locals(numbers=Numbers)
cdef Numbers numbers_of(list values)

@cython.final
cdef class Relation:
    cdef Numbers rows, slots
    cdef word width, key, mask, drafts, hashed, slot, best, blocks
    cdef readonly bint has_blocks
    cdef readonly word arity, count
    cdef readonly list readers

    cpdef void clear(self) except *


cdef word _slot_size(Relation relation) noexcept
cdef word relation_words(Relation relation) noexcept
cdef word draft(Relation relation) except -1

@cython.locals(state=word)
cdef word _hash(Relation relation, word address) noexcept

cdef bint _has_key(Relation relation, word row, word address) noexcept

@cython.locals(held=word)
cdef word find_row(Relation relation, word address) noexcept

cdef word keep_row(Relation relation, word address) except -1

cdef int _enlarge_table(Relation relation) except -1

@cython.locals(row=word)
cdef int _rehash(Relation relation) except -1

cdef void fetch_soon(Numbers numbers, word address) noexcept

@cython.locals(state=word)
cdef word _block_hash(Numbers numbers, word address, word last, word shift) noexcept

@cython.locals(wanted=word, differences=word)
cdef word _find_block(Relation relation, Numbers numbers, word address, word shift) noexcept

@cython.locals(bits=word)
cdef bint has_row(Relation relation, word address) noexcept

@cython.locals(bits=word, bit=word)
cdef void keep_drafts(Relation relation) except *

cdef int _begin_block(Relation relation, word address, word at) except -1

@cython.final
cdef class Index:
    cdef readonly Relation relation
    cdef Relation keys
    cdef Numbers columns, members
    cdef word pred, used, covered
    cdef bint is_lazy

    cpdef void clear(self) except *


cdef word index_words(Index index) noexcept
cdef word group_at(Index index, word group) noexcept
cdef void fetch_rows(Index index, word start, word end) noexcept
cdef word add_group(Index index, word address, word start) except -1
cdef int add_member(Numbers members, word row) except -1

@cython.locals(start=word, size=word, column=word)
cdef int catch_up(Index index, word end) except -1
