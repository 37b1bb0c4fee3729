"""Finding the proof of a query's answer, or the reason why it has none."""

from collections.abc import Mapping
from typing import Any

from inference.errors import LimitError, PrologError
from inference.explain import why_not
from inference.explain.explanation import Proof, WhyNot
from inference.explain.proofs import build_proof
from inference.runtime.answer_iteration import AnswerIterator
from inference.runtime.limits import Limits
from inference.runtime.runtime import Runtime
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
) -> Proof | WhyNot:
    """Return the proof of a goal's first answer, or why it has none. See `Engine.explain`."""
    with runtime.lock:
        with runtime.query(goal, bindings, module=module, limits=limits, explain=True) as query:
            try:
                next(query, None)
            except PrologError as error:
                raise _located(runtime, error, query) from None
            if (proof := latest_proof(runtime, query)) is not None:
                return proof
        with runtime.decimals.exactly(query.search.is_exact):
            return why_not.build_why_not(runtime, query.question, every, query.inferences)


def _located(runtime: Runtime, error: PrologError, query: AnswerIterator) -> PrologError:
    """Return an error with its place in the source, found by running the query again plainly.

    Only compiled rules can tell the place, and a run that records a proof does not use them.
    """
    if not (error.diagnostic or isinstance(error, LimitError) or query.search.had_effects):
        try:
            with AnswerIterator(runtime, query.question, runtime.limits) as plain:
                next(plain, None)
        except PrologError as again:
            return again
    return error


def latest_proof(runtime: Runtime, query: AnswerIterator) -> Proof | None:
    """Return why the latest answer holds, if the query was asked to explain."""
    if query.steps is None:
        return None
    with runtime.decimals.exactly(query.search.is_exact):
        return build_proof(runtime, query.steps, query.search.lemmas)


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


def explain_failure(runtime: Runtime, query: AnswerIterator, *, every: bool = False) -> WhyNot:
    """Return why a query, which has run, gave no answer. That has no effects."""
    with runtime.decimals.exactly(query.search.is_exact):
        if query.search.generation != runtime.own_generation:
            raise HornbookError("the facts or rules have changed since that question was asked")
        return why_not.build_why_not(runtime, query.question, every, query.inferences)
