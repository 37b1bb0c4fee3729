"""Builtins that classify characters: `char_type/2` and `code_type/2`."""

import sys
from collections.abc import Callable, Iterator

from inference.errors import instantiation_error, type_error
from inference.program.builtin_registry import Result, Row, builtin
from inference.runtime.argument_checks import need_character
from kb.char_type_classes import CLASSES, HEXADECIMAL, INVERSES, PARTNERS, WEIGHTS
from kb.terms import Compound, Term, Var

WITHIN_ASCII = {
    "ascii",
    "white",
    "digit",
    "xdigit",
    "end_of_line",
    "newline",
    "period",
    "quote",
    "paren",
}


Spelling = Callable[[str], Term]


def _argument(name: str, char: str, spell: Spelling) -> Term | None:
    if name in WEIGHTS:
        return WEIGHTS[name](char)
    partner = PARTNERS[name](char)
    return None if partner is None else spell(partner)


def _candidates(name: str) -> Iterator[str]:
    """Return the characters to try for a character class: ASCII, or else all of Unicode."""
    return map(chr, range(128 if name in WITHIN_ASCII else sys.maxunicode + 1))


def _classes_of(char: str, spell: Spelling) -> list[Row]:
    rows: list[Row] = [(None, name) for name, test in CLASSES.items() if test(char)]
    for name in (*PARTNERS, *WEIGHTS):
        if (argument := _argument(name, char, spell)) is not None:
            rows.append((None, Compound(name, (argument,))))
    return rows


def _with_argument(char: str | None, name: str, given: Term, spell: Spelling) -> Result:
    if name in INVERSES and not isinstance(given, Var):
        partner = need_character(given)
        other = INVERSES[name](partner)
        if char is not None:
            return char == other or PARTNERS[name](char) == partner
        return other is not None and (spell(other), None)
    if char is not None:
        argument = _argument(name, char, spell)
        return argument is not None and (None, Compound(name, (argument,)))
    candidates = HEXADECIMAL if name in ("digit", "xdigit") else _candidates(name)
    rows = (
        (spell(each), Compound(name, (argument,)))
        for each in candidates
        if (argument := _argument(name, each, spell)) is not None
        and (isinstance(given, Var) or argument == given)
    )
    if name not in WITHIN_ASCII:
        return rows
    return [*rows] if isinstance(given, Var) else next(rows, False)


def _classify(character: Term, kind: Term, spell: Spelling) -> Result:
    if character == -1 or character == "end_of_file":
        return None, "end_of_file"
    char = None if isinstance(character, Var) else need_character(character)
    if isinstance(kind, str) and kind in CLASSES:
        if char is not None:
            return CLASSES[kind](char)
        if kind == "end_of_file":
            return -1 if spell is ord else kind, None
        return ((spell(each), None) for each in filter(CLASSES[kind], _candidates(kind)))
    match kind:
        case Compound(name, (given,)) if name in PARTNERS or name in WEIGHTS:
            return _with_argument(char, name, given, spell)
        case Var():
            if char is None:
                raise instantiation_error()
            return _classes_of(char, spell)
    raise type_error("char_type", kind)


@builtin("char_type(?Character, ?Type)", pure=True)
def char_type(character: Term, kind: Term) -> Result:
    """Character is of Type, such as `alpha`, `space`, `digit(Weight)` or `upper(Lower)`."""
    return _classify(character, kind, str)


@builtin("code_type(?Code, ?Type)", pure=True)
def code_type(code: Term, kind: Term) -> Result:
    """Code is of Type, as in char_type/2."""
    return _classify(code, kind, ord)
