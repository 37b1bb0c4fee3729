cimport cython

from inference.kernel.constants.words cimport word
from inference.kernel.machine cimport Machine
from inference.kernel.relations.joins cimport Rule, Step, solve
from inference.kernel.relations.model cimport Model
from inference.kernel.relations.storage cimport Numbers, Relation, catch_up, keep_drafts

cdef word ALL_ROWS

@cython.final
cdef class Plan:
    cdef Rule rule
    cdef Step first
    cdef list lookups


@cython.final
cdef class Task:
    cdef readonly object priority
    cdef object planner
    cdef Relation head, unless
    cdef list reads, plans
    cdef Numbers seen, counts
    cdef bint is_due

    @cython.locals(relation=Relation, place=word)
    cdef int listen(self) except -1
    cpdef void clear(self) except *


@cython.locals(task=Task)
cdef int wake_readers(Model model, Relation relation) except -1

@cython.locals(task=Task)
cdef int complete_model(Machine m, Model model) except -1

@cython.locals(relation=Relation, calls=word, last_unseen=word, is_empty=bint, driver=word)
cdef int _run(Machine m, Task task) except -1

@cython.locals(leads=bint, plan=Plan)
cdef Plan _plan(Machine m, Task task, word driver)

@cython.locals(step=Step)
cdef bint _is_outgrown(Plan plan) except -1

cdef int _open(Task task, Step step, word driver) except -1
