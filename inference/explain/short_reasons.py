"""An explanation as a few short sentences, for a cell of a report."""

from collections.abc import Container
from itertools import groupby

from inference.explain.explanation import Explanation, WhyNot
from inference.explain.why_not.failure_tree import AS_WRITTEN, BY_RULE

MOST_CONDITIONS = 6  # that are named of a goal that holds, but must not
Heading = tuple[str, ...]  # the outermost failed goal below the root, and the innermost


def reasons(root: Explanation, whole: Container[str | None] = ()) -> list[str]:
    """Return the conditions that a proof rests on, or those that stand in the way of one.

    The templates in `whole` give a reason by themselves, with no need of their conditions.
    """
    if root.holds:
        return [*dict.fromkeys(node.text for node in root.because or (root,))]
    found: dict[Heading, dict[tuple[str, str], None]] = {}
    _gather(root, (), found, set(), whole, is_named=False)
    sentences = []
    for heading, causes in found.items():
        worded = _worded([*causes])
        sentences += [": ".join((*heading, " and ".join(worded)))] if heading else worded
    return sentences


def _gather(
    node: Explanation,
    heading: Heading,
    found: dict[Heading, dict[tuple[str, str], None]],
    seen: set[Explanation],
    whole: Container[str | None],
    is_named: bool,
) -> None:
    """File each cause of a failure, with its remark, under its heading."""
    failures = [each for each in node.because if isinstance(each, WhyNot) and not each.aside]
    if failures and node not in seen:
        seen.add(node)
        if is_named and node.kind == "rule" and node.text != BY_RULE:
            heading = (*heading[:1], node.text)
        for failure in failures:
            _gather(failure, heading, found, seen, whole, is_named=True)
        if isinstance(node, WhyNot) and node.shortfall:
            found.setdefault(heading, {})[f"more may fail: {node.shortfall}", ""] = None
    elif failures:
        found.setdefault(heading, {})[node.text, ""] = None
    elif node.kind == "absent" and node.because:
        for proof in node.because:
            found.setdefault(heading, {})[_forbidden(proof, whole), ""] = None
    else:
        note = (node.note or "").removeprefix(AS_WRITTEN)
        cause = (note, "") if node.text == BY_RULE else (node.text, note)
        found.setdefault(heading, {})[cause] = None


def _worded(causes: list[tuple[str, str]]) -> list[str]:
    """Return the causes as text. A remark that several in a row share is given once, at the end."""
    worded: list[str] = []
    for remark, sharing in groupby(causes, key=lambda cause: cause[1]):
        worded += [text for text, _ in sharing]
        if remark:
            worded[-1] += f" ({remark})"
    return worded


def _within_sentence(node: Explanation) -> str:
    if node.kind == "absent" or not node.template:
        return node.text
    return node.wording.clause(node.goal, node.template, node.values)


def _forbidden(proof: Explanation, whole: Container[str | None]) -> str:
    """Say what holds that must not, and by which conditions."""
    text = proof.text if proof.template else f"{proof.text} holds"
    if proof.template in whole:
        return text
    if len(proof.because) == 1 and proof.because[0].because:
        proof = proof.because[0]
        text += f": {_within_sentence(proof)}"
    conditions = [*map(_within_sentence, proof.because[:MOST_CONDITIONS])]
    conditions += ["..."] * (len(proof.because) > MOST_CONDITIONS)
    return f"{text} ({', '.join(conditions)})" if conditions else text
