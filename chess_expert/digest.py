"""Which steps of a proof a player is told.

The bundled rules sort, count and gather as any program does. Their steps that have no sentence
make way for the steps below them. A user's own rules are told in full.
"""

import re
from collections.abc import Iterator

from chess_expert.knowledge import is_bundled
from inference import Explanation
from kb.terms import Compound, subterms

MOVE = re.compile(r"\b[a-h][1-8][a-h][1-8][qrbn]?\b")
GATHERERS = ("findall", "setof", "bagof", "aggregate_all")


def told_steps(node: Explanation, focus: frozenset[str]) -> list[Explanation]:
    """Return the steps to show below a goal that holds. `focus` has the moves being spoken of."""
    if not is_bundled(node.source):
        return [each for each in node.because if name_of(each) != "="]
    return distinct(lifted(node, name_of(node), focus))


def lifted(node: Explanation, above: str, focus: frozenset[str]) -> Iterator[Explanation]:
    steps = list(node.because)
    if name_of(node) in GATHERERS:  # it may have gone through every move on the board
        steps = [each for each in steps if focus & moves_in(each)] or steps
    for step in steps:
        if name_of(step) == "after":
            continue  # the steps that follow say which position they are in
        if (step.template and name_of(step) != above) or (
            step.source and not is_bundled(step.source)
        ):
            yield step
        else:
            yield from lifted(step, above, focus)


def board_facts(node: Explanation) -> list[Explanation]:
    """Return what the board itself says below a step, without the reasoning in between."""
    facts = (each for each in node.nodes() if each.kind == "builtin" and each.template)
    return distinct(each for each in facts if each is not node and name_of(each) != "after")


def distinct(steps: Iterator[Explanation]) -> list[Explanation]:
    return list({step.written: step for step in steps}.values())


def moves_in(node: Explanation) -> frozenset[str]:
    atoms = (each for each in subterms(node.goal) if isinstance(each, str))
    return frozenset(filter(MOVE.fullmatch, atoms))


def name_of(node: Explanation) -> str:
    return node.goal.functor if isinstance(node.goal, Compound) else ""
