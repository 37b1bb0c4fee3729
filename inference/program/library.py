"""The files of the bundled library, and which of them exports what."""

import os
import re
from functools import cache

from kb.clauses import Key
from kb.sources import rules_folder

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
