"""What interviews and certainty factors add to proofs and why-nots.

`inference.explain` knows neither, and calls the hooks that `register_explanations` fills in.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from inference.expert.certainty import arithmetic, combined, format_certainty, product
from inference.expert.expert_system import ExpertSystem
from inference.expert.questions import Question
from inference.expert.run import GoalResult, Run
from inference.explain.explanation import Explanation, Proof, WhyNot
from inference.explain.proofs import ProofHooks
from inference.explain.why_not.diagnosis import Diagnoser, Predicate, WhyNotHooks
from inference.explain.why_not.failures import Failure
from inference.explain.why_not.search import WhyNotSearch
from inference.explain.why_not.tree import tree_of
from inference.explain.why_not.words import Words
from inference.runtime.runtime import Runtime
from kb.clauses import unqualified
from kb.data_values import cells_in_words
from kb.terms import Compound, Term, variables

NOT_ASKED = "not asked"


@dataclass(frozen=True, eq=False, repr=False)
class CertaintyProof(Proof):
    """A proof step with a certainty.

    It is either all the evidence for a goal, or one rule of it, which then has a `factor` and the
    certainty of its `premise`.
    """

    is_always_shown = True
    certainty: float = 1.0
    factor: float | None = None
    premise: float | None = None

    def __post_init__(self) -> None:
        if callable(self.__dict__["because"]):
            self.__dict__["_make_because"] = self.__dict__.pop("because")

    def grounds(self) -> tuple[Explanation, ...]:
        """Evidence against a goal is no ground for it, and nor is a line of arithmetic."""
        if self.factor is None:
            return (self,)
        return () if self.factor < 0 else (self,) if self.note else self.because

    @property
    def json_extras(self) -> tuple[str, ...]:  # type: ignore[override]
        return ("certainty", "factor", "premise") if self.factor else ("certainty",)


def register_explanations(runtime: Runtime) -> None:
    """Have proofs and why-nots show answers and certainties from now on."""
    system, proof_hooks = ExpertSystem.of(runtime), ProofHooks.of(runtime)
    proof_hooks.answer_about = partial(_answer_about, runtime)
    proof_hooks.certainty_step = _certainty_step
    WhyNotHooks.of(runtime).failed_call = partial(_failed_call, system)


def _answer_about(runtime: Runtime, module: str, goal: Term) -> str | None:
    run = Run.current(runtime)
    return run.answer_about(module, goal) if run else None


def _certainty_step(step: Any, plain: Proof) -> Proof:
    if step.functor == "weighed":
        return _combined_evidence(plain, step.args[1])
    return _rule_evidence(cast("Proof", plain.because[0]), plain, float(step.args[1]), step.args[2])


def _rule_evidence(rule: Proof, plain: Proof, factor: float, premise: float) -> CertaintyProof:
    """Return the proof step for one rule's contribution to a certainty.

    A rule without wording of its own is shown as just that arithmetic.
    """
    certainty = float(product(factor, premise))
    side = "for" if factor > 0 else "against"
    weight = f"{format_certainty(factor)} × {format_certainty(premise)}"
    note = f"{side}: {weight} = {format_certainty(certainty)}"
    kind, is_worded = "rule" if rule.kind == "rule" else "fact", rule.template != plain.template
    template, values = (rule.template, rule.values) if is_worded else (note, {})
    because: Any = partial(getattr, rule, "because")
    parts = rule.goal, rule.wording, rule.source, because, template, values
    return CertaintyProof(kind, *parts, note if is_worded else None, certainty, factor, premise)


def _combined_evidence(plain: Proof, threshold: float) -> CertaintyProof:
    """Return a goal with the certainty that the evidence below it comes to."""
    rules = [each for each in plain.because if isinstance(each, CertaintyProof)]
    weights = tuple((each.factor or 0.0, each.premise or 0.0) for each in rules)
    certainty = combined(weights)
    note = f"certainty {format_certainty(certainty)}"
    if certainty <= threshold:
        note += f", which is not above {format_certainty(threshold)}"
    if sums := arithmetic(weights):
        note += f": {'; '.join(sums)}"
    source = rules[0].source if len(rules) == 1 else None
    parts = plain.goal, plain.wording, source, plain.because, plain.template, plain.values
    return CertaintyProof("rule", *parts, note, certainty)


def explain_unconcluded(
    runtime: Runtime, run: Run, qualified: Term, undecided: Sequence[GoalResult]
) -> WhyNot:
    """Explain a goal that has no result, or only `undecided` ones."""
    module, goal = unqualified(qualified, "user")
    diagnoser = Diagnoser(runtime, every=True)
    if not undecided:
        return tree_of(diagnoser, diagnoser.failure(module, goal, goal))
    questions = dict.fromkeys(each for result in undecided for each in result.hangs_on)
    failure = Failure("rule", module, goal, goal, None)
    failure.says = ["undecided whether ", diagnoser.search.nodes.phrase(module, goal)]
    failure.others = tuple(
        _answer(diagnoser.search, run, each, module, each.goal) for each in questions
    )
    cells = dict.fromkeys(each for result in undecided for each in result.cells)
    failure.note = [f"for want of {cells_in_words([*cells])}"] if cells else None
    return tree_of(diagnoser, failure)


def _failed_call(
    system: ExpertSystem, search: WhyNotSearch, failure: Failure, predicate: Predicate
) -> Failure:
    """Add to a call's failure what was answered, and what the evidence comes to."""
    if predicate.pred not in system.askables and predicate.pred not in system.factor_holders:
        return failure
    search.is_general = False
    answer = _blocking_answer(system, search, failure.module, failure.goal)
    if answer and not predicate.rules:
        return answer
    if predicate.pred in system.factor_holders:
        _add_evidence(search, failure)
    if answer:
        failure.others += (answer,)
    elif not (failure.note or Run.current(system.runtime)):
        question = system.question(failure.module, failure.goal)
        failure.note = [f"an interview would ask: {question.text}"] if question else None
    return failure


