cimport cython

from inference.kernel.constants.cells cimport Atom
from inference.kernel.constants.layout cimport Choice, Pred
from inference.kernel.constants.words cimport word
from inference.kernel.coroutining cimport wake, woken_goals
from inference.kernel.database cimport Database
from inference.kernel.garbage_collection cimport collect, reclaim
from inference.kernel.goals cimport qualified_goal
from inference.kernel.machine cimport Machine
from inference.kernel.proof_log cimport is_mostly_proof
from inference.kernel.tabling.scheduling cimport Evaluation
from inference.kernel.tabling.table_store cimport TableStore, store_words

cdef word MIN_COLLECTION_GAP

@cython.locals(space=TableStore, before=word, total=word)
cdef word _table_growth(Database db, Evaluation evaluation) except -1

cdef word _stack_words(Machine m) noexcept

@cython.locals(evaluation=Evaluation)
cdef word words_held(Machine m) except? -1

cdef void plan_collection(Machine m) noexcept
cdef int refuel(Machine m) except -1

@cython.locals(crowded=bint)
cdef word run_safepoint(Machine m, word pred) except? -1
