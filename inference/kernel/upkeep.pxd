cimport cython

from inference.kernel.codes.cells cimport Atom
from inference.kernel.codes.layout cimport Choice, Pred
from inference.kernel.codes.words cimport word
from inference.kernel.collector cimport collect
from inference.kernel.database cimport Database
from inference.kernel.goals cimport qualified_goal
from inference.kernel.machine cimport Machine
from inference.kernel.reclaiming cimport reclaim
from inference.kernel.scheduling cimport Evaluation
from inference.kernel.spaces cimport Space
from inference.kernel.waking cimport wake, woken_goals

cdef word LEAST_COLLECTION

@cython.locals(space=Space)
cdef word table_words(Database db) except? -1

cdef word _stack_words(Machine m) noexcept

@cython.locals(evaluation=Evaluation)
cdef word words_held(Machine m) except? -1

cdef void plan_collection(Machine m) noexcept
cdef int refuel(Machine m) except -1

@cython.locals(crowded=bint)
cdef word attend(Machine m, word pred) except? -1
