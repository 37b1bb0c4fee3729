"""The classes of characters."""

import sys
import unicodedata
from collections.abc import Callable, Iterator

from inference.builtins.atoms import lower, upper
from inference.builtins.texts import need_character
from inference.errors import instantiation_error, type_error
from inference.program.builtins import Result, Row, builtin
from kb import characters
from kb.terms import Compound, Term, Var

NO_BREAK = "\x1c\x1d\x1e\x1f\x85\xa0\u2007\u202f"  # space to Python, but not to C
HEXADECIMAL = "0123456789abcdefABCDEF"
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
BRACKETS = {"(": ")", "[": "]", "{": "}"}


def _is_alnum(char: str) -> bool:
    return char.isalpha() or unicodedata.category(char) in ("Nd", "Nl", "Mc")


def _is_alpha(char: str) -> bool:
    return char.isalpha() or (char > "9" and _is_alnum(char))


def _is_space(char: str) -> bool:
    return char.isspace() and char not in NO_BREAK


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Zl", "Zp")


def _is_printable(char: str) -> bool:
    return unicodedata.category(char) not in ("Cc", "Zl", "Zp", "Cs", "Cn")


def _is_graphic(char: str) -> bool:
    return _is_printable(char) and not _is_space(char)


CLASSES: dict[str, Callable[[str], bool]] = {
    "alnum": _is_alnum,
    "alpha": _is_alpha,
    "csym": lambda char: char == "_" or _is_alnum(char),
    "csymf": lambda char: char == "_" or _is_alpha(char),
    "prolog_var_start": characters.starts_variable,
    "prolog_atom_start": lambda char: char.isidentifier() and not characters.starts_variable(char),
    "prolog_identifier_continue": characters.is_word_character,
    "prolog_symbol": characters.is_symbol_character,
    "decimal": str.isdecimal,
    "ascii": str.isascii,
    "white": " \t".__contains__,
    "cntrl": _is_control,
    "digit": "0123456789".__contains__,
    "space": _is_space,
    "print": _is_printable,
    "graph": _is_graphic,
    "lower": str.islower,
    "upper": str.isupper,
    "punct": lambda char: _is_graphic(char) and not _is_alnum(char),
    "end_of_file": lambda _: False,
    "end_of_line": "\n\v\f\r".__contains__,
    "newline": "\n".__eq__,
    "period": ".!?".__contains__,
    "quote": "'\"`".__contains__,
}
# What goes with a character in a class that has an argument, or None if it is not of that class.
PARTNERS: dict[str, Callable[[str], str | None]] = {
    "upper": lambda char: lower(char) if char.isupper() else None,
    "lower": lambda char: upper(char) if char.islower() else None,
    "to_lower": upper,
    "to_upper": lower,
    "paren": BRACKETS.get,
}
WEIGHTS: dict[str, Callable[[str], int | None]] = {
    "digit": lambda char: int(char) if "0" <= char <= "9" else None,
    "xdigit": lambda char: int(char, 16) if char in HEXADECIMAL else None,
    "decimal": lambda char: unicodedata.decimal(char, None),
}
# The character that goes with a partner.
INVERSES: dict[str, Callable[[str], str | None]] = {
    "upper": PARTNERS["lower"],
    "lower": PARTNERS["upper"],
    "to_lower": lower,
    "to_upper": upper,
    "paren": {close: start for start, close in BRACKETS.items()}.get,
}
Spelling = Callable[[str], Term]


def _argument(name: str, char: str, spell: Spelling) -> Term | None:
    if name in WEIGHTS:
        return WEIGHTS[name](char)
    partner = PARTNERS[name](char)
    return None if partner is None else spell(partner)


def ascii_tables(outside: int) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """Return a byte for each ASCII character in each class: its argument, or else `outside`."""
    letters = list(map(chr, range(128)))

    def arguments(name: str) -> bytes:
        found = (_argument(name, char, ord) for char in letters)
        return bytes(each if isinstance(each, int) else outside for each in found)

    plain = {
        name: bytes(outside * (not test(x)) for x in letters) for name, test in CLASSES.items()
    }
    return plain, {name: arguments(name) for name in (*PARTNERS, *WEIGHTS)}


def _candidates(name: str) -> Iterator[str]:
    """Yield the characters among which those of a class are."""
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
