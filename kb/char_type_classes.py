"""The character types of char_type/2, and the conversion of case."""

import unicodedata
from collections.abc import Callable

from kb import syntax_characters

NO_BREAK = "\x1c\x1d\x1e\x1f\x85\xa0\u2007\u202f"  # space to Python, but not to C
HEXADECIMAL = "0123456789abcdefABCDEF"
BRACKETS = {"(": ")", "[": "]", "{": "}"}


def upper(text: str) -> str:
    """Return text in capitals, one character for one."""
    if text.isascii():
        return text.upper()
    return "".join(char if len(char.upper()) > 1 else char.upper() for char in text)


def lower(text: str) -> str:
    """Return text in small letters, one character for one."""
    return text.lower() if text.isascii() else "".join(char.lower()[0] for char in text)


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
    "prolog_var_start": syntax_characters.starts_variable,
    "prolog_atom_start": lambda char: (
        char.isidentifier() and not syntax_characters.starts_variable(char)
    ),
    "prolog_identifier_continue": syntax_characters.is_word_character,
    "prolog_symbol": syntax_characters.is_symbol_character,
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
