"""Finding the proof of a query's answer, the cells that leave it open, or why it has none."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any, cast

from inference.explain import why_not
from inference.explain.explanation import Explanation, Proof, Unknown, WhyNot
from inference.explain.proofs import ProofBuilder, goal_asked
from inference.runtime.answer_iteration import AnswerIterator
from inference.runtime.limits import Limits
from inference.runtime.runtime import Runtime
from inference.runtime.runtime_base import query_clock
from inference.runtime.search import Search
from inference.runtime.undecided import UndecidedAnswer
from kb.data_values import cells_in_words
from kb.errors import HornbookError, UsageError
from kb.terms import Compound, Term, Var
from kb.writer import write_canonical

MOST_CASES = 4  # ways in which an undecided goal might hold that are shown


def why(
    runtime: Runtime,
    goal: Term,
    bindings: Mapping[str, Any] | None = None,
    *,
    every: bool = False,
    module: str = "user",
    limits: Limits | None = None,
) -> Proof | Unknown | WhyNot:
    """Return the proof of a goal's first answer, or why it has none. See `Engine.explain`."""
    with runtime.lock:
        question = runtime.goal_cache.prepare(goal, bindings or {}, module)
        runtime.refresh()
        limits, started = limits or runtime.limits, query_clock(runtime)
        with AnswerIterator(runtime, question, limits, explain=True, first_only=True) as query:
            next(query, None)
            if (proof := latest_proof(runtime, query)) is not None:
                return proof
        if query.search.undecided:
            return explain_undecided(ProofBuilder(runtime), query.search.undecided)
        with runtime.decimals.exactly(query.search.is_exact):
            spent = query.inferences
            return why_not.build_why_not(runtime, query.question, every, spent, limits, started)


def latest_proof(runtime: Runtime, query: AnswerIterator) -> Proof | None:
    """Return why the latest answer holds, if the query was asked to explain."""
    return None if query.search.log is None else proof_of(ProofBuilder(runtime), query.search)


def proof_of(builder: ProofBuilder, search: Search) -> Proof:
    """Return the proof of a recorded search's latest answer."""
    if isinstance(proof := builder.of_answer(search.log), Proof):
        return proof
    logs, cells = (search.cases.logs, search.cases.cells) if search.cases else ([search.log], [])
    remark = f"whatever is filled in for {cells_in_words(cells) or 'the blanks'}"
    asked, cases = goal_asked(search.log.steps()[0]), tuple(map(builder.of_answer, logs))
    return cast("Proof", builder.nodes.builtin(*asked, cases, remark))


def explain_undecided(builder: ProofBuilder, answers: Sequence[UndecidedAnswer]) -> Unknown:
    """Return how a goal's first answer might hold, with the cells that would settle that."""
    cells = [*dict.fromkeys(cell for answer in answers for cell in answer.cells)]
    logs = [log for answer in answers for log in answer.logs][:MOST_CASES]
    cases = [*{_summary(x): _as_unknown(x) for x in map(builder.of_answer, logs)}.values()]
    named = {(node.source, node.text) for case in cases for node in _cells_beneath(case)}
    unnamed = [x for x in map(builder.cell, cells) if (x.source, x.text) not in named]
    if len(cases) == 1 and isinstance(cases[0], Unknown) and not unnamed:
        return cases[0]
    module, goal = goal_asked(logs[0].steps()[0])
    goal = _common(goal, *(goal_asked(log.steps()[0])[1] for log in logs[1:]))
    root = builder.nodes.builtin(module, goal, (*unnamed, *cases), is_unknown=True)
    return cast("Unknown", root)


def _summary(case: Explanation) -> object:
    return tuple((node.written, node.source) for node in (case, *case.because))


def _as_unknown(case: Explanation) -> Explanation:
    """A case whose own steps all hold is still unknown, since an earlier one may cut it off."""
    shared = {each.name: getattr(case, each.name) for each in fields(Explanation)}
    return case if case.holds is None else Unknown(**shared)


def _cells_beneath(root: Explanation) -> Iterator[Explanation]:
    pending = [root]
    while pending:
        node = pending.pop()
        if node.kind == "unknown":
            yield node
        pending += (each for each in node.because if each.holds is None)


def _common(first: Term, *others: Term) -> Term:
    """Return a goal with a variable for each argument in which its instances differ."""
    if not isinstance(first, Compound):
        return first
    columns = zip(first.args, *(cast("Compound", each).args for each in others), strict=True)
    if first.functor == ",":
        return Compound(",", tuple(_common(*column) for column in columns))
    same = (own if all(own == each for each in rest) else Var() for own, *rest in columns)
    return Compound(first.functor, tuple(same))


def prove_again(runtime: Runtime, query: AnswerIterator, answer: Mapping[str, Any]) -> Proof:
    """Return the proof of an answer that a query gave, by running it again."""
    if not isinstance(answer, Mapping) or answer.keys() != query.question.wanted.keys():
        raise UsageError(f"{answer!r:.60} is not an answer of this query")
    given = [answer[name] for name in query.names]
    with runtime.decimals.exactly(query.search.is_exact):
        if query.search.had_effects:
            raise HornbookError("that question had effects, so it cannot be run again for a proof")
        if query.search.generation != runtime.own_generation:
            raise HornbookError("the facts or rules have changed since that answer was given")
        values = Var()
        terms = runtime.once(Compound("=", (values, given)), "system", [values])
        wanted = write_canonical(terms[0] if terms else [])
        with AnswerIterator(runtime, query.question, runtime.limits, explain=True) as again:
            for other in again:
                is_same = write_canonical(list(other.values())) == wanted
                if is_same and (proof := latest_proof(runtime, again)):
                    return proof
    raise HornbookError("that answer did not come again, so it has no proof")


def explain_failure(
    runtime: Runtime, query: AnswerIterator, *, every: bool = False
) -> WhyNot | Unknown:
    """Return why a query, which has run, gave no answer. That has no effects."""
    with runtime.decimals.exactly(query.search.is_exact):
        if query.search.generation != runtime.own_generation:
            raise HornbookError("the facts or rules have changed since that question was asked")
        if query.search.undecided:
            return _undecided_again(runtime, query)
        return why_not.build_why_not(runtime, query.question, every, query.inferences)


def _undecided_again(runtime: Runtime, query: AnswerIterator) -> Unknown:
    if query.search.had_effects:
        raise HornbookError("that question had effects, so it cannot be run again for a proof")
    with AnswerIterator(runtime, query.question, runtime.limits, explain=True) as again:
        next(again, None)
    return explain_undecided(ProofBuilder(runtime), again.search.undecided)
