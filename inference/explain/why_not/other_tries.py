"""The others whom a rule tried in place of the one that its best try speaks of."""

from typing import NamedTuple

from inference.explain.substitution import Substitution
from inference.explain.why_not.failures import Attempt
from inference.explain.why_not.left_out import Case
from inference.explain.why_not.search import WhyNotSearch
from inference.explain.why_not.words import Words, joined, value_words
from kb.clauses import conjunction, operands
from kb.terms import Compound, Var, compound, subterms

MOST_TRIES = 200  # that are counted
MOST_NAMED = 5


class OtherTries(NamedTuple):
    """The `cases` that are named, each with the rest of the rule, and the words for them all."""

    cases: list[Case]
    words: Words


def other_tries(attempt: Attempt, search: WhyNotSearch) -> OtherTries | None:
    """Return who else was tried, if a rule chose someone and then failed on something of theirs."""
    body, owner = attempt.body, attempt.owner
    if body.head is None or not attempt.failures or attempt.shortfall or owner.has_guesses:
        return None
    first, whole = attempt.failures[0], body.at(1) or "true"
    if first.is_postponed or not isinstance(first.written, Compound):
        return None
    chosen = first.written.args[0]
    if (tested := attempt.source_of(chosen)) and tested.position and first.kind == "builtin":
        chosen = tested.written.args[0]  # whose value was tested
    if not isinstance(chosen, Var) or chosen in body.parameters:
        return None
    source = attempt.source_of(chosen)
    if source is None or any(each == "!" for each in subterms(whole)):
        return None
    conditions, who = [*operands(whole, ",")], source.goal.args[source.position]
    places = [place for place, each in enumerate(conditions) if each is source.written]
    if not (places and isinstance(who, str)):
        return None
    asked = attempt.called()
    opening = asked.apply(conjunction(conditions[: places[0] + 1]))
    others = compound("distinct", chosen, compound(",", opening, compound("\\==", chosen, who)))
    found = search.values(owner.module, others, chosen, MOST_TRIES)
    cases = []
    for other in found[:MOST_NAMED]:
        goal = Substitution([(chosen, other)]).apply(asked.apply(whole))
        if isinstance(other, Var) or not search.fails(owner.module, goal):
            return None
        cases.append(Case(other, owner.module, goal, whole))
    if not cases:
        return None
    names: list[Words] = [[value_words(each.who)] for each in cases]
    if more := len(found) - len(cases):
        names.append([f"{'at least ' * (len(found) == MOST_TRIES)}{more} more"])
    return OtherTries(cases, ["it also fails for ", *joined(names)])
