"""Hints for a goal that fails: the goals close to it that do hold."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from inference.explain.why_not.search import WhyNotSearch
from inference.explain.why_not.words import Words
from inference.kernel.constants.layout import Pred, Shape
from kb.terms import Compound, Number, String, Term, Var, compound

MOST_VALUES = 5000  # that are compared with an argument
MOST_SWAPPED = 4  # arguments, among which two are tried the other way round


def near_miss(module: str, goal: Term, search: WhyNotSearch, may_swap: bool) -> Words | None:
    """Return a hint at a misspelt name, or at swapped arguments."""
    if not isinstance(goal, Compound):
        return None
    for place, given in enumerate(goal.args):
        if isinstance(given, Var | Compound | list):
            continue
        free = Var()
        for other in search.hints(module, _with(goal, {place: free}), free, MOST_VALUES):
            if (type(other), other) != (type(given), given) and _is_alike(given, other):
                if _stand_side_by_side((given, other), search):
                    continue
                mended = _with(goal, {place: other})
                meant = search.nodes.phrase(module, mended)
                for answer in search.values(module, mended, mended, 1) if meant.template else ():
                    meant = search.nodes.phrase(module, answer)
                question = f"did you mean {search.wording.write(other, labelled=True)}? "
                return [question, meant] if meant.template else [question, meant, " holds"]
    for swapped in _swaps(goal) if may_swap else ():
        if search.hints(module, swapped, Var(), 1):
            return ["it holds the other way round: ", search.nodes.phrase(module, swapped)]
    return None


def _stand_side_by_side(values: tuple[Term, Term], search: WhyNotSearch) -> bool:
    """Tell whether one argument of some facts has both values, so that neither is a slip."""
    store = search.runtime.store
    for pred in store.own_preds():
        name, arity = store.key(pred)
        general = Compound(name, tuple(Var() for _ in range(arity))) if arity else None
        if general is None or store.get(pred, Pred.LIVE) == len(store.clauses(pred, Shape.RULE)):
            continue
        for place, free in enumerate(general.args):
            tests = [compound("clause", _with(general, {place: x}), "true") for x in values]
            if store.clauses(pred, Shape.OPEN):  # a fact with a variable there matches those too
                fact = compound("clause", general, "true")
                tests += (compound(",", fact, compound("==", free, x)) for x in values)
            if all(search.hints(store.module(pred), each, Var(), 1) for each in tests):
                return True
    return False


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
