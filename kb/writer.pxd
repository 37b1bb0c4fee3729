cimport cython

cdef int MAX_RECURSION, SAFEPOINT_STEPS, SHORT_ATOM
cdef int PUNCTUATION, INFIX_NAME, PREFIX_NAME, NAME, ARGUMENT, OPERAND, EQUAL_OPERAND
cdef int OTHER, WORD, SYMBOL, AFTER_MINUS
cdef object SHORT, MINUS_SHORT
cdef bytes ASCII_KINDS
cdef dict STANDARD_USES, NO_OPERATORS


cdef class Writer:
    cdef dict uses
    cdef object names, numeral
    cdef bint quoted, anonymous, numbervars, unicode_escapes, canonical
    cdef long long max_depth
    cdef str comma, bar, list_functor
    cdef list pieces, postponed
    cdef int levels, steps, last, after_prefix

    cdef int prepare(self, dict uses, object numeral, bint quoted) except -1
    @cython.final
    cdef int set_spacing(self) except -1
    @cython.final
    cdef str write(self, object term, int priority)
    @cython.final
    cdef str text(self)
    @cython.final
    cdef int add_text(self, str text) except -1
    @cython.final
    cdef int add_term(self, object term, int priority) except -1
    @cython.final
    @cython.locals(stack=list, role=int, priority=int, depth=Py_ssize_t)
    cdef int _write_postponed(self) except -1
    @cython.final
    @cython.locals(is_minus=bint)
    cdef int _token(self, int role, str text) except -1
    @cython.final
    cdef int _mark(self, str text) except -1
    @cython.final
    cdef bint _needs_space(self, int role, int first) except -1
    @cython.final
    cdef void _term(self, int role, object term, int priority, Py_ssize_t depth) except *
    @cython.locals(name=str, args=tuple)
    cdef int visit(self, int role, object term, int priority, Py_ssize_t depth) except -1
    @cython.final
    cdef int write_atom(self, int role, str name) except -1
    @cython.final
    cdef int write_digits(self, str digits) except -1
    @cython.final
    cdef int write_atomic(self, int role, object term) except -1
    @cython.final
    cdef str _leaf(self, object term)
    @cython.final
    cdef str _atom(self, str name)
    @cython.locals(place=Py_ssize_t)
    @cython.final
    cdef int write_compound(
        self, int role, str name, tuple args, int priority, Py_ssize_t depth
    ) except -1
    @cython.final
    cdef bint _special(
        self, int role, str name, tuple args, int priority, Py_ssize_t depth
    ) except -1
    @cython.locals(own=int, left=int, right=int, is_bracketed=bint)
    @cython.final
    cdef int _operation(
        self, int role, str name, object operator, tuple args, int priority, Py_ssize_t depth
    ) except -1
    @cython.locals(size=Py_ssize_t, shown=Py_ssize_t, place=Py_ssize_t)
    @cython.final
    cdef void write_list(self, object items, object tail, Py_ssize_t depth) except *
    @cython.final
    cdef int _list_cells(self, object items, object tail, Py_ssize_t depth) except -1


cpdef str quote(object text, str mark, bint unicode_escapes=*)
@cython.locals(writer=Writer)
cdef Writer new_writer(dict uses, object numeral, bint quoted)
cdef str _exact(object text)
cdef bint _is_plain_name(str name) except -1
cdef bint _needs_quotes(str name) except -1
cdef int _ascii_kind(int code) except -1
@cython.locals(before=int)
cdef bint _would_join(int last, int first) except -1
