"""An explanation as JSON text, in a fraction of the time that encoding its `to_json()` takes.

A test holds the two to the same text.
"""

import re
from functools import lru_cache
from json.encoder import encode_basestring
from typing import Any

import cython

from inference.explain.explanation import MOST_NODES, Explanation, Proof
from inference.explain.sentences import COMPARISON, MOST_KEPT
from kb.numerals import DecimalFraction
from kb.operators import Operators
from kb.terms import Compound

if not cython.compiled:
    from inference.explain.everyday import write_everyday

DEEPEST = 100  # levels, each of which takes a frame of the stack
COMPARISONS = frozenset(("<", ">", "=<", ">=", "=:=", "=\\=", "is"))
STANDARD = Operators().uses


def serialised(root: Explanation) -> str | None:
    """Return the text, or None for a tree that is too large, too deep or too odd for this way."""
    wording = root.wording
    if wording.named or wording.people:
        return None
    uses = wording.operators.uses
    for name in COMPARISONS:
        if uses.get(name) != STANDARD[name]:
            return None
    pieces: list[str] = []
    return "".join(pieces) if _write(root, uses, pieces, DEEPEST) else None


def _write(node: Any, uses: Any, pieces: list[str], levels: int) -> bool:
    if not levels or len(pieces) > MOST_NODES:
        return False
    own = node.__dict__
    if "certainty" in own:
        return False
    kind, goal, source, template = own["kind"], own["goal"], own["source"], own["template"]
    everyday = _goal(goal, uses)
    written = encode_basestring(everyday or node.written)
    if type(node) is not Proof or kind == "absent":
        text = encode_basestring(node.text)
    elif template is None:
        text = written if everyday else encode_basestring(node.text)
    else:
        text = encode_basestring(_sentence(template, own["values"], uses) or node.text)
    holds = "true" if node.holds else "false"
    place = "null" if source is None else encode_basestring(source)
    pieces.append(
        f'{{"holds": {holds}, "kind": "{kind}", "goal": {written}, "text": {text}, '
        f'"source": {place}, "because": ['
    )
    is_first = True
    for each in own["because"]:
        if not is_first:
            pieces.append(", ")
        is_first = False
        if not _write(each, uses, pieces, levels - 1):
            return False
    pieces.append(f'], "note": {encode_basestring(own["note"])}}}' if own["note"] else "]}")
    return True


def _goal(goal: Any, uses: Any) -> str | None:
    if type(goal) is not Compound:
        return None
    if goal.functor not in COMPARISONS or len(goal.args) != 2:
        return write_everyday(goal, uses, True, 1200)
    left = write_everyday(goal.args[0], uses, True, COMPARISON - 1)
    right = write_everyday(goal.args[1], uses, True, COMPARISON - 1)
    return f"{left} {goal.functor} {right}" if left and right else None


def _sentence(template: str, values: Any, uses: Any) -> str | None:
    words = list(_pieces(template, tuple(values)))
    for place in range(1, len(words), 2):
        value = values[words[place]]
        if type(value) is str:
            words[place] = value
        elif type(value) is int or type(value) is DecimalFraction:
            if (number := write_everyday(value, uses, False, 1200)) is None:
                return None
            words[place] = number
        else:
            return None
    return "".join(words)


@lru_cache(maxsize=MOST_KEPT)
def _pieces(template: str, known: tuple[str, ...]) -> list[str]:
    """Return a sentence's fixed parts, with a known word between each two."""
    return re.split(rf"\b({'|'.join(map(re.escape, known))})\b", template) if known else [template]
