cimport cython

from inference.kernel.area cimport argument, is_compound, new_binary
from inference.kernel.builtins.control cimport drop_bags, throw_ball, unwind
from inference.kernel.clauses.updates cimport add_clause
from inference.kernel.conditions cimport drop_doubtful
from inference.kernel.constants.cells cimport Atom, Tag
from inference.kernel.constants.layout cimport Boot
from inference.kernel.constants.words cimport word
from inference.kernel.goals cimport load_goal
from inference.kernel.machine cimport Machine, has_suspended_goals, query_slot, unify
from inference.kernel.safepoint cimport plan_collection
from inference.kernel.terms.conversion cimport decode, decode_with, encode
from inference.kernel.terms.traversal cimport is_huge_unshared, variant_hash
from inference.kernel.unknown_values cimport mentions_unknown, spelled

cdef void start(
    Machine m, word module, object goal, object wanted, dict values, word budget, object poll
) except *
cdef word first_call(Machine m) except? -1
cpdef bint query_globals(Machine m) except -1
cpdef bint new_stamp(Machine m) except -1

@cython.locals(address=word)
cdef list answer(Machine m, bint finite, object convert)

cdef bint answer_unfolds(Machine m, word count, word most) except -1
cdef word answer_key(Machine m) except? -1
cdef object answer_with_symbols(Machine m)
cdef word give_up_doubtful(Machine m) except? -1
cdef word inferences_made(Machine m) noexcept
cpdef word throw_term(Machine m, object term, bint is_limit) except? -1
cpdef object thrown(Machine m)
cdef word give_up(Machine m) except? -1
cpdef list return_addresses(Machine m, word most)
cdef bint is_small(Machine m, word cells) noexcept
cpdef word store(Machine m, word module, object clause, bint front, word origin) except? -1
