"""The English of the predicates of `rules/library/graphs.pl`: paths, cycles, orders, rankings."""

from collections.abc import Sequence
from typing import Any

from inference.explain.builtin_sentences import Phrase
from kb.clauses import key_of, unqualified
from kb.terms import Compound, Term, Var, variables
from kb.value_formats import MOST_LISTED

GRAPH_QUESTIONS = frozenset(
    {("shortest_path", 4), ("shortest_path", 5), ("cyclic_component", 2)}
    | {("topological_order", 2), ("top_n", 3)}
)
LAMBDAS = (">>", "/", "\\", "^", "+\\")
ARROW = " → "


def graph_phrase(goal: Term) -> Phrase:
    """Return the words for a call. Where its result is open or not known, they say there is one.

    `Sought`, among the values, names what is not known if the call rests on blank cells.
    """
    assert isinstance(goal, Compound)
    values: dict[str, Any] = {"Edge": _relation(goal.args[0])}
    if goal.functor == "shortest_path":
        return _path(goal, values)
    result = values["Result"] = goal.args[-1]
    items = _items(result)
    if goal.functor == "cyclic_component":
        some, sought = "cycle along {Edge}", "which groups form cycles along {Edge}"
        group = "the sorted list of a group that forms cycles along {Edge}"
        exact, denial = f"{{Result}} is {group}", f"{{Result}} is not {group}"
        leads = "leads to itself" if items and len(items) == 1 else "lead to each other"
        said = f"{{Result:list}} {leads} along {{Edge}}"
        if items:  # they may surely lead to each other, and yet be only part of a group
            values["Sought"] = Phrase(goal, f"whether {exact}", {**values})
    else:
        if goal.functor == "top_n":
            values |= {"N": goal.args[1], "Items": [*map(_ranked, items or ())]}
            some, sought = "ranking by {Edge}", "the top {N} by {Edge}"
        else:
            values["Items"] = items
            some, sought = "topological order along {Edge}", "the topological order along {Edge}"
        exact, denial = f"{sought} is {{Result}}", f"{sought} is not {{Result}}"
        said = f"{sought} is {{Items:list}}" if items else f"{sought} is empty"
    if not isinstance(result, Var | str):
        return Phrase(goal, exact if items is None else said, values, denial)
    values["Sought"] = Phrase(goal, sought, {**values})
    return Phrase(goal, f"there is a {some}", values, _none(some, [result]))


def _path(goal: Compound, values: dict[str, Any]) -> Phrase:
    _, start, end, path, *cost = goal.args
    values |= {"From": start, "To": end, "Path": path, "Cost": cost[0] if cost else Var()}
    some = "path from {From} to {To} along {Edge}"
    sought = f"the shortest {some}"
    has_cost = not isinstance(values["Cost"], Var | str)
    if isinstance(path, Var | str):
        values["Sought"] = Phrase(goal, f"{sought}, if there is one,", {**values})
        if has_cost:
            return Phrase(goal, f"{sought} has a total of {{Cost}}", values)
        return Phrase(goal, f"there is a {some}", values, _none(some, [path, *cost]))
    if nodes := _items(path):
        values["Path"] = route(nodes)
    return Phrase(goal, f"{sought} is {{Path}}" + ", with a total of {Cost}" * has_cost, values)


def _none(some: str, results: list[Term]) -> str:
    """Return the denial of a goal whose results are open, or else are names that none can be."""
    is_open = all(isinstance(each, Var) for each in results)
    return f"there is no {some}" if is_open else f"no {some} gives the result that is asked for"


def count_phrase(goal: Term) -> Phrase:
    """Return the words for `aggregate_all(count, To, call(Edge, Node, To), Count)`."""
    arguments: Any = goal
    _, _, counted, count = arguments.args
    return Phrase(goal, "the count for {Node} is {N}", {"Node": counted.args[1], "N": count})


def route(nodes: Sequence[Term]) -> Phrase:
    """Return `a → b → c`. A long route has its middle left out, and its edges counted."""
    is_long = len(nodes) > MOST_LISTED
    shown = [*nodes[: MOST_LISTED // 2], "…", nodes[-1]] if is_long else nodes
    values = {f"N{number}": node for number, node in enumerate(shown)}
    template = ARROW.join(f"{{{name}}}" for name in values)
    return Phrase([], template + f" ({len(nodes) - 1:,} edges)" * is_long, values)


def _items(result: Term) -> list[Term] | None:
    return result if isinstance(result, list) and not variables(result) else None


def _ranked(pair: Term) -> Term | Phrase:
    if not isinstance(pair, Compound) or key_of(pair) != ("-", 2):
        return pair
    return Phrase(pair, "{Node} ({Count})", {"Node": pair.args[0], "Count": pair.args[1]})


def _relation(closure: Term) -> Term | Phrase:
    """Return a relation as it was named. A lambda has no name."""
    closure = unqualified(closure, "")[1]
    is_lambda = isinstance(closure, Compound) and closure.functor in LAMBDAS
    return Phrase(closure, "the given relation", {}) if is_lambda else closure
