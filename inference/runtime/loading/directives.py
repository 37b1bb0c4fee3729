"""The kinds of directive, for reading a source without running it."""

from kb.clauses import Key
from kb.terms import LIST_CELL


def _keys(arity: int, names: str) -> set[Key]:
    return {(name, arity) for name in names.split()}


LOADING = _keys(1, "consult reconsult ensure_loaded use_module reexport") | _keys(
    2, f"use_module reexport load_files {LIST_CELL}"
)
LOADING |= {("load_facts", 2), ("load_facts", 3)}
# Those that take any number of predicates, as one argument.
LISTING = ("dynamic", "discontiguous", "multifile", "thread_local", "table", "meta_predicate")
# They change only what the rest of the program means.
DECLARING = LOADING | _keys(1, " ".join(LISTING) + " export") | {("op", 3), ("set_prolog_flag", 2)}
# An interview's, unless the program has predicates of these names.
ASKABLE = {("askable", 2), ("askable", 3)}
# Written as facts, these are likely to be directives that lack their neck.
LOOKALIKES = (DECLARING - {("export", 1)}) | _keys(1, "initialization include style_check")
LOOKALIKES |= _keys(2, "module initialization")
NEEDS_NECK = "a directive needs :- before it"
# What the condition of an `:- if` may call while nothing is to be run.
HARMLESS = (
    _keys(0, "true fail false")
    | _keys(1, "current_predicate exists_source exists_file current_module")
    | _keys(2, "current_prolog_flag = \\= == \\== < > =< >= =:= =\\= @< @> @=< @>=")
    | {("current_op", 3)}
)
