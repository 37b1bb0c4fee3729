cimport cython

from inference.kernel.area cimport (
    argument, arity_of, deref, first_argument, functor_name, functor_of, index_key, is_compound,
    new_block, push,
)
from inference.kernel.constants.cells cimport Atom, Header, Tag
from inference.kernel.constants.words cimport word
from inference.kernel.machine cimport Machine, symbol_among
from inference.kernel.proof_log cimport ProofStore, keep_log, log_address
from inference.kernel.terms.conversion cimport decode

cdef word HANDED_OVER_FROM, ABRIDGED_PARTS, ABRIDGED_ITEMS, COMPARED_PARTS

@cython.final
@cython.freelist(32)
cdef class Step:
    cdef ProofStore store
    cdef word cell
    cdef readonly str kind

    cpdef word number(self, word place)
    cpdef object term(self, word place)
    cpdef list steps(self, word place)


@cython.final
cdef class Log:
    cdef ProofStore store
    cdef word address
    cdef readonly tuple identity

cdef list steps_in(ProofStore store, word log)

@cython.locals(is_waited_on=bint)
cdef word _symbol(ProofStore store, word variable) noexcept

@cython.locals(count=word)
cdef word _parts(ProofStore store, word cell, word most, list keys) except? -1

cdef object _read(ProofStore store, word cell)
cdef object _abridged(ProofStore store, word cell)

@cython.locals(store=ProofStore)
cdef object take_log(Machine m, bint is_last)
