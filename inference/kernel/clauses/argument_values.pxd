cimport cython

from inference.kernel.area cimport argument, box_kind, has_functor
from inference.kernel.clauses.exact_decimals cimport generation_of
from inference.kernel.clauses.indexing cimport first_alive, next_alive
from inference.kernel.constants.cells cimport Atom, Header, Tag
from inference.kernel.constants.layout cimport Clause, ClauseList, Pred, Shape
from inference.kernel.constants.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.terms.conversion cimport decode

cdef word HASH_MULTIPLIER, HASH_BITS

cpdef tuple column(Database db, word pred, word place)

@cython.locals(is_text=bint, found=dict)
cdef void _add_value(Database db, word clause, word cell, dict texts, dict others) except *

cpdef object text_key(Database db, object value)
cpdef list texts_of(Database db, object keys)

@cython.locals(code=word, point=word)
cpdef word letters_hash(str text) except -1
@cython.locals(text=str, code=object)
cpdef list sharing_letters(Database db, object keys, dict alone)

cdef bint _is_date(Database db, word cell) except -1
cpdef dict first_with(Database db, word pred, word place, set atoms)
