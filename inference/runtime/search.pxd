cimport cython

from inference.kernel.clauses.exact_decimals cimport has_floats, set_exact
from inference.kernel.constants.cells cimport Tag
from inference.kernel.constants.layout cimport Boot, Status
from inference.kernel.constants.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.garbage_collection cimport reclaim
from inference.kernel.instruction_loop cimport run
from inference.kernel.machine cimport Machine, poll_soon
from inference.kernel.proof_log cimport begin_log, is_recording, set_log
from inference.kernel.proof_reader cimport take_log
from inference.kernel.queries cimport (
    answer, answer_key, answer_unfolds, answer_with_symbols, first_call, give_up, give_up_doubtful,
    inferences_made, is_small, start,
)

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
    cdef bint has_met_unknowns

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
    cdef bint _started, _stepping, _had_effects, _had_pruned, _was_exact
    cdef public bint is_exact, keeps_unknowns, wants_repeats
    cdef readonly bint exhausted
    cdef word _inferences, _alarms
    cdef readonly word generation
    cdef double _library_seconds
    cdef public word shown
    cdef public object convert, broken_assertions, waiting
    cdef readonly object tracer, log, cases
    cdef object _open, _derivations
    cdef set _firm

    cpdef list next(self)
    cdef list _step(self)
    cdef int _enter(self) except -1
    cdef int _leave(self) except -1
    cdef bint _is_firm(self) except -1
    cdef list _answer(self)
    cdef int _end_doubt(self) except -1
    cdef int _clean_up(self) except -1
    cdef int _run_handlers(self, word address) except -1
    cdef int _release(self) except -1
    cdef object _failed(self)
    cdef word _run(self, word address) except -1
