cimport cython

from inference.kernel.area cimport argument, box_kind, new_list, push, skip_list
from inference.kernel.constants.cells cimport Atom, FastPath, Header, Tag, TextForm
from inference.kernel.constants.words cimport word
from inference.kernel.goals cimport current_goal, enter_library
from inference.kernel.machine cimport Machine, call_arg, unify
from inference.kernel.terms.boxed_values cimport box_float, box_text, unbox_text

cdef word MAX_DIGITS
cdef word UNKNOWN, INVALID, MAX_SCANNED

cdef bint is_unbound(Machine m, word number) except -1

@cython.locals(text=str)
cdef str atomic_text(Machine m, word cell)

@cython.locals(name=str)
cdef word code_of(Machine m, word cell) except? -1

cdef bint is_short_list(Machine m, word cell) except -1

cdef str list_text(Machine m, word cell)

cdef str strict_text(Machine m, word cell)

@cython.locals(code=word)
cdef word text_cell(Machine m, str text, word form) except? -1

cdef word unify_text(Machine m, word number, str text, word form) except? -1
cdef word unify_integer(Machine m, word number, word value) except? -1

@cython.locals(is_spelled=bint)
cdef str _list_or_string(Machine m, word cell)

cdef word _relate_to_list(Machine m, word whole, word parts) except? -1
cpdef word atom_codes(Machine m) except? -1
cpdef word atom_chars(Machine m) except? -1
cpdef word string_codes(Machine m) except? -1
cpdef word string_chars(Machine m) except? -1

@cython.locals(known=word)
cdef word _convert(Machine m, word first, word second) except? -1

cpdef word atom_string(Machine m) except? -1
cpdef word string_to_atom(Machine m) except? -1

@cython.locals(code=word, value=word, digits=word, point=word, place=word)
cdef word _parse_number(Machine m, str text) except? -1

@cython.locals(cell=word)
cdef word _unify_number(Machine m, word number, str text) except? -1

cdef word _relate_number(Machine m, word form) except? -1
cpdef word number_codes(Machine m) except? -1
cpdef word number_chars(Machine m) except? -1
cpdef word number_string(Machine m) except? -1
cdef bint _starts_with_letter(str text) except -1

@cython.locals(text=str)
cpdef word atom_number(Machine m) except? -1

cpdef word name(Machine m) except? -1

@cython.locals(text=str)
cpdef word atom_length(Machine m) except? -1

cpdef word char_code(Machine m) except? -1
cpdef word string_code(Machine m) except? -1
cdef word _change_case(Machine m, bint to_upper, word form) except? -1
cpdef word upcase_atom(Machine m) except? -1
cpdef word downcase_atom(Machine m) except? -1
cpdef word string_upper(Machine m) except? -1
cpdef word string_lower(Machine m) except? -1

cdef word _concatenate(Machine m, word form) except? -1
cpdef word atom_concat(Machine m) except? -1
cpdef word string_concat(Machine m) except? -1
cdef word _count(Machine m, word number) except? -1
cdef word _for_each(Machine m, word number, word low, word high) except? -1

@cython.locals(size=word)
cdef word _substring(Machine m, word form) except? -1

cpdef word sub_atom(Machine m) except? -1
cpdef word sub_string(Machine m) except? -1

@cython.locals(size=word)
cdef word _join(Machine m, str separator, word result) except? -1

cpdef word concatenate(Machine m) except? -1
cdef word _unify_parts(Machine m, word number, list parts, word form) except? -1
cpdef word join_or_split(Machine m) except? -1

@cython.locals(start=word, place=word)
cpdef word split_string(Machine m) except? -1
