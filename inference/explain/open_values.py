"""The English for a value that a goal leaves open, made from the name that its author gave it."""

import re
from collections.abc import Mapping
from typing import Any

from kb.templates import Field, fields_of
from kb.terms import Compound, Term, Var
from kb.value_formats import plural_of

PEOPLE = frozenset(("person", "who", "whom", "someone", "somebody", "anyone", "other"))
THINGS = frozenset(("what", "thing", "something", "anything"))
QUANTITIES = frozenset(("amount", "value", "number", "years", "count", "sum", "total"))
SHORTEST_NOUN = 3  # letters
ARTICLE = r"\b(?:[Aa]n?|[Tt]he) "
UNIT = re.compile(r" (?!(?:is|was|has|as|does|plus|times|less)\b)(?:\w+s|children|people)\b")


def noun_of(name: str) -> str:
    """Return `monthly income` for `MonthlyIncome2`, and nothing for a name such as `X`."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    noun = " ".join(words).lower()
    return noun if len(noun) >= SHORTEST_NOUN and noun not in THINGS else ""


def open_words(
    before: str, field: Field, after: str, value: Var, some: str, met: dict[Var, str]
) -> tuple[str, str]:
    """Return the fixed words to put before an open field, and the words for the field.

    `some` is `some` or `any`. `met` has what to call the variables that were spoken of before.
    """
    noun = noun_of(field.name)
    if value in met:
        return before, met[value]
    met[value] = "that person" if noun in PEOPLE else f"that {noun or 'value'}"
    if field.format == "plural" or (before.strip() and UNIT.match(after) and noun not in PEOPLE):
        met[value] = "that number"
        unit = f" {plural_of(field)}" if field.format == "plural" and field.options else ""
        return before, f"{some} number of{unit}"
    if noun and (named := re.search(rf"(?:{ARTICLE})?\b{re.escape(noun)} $", before)):
        return before[: named.start()], f"{some} {noun}"  # as in "on the square Square"
    if re.search(rf"{ARTICLE}$", before):
        return before, noun or "value"
    if noun in PEOPLE:
        return before, f"{some}one"
    return before, f"{some} {noun or 'value'}"


def none_known(goal: Term, template: str, values: Mapping[str, Any]) -> str | None:
    """Return a sentence such as "no parent of {Child} is known", if the goal is of that sort.

    That takes a predicate whose name is a noun for its one open argument.
    """
    if not isinstance(goal, Compound) or len(goal.args) != 2 or len(values) != 2:
        return None
    wanted = [name for name, value in values.items() if isinstance(value, Var)]
    if len(wanted) != 1 or len({each.name for each in fields_of(template, tuple(values))}) != 2:
        return None
    (given,) = values.keys() - wanted
    noun, sought = goal.functor.replace("_", " "), noun_of(wanted[0])
    is_measure = sought in QUANTITIES and re.search(rf"{ARTICLE}{re.escape(noun)}\b", template)
    return f"no {noun} of {{{given}}} is known" if sought == noun or is_measure else None
