cimport cython

from inference.kernel.area cimport Area, argument, claim, is_a, mix, new_block
from inference.kernel.codes.cells cimport Atom, Header, Tag
from inference.kernel.codes.layout cimport Entry
from inference.kernel.codes.words cimport word, words
from inference.kernel.convert cimport culprit
from inference.kernel.copying cimport fetch, record
from inference.kernel.machine cimport Machine, bind, unify
from inference.kernel.walks cimport is_acyclic

cdef word FIRST_SLOTS, ADDRESS_BITS, MOST_SLOTS


@cython.final
cdef class Space(Area):
    cdef public word pred, checked, finished, effects, stamp, unfinished, epoch, capacity, used
    cdef public bint is_outside
    cdef bint is_exact
    cdef words slots

cdef word append_record(Machine m, Space space, word cell, bint goals) except? -1
cdef word draft(Machine m, Space space, word table, word key) except? -1
cdef word _append_flat(Machine m, Space space, word key) except? -1
cdef word _key_size(Space space, word entry) noexcept
cdef word _hash(Space space, word entry) noexcept
cdef word _bytes_left(word cell, word raw) noexcept
cdef bint _same_key(Space space, word entry, word other) noexcept
cdef word find(Space space, word entry) noexcept

@cython.locals(old=words)
cdef int enter(Space space, word entry) except -1

cdef bint has_value(Machine m, word template) noexcept
cdef bint is_flat(Space space, word entry) noexcept
cdef word value_of(Machine m, Space space, word entry) except? -1
cdef bint match_answer(Machine m, Space space, word entry, word template) except -1
cdef word next_current(Space space, word entry) noexcept
