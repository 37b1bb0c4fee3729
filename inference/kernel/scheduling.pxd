cimport cython

from inference.kernel.area cimport Area, claim
from inference.kernel.codes.layout cimport Consumer, Entry, Table
from inference.kernel.codes.words cimport word
from inference.kernel.machine cimport Machine
from inference.kernel.spaces cimport Space

cdef word PLACE_BITS, UNLIMITED


@cython.final
cdef class Evaluation(Area):
    cdef list spaces
    cdef Area consumers
    cdef word leader, epoch, allowance
    cdef Space private

@cython.locals(evaluation=Evaluation)
cdef Evaluation evaluation_of(Machine m)

cdef word table_of(Machine m, Evaluation evaluation, word handle) noexcept

@cython.locals(space=Space)
cdef Space space_of(Evaluation evaluation, word handle)

cdef word begin(Machine m, Evaluation evaluation, Space space, word entry) except? -1

@cython.locals(space=Space)
cdef int _end(Machine m, Evaluation evaluation, word count, word state) except -1

cdef int complete(Machine m, Evaluation evaluation, word handle) except -1
cdef int abandon(Machine m, word handle) except -1
cdef void depend_on(Evaluation evaluation, word table) noexcept
cdef void _enqueue_chain(Evaluation evaluation, word first, word last) noexcept
cdef void rest(Evaluation evaluation, word table, word consumer) noexcept
cdef void rouse(Evaluation evaluation, word table) noexcept
cdef void enqueue(Evaluation evaluation, word consumer) noexcept
cdef word dequeue(Machine m, Evaluation evaluation) noexcept
