"""Hints for a goal that fails: the goals close to it that do hold."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from inference.explain.wording import Wording
from kb.terms import Compound, Number, String, Term, Var

MOST_VALUES = 5000  # that are compared with an argument
FEW = 20  # likewise, for each of many rows
MOST_SWAPPED = 4  # arguments, among which two are tried the other way round
ValueFinder = Callable[[Term, Var, int], list[Term]]  # so many values of a variable in a goal


class Hint(NamedTuple):
    """A remark, which may say that the goal is `known` with another value."""

    text: str | None = None
    known: Term | None = None


def near_miss(
    goal: Term, answers: ValueFinder, wording: Wording, row: Sequence[Term] | None, *, is_fact: bool
) -> Hint:
    """Return a hint at a misspelt name, swapped arguments or, for a fact, another value.

    The values in `row` came from the data, so they are not suspected of being typing mistakes, and
    other rows are not searched.
    """
    if not isinstance(goal, Compound):
        return Hint()
    given = [place for place, part in enumerate(goal.args) if not isinstance(part, Var)]
    suspect = [place for place in given if not isinstance(goal.args[place], Compound | list)]
    is_flat = suspect == given
    if row is not None:
        keys = [place for place in given if goal.args[place] in row] or given[:1]
        suspect = [place for place in suspect if place not in keys]
    others: list[Term] = []
    for place in suspect:
        free = Var()
        others = answers(_with(goal, {place: free}), free, MOST_VALUES if row is None else FEW)
        for other in others:
            if _is_alike(goal.args[place], other):
                meant = wording.goal(_with(goal, {place: other}), labelled=True)
                return Hint(f"did you mean {wording.write(other, labelled=True)}? {meant} holds")
    for swapped in _swaps(goal) if row is None else ():
        if answers(swapped, Var(), 1):
            return Hint(f"it holds the other way round: {wording.goal(swapped, labelled=True)}")
    if is_fact and is_flat and len(given) > 1 and len(others) == 1:
        return Hint(known=_with(goal, {suspect[-1]: others[0]}))
    return Hint()


def _with(goal: Compound, changes: dict[int, Term]) -> Compound:
    return Compound(goal.functor, tuple(changes.get(*each) for each in enumerate(goal.args)))


def _swaps(goal: Compound) -> Iterator[Compound]:
    given = [each for each in enumerate(goal.args[:MOST_SWAPPED]) if not isinstance(each[1], Var)]
    for (first, early), (second, late) in combinations(given, 2):
        yield _with(goal, {first: late, second: early})


def _spelling(term: Term) -> str:
    if isinstance(term, String):
        return term.text
    return (
        str(term)
        if isinstance(term, str | float) or (isinstance(term, int) and term.bit_length() < 200)
        else ""
    )


def _is_alike(given: Term, other: Term) -> bool:
    """Tell whether one value is another but for its type, case, spacing or a slip of the finger."""
    if isinstance(given, Number) and isinstance(other, Number):
        return given == other
    return _is_slip(_spelling(given), _spelling(other))


@lru_cache(maxsize=256)
def _is_slip(first: str, second: str) -> bool:
    first, second = (re.sub(r"[\s_-]", "", each).casefold() for each in (first, second))
    if not first or not second:
        return False
    if first == second:
        return True
    if max(len(first), len(second)) < 4 or re.sub(r"\D", "", first) != re.sub(r"\D", "", second):
        return False  # short names and numbered ones differ by a character on purpose
    while first[:1] == second[:1]:
        first, second = first[1:], second[1:]
    return (
        first[1:] in (second, second[1:])
        or second[1:] == first
        or (first[:2] == second[1::-1] and first[2:] == second[2:])
    )
