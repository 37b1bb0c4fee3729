cimport cython

from inference.kernel.area cimport argument, box_kind, functor_name, has_functor
from inference.kernel.clauses.bulk_loading cimport FactReader
from inference.kernel.constants.cells cimport Atom, FastPath, Header, Tag, TextForm
from inference.kernel.constants.words cimport word
from inference.kernel.fast_paths.text cimport atomic_text, code_of, strict_text, text_cell
from inference.kernel.goals cimport strip_module
from inference.kernel.machine cimport Machine, call_arg, poll_soon, unify

cdef word DEEPEST, MOST_PIECES, ARGUMENT, WHOLE

@cython.final
cdef class Speller:
    cdef Machine m
    cdef bint is_quoted
    cdef dict uses
    cdef list pieces

    cdef bint term(self, word cell, word priority, word depth) except -1

    @cython.locals(is_plain=bint)
    cdef str _leaf(self, word cell)

    cdef bint _list(self, word cell, word depth) except -1
    cdef dict _operators(self)

    @cython.locals(name=str)
    cdef bint _compound(self, word cell, word priority, word depth) except -1

    @cython.locals(use=object, right=word)
    cdef bint _infix(self, word cell, str name, word priority, word depth) except -1

    @cython.locals(name=str)
    cdef bint _operand(self, word cell, word priority, word depth) except -1

    @cython.locals(at=word, letter=word, start=word)
    cdef bint template(self, str text, word arguments) except -1

    @cython.locals(is_float=bint)
    cdef bint _figures(self, word cell, word places) except -1

    @cython.locals(is_known=bint)
    cdef bint _directive(self, word letter, word cell) except -1

cdef bint _is_digit(word code) except -1

@cython.locals(code=word)
cdef bint _is_name(str text) except -1

cdef word _print(Machine m, str text) except? -1

@cython.locals(text=str, speller=Speller)
cdef word _write(Machine m, bint is_quoted, str ending) except? -1

cpdef word write(Machine m) except? -1
cpdef word writeln(Machine m) except? -1
cpdef word writeq(Machine m) except? -1
cpdef word nl(Machine m) except? -1
cpdef word put_char(Machine m) except? -1

@cython.locals(is_short=bint)
cpdef word tab(Machine m) except? -1

@cython.locals(is_filled=bint, speller=Speller)
cdef str _filled(Machine m, word template, word arguments)

cpdef word format_alone(Machine m) except? -1
cpdef word format_(Machine m) except? -1

@cython.locals(form=word)
cpdef word format_to(Machine m) except? -1

@cython.locals(reader=FactReader)
cdef word _read(Machine m, str text) except? -1

@cython.locals(speller=Speller)
cdef word _term_text(Machine m, word form) except? -1

cpdef word term_to_atom(Machine m) except? -1
cpdef word term_string(Machine m) except? -1
