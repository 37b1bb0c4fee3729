cimport cython

from inference.kernel.area cimport (
    Area, argument, arity_of, box_kind, deref, functor_name, functor_of, is_compound, make_functor,
    mix_hash, push,
)
from inference.kernel.constants.cells cimport Atom, Header, Tag
from inference.kernel.constants.words cimport word
from inference.kernel.database cimport Database
from inference.kernel.proof_log cimport ProofStore, log_address
from inference.kernel.proof_reader cimport Log
from inference.kernel.terms.boxed_values cimport box_header
from inference.kernel.terms.conversion cimport decode

cdef word MOST_PARTS, MOST_VALUES, LINE_BITS, NEGATION_LEVELS


@cython.final
cdef class Part:
    cdef ProofStore store
    cdef readonly tuple path
    cdef list cells


@cython.final
cdef class ShapeReader:
    cdef Database db
    cdef object rules, worded
    cdef dict reasons, sources, arguments
    cdef set stops
    cdef Area key, found, constructs
    cdef list stores
    cdef word date, failed, held, by_rules, values_step

    @cython.locals(top=word)
    cpdef bytes of_proof(self, Log log)
    @cython.locals(store=ProofStore, outcome=word, found=list)
    cpdef list parts(self, Log log)
    @cython.locals(is_read=bint, number=word)
    cpdef bytes of_part(self, Part part)
    @cython.locals(
        sources=dict, before=word, attempt=word, rest=word, first=word, count=word, inner=word,
        cells=list,
    )
    cdef int _split(
        self, ProofStore store, word outcome, tuple path, list context, list found
    ) except -1
    @cython.locals(why=word, attempts=word, rank=word)
    cdef dict _sources(self, ProofStore store, word outcome, bint is_top)
    @cython.locals(outcome=word)
    cdef int _add_held(self, ProofStore store, word rest, set places, list cells) except -1
    cdef int _begin(self) except -1
    cdef bytes _shape(self)
    @cython.locals(store=ProofStore)
    cpdef object value(self, word number)
    @cython.locals(store=ProofStore, cell=word, bits=word, both=word, above=word)
    cpdef object decimal(self, word number)
    @cython.locals(place=word)
    cdef bint _is_construct(self, word functor) except -1
    @cython.locals(key=Area)
    cdef bint _note(self, word part) except -1
    cdef bint _log(self, ProofStore store, word log, word levels) except -1
    @cython.locals(name=word, number=word, kept=ProofStore, log=word, text=str)
    cdef bint _step(self, ProofStore store, word step, word levels) except -1
    @cython.locals(log=word, pred=word, rank=word, origin=word, is_rule=bint, below=word)
    cdef bint _clause(self, ProofStore store, word step, word levels) except -1
    @cython.locals(functor=word, roles=bytes, is_read=bint, number=word, part=word, role=word)
    cdef bint _term(self, ProofStore store, word cell) except -1
    @cython.locals(is_read=bint, number=word)
    cdef bint _goal(self, ProofStore store, word cell) except -1
    @cython.locals(
        tag=word, is_read=bint, number=word, identity=word, sort=word, after=word, part=word,
        is_part=bint,
    )
    cdef bint _value(self, ProofStore store, word cell) except -1
    @cython.locals(number=word)
    cdef bint _is_date(self, ProofStore store, word cell) except -1
    @cython.locals(found=Area, number=word)
    cdef word _number(self, ProofStore store, word identity, word cell) except -1
