"""Rules that relate two things by what they share, and forget that the two may be one."""

import re
from collections.abc import Iterator
from itertools import combinations

from inference.program.body_walker import Call
from inference.tools.check.generators import generates
from inference.tools.check.program import MAX_CALLS, MAX_SAMPLED, Clause, Finding, Program
from kb.terms import Compound, Term, Var, subterms, variables

# A relation with such a name is expected to hold between a thing and itself.
REFLEXIVE = re.compile(r"same|equal|equiv|(^|_)eq($|_)|connected|reach", re.IGNORECASE)
MAX_ARITY = 4  # of a relation between two things, with its circumstances


def self_relations(program: Program) -> Iterator[Finding]:
    for clause in program.clauses:
        if (
            clause.neck != ":-"
            or not 2 <= len(clause.calls) <= MAX_CALLS
            or len(clause.args) > MAX_ARITY
        ):
            continue
        named = dict.fromkeys(each for each in clause.args if isinstance(each, Var))
        for one, other in combinations(named, 2):
            twin = _twin(program, clause, one, other)
            if twin and not _is_foreseen(program, clause, one, other):
                message = f"{one.name} and {other.name} can be the same person or thing"
                remedy = f"if they must differ, add {one.name} \\= {other.name} after this goal"
                yield Finding("self_relation", clause, twin.term, message, remedy)
                break


def _twin(program: Program, clause: Clause, one: Var, other: Var) -> Call | None:
    """Return the last goal that says of one what another says of the other, and no more."""
    ones, others = (
        [call for call in clause.goals if variable in variables(call.term)]
        for variable in (one, other)
    )
    pairs = [
        (first, second)
        for first in ones
        for second in others
        if first.key == second.key
        and program.own(first.module, first.key)
        and one in first.args
        and not first.excludes(second)
        and all(
            (left is one and right is other)
            or _is_same(left, right)
            or _are_unused(clause, left, right)
            for left, right in zip(first.args, second.args, strict=False)
        )
    ]
    if not any(generates(program, first, one) for first, _ in pairs):
        return None
    if any(call is each for call in ones for each in others):
        return None
    paired = {id(call) for pair in pairs for call in pair}
    if all(any(id(call) not in paired for call in side) for side in (ones, others)):
        return None  # each has a condition of its own, such as male and female
    is_shared = any(
        isinstance(left, Var) and left is right
        for first, second in pairs
        for left, right in zip(first.args, second.args, strict=False)
    )
    return [call for call in clause.calls if id(call) in paired][-1] if is_shared else None


def _is_same(left: Term, right: Term) -> bool:
    return not isinstance(left, Compound | list) and left == right


def _are_unused(clause: Clause, *terms: Term) -> bool:
    parts = list(subterms(clause.sentence.term))
    return all(isinstance(term, Var) and parts.count(term) == 1 for term in terms)


def _is_foreseen(program: Program, clause: Clause, one: Var, other: Var) -> bool:
    """Tell whether the name or another clause allows it, or every caller rules it out."""
    first, second = clause.args.index(one), clause.args.index(other)
    if REFLEXIVE.search(program.runtime.store.key(clause.pred)[0]) or any(
        len(each.args) > second and each.args[first] is each.args[second]
        for each in program.definitions[clause.pred][:MAX_SAMPLED]
    ):
        return True
    callers = program.callers(clause.pred)
    return bool(callers) and all(
        len(call.args) > second
        and any(
            each is not call and call.args[first] in each.args and call.args[second] in each.args
            for each in caller.calls
        )
        for caller, call in callers
    )
