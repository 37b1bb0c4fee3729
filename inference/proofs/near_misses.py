"""Hints for a goal that fails: the goals close to it that do hold."""

import re
from collections.abc import Callable, Iterator
from itertools import combinations

from inference.proofs.wording import Wording
from kb.terms import Compound, String, Term, Var

MOST_VALUES = 5000  # that are compared with an argument
MOST_SWAPPED = 4  # arguments, among which two are tried the other way round
Answers = Callable[[Term, Var, int], list[Term]]  # so many values of a variable in a goal


def near_miss(goal: Term, answers: Answers, wording: Wording, *, is_fact: bool) -> str | None:
    """Return a remark on a misspelt name, swapped arguments or, for a fact, another value."""
    if not isinstance(goal, Compound):
        return None
    others: list[Term] = []
    for place, given in enumerate(goal.args):
        if not isinstance(given, Var | Compound | list):
            free = Var()
            others = answers(_with(goal, {place: free}), free, MOST_VALUES)
            for other in others:
                if _is_alike(given, other):
                    meant = wording.goal(_with(goal, {place: other}))
                    return f"did you mean {wording.write(other)}? {meant} holds"
    for swapped in _swaps(goal):
        if answers(swapped, Var(), 1):
            return f"it holds the other way round: {wording.goal(swapped)}"
    given_all = not any(isinstance(part, Var | Compound | list) for part in goal.args)
    if is_fact and given_all and len(goal.args) > 1 and len(others) == 1:
        return f"what is known is {wording.goal(_with(goal, {len(goal.args) - 1: others[0]}))}"
    return None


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
    if isinstance(given, int | float) and isinstance(other, int | float):
        return given == other
    first, second = (re.sub(r"[\s_-]", "", _spelling(each)).casefold() for each in (given, other))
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
