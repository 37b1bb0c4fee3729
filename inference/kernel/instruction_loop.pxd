cimport cython

from inference.kernel.area cimport box_kind, index_key
from inference.kernel.arithmetic.evaluation cimport apply, compare_values, evaluate
from inference.kernel.builtins.clauses cimport match_fact, start_rule
from inference.kernel.clauses.exact_decimals cimport make_exact
from inference.kernel.clauses.selection cimport clashes
from inference.kernel.conditions cimport narrow_choice
from inference.kernel.constants.cells cimport Atom, Order, Tag
from inference.kernel.constants.instructions cimport Op, Register
from inference.kernel.constants.layout cimport (
    Boot, Choice, Clause, ClauseList, Pred, Resume, Route, Status,
)
from inference.kernel.constants.words cimport word
from inference.kernel.coroutining cimport ask_unifiable, try_unifying
from inference.kernel.database cimport Database
from inference.kernel.dispatch cimport before_cut, dispatch, retry
from inference.kernel.loops.loop_check cimport deliver
from inference.kernel.machine cimport Machine, push_choice, restore, unify, unknown_symbol
from inference.kernel.proof_log cimport as_it_stands, doubt_mark, note
from inference.kernel.proof_steps cimport close_step
from inference.kernel.safepoint cimport run_safepoint
from inference.kernel.tabling.resolution cimport add_answer
from inference.kernel.terms.copying cimport unpack_term
from inference.kernel.terms.standard_order cimport compare
from inference.kernel.unknown_values cimport fork_on_test, fork_on_type, mentions_unknown

cdef word _register(Machine m, Database db, word at) noexcept
cdef word _get(Machine m, Database db, word at) noexcept
cdef void _put(Machine m, Database db, word at, word cell) noexcept
cdef word _deref(Machine m, word cell) noexcept
cdef word _value(Machine m, Database db, word at) noexcept
cdef void _bind(Machine m, word variable, word value) noexcept
cdef bint _match(Machine m, word cell, word constant) noexcept
cdef bint _unify(Machine m, word left, word right) except -1
cdef bint _both_small(word left, word right) noexcept

@cython.locals(name=word)
cdef word _add(Machine m, word left, word right, word sign) except? -1

cdef word _apply(Machine m, word functor, word left, word right) except? -1
cdef word _functor(word name, word arity) noexcept
cdef word _compare(Machine m, Database db, word at, word left, word right) except? -1
cdef word _order(Machine m, Database db, word at, word left, word right) except? -1
cdef word _jump(Database db, word at, word outcome) noexcept
cdef void _cut(Machine m, word choice) noexcept
cdef void _set_barrier(Machine m, word choice) noexcept
cdef void _leave(Machine m) noexcept
cdef word _proceed(Machine m) except? -1
cdef word _seek(Database db, word at, word until, word key, word generation) noexcept
cdef word _skip_clashing(
    Machine m, Database db, word at, word until, word key, word mask, word born
) noexcept
cdef word _scan(Machine m, Database db, word pred) except? -1

@cython.locals(one=word, number=word)
cdef word _bound_arguments(Machine m, word mask) noexcept

cdef word _enter(Machine m, Database db, word pred) except? -1
cdef bint _is_slow(Machine m, Database db, word pred) noexcept
cdef word _call(Machine m, Database db, word at) except? -1
cdef int _branch(Machine m, Database db, word pred, word at, word key) except -1
cdef word _next_clause(Machine m, Database db) noexcept

@cython.locals(writing=bint)
cdef word run(Machine m, word p) except? -1
