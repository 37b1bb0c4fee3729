cimport cython

from inference.kernel.area cimport Area, argument, claim, first_argument, new_binary, new_compound
from inference.kernel.constants.cells cimport Atom, Tag
from inference.kernel.constants.layout cimport Boot, Choice, Consumer, Entry, LiveMap, Table
from inference.kernel.constants.words cimport word
from inference.kernel.machine cimport Machine, push_frame
from inference.kernel.tabling.table_store cimport TableStore
from inference.kernel.terms.copying cimport next_cell, pack_term, unpack_term

cdef word PLACE_BITS

@cython.final
cdef class Evaluation(Area):
    cdef list spaces
    cdef dict first_sizes, totals
    cdef set changed
    cdef Area consumers
    cdef word leader, epoch

@cython.locals(evaluation=Evaluation)
cdef Evaluation evaluation_of(Machine m)

cdef word table_of(Machine m, Evaluation evaluation, word handle) noexcept

@cython.locals(space=TableStore)
cdef TableStore store_of(Evaluation evaluation, word handle)

cdef word begin_table(Machine m, Evaluation evaluation, TableStore space, word entry) except? -1

@cython.locals(space=TableStore)
cdef int _end(Machine m, Evaluation evaluation, word count, word state) except -1

cdef int complete(Machine m, Evaluation evaluation, word handle) except -1
cdef int abandon(Machine m, word handle) except -1
cdef void depend_on(Evaluation evaluation, word table) noexcept
cdef void _enqueue_chain(Evaluation evaluation, word first, word last) noexcept
cdef void idle_consumer(Evaluation evaluation, word table, word consumer) noexcept
cdef void wake_consumers(Evaluation evaluation, word table) noexcept
cdef void enqueue(Evaluation evaluation, word consumer) noexcept
cdef word dequeue(Machine m, Evaluation evaluation) noexcept

@cython.locals(frames=word)
cdef bint capture_continuation(Machine m, word template, Area target) except -1

cdef word reinstate_continuation(Machine m, Area source, word start, word end) except? -1
