"""The short cut for plain ground facts, such as `road(oslo, 'Bergen', 463.5).`

It accepts less than the grammar does, and gives the same term for whatever it accepts.
"""

import re

from kb.characters import is_word, starts_variable
from kb.numerals import parse_numeral
from kb.reader.syntax import text_term
from kb.terms import Compound, Term

# Words outside ASCII get through the pattern on trust, and are checked when they are converted.
_WORD = r"[^\0-`{-\177][^\0-/:-@\[-^`{-\177]*+"
_ARGUMENT = rf"""{_WORD}|-?[0-9]{{1,18}}+(?:\.[0-9]++)?|'[^'\\\n]*+'|"[^"\\\n]*+\""""
FACT = re.compile(
    rf"\s*+(?P<comments>(?:%.*+\s*+)*+)(?P<name>{_WORD})"
    rf"\((?P<arguments>(?: *+(?:{_ARGUMENT}) *+(?:,(?! *\))|(?=\))))++)\)\.(?![^\s%])"
)


def plain_fact(name: str, inside: str, double_quotes: str, exact: bool = False) -> Compound | None:
    """Return the term for the parts of a match of FACT, or None if the grammar must decide."""
    if not name.isascii() and not _is_name(name):
        return None
    if "'" in inside or '"' in inside:
        words = re.findall(r"""'[^']*'|"[^"]*"|[^, ]+""", inside)
    else:
        words = inside.replace(" ", "").split(",")
    arguments: list[Term] = []
    for word in words:
        if word >= "a":
            if not word.isascii() and not _is_name(word):
                return None
            arguments.append(word)
        elif word >= "-":
            if "." not in word:
                arguments.append(int(word))
            elif exact:
                size = parse_numeral(word.removeprefix("-"), exact)
                arguments.append(-size if word[0] == "-" else size)
            else:
                arguments.append(float(word))
        elif word >= "'":
            arguments.append(word[1:-1])
        else:
            arguments.append(text_term(word[1:-1], double_quotes))
    return Compound(name, tuple(arguments))


def _is_name(word: str) -> bool:
    return is_word(word) and not starts_variable(word[0])
