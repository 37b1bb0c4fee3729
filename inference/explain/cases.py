"""Explain an answer by cases: the ways in which it holds for some values of the blank cells.

If they cover all values the answer is firm, and otherwise it is undecided.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import cast

from inference.explain.explanation import Explanation, Proof, Unknown, recast
from inference.explain.proofs import ProofBuilder, goal_asked
from inference.explain.why_not.words import joined, phrase_of, spoken
from inference.explain.wording import Wording
from inference.kernel.proof_reader import Log
from inference.runtime.search import Search
from inference.runtime.undecided import MOST_LOGS, UndecidedAnswer, are_exhaustive, cells_of
from kb.clauses import key_of
from kb.data_values import cells_in_words
from kb.terms import Compound, Term, Var, variables

MOST_CASES = 6  # that are shown of an undecided goal
MOST_LEVELS = 20  # down to which the cases of a firm goal are merged
MOST_MERGED = 50  # derivations of an undecided goal, in which firm steps are looked for
UNFINISHED = "for some values, the rules raise an error or may never end"


class Case(Unknown):
    """One way in which the blanks may be filled in, for a goal that holds in each."""

    def worded(self, wording: Wording) -> str:
        steps = [each for each in self.because if each.kind != "unknown"] or [self]
        return spoken(["in one case, ", *joined([[phrase_of(each)] for each in steps])], wording)


def proof_of(builder: ProofBuilder, search: Search) -> Proof:
    """Return the proof of a recorded search's latest answer.

    A derivation that assumes nothing is proof enough, unless other cases give other values.
    """
    logs, cells = (search.cases.logs, search.cases.cells) if search.cases else ([search.log], [])
    proof = builder.of_answer(search.log)
    is_one_goal = len(logs) == 1 or len(_goals(builder, logs)) == 1
    if isinstance(proof, Proof) and is_one_goal:
        return proof
    remark = f"whatever is filled in for {cells_in_words(cells, in_english=True) or 'the blanks'}"
    if len(logs) < MOST_LOGS and is_one_goal:
        return replace(_merged([*map(builder.of_answer, logs)], MOST_LEVELS), note=remark)
    because = tuple(recast(each, Case) for each in _cases(builder, logs))
    return cast("Proof", builder.nodes.builtin(*_common_goal(logs), because, remark))


def _merged(cases: Sequence[Explanation], levels: int) -> Proof:
    """Return one proof of a goal from derivations that between them cover all the unknown values.

    A step that all of them have is firm too, so it is given once.
    """
    bodies = [{step.written: step for step in case.because} for case in cases]
    because: list[Explanation] = []
    for written, first in [*bodies[0].items()]:
        steps = [body.get(written) for body in bodies]
        alike = [each for each in steps if each is not None]
        firm = next((each for each in alike if each.holds), None)
        may_merge = first.kind == "rule" and levels and not variables(first.goal)
        if len(alike) == len(steps) and (firm is not None or may_merge):
            because.append(_merged(alike, levels - 1) if firm is None else firm)
            for body in bodies:
                del body[written]
    rests = {tuple(body): (case, body) for case, body in zip(cases, bodies, strict=True) if body}
    because += (recast(case, Case, because=(*body.values(),)) for case, body in rests.values())
    source = cases[0].source if len({case.source for case in cases}) == 1 else None
    return recast(cases[0], Proof, because=tuple(because), source=source, note=None)


def explain_undecided(builder: ProofBuilder, answers: Sequence[UndecidedAnswer]) -> Unknown:
    """Return how a goal's first answer might hold, with the cells that would settle that."""
    cells = cells_of(answers)
    turns = zip_longest(*(answer.logs for answer in answers))  # so that each answer has a case
    logs = [log for turn in turns for log in turn if log is not None]
    finished = [log for log in logs if len(log.steps()) > 1]
    remarks = [f"that depends on {cells_in_words(cells, in_english=True)}"] if cells else []
    if len(finished) < len(logs):
        remarks.append(UNFINISHED)
    if len(answers) > MOST_CASES:
        remarks.append(f"these are {MOST_CASES} of {len(answers):,} possible answers")
    remark = "; ".join(remarks)
    cases = _cases(builder, finished[:MOST_CASES])
    if 1 < len(finished) == len(logs) <= MOST_MERGED and are_exhaustive(answers):
        shared = _merged([*map(builder.of_answer, logs)], MOST_LEVELS).because
        firm = {step.written: step for step in shared if step.holds}
        cases = tuple(
            replace(case, because=tuple(firm.get(step.written, step) for step in case.because))
            for case in cases
        )
    named = {(node.source, node.text) for case in cases for node in _cells_beneath(case)}
    unnamed = [x for x in map(builder.cell, cells) if (x.source, x.text) not in named]
    if len(logs) == len(cases) == 1 and not unnamed:
        is_plain = cases[0].kind == "unknown" or not remark or cases[0].note
        return cases[0] if is_plain else replace(cases[0], note=remark)
    root = builder.nodes.builtin(
        *_common_goal(logs), (*unnamed, *cases), remark or None, is_unknown=True
    )
    return cast("Unknown", root)


def _goals(builder: ProofBuilder, logs: Sequence[Log]) -> set[str]:
    return {builder.nodes.wording.goal(goal_asked(log)[1]) for log in logs}


def _cases(builder: ProofBuilder, logs: Sequence[Log]) -> tuple[Unknown, ...]:
    """Return the cases that read differently.

    One whose own steps all hold is still unknown, since an earlier one may cut it off.
    """
    found: dict[object, Unknown] = {}
    for case in map(builder.of_answer, logs):
        summary = tuple((node.written, node.source) for node in (case, *case.because))
        found.setdefault(summary, case if isinstance(case, Unknown) else recast(case, Unknown))
    return (*found.values(),)


def _cells_beneath(root: Explanation) -> Iterator[Explanation]:
    pending, seen = [root], {root}
    while pending:
        node = pending.pop()
        if node.kind == "unknown":
            yield node
        below = [each for each in node.because if each.holds is None and each not in seen]
        seen.update(below)
        pending += below


def _common_goal(logs: Sequence[Log]) -> tuple[str, Term]:
    asked = [*map(goal_asked, logs)]
    return asked[0][0], _common(*(goal for _, goal in asked))


def _common(first: Term, *others: Term) -> Term:
    """Return a goal with a variable for each argument in which its instances differ."""
    if not isinstance(first, Compound) or any(key_of(each) != key_of(first) for each in others):
        return first
    columns = zip(first.args, *(cast("Compound", each).args for each in others), strict=True)
    if first.functor == ",":
        return Compound(",", tuple(_common(*column) for column in columns))
    same = (own if all(own == each for each in rest) else Var() for own, *rest in columns)
    return Compound(first.functor, tuple(same))
