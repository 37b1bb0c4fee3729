cimport cython

from inference.kernel.area cimport argument, arity_of, box_kind, functor_name, has_functor
from inference.kernel.clauses.bulk_loading cimport FactReader
from inference.kernel.constants.cells cimport Atom, FastPath, Header, Tag, TextForm
from inference.kernel.constants.words cimport word
from inference.kernel.fast_paths.text cimport atomic_text, code_of, strict_text, text_cell
from inference.kernel.goals cimport strip_module
from inference.kernel.machine cimport Machine, call_arg, poll_soon, unify
from inference.kernel.terms.conversion cimport decode_atomic
from kb.writer cimport Writer

cdef word LONG_TEXT, WHOLE_TERM, MAX_PARTS
cdef dict NO_OPERATORS

cdef class CellWriter(Writer):
    cdef Machine m
    cdef word parts_left
    cdef bint has_operators

    @cython.locals(cell=word, text=str)
    cdef int visit(self, int role, object term, int priority, Py_ssize_t depth) except -1
    @cython.locals(name=str)
    cdef int _visit_structure(self, int role, word cell, int priority, Py_ssize_t depth) except -1
    @cython.locals(items=list)
    cdef int _visit_list(self, word cell, Py_ssize_t depth) except -1
    cdef bint add_cell(self, word cell, bint quoted) except -1
    @cython.locals(text=str)
    cdef bint add_directive(self, word letter, word cell) except -1

@cython.locals(writer=CellWriter)
cdef CellWriter _new_writer(Machine m)
@cython.locals(number=word)
cdef tuple _arguments(Machine m, word cell, word arity)
@cython.locals(text=str)
cdef str _written(Machine m, word cell, bint quoted)
@cython.locals(text=str, at=word, letter=word, start=word)
cdef str _filled(Machine m, word template, word arguments)
cdef bint _is_fixed_point(str template, word at) except -1

cdef word _print(Machine m, str text) except? -1

@cython.locals(text=str)
cdef word _write(Machine m, bint quoted, str ending) except? -1

cpdef word write(Machine m) except? -1
cpdef word writeln(Machine m) except? -1
cpdef word writeq(Machine m) except? -1
cpdef word nl(Machine m) except? -1
cpdef word put_char(Machine m) except? -1

@cython.locals(is_short=bint)
cpdef word tab(Machine m) except? -1

cpdef word format_alone(Machine m) except? -1
cpdef word format_(Machine m) except? -1

@cython.locals(form=word)
cpdef word format_to(Machine m) except? -1

@cython.locals(reader=FactReader)
cdef word _read(Machine m, str text) except? -1

cdef word _term_text(Machine m, word form) except? -1

cpdef word term_to_atom(Machine m) except? -1
cpdef word term_string(Machine m) except? -1
