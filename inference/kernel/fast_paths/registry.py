"""Which builtins have a fast path, and where it is."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from kb.clauses import Key

# By module: each predicate, and its function if that has another name.
TABLE = {
    "text": """atom_codes/2 atom_chars/2 string_codes/2 string_chars/2 atom_string/2
        string_to_atom/2 number_codes/2 number_chars/2 number_string/2 atom_number/2 name/2
        atom_length/2 string_length/2:atom_length char_code/2 string_code/3 upcase_atom/2
        downcase_atom/2 string_upper/2 string_lower/2 atom_concat/3 string_concat/3 sub_atom/5
        sub_string/5 split_string/4 atomic_list_concat/2:concatenate
        atomic_list_concat/3:join_or_split""",
    "characters": "char_type/2 code_type/2",
    "output": """write/1 writeln/1 writeq/1 nl/0 put_char/1 put/1:put_char tab/1
        format/1:format_alone format/2:format_ format/3:format_to term_to_atom/2 term_string/2""",
    "dates": "today/1 days_between/3 years_between/3",
    "predicates": "predicate_property/2 current_predicate/1",
}


def fast_path(key: Key) -> Callable[[Any], int] | None:
    """Return a builtin's fast path, importing its module only now, or None if it has none."""
    wanted = f"{key[0]}/{key[1]}"
    for module, entries in TABLE.items():
        for indicator, _, function in (entry.partition(":") for entry in entries.split()):
            if indicator == wanted:
                kernel = import_module(f"inference.kernel.fast_paths.{module}")
                found: Callable[[Any], int] = getattr(kernel, function or key[0])
                return found
    return None
