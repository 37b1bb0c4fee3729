"""What is known of the bundled library without loading it, such as which file exports what."""

import os
import re
from collections.abc import Sequence
from functools import cache

from inference.program.builtin_registry import find_builtin
from kb.clauses import Key, operands
from kb.reader import Syntax, read_term
from kb.sources import bundled_source, rules_folder
from kb.terms import Compound, Term

EXPORT = re.compile(r"(?:'([^']+)'|\((\S+?)\)|(\w+))(//?)(\d+)")
# Libraries of SWI-Prolog whose predicates are all here, but in files of other names.
BUILT_IN = frozenset(
    {"system", "apply_macros", "gensym", "time", "when", "prolog_stack"}
    | {"ansi_term", "edinburgh", "listing", "readln", "writef"}
    | {"pio", "porter_stem", "tty"}
)
# The predicates of the ISO standard, which no program may redefine.
STANDARD = """
    ,/2 ;/2 |/2 ->/2 *->/2 \\+/1 !/0 :/2 true/0 fail/0 false/0 catch/3 throw/1 once/1 repeat/0
    =/2 \\=/2 ==/2 \\==/2 @</2 @>/2 @=</2 @>=/2 compare/3 is/2 </2 >/2 =</2 >=/2 =:=/2 =\\=/2
    var/1 nonvar/1 atom/1 number/1 atomic/1 compound/1 callable/1 integer/1 float/1 ground/1
    functor/3 arg/3 =../2 copy_term/2 term_variables/2 unify_with_occurs_check/2 subsumes_term/2
    acyclic_term/1 sort/2 keysort/2 findall/3 bagof/3 setof/3 clause/2 current_predicate/1
    asserta/1 assertz/1 retract/1 retractall/1 abolish/1 dynamic/1 discontiguous/1 multifile/1
    initialization/1 atom_length/2 atom_concat/3 sub_atom/5 atom_chars/2 atom_codes/2 char_code/2
    number_chars/2 number_codes/2 op/3 current_op/3 char_conversion/2 current_char_conversion/2
    set_prolog_flag/2 current_prolog_flag/2 halt/0 halt/1 open/3 open/4 close/1 close/2
    current_input/1 current_output/1 set_input/1 set_output/1 flush_output/0 flush_output/1
    stream_property/2 set_stream_position/2 at_end_of_stream/0 at_end_of_stream/1 nl/0 nl/1
    get_char/1 get_char/2 peek_char/1 peek_char/2 put_char/1 put_char/2 get_code/1 get_code/2
    peek_code/1 peek_code/2 put_code/1 put_code/2 get_byte/1 get_byte/2 peek_byte/1 peek_byte/2
    put_byte/1 put_byte/2 read/1 read/2 read_term/2 read_term/3 write/1 write/2 writeq/1 writeq/2
    write_canonical/1 write_canonical/2 write_term/2 write_term/3
"""
PROTECTED = frozenset(
    (name, int(arity)) for name, _, arity in (item.rpartition("/") for item in STANDARD.split())
) | {("call", arity) for arity in range(1, 9)}
COMPARISONS = "= \\= == \\== @< @> @=< @>= < > =< >= =:= =\\= dif"
TYPE_TESTS = "var nonvar atom number atomic compound callable integer float string ground is_list"
# The bundled predicates that only test their arguments, and so may stand in rules that are tabled
# without being asked
TESTS = frozenset(
    {("true", 0), ("fail", 0), ("false", 0), ("compare", 3), ("memberchk", 2), ("member", 2)}
    | {(name, 2) for name in COMPARISONS.split()}
    | {(name, 1) for name in TYPE_TESTS.split()}
)
FIXED_TESTS = TESTS & PROTECTED  # no program can change what these mean


@cache
def exports() -> dict[Key, str]:
    """Return the file, without `.pl`, of each predicate that loads on first use."""
    return {key: file for file in files() for key in _exported_by(file)}


def file_of(key: Key) -> str | None:
    """Return the file that exports a predicate. Only headers that spell its name are parsed."""
    spelling = (file for file, header in _headers().items() if key[0] in header)
    return next((file for file in spelling if key in _exported_by(file)), None)


@cache
def _exported_by(file: str) -> list[Key]:
    return [
        (quoted or symbol or word, int(arity) + (2 if slash == "//" else 0))
        for quoted, symbol, word, slash, arity in EXPORT.findall(_headers()[file])
    ]


@cache
def _headers() -> dict[str, str]:
    """Return the text of each file's export list."""
    folder, found = os.path.join(rules_folder(), "library"), {}
    for file in files():
        with open(os.path.join(folder, f"{file}.pl"), "rb", buffering=0) as source:
            directive = source.read().partition(b":- module(")[2].partition(b").")[0]
        found[file] = directive.partition(b"[")[2].decode()
    return found


@cache
def files() -> tuple[str, ...]:
    names = os.listdir(rules_folder() / "library")
    return tuple(sorted(name[:-3] for name in names if name.endswith(".pl")))


@cache
def _declared_in(file: str) -> dict[Key, Sequence[Term]]:
    """Read only a library file's meta_predicate declarations, since loading it costs far more."""
    text = bundled_source(f"library/{file}.pl").text
    return {
        (head.functor, len(head.args)): head.args
        for heads in re.findall(r"(?ms)^:- meta_predicate\b(.*?)\.$", text)
        for head in operands(read_term(heads, Syntax()).term, ",")
        if isinstance(head, Compound)
    }


def bundled_marks(key: Key) -> Sequence[Term] | None:
    """Return which arguments of a bundled predicate are goals, or None if there is no such one."""
    if key[0] == "call" and key[1]:
        return (key[1] - 1,)
    if key == ("\\+", 1):
        return (0,)
    if file := file_of(key):
        return _declared_in(file).get(key, ())
    entry = find_builtin(key)
    return entry.meta if entry else None