def _answer(search: WhyNotSearch, run: Run, question: Question, module: str, goal: Term) -> Failure:
    """Return a failure whose line is a question with its answer, and whose cause is a sentence."""
    value, quoted = run.answers.get(question), f"“{question.text}”"
    kind, line = "missing", f"{question.text} {NOT_ASKED}"
    said: Words = [f"{quoted} was {NOT_ASKED}"]
    if question in run.answers:
        kind, line = "told", question.with_answer(value)
        said = [f"the answer to {quoted} is {question.in_words(value)}"]
        if value is not None and question.kind != "yes_no":
            known = search.nodes.phrase(module, question.fact(value))
            said = [known] if known.template else said
    elif isinstance(status := run.status(question, goal), Compound) and status.functor == "no":
        kind, line = "told", f"{question.text} something else"
        said = [f"the answer to {quoted} is something else"]
    failure = Failure(kind, module, goal, goal, None)
    failure.says, failure.causes, failure.actual = [line], [said], said
    failure.is_unasked = kind == "missing"
    return failure


def _blocking_answer(
    system: ExpertSystem, search: WhyNotSearch, module: str, goal: Term
) -> Failure | None:
    """Return the answer that stands in a goal's way, unless the sources settle its question."""
    question = system.question(module, goal)
    if question is None or (run := Run.current(system.runtime)) is None:
        return None
    stated = Compound("clause", (question.goal, "true"))
    return None if search.holds(module, stated) else _answer(search, run, question, module, goal)


def _add_evidence(search: WhyNotSearch, failure: Failure) -> None:
    """Put the evidence that there is for a goal before the rules that gave none."""
    if variables(failure.goal):
        return
    evidence = Compound("$evidence", (Compound(":", (failure.module, failure.goal)),))
    for proof in search.nodes_of("system", evidence):
        if proof.because:
            used = {each.source for each in proof.because}
            unused = [way for way in failure.attempts if way.body.source not in used]
            failure.kind, failure.says, failure.fact = "rule", None, None
            failure.attempts, failure.proofs = unused, proof.because
            failure.note = [proof.note] if proof.note else None
