from inference.kernel.area cimport (
    argument, arity_of, box_kind, first_argument, functor_name, functor_of, is_compound, new_binary,
    new_compound, new_list, new_variable, push, skip_list,
)
from inference.kernel.conditions cimport is_narrower_since
from inference.kernel.constants.cells cimport Atom, Header, Order, Tag
from inference.kernel.constants.words cimport word
from inference.kernel.goals cimport enter_library
from inference.kernel.loops.watch cimport note_lasting
from inference.kernel.machine cimport (
    Machine, assign, call_arg, keep_heap, note_traversal, unify, unknown_symbol,
)
from inference.kernel.terms.conversion cimport culprit, decode_atomic
from inference.kernel.terms.copying cimport duplicate
from inference.kernel.terms.standard_order cimport compare, keysorted, list_length, sorted_list
from inference.kernel.terms.traversal cimport is_acyclic, is_ground, variant_hash
from inference.kernel.unknown_values cimport make_vague, pass_over, push_free_variables

cdef word HASHED_PARTS
cdef word _need_bound(Machine m, word number) except? -1
cdef word _need_compound(Machine m, word number) except? -1
cdef word _need_integer(Machine m, word number) except? -1
cdef word _most_general(Machine m, word name, word arity) except? -1
cdef word _name(Machine m, word term) noexcept
cpdef bint functor(Machine m) except -1
cpdef bint name_and_arity(Machine m) except -1
cpdef bint arg(Machine m) except -1
cdef word _arguments(Machine m, word term) except? -1
cdef word _assemble(Machine m, word name, word arguments) except? -1
cpdef bint univ(Machine m) except -1
cpdef bint name_and_arguments(Machine m) except -1
cdef word _argument_address(Machine m) except? -1
cpdef bint setarg(Machine m) except -1
cpdef bint nb_setarg(Machine m) except -1
cpdef bint copy_term(Machine m) except -1
cpdef bint duplicate_term(Machine m) except -1
cpdef bint copy_without_goals(Machine m) except -1
cpdef bint term_variables(Machine m) except -1
cpdef bint ground(Machine m) except -1
cpdef bint acyclic_term(Machine m) except -1
cpdef bint hash_variant(Machine m) except -1
cpdef bint compare_terms(Machine m) except -1
cpdef bint is_list(Machine m) noexcept
cpdef bint skip_cells(Machine m) except -1

cpdef bint sort(Machine m) except -1
cpdef bint msort(Machine m) except -1
cpdef bint keysort(Machine m) except -1
cpdef bint sort_on(Machine m) except -1
