cimport cython

from inference.kernel.area cimport Area, argument, claim, mix_hash, new_variable
from inference.kernel.clauses.exact_decimals cimport fetch_clause
from inference.kernel.clauses.indexing cimport deep_key, first_alive, next_alive
from inference.kernel.clauses.selection cimport open_candidates, take_candidate
from inference.kernel.clauses.updates cimport is_uncertain
from inference.kernel.constants.cells cimport Tag
from inference.kernel.constants.layout cimport Clause, ClauseList, Pred, Shape
from inference.kernel.constants.relations cimport Derivation
from inference.kernel.constants.words cimport word, words
from inference.kernel.database cimport Database
from inference.kernel.machine cimport Machine
from inference.kernel.proof_log cimport ProofStore
from inference.kernel.relations.storage cimport (
    Index, Relation, add_group, add_member, draft, find_row, index_words, relation_words,
)
from inference.kernel.relations.values cimport Values, cell_of, number_of, value_words
from inference.kernel.safepoint cimport refuel, words_held
from inference.kernel.terms.traversal cimport is_ground

cdef word SAMPLED_FROM

@cython.final
cdef class Model:
    cdef Database db
    cdef readonly Values values
    cdef readonly ProofStore proofs
    cdef readonly Area derivations
    cdef readonly list relations, indexes, agenda
    cdef readonly dict tasks
    cdef readonly object running
    cdef readonly word words

    @cython.locals(relation=Relation, index=Index, words=word)
    cpdef void measure(self) except *


cdef int check_limits(Machine m, Model model) except -1
@cython.locals(is_certain=bint)
cdef word load_group(Machine m, Model model, Index index, word address) except -1

@cython.locals(column=word)
cdef int _load_all(Machine m, Model model, Index index) except -1

cdef word _load_group(Machine m, Model model, Index index, word address) except -1

@cython.locals(is_flat=bint, copy=word, unknown=word, column=word)
cdef word _draft_fact(Machine m, Model model, Relation relation, word clause) except -1

cdef bint _may_not_hold(Database db, word clause) noexcept

@cython.locals(column=word, value=word)
cdef void _load_fact(Machine m, Model model, Index index, word key, word clause) except *

@cython.locals(size=word)
cdef set _sample(word count)

@cython.locals(pairs=word, earlier=word)
cdef double _group_size(list keys, word count) except -1

@cython.locals(row=word, column=word, state=word)
cpdef double rows_for_a_key(Relation relation, list columns) except -1

@cython.locals(offset=word, column=word, state=word)
cpdef double facts_for_a_key(Database db, word pred, list columns) except -1
