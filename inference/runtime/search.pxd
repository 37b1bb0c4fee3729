cimport cython

from inference.kernel.constants.layout cimport Boot, Status
from inference.kernel.constants.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.clauses.exact_decimals cimport has_floats, set_exact
from inference.kernel.instruction_loop cimport run
from inference.kernel.machine cimport Machine, poll_soon
from inference.kernel.queries cimport (
    answer, answer_unfolds, first_call, give_up, inferences_made, is_small, start,
)
from inference.kernel.garbage_collection cimport reclaim

cdef word WORDS_PER_PART, MAX_NESTING, POOLED_MACHINES, POOLED_CELLS


@cython.final
cdef class Pool:
    cdef object program, limits, lock, condition, on_poll, on_safepoint
    cdef readonly Machine scratch_machine
    cdef Database db
    cdef readonly list running
    cdef list idle, abandoned
    cdef readonly word inferences
    cdef public word collect_every
    cdef public bint refuses_effects

    @cython.locals(m=Machine, search=Search)
    cpdef object search(
        self, object goal, str module, object wanted, object limits, dict given, object is_exact=*
    )
    cdef int take_back(self, Machine m) except -1
    cdef int abandon(self, Machine m) except -1
    cdef bint is_in_use(self) except -1
    cdef int close_abandoned(self) except -1
    cdef int begin_query(self) except -1


@cython.final
cdef class Search:
    cdef Pool _pool
    cdef Machine _machine
    cdef object _limits, _watchdog, _failures, __weakref__
    cdef bint _started, _stepping, _had_effects, _was_exact
    cdef public bint is_exact
    cdef readonly bint exhausted
    cdef word _inferences, _alarms
    cdef readonly word generation
    cdef double _library_seconds
    cdef public word shown
    cdef public object lemmas, convert, tracer, broken_assertions, waiting

    cpdef list next(self)
    cdef list _step(self)
    cdef int _enter(self) except -1
    cdef int _leave(self) except -1
    cdef list _answer(self)
    cdef int _clean_up(self) except -1
    cdef int _run_handlers(self, word address) except -1
    cdef int _release(self) except -1
    cdef object _failed(self)
    cdef word _run(self, word address) except -1
