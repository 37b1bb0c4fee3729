"""A short cut through the writer, for the terms of which explanations are mostly made.

Those are names, numbers, and small calls and sums of them. A test holds the two to the same text.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from kb.characters import is_word, needs_quotes
from kb.numerals import DecimalFraction, show_number
from kb.operators import ARGUMENT_PRIORITY, INFIX, Uses
from kb.terms import Compound, Var
from kb.writer import quote

LEVELS = 6  # of a term that takes the short cut
SMALL = 1 << 62
SIGNS = frozenset("+-*/")


def write_everyday(
    term: Any, uses: Mapping[str, Uses], quoted: bool, priority: int, levels: int = LEVELS
) -> str | None:
    """Return a term as `kb.writer.show` spells it, with `_` for variables, or None if it is odd."""
    kind = type(term)
    if kind is Compound:
        name = term.functor
        if levels == 1:
            return None
        if name in uses:
            return _sum(term, uses, quoted, priority, levels) if name in SIGNS else None
        if not _is_bare(name):
            return None
        texts = []
        for part in term.args:
            if type(part) is int and -SMALL < part < SMALL:
                texts.append(str(part))
            elif type(part) is str and _is_bare(part):
                texts.append(part)
            elif text := write_everyday(part, uses, quoted, ARGUMENT_PRIORITY, levels - 1):
                texts.append(text)
            else:
                return None
        return f"{name}({', '.join(texts)})"
    if kind is int and -SMALL < term < SMALL:
        return str(term)
    if kind is DecimalFraction:
        return _decimal(*term.as_integer_ratio())
    if kind is str:
        return quote(term, "'", False) if quoted and needs_quotes(term) else str(term)
    if kind is float:
        return show_number(term)
    return "_" if kind is Var else None


def _sum(
    term: Compound, uses: Mapping[str, Uses], quoted: bool, priority: int, levels: int
) -> str | None:
    operator = uses[term.functor][INFIX]
    if len(term.args) != 2 or operator is None or operator.right == operator.priority:
        return None
    left = write_everyday(term.args[0], uses, quoted, operator.left, levels - 1)
    right = write_everyday(term.args[1], uses, quoted, operator.right, levels - 1)
    if str in map(type, term.args) or not left or not right or left[0] == "-" or right[0] == "-":
        return None
    if left.endswith("."):  # of a decimal that never ends, which would join the sign
        return None
    text = f"{left}{term.functor}{right}"
    return f"({text})" if operator.priority > priority else text


@lru_cache(maxsize=1024)
def _is_bare(name: str) -> bool:
    return is_word(name) and not needs_quotes(name)


@lru_cache(maxsize=256)
def _decimal(above: int, below: int) -> str:
    return show_number(DecimalFraction(above, below))
