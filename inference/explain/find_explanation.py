"""Finding the proof of a query's answer, the cells that leave it open, or why it has none."""

from collections.abc import Mapping
from typing import Any

from inference.explain import why_not
from inference.explain.cases import explain_undecided, proof_of
from inference.explain.explanation import Proof, Unknown, WhyNot
from inference.explain.proofs import ProofBuilder
from inference.runtime.answer_iteration import AnswerIterator
from inference.runtime.limits import Limits
from inference.runtime.runtime import Runtime
from inference.runtime.runtime_base import query_clock
from kb.errors import HornbookError, UsageError
from kb.terms import Compound, Term, Var
from kb.writer import write_canonical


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
