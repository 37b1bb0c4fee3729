"""Sentences that are put together from phrases, and are spoken only when someone reads them.

They stay in parts until then, since a view names a person in full only the first time.
"""

from collections.abc import Sequence
from typing import TypeAlias

from inference.explain.builtin_sentences import Phrase
from inference.explain.explanation import Explanation
from inference.explain.tallies import tally
from inference.explain.wording import Wording
from kb.templates import Field
from kb.terms import Compound, Term

Words: TypeAlias = list[str | Phrase]


def spoken(words: Words, wording: Wording) -> str:
    """Return some words as a sentence. Only the first phrase keeps its capital."""
    pieces: list[str] = []
    for part in words:
        if isinstance(part, str):
            pieces.append(part)
        elif pieces or "Denied" in part.values:
            pieces.append(wording.value(part))
        else:
            pieces.append(wording.sentence(part.goal, part.template, part.values))
    return "".join(pieces)


def denied(phrase: Phrase) -> Phrase:
    """Return the phrase that says that another does not hold."""
    if phrase.negative:
        return Phrase(phrase.goal, phrase.negative, phrase.values)
    return Phrase(phrase.goal, None, {"Denied": phrase})


def value_words(value: Term, like: Field | None = None) -> Phrase:
    """Return a value, in the format of the field that it is compared with."""
    if like is not None and like.format:
        return Phrase(value, like.written, {like.name: value})
    return Phrase(value, "{A}", {"A": value})


def phrase_of(node: Explanation) -> Phrase:
    """Return the phrase of a step that held."""
    if node.kind == "absent" and isinstance(node.goal, Compound):
        return denied(Phrase(node.goal.args[0], node.template, node.values, node.negative))
    if node.template is None and "Gathered" in node.values:
        return tally(node.goal, node.values["Gathered"], [each.goal for each in node.because])
    return Phrase(node.goal, node.template, node.values)


def joined(items: Sequence[Words], link: str = ", ", last: str = " and ") -> Words:
    """Return `a, b and c`."""
    words: Words = []
    for number, item in enumerate(items, 1):
        if number > 1:
            words.append(last if number == len(items) else link)
        words += item
    return words


def distinct(items: Sequence[Words]) -> list[Words]:
    """Return some sentences without their repeats."""
    found: list[Words] = []
    for item in items:
        if item not in found:
            found.append(item)
    return found
