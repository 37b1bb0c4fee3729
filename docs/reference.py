"""Write language/predicates.md from the predicates' own descriptions: `make reference`."""

import re
from pathlib import Path

from inference import Engine
from inference.program import library
from inference.program.builtin_registry import all_builtins

PAGE = Path(__file__).parent / "language/predicates.md"
HEADER = """# Predicates

Every built-in predicate, by theme. None needs an import.
In a mode line, `+` marks an argument that is given, `-` one that is found, `?` one that may be
either, `@` one that is only looked at, and `:` one that is taken in the caller's module.
`call/N` is built in for every N.
"""
# The library files and the modules of builtins whose predicates each section lists.
THEMES = {
    "Control": (
        "control comparisons coroutining dif lambda yall call_limits query_control succ tabling"
    ),
    "All solutions": "solutions bagof aggregate solution_sequences",
    "Terms": "terms occurs",
    "Numbers and chance": "numbers quintus random",
    "Atoms, strings and characters": (
        "text_conversion text_join_split strings char_type ctypes term_parsing"
    ),
    "Lists": "lists apply sort pairs option",
    "Sets, maps, heaps and graphs": "ordsets nb_set assoc rbtrees heaps ugraphs graphs",
    "The database and global variables": "clauses database reflection globals flag",
    "Interviews and certainty": "interview_builtins certainty",
    "Frames": "frames",
    "Family trees": "family_labels",
    "Grammars": "grammar dcg_basics dcg_high_order pure_input",
    "Reading and writing": "term_input character_io readutil term_output text_output listing csv",
    "Streams and files": "stream_control files",
    "Loading and declarations": "loading declarations expansion main",
    "Errors and messages": "error messages debug",
    "Rule tests": "builtins plunit",
    "Flags, time and statistics": "flags time_and_statistics date dates statistics",
    "For files from other systems": "ignored_declarations backcomp",
}
THEME_OF = {file: title for title, files in THEMES.items() for file in files.split()}
# The predicates that a reader looks for in another section than their file's.
LISTED_WITH = {
    "between": "solutions",
    "sort": "sort",
    "msort": "sort",
    "keysort": "sort",
    "normalize_space": "strings",
    "term_string": "strings",
}
PUBLIC = [each for each in Engine().predicates() if each.builtin]


def theme(predicate):
    key = predicate.name, predicate.arity
    if predicate.name in LISTED_WITH:
        return THEME_OF[LISTED_WITH[predicate.name]]
    if key in library.exports():
        return THEME_OF[library.exports()[key]]
    return THEME_OF[all_builtins()[key].function.__module__.rpartition(".")[2]]


def page():
    sections = {title: {} for title in THEMES}
    for predicate in PUBLIC:
        text = " ".join(predicate.doc.text.split())
        modes = sections[theme(predicate)].setdefault((predicate.name, text), [])
        modes.append(f"`{predicate.doc.mode_line}`")
    lines = [HEADER]
    lines += [f"- [{title}](#{'-'.join(re.findall('[a-z]+', title.lower()))})" for title in THEMES]
    lines.append("")
    for title, entries in sections.items():
        lines += [f"## {title}", ""]
        lines += [f"- {', '.join(modes)}: {text}" for (_, text), modes in entries.items()] + [""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
