cimport cython

from inference.kernel.area cimport (
    first_argument, functor_of, new_binary, new_compound, new_list, new_variable, push,
)
from inference.kernel.clauses.updates cimport add_clause
from inference.kernel.constants.cells cimport Atom, Tag
from inference.kernel.constants.layout cimport Clause
from inference.kernel.constants.words cimport word
from inference.kernel.machine cimport Machine
from inference.kernel.terms.boxed_values cimport box_rational
from inference.kernel.terms.conversion cimport encode

cdef word MAX_DEPTH, MAX_DIGITS
cdef bytes SYMBOLS

@cython.locals(clause=word, head=word, slot=word, cell=word, parts=word)
cpdef word add_facts(Machine m, word module, word name, object rows, object origins) except -1

cdef word _with_blank(Machine m, word parts, object blank, word variable) except? -1


@cython.final
cdef class FactReader:
    cdef Machine m
    cdef str text
    cdef word size, at
    cdef readonly word origin
    cdef readonly bint finished
    cdef object decimal, quoted
    cdef dict uses

    @cython.locals(known=word)
    cpdef word read_facts(self, word module, set preds, word at, word origin, word most) except -1
    cdef word read_term(self) except? -1
    cdef word _next(self) noexcept
    cdef void _pass_space(self) noexcept
    cdef int _pass_remarks(self) except -1
    @cython.locals(text=str)
    cdef word _term(self, word depth) except? -1
    cdef word _argument(self, word depth) except? -1
    cdef bint _is_operator(self, word cell) except -1
    @cython.locals(widest=word)
    cdef str _word(self)
    cdef str _quote(self, word mark)
    @cython.locals(sign=word, value=word, digits=word)
    cdef word _number(self) except? -1
    @cython.locals(following=word)
    cdef word _bracketed(self, word name, word closer, word depth) except? -1

cdef bint _is_space(word code) noexcept
cdef bint _is_symbol(word code) noexcept
cdef bint _is_digit(word code) noexcept
cdef bint _continues_word(word code) noexcept
