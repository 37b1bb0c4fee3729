cimport cython

from inference.kernel.area cimport Area, argument, deref, has_functor, new_binary
from inference.kernel.constants.cells cimport Atom, Tag
from inference.kernel.constants.layout cimport Choice, LiveMap, Pred, Resume
from inference.kernel.constants.relations cimport Asking
from inference.kernel.constants.words cimport word
from inference.kernel.loops.watch cimport Watch, root_as_called
from inference.kernel.machine cimport Machine
from inference.kernel.proof_log cimport ProofStore, is_recording
from inference.kernel.relations.calls cimport smallest_proof
from inference.kernel.terms.traversal cimport is_ground

cdef word MOST_SHORTENED, MOST_CHOICES, SMALLEST_RECURSION

@cython.locals(bound=word, number=word)
cdef void shorten_proof(Machine m, Watch watch, word goal) except *

@cython.locals(_=word, cell=word)
cdef bint _may_be_collected(Machine m, Watch watch) noexcept

@cython.locals(area=Area, log=word, pending=list)
cdef bint _has_more_steps(Machine m, word step, word most) except -1

@cython.locals(store=ProofStore)
cdef ProofStore _store_of(Machine m, Area area, word number)
