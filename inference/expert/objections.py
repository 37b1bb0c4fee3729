"""Why an askable goal, or one with certainty factors, or an interview's goal does not hold."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from inference.expert.question import Question
from inference.explain.attempts import Searcher
from inference.explain.drafts import BY_RULE, Draft
from inference.explain.nodes import WhyNot
from inference.explain.substitution import Substitution
from kb.clauses import unqualified
from kb.terms import Compound, Term, Var, variables

if TYPE_CHECKING:
    from inference.expert.expertise import Expertise
    from inference.expert.sitting import Outcome, Sitting
    from inference.runtime.runtime import Runtime

NOT_ASKED = "not asked"


def objection(
    runtime: "Runtime", sitting: "Sitting", qualified: Term, undecided: Sequence["Outcome"]
) -> WhyNot:
    """Explain a goal that has no outcome, or only `undecided` ones."""
    from inference.explain.why_not import Inquiry

    module, goal = unqualified(qualified, "user")
    inquiry = Inquiry(runtime, every=True)
    if not undecided:
        return inquiry.explain(module, goal, goal, 0)
    builder = inquiry.builder
    words = builder.wording.clause(goal, *builder.documented(module, goal))
    questions = dict.fromkeys(each for outcome in undecided for each in outcome.hangs_on)
    draft = Draft("rule", goal, f"undecided whether {words}")
    draft.because = [_told(sitting, each, each.goal) for each in questions]
    return draft.finish(Substitution(), builder.wording, {})


def _told(sitting: "Sitting", question: Question, goal: Term) -> Draft:
    if question in sitting.answers:
        return Draft("told", goal, question._said(sitting.answers[question]), cost=1)
    status = sitting.status(question, goal)
    if isinstance(status, Compound) and status.functor == "no":
        return Draft("told", goal, f"{question.text} something else", cost=1)
    return Draft("missing", goal, f"{question.text} {NOT_ASKED}", cost=1)


def unanswered(expertise: "Expertise", searcher: Searcher, module: str, goal: Term) -> Draft | None:
    """Return the answer that stands in a goal's way, unless the sources settle its question."""
    question = expertise.question(module, goal)
    if question is None or expertise.sitting is None:
        return None
    stated = Compound("clause", (question.goal, "true"))
    return (
        None if searcher.values(module, stated, [], 1) else _told(expertise.sitting, question, goal)
    )


def weighed(searcher: Searcher, module: str, goal: Term, draft: Draft) -> Draft:
    """Put the evidence that there is for a goal before the rules that gave none."""
    if variables(goal):
        return draft
    steps = Var()
    evidence = Compound("$evidence", (Compound(":", (module, goal)), steps))
    for found in searcher.values("system", evidence, steps, 1):
        assert isinstance(found, list)
        (proof,) = searcher.builder.build(found)
        if proof.because:
            used = {each.source for each in proof.because}
            is_one_way = draft.source is not None
            ways = [replace(draft, verdict=BY_RULE)] if is_one_way else draft.failures
            failed = [way for way in ways if way.source and way.source not in used]
            draft = replace(draft, kind="rule", source=None)
            draft.verdict = searcher.words(module, goal, "cannot show {}", "cannot show that {}")
            draft.because, draft.note = [*proof.because, *failed], proof.note
    return draft
