cimport cython

from inference.kernel.area cimport argument, first_argument, is_compound
from inference.kernel.constants.cells cimport Tag
from inference.kernel.constants.layout cimport Boot, Choice, Pred, Resume
from inference.kernel.constants.relations cimport Asking, Derivation
from inference.kernel.constants.words cimport word
from inference.kernel.goals cimport current_goal
from inference.kernel.machine cimport (
    Machine, attach, attached, bind, call_arg, pop_choice, push_choice, unify,
)
from inference.kernel.proof_log cimport cite, is_recording, note
from inference.kernel.relations.fixpoint cimport complete_model, wake_readers
from inference.kernel.relations.model cimport Model
from inference.kernel.relations.storage cimport (
    Index, Numbers, Relation, add_group, add_member, catch_up, draft, fetch_soon, find_row,
    group_at, has_row, keep_drafts, numbers_of,
)
from inference.kernel.relations.values cimport cell_of, number_of, sort_rows
from inference.kernel.tabling.scheduling cimport evaluation_of
from inference.kernel.terms.traversal cimport is_ground, push_variables
from inference.kernel.unknown_values cimport mentions_unknown

cdef word FETCHED_AHEAD, CONTEXT_ALLOWANCE

@cython.final
cdef class Question:
    cdef Model model
    cdef Relation relation, demand, whole, context
    cdef Index answers
    cdef public Index index
    cdef Numbers places, sorted_by


@cython.final
@cython.freelist(8)
cdef class Reading:
    cdef Question question
    cdef Numbers rows, members
    cdef word pred, bound, given


@cython.locals(bound=word, number=word)
cdef word _bound_arguments(Machine m, word arity) except -2

cdef object _question(Machine m, word pred, word bound, word variety)
cdef bint _is_wasteful(Question question) noexcept

@cython.locals(question=Question)
cdef object _question_for_call(Machine m, word pred)

@cython.locals(question=Question, is_general=bint)
cdef word count_bottom_up(Machine m, word pred) except -2

@cython.locals(question=Question, is_met=bint, start=word, count=word)
cdef word call_bottom_up(Machine m, word pred) except? -1

cdef word _draft_given(Machine m, Question question, word goal, Relation target) except -1
cdef bint _meet_demand(Machine m, Question question, word goal) except -1

cdef word _group_of(Machine m, Question question, Index index, word goal) except -2

@cython.locals(first=word, at=word, row=word, place=word)
cdef word _sort_answers(Machine m, Question question, word goal) except -1

cdef int _add_answer(Question question, word row) except -1

@cython.locals(reading=Reading, row=word)
cdef word next_row(Machine m) except? -1

@cython.locals(variety=word, column=word, address=word)
cdef word _give(Machine m, Reading reading, word at) except? -1

cdef word smallest_proof(Machine m, word pred, word bound, word variety, word goal) except? -1

@cython.locals(question=Question, record=word)
cdef word _proof(Machine m, word pred, word bound, word variety, word goal) except? -1
