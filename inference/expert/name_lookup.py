"""Finding the question or the goal that a person means by a name."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from inference.expert.expert_system import FACTORS, ExpertSystem
from inference.expert.questions import BadAnswer, Question, nearest_question, normalised
from inference.program import catalogue
from inference.runtime.runtime import Runtime
from kb.clauses import Key, head_of, key_of, unqualified
from kb.diagnostics import SourceError
from kb.errors import HornbookError
from kb.support.did_you_mean import did_you_mean
from kb.support.english import printable
from kb.terms import Compound, Term, substituted, subterms, variables

MOST_CLAUSES = 20_000  # of a predicate that is searched for names; a larger one is data


def known_questions(system: ExpertSystem) -> list[Question]:
    """Return the questions that the declarations and the rules spell out in full."""
    askables = system.all_askables()
    keys = {each.key for each in askables}
    goals: list[Term] = [Compound(":", (each.module, each.pattern)) for each in askables]
    for key in _own_predicates(system.runtime, MOST_CLAUSES):
        for clause in _clauses(system.runtime, key):
            goals += [part for part in subterms(clause) if key_of(part) in keys]
    found: dict[Question, None] = {}
    for goal in goals:
        with suppress(BadAnswer):  # it has a variable for its subject
            found[system.question_about(goal)] = None
    return [*found]


def question_named(known: Sequence[Question], name: str, remedy: str) -> Question:
    """Return the one question that a name, a text or a subject fits best."""
    fits = {each: each.closeness(name, has_unit=False) for each in known}
    best = min((fit for fit in fits.values() if fit is not None), default=None)
    found = [each for each in known if best is not None and fits[each] == best]
    if len(found) == 1:
        return found[0]
    near = " or ".join(each.name for each in found) or nearest_question(known, name)
    remedy = f"did you mean {near}?" if near else remedy
    raise HornbookError(f"no one question is called {name!r}; {remedy}")


def possible_conclusions(runtime: Runtime, goals: Sequence[Term]) -> list[Term]:
    """Return the instances of some goals that the heads of rules spell out."""
    keys = {key_of(unqualified(each, "user")[1]) for each in goals}
    heads = []
    for key in _own_predicates(runtime, MOST_CLAUSES):
        for head in map(head_of, _clauses(runtime, key) if key in (*keys, FACTORS) else ()):
            heads.append(head.args[0] if key == FACTORS and isinstance(head, Compound) else head)
    return [head for head in heads if key_of(head) in keys and not variables(head)]


def goal_named(runtime: Runtime, sought: Sequence[Term], text: str) -> Term:
    """Return the goal in a text. Where `animal(_)` is sought, `tiger` will do."""
    words = text.strip().removesuffix(".").removesuffix("?")
    is_name = words.replace(" ", "").replace("_", "").replace("-", "").isalnum()
    try:
        term = runtime.read(words).term
    except SourceError:
        if not is_name:
            raise
        term = None
    if term is not None and key_of(term) in _own_predicates(runtime):
        return term
    heads = [each for each in possible_conclusions(runtime, sought) if isinstance(each, Compound)]
    for head in heads if is_name else ():
        if any(
            isinstance(part, str) and normalised(part) == normalised(words) for part in head.args
        ):
            return head
    goals = [unqualified(each, "user")[1] for each in sought]
    is_value = term is not None and not variables(term) and not isinstance(term, Compound)
    if isinstance(term, str):
        names = [part for head in heads for part in head.args if isinstance(part, str)]
        if near := did_you_mean(term, names, 1, 0.75):
            raise HornbookError(f"no rule names {term}; {near}")
    if term is not None and is_value and len(goals) == 1 and len(variables(goals[0])) == 1:
        return substituted(goals[0], {variables(goals[0])[0]: term})
    if isinstance(term, Compound):
        return term
    example = runtime.show(goals[0], names=dict.fromkeys(variables(goals[0]), "..."))
    raise HornbookError(f"no rule names {printable(words)}; write it in full, as in {example}")


def _own_predicates(runtime: Runtime, most_clauses: float = float("inf")) -> list[Key]:
    own = (each for each in catalogue.predicates(runtime, "user") if not each.builtin)
    return [(each.name, each.arity) for each in own if each.clauses <= most_clauses]


def _clauses(runtime: Runtime, key: Key) -> Iterator[Term]:
    pred = runtime.linker.own(runtime.store.record("user", *key))
    return map(runtime.store.term, runtime.store.clauses(pred))
