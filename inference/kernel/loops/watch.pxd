cimport cython

from inference.kernel.area cimport (
    deref, first_argument, functor_name, new_binary, new_compound, pop, push,
)
from inference.kernel.constants.cells cimport Atom, Tag
from inference.kernel.constants.layout cimport (
    Boot, Choice, LiveMap, Position, Pred, Resume, Route, Sampling, Verdict,
)
from inference.kernel.constants.words cimport word
from inference.kernel.machine cimport (
    Machine, call_arg, has_suspended_goals, pop_choice, push_choice, push_frame, unknown_symbol,
)
from inference.kernel.tabling.scheduling cimport abandon, evaluation_of, store_of, table_of
from inference.kernel.tabling.table_store cimport TableStore
from inference.kernel.terms.copying cimport pack_small, unpack_term
from inference.kernel.terms.traversal cimport is_ground, push_variables, variant_hash

cdef word MOST_FRAMES, FEW_WATCHES, GROUP_BITS, WORDS_PER_KEY

@cython.final
@cython.freelist(8)
cdef class Watch:
    cdef word pred, choice, place, mode, verdict, steps, sampled_parts, quiet_at, latest
    cdef word shortened, guesses, bag_mark
    cdef bint is_finite, has_guessed
    cdef set given, seen
    cdef TableStore tables
    cdef Watch subject
    cdef dict verdicts

@cython.locals(watch=Watch)
cdef Watch open_watch(Machine m, word pred, word mode)

@cython.locals(watch=Watch)
cdef Watch watch_at(Machine m, word place)

@cython.locals(link=word)
cdef int open_frame(Machine m, Watch watch, word pred, word term, word back, bint is_last) except -1

cdef int open_last_frame(Machine m, Watch watch, word pred, word around) except -1
cdef bint is_same_component(Machine m, word frame, word pred) noexcept
cdef bint is_last_frame(Machine m, word frame) noexcept

@cython.locals(is_live=bint)
cdef Watch watch_of(Machine m, word frame)

@cython.locals(position=word, _=word)
cdef word enclosing_frame(Machine m, word pred) except -1

@cython.locals(is_same=bint, owner=word)
cdef bint _is_in_watched_table(Machine m, word frame, word pred) except -1

cdef bint _is_tested(Machine m, word outer) noexcept
cdef int leave_choices(Machine m, word choice) except -1

@cython.locals(is_small=bint, base=word, start=word)
cdef word root_as_called(Machine m, Watch watch) except -1

@cython.locals(symbol=word)
cdef word fingerprint(Machine m, word term, bint with_goals) except? -1

cdef word _pair(Machine m, word left, word right) except -1
cdef bint is_new(Machine m, set keys, word key) except -1
cdef word _changes(Machine m) noexcept
cdef bint is_quiet(Machine m, Watch watch) noexcept

@cython.locals(place=word)
cdef void note_lasting(Machine m, word address, word bag) except *

cpdef bint observe(Machine m) except -1

@cython.locals(quiet=word, place=word)
cpdef bint ignore_repeats(Machine m) except -1

@cython.locals(place=word)
cdef word overlook_changes(Machine m) except -1
