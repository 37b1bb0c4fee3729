"""The names by which a person or a column's header may refer to a question."""

import re
from contextlib import suppress
from functools import lru_cache
from unicodedata import normalize

from inference import Engine
from inference.expert.hosting import askables_of, question_for
from inference.expert.interview import Interview
from inference.expert.question import BadAnswer, Question
from kb.clauses import key_of
from kb.formats.tables.names import snake_case
from kb.terms import Compound, Term, Var, subterms

MOST_CLAUSES = 20_000  # of a predicate that is searched for questions; a larger one is data
UNIT = re.compile(r"\s*[(\[][^()\[\]]*[)\]]\s*\Z")


@lru_cache(maxsize=1 << 14)
def folded(text: str) -> str:
    """Drop case, spaces and punctuation, but for what keeps 1.5 from being 15."""
    return re.sub(r"(?<!\d)_|_(?!\d)", "", snake_case(normalize("NFKC", text)))


def short_name(engine: Engine, question: Question) -> str:
    """Return `has(hair)` for that question, and `colour` for `colour(_)`."""
    goal = question.goal
    if isinstance(goal, Compound):
        given = tuple(each for each in goal.args if not isinstance(each, Var))
        goal = Compound(goal.functor, given) if given else goal.functor
    return engine.show(goal)


def closeness(engine: Engine, question: Question, name: str, has_unit: bool = True) -> int | None:
    """Return how well `name` refers to a question: 0 is best, and None is not at all."""
    short, subjects = short_name(engine, question), _subjects(question.goal)
    if name in (short, question.text):
        return 0
    own = [folded(short), folded(question.text), folded(subjects)]
    bare = UNIT.sub("", normalize("NFKC", name)) if has_unit else name
    for start, form in ((1, folded(name)), (1 + len(own), folded(bare))):
        if form and form in own:
            return start + own.index(form)
    return None


def spellings(engine: Engine, question: Question) -> list[str]:
    """Return what a mistyped name is compared with."""
    names = short_name(engine, question), question.text, _subjects(question.goal)
    return [*filter(None, map(folded, names))]


def nearest(engine: Engine, questions: list[Question], name: str) -> str | None:
    from difflib import get_close_matches

    known = {form: each for each in reversed(questions) for form in spellings(engine, each)}
    near = get_close_matches(folded(name), known, 1, 0.7)
    return short_name(engine, known[near[0]]) if near else None


def named_questions(engine: Engine, interview: Interview) -> list[Question]:
    """Return the questions that the declarations and the rules spell out in full."""
    askables = askables_of(interview)
    keys = {each.key for each in askables}
    goals: list[Term] = [Compound(":", (each.module, each.pattern)) for each in askables]
    for pred in engine.predicates():
        if not pred.builtin and pred.clauses <= MOST_CLAUSES:
            terms = (clause.term for clause in engine.clauses(pred.name, pred.arity))
            goals += [part for term in terms for part in subterms(term) if key_of(part) in keys]
    found: dict[Question, None] = {}
    for goal in goals:
        with suppress(BadAnswer):  # it has a variable for its subject
            found[question_for(interview, goal)] = None
    return [*found]


def _subjects(goal: Term) -> str:
    parts = subterms(goal) if isinstance(goal, Compound) else ()
    return " ".join(str(each) for each in parts if isinstance(each, str | int | float))
