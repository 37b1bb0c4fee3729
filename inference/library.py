"""The files of the bundled library, and which of them exports what."""

import os
import re
from functools import cache

from inference.bodies import Key
from kb.sources import rules_folder

HEADER = re.compile(r"^:- module\(\w+,\s*\[(.*?)\]\s*\)\.", re.DOTALL | re.MULTILINE)
EXPORT = re.compile(r"(?:'([^']+)'|\((\S+?)\)|(\w+))(//?)(\d+)")
# Libraries of SWI-Prolog whose predicates are all here, but in files of other names.
BUILT_IN = frozenset(
    {"system", "apply_macros", "gensym", "time", "when", "prolog_stack"}
    | {"ansi_term", "edinburgh", "listing", "readln", "writef"}
    | {"pio", "porter_stem", "tty"}
)


@cache
def exports() -> dict[Key, str]:
    """Return the file, without `.pl`, of each predicate that loads on first use."""
    found = {}
    for file in files():
        with open(rules_folder() / "library" / f"{file}.pl", encoding="utf-8") as source:
            header = HEADER.search(source.read())
        for quoted, symbol, word, slash, arity in EXPORT.findall(header[1] if header else ""):
            found[quoted or symbol or word, int(arity) + (2 if slash == "//" else 0)] = file
    return found


@cache
def files() -> tuple[str, ...]:
    names = os.listdir(rules_folder() / "library")
    return tuple(sorted(name[:-3] for name in names if name.endswith(".pl")))
