from inference.kernel.area cimport (
    argument, arity_of, box_kind, first_argument, functor_name, functor_of, is_compound, new_binary,
    new_compound, new_list, push, skip_list,
)
from inference.kernel.codes.cells cimport Atom, Header, Order, Tag
from inference.kernel.codes.layout cimport Choice
from inference.kernel.codes.words cimport word
from inference.kernel.convert cimport culprit, decode_atomic
from inference.kernel.copying cimport duplicate
from inference.kernel.goals cimport enter_library
from inference.kernel.machine cimport Machine, assign, given, unify, walked
from inference.kernel.order cimport compare
from inference.kernel.sorting cimport list_length
from inference.kernel.walks cimport is_acyclic, is_ground, push_variables, variant_hash

cdef word HASHED_PARTS

cdef word _bound(Machine m, word number) except? -1
cdef word _compound(Machine m, word number) except? -1
cdef word _integer(Machine m, word number) except? -1
cdef word _new_blank(Machine m, word name, word arity) except? -1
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
