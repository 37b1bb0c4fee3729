cimport cython

from inference.kernel.area cimport (
    argument, claim, first_argument, new_binary, new_compound, new_variable, push,
)
from inference.kernel.conditions cimport assume, notice_unknowns
from inference.kernel.constants.cells cimport Atom, Tag, Worlds
from inference.kernel.constants.layout cimport (
    Boot, Choice, Consumer, Entry, Pred, Resume, Route, Table,
)
from inference.kernel.constants.words cimport word
from inference.kernel.goals cimport current_goal, enter_library, load_goal
from inference.kernel.machine cimport (
    Machine, attach, attached, call_arg, pop_choice, push_choice, push_frame, query_slot, unify,
)
from inference.kernel.proof_log cimport ProofStore, cite, is_recording, keep_log, note
from inference.kernel.tabling.scheduling cimport (
    Evaluation, begin_table, capture_continuation, complete, depend_on, dequeue, enqueue,
    evaluation_of, idle_consumer, reinstate_continuation, store_of, table_of, wake_consumers,
)
from inference.kernel.tabling.table_store cimport (
    TableStore, append_term, draft_entry, find_answer, find_entry, has_value, insert_entry, key_of_answer,
    match_answer, next_current, store_words, value_of, variant_of,
)
from inference.kernel.terms.conversion cimport culprit
from inference.kernel.terms.copying cimport duplicate
from inference.kernel.terms.standard_order cimport keysorted
from inference.kernel.terms.traversal cimport push_variables
from inference.kernel.unknown_values cimport make_unknown, mentions_unknown, spelled

@cython.locals(space=TableStore, is_recorded=bint, name=word)
cdef TableStore _store_for(Machine m, Evaluation evaluation, word pred)

cdef word _variables(Machine m, word variant) except? -1
cdef word call_tabled(Machine m, word pred) except? -1
cdef word call_in_store(Machine m, TableStore space, word pred) except? -1

@cython.locals(has_sums=bint)
cpdef bint table(Machine m) except -1
cdef word _call(
    Machine m, Evaluation evaluation, TableStore space, word variant, word template, word goal
) except? -1

@cython.locals(evaluation=Evaluation, is_news=bint, value=word)
cdef void add_answer(Machine m) except *

@cython.locals(was_in_doubt=bint)
cdef bint _is_in_doubt(Machine m, TableStore space, word known, word template) except -1

@cython.locals(before=word, after=word, is_firm_value=bint)
cdef bint _weigh_answer(Machine m, TableStore space, word known, word entry) except -1

cdef void _note_unknown_key(TableStore space, word entry, object key) except *
cdef list _rival_keys(Machine m, TableStore space, word entry)
cdef word _give(Machine m, TableStore space, word entry, word template) except? -1
cdef int _note_justification(Machine m, TableStore space, word entry) except -1
cpdef bint answer_value(Machine m) except -1

@cython.locals(totals=word)
cdef word _suspend(Machine m, Evaluation evaluation, word handle, word template) except? -1

cdef object cycle_error(Machine m, Evaluation evaluation, word table)

@cython.locals(evaluation=Evaluation)
cdef word continue_generator(Machine m) except? -1

@cython.locals(evaluation=Evaluation)
cdef word next_consumed(Machine m) except? -1

@cython.locals(pairs=word)
cdef int sort_answers(Machine m, TableStore space, word call) except -1

cdef word _first_answer(Machine m, TableStore space, word entry, word template) except? -1

@cython.locals(space=TableStore)
cdef word next_answer(Machine m) except? -1
