"""The English for a value that a goal leaves open, made from the name that its author gave it."""

import re
from collections.abc import Mapping
from typing import Any, cast

from kb.templates import Field, parse_template
from kb.terms import Compound, Term, Var
from kb.value_formats import plural_of

PEOPLE = frozenset(("person", "who", "whom", "someone", "somebody", "anyone", "other"))
NOT_NOUNS = frozenset(
    {"what", "thing", "something", "anything", "first", "second", "third", "one", "left", "right"}
    | {"from", "how", "where", "when", "why", "new", "old"}
)
QUANTITIES = frozenset(("amount", "value", "number", "years", "count", "sum", "total"))
SHORTEST_NOUN = 3  # letters
ARTICLE = r"\b(?:[Aa]n?|[Tt]he) "
UNIT = re.compile(r" (?!(?:is|was|has|as|does|plus|times|less)\b)(?:\w+s|children|people)\b")
RELATION = re.compile(r" is (an?|the) ((?:[\w-]+ ){1,3})of ")  # as in " is an uncle of "
ATTRIBUTE = re.compile(r"[Tt]he ((?:[\w-]+ ){1,4})of ")  # as in "The age of "


def noun_of(name: str) -> str:
    """Return `monthly income` for `MonthlyIncome2`, and nothing for a name such as `X`."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    noun = " ".join(words).lower()
    return noun if len(noun) >= SHORTEST_NOUN and noun not in NOT_NOUNS else ""


def open_words(
    before: str, field: Field, after: str, value: Var, some: str, met: dict[Var, str]
) -> tuple[str, str]:
    """Return the fixed words to put before an open field, and the words for the field.

    `some` is a word such as `any`. `met` has what to call the variables that were spoken of before.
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
    if not noun and some in ("some", "any"):
        return before, "something"
    return before, f"{some} {noun or 'value'}"


def none_known(goal: Term, template: str, values: Mapping[str, Any]) -> str | None:
    """Return a sentence such as "no parent of {Child} is known", if the goal is of that sort.

    That takes a noun: the predicate's name, or one from a template such as "A is an uncle of B".
    """
    pieces = parse_template(template, tuple(values))
    if len(pieces) != 5 or len(values) != 2 or not isinstance(goal, Compound):
        return None
    before, first, between, second, after = cast("tuple[str, Field, str, Field, str]", pieces)
    is_open = [isinstance(values[each.name], Var) for each in (first, second)]
    one, other = map(_braced, (first, second))
    if not (before or after) and (found := RELATION.fullmatch(between)):
        noun = found[2].strip()
        if is_open[0]:
            is_same = values[first.name] is values[second.name]
            whose = "" if is_open[1] else f" of {other}"
            return None if is_same else f"no {noun}{whose} is known"
        if not is_open[1]:
            return f"{one} is not known to be {found[1]} {noun} of {other}"
        article = found[1] if found[1] != "the" else "an" if noun[0] in "aeiou" else "a"
        return f"{one} is not known to be {article} {noun}"
    if is_open.count(True) != 1:
        return None
    if is_open[1] and (between, after) == (" is ", "") and (found := ATTRIBUTE.fullmatch(before)):
        return f"no {found[1]}of {one} is known"
    wanted, given = (first, other) if is_open[0] else (second, one)
    noun, sought = goal.functor.replace("_", " "), noun_of(wanted.name)
    is_measure = sought in QUANTITIES and re.search(rf"{ARTICLE}{re.escape(noun)}\b", template)
    return f"no {noun} of {given} is known" if sought == noun or is_measure else None


def _braced(field: Field) -> str:
    return field.written if field.written.startswith("{") else f"{{{field.name}}}"
