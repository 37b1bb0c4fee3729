"""What an interview has come to, in words and as JSON."""

from dataclasses import dataclass
from typing import Any

from inference import Engine
from inference.expert.certainty import shown
from inference.expert.conclusions import Conclusion, Undecided
from inference.expert.expertise import FACTORS
from inference.expert.hosting import goals_of, has_factors
from inference.expert.interview import Interview
from inference.expert.question import Question
from inference.explain.nodes import Explanation
from inference.explain.outline import DEPTH, outline
from kb.clauses import head_of, key_of, unqualified
from kb.diagnostics import SourceError
from kb.english import printable
from kb.errors import HornbookError
from kb.terms import Compound, Term, substituted, variables
from repl.commands.interview.naming import MOST_CLAUSES, folded, short_name

NOTHING = "No conclusion follows from these answers."


@dataclass(frozen=True)
class Wishes:
    """What to look for, and which explanations to give unasked."""

    goal: str | None = None
    how: bool = False
    why_not: tuple[str, ...] = ()


def stated(interview: Interview, conclusion: Conclusion) -> str:
    """Return a conclusion in words, with its certainty if the adviser has any use for that."""
    is_graded = has_factors(interview) or conclusion.certainty != 1
    text = printable(conclusion.text)
    return f"{text} (certainty {shown(conclusion.certainty)})" if is_graded else text


def summary(interview: Interview, *, how: bool = False) -> list[str]:
    """Return the ranked conclusions, and then the undecided ones."""
    lines, conclusions = [], interview.conclusions
    for number, conclusion in enumerate(conclusions, 1):
        lines.append(f"{number}. " * (len(conclusions) > 1) + stated(interview, conclusion))
        if how:
            lines += [f"  {line}" for line in tree(conclusion.proof).split("\n")]
    return lines + undecided(interview) or [NOTHING]


def undecided(interview: Interview) -> list[str]:
    """Return the undecided conclusions. Those that hang on the same questions stand together."""
    groups: dict[frozenset[Question], list[Undecided]] = {}
    for each in interview.undecided:
        groups.setdefault(frozenset(each.hangs_on), []).append(each)
    lines = []
    for group in groups.values():
        questions = " ".join(map(str, group[0].hangs_on))
        if len(group) == 1:
            lines.append(f"Undecided: {group[0].text}. It hangs on: {questions}")
        else:
            lines.append(f"Undecided: {len(group):,} conclusions. They hang on: {questions}")
            lines += [f"  {each.text}" for each in group]
    return [*map(printable, lines)]


def tree(explanation: Explanation) -> str:
    return outline(explanation, None if explanation.holds else DEPTH).text


def as_json(interview: Interview, *, how: bool) -> list[dict[str, Any]]:
    return [
        each.to_json() | ({"proof": each.proof.to_json()} if how else {})
        for each in interview.conclusions
    ]


def undecided_json(engine: Engine, interview: Interview) -> list[dict[str, Any]]:
    return [
        {"conclusion": each.written, "needs": [short_name(engine, q) for q in each.hangs_on]}
        for each in interview.undecided
    ]


def goal_meant(engine: Engine, interview: Interview, text: str) -> Term:
    """Return the goal in a text. Where the interview seeks `animal(_)`, `tiger` will do."""
    words = text.strip().removesuffix(".").removesuffix("?")
    is_name = words.replace(" ", "").replace("_", "").replace("-", "").isalnum()
    known = {(each.name, each.arity) for each in engine.predicates() if not each.builtin}
    try:
        term = engine.read(words).term
    except SourceError:
        if not is_name:
            raise
        term = None
    if term is not None and key_of(term) in known:
        return term
    heads = [each for each in _candidates(engine, interview) if isinstance(each, Compound)]
    for candidate in heads if is_name else ():
        if any(isinstance(x, str) and folded(x) == folded(words) for x in candidate.args):
            return candidate
    goals = [unqualified(each, "user")[1] for each in goals_of(interview)]
    is_value = term is not None and not variables(term) and not isinstance(term, Compound)
    if isinstance(term, str):
        from difflib import get_close_matches

        names = [x for each in heads for x in each.args if isinstance(x, str)]
        if near := get_close_matches(term, names, 1, 0.75):
            raise HornbookError(f"no rule names {term}; did you mean {near[0]}?")
    if term is not None and is_value and len(goals) == 1 and len(variables(goals[0])) == 1:
        return substituted(goals[0], {variables(goals[0])[0]: term})
    if isinstance(term, Compound):
        return term
    example = engine.show(goals[0], names=dict.fromkeys(variables(goals[0]), "..."))
    raise HornbookError(f"no rule names {printable(words)}; write it in full, as in {example}")


def candidates(engine: Engine, interview: Interview) -> list[str]:
    """Return the conclusions that the heads of rules spell out."""
    return [*dict.fromkeys(map(engine.show, _candidates(engine, interview)))]


def _candidates(engine: Engine, interview: Interview) -> list[Term]:
    keys = {key_of(unqualified(each, "user")[1]) for each in goals_of(interview)}
    heads = []
    for pred in engine.predicates():
        key = pred.name, pred.arity
        if not pred.builtin and pred.clauses <= MOST_CLAUSES and key in (*keys, FACTORS):
            for clause in engine.clauses(*key):
                head = head_of(clause.term)
                heads.append(
                    head.args[0] if key == FACTORS and isinstance(head, Compound) else head
                )
    return [head for head in heads if key_of(head) in keys and not variables(head)]
