"""The passes that only `hornbook check` runs, since loading would be slower or noisier with them.

They find scattered and duplicate clauses, rules that can relate a thing to itself, and dates that
name no day.
"""

import re
from collections.abc import Iterator
from itertools import combinations

from inference.builtins.date_terms import fault_in
from inference.program.body_walker import Call
from inference.tools.check.parsed_program import (
    MAX_CALLS,
    MAX_SAMPLED,
    Mistake,
    ParsedClause,
    ParsedProgram,
    generates,
)
from kb.terms import Compound, Term, Var, subterms, variables
from kb.writer import write_canonical

# A relation with such a name is expected to hold between a thing and itself.
REFLEXIVE = re.compile(r"same|equal|equiv|(^|_)eq($|_)|connected|reach", re.IGNORECASE)
MAX_ARITY = 4  # of a relation between two things, with its circumstances


def scattered_clauses(program: ParsedProgram) -> Iterator[Mistake]:
    linker = program.runtime.linker
    exempt = linker.discontiguous | linker.dynamic | program.with_factors
    latest: dict[tuple[str, int], ParsedClause] = {}
    previous: dict[str, int] = {}
    for clause in program.clauses:
        file, pred = clause.source.label, clause.pred
        if not pred or program.is_test(pred):
            continue
        earlier = latest.get((file, pred))
        if earlier and previous[file] != pred and pred not in exempt:
            exempt.add(pred)  # once is enough
            name = program.name(pred)
            message = f"the clauses of {name} are not together, though all of them count"
            remedy = f"move this next to line {earlier.line}, or write :- discontiguous {name}."
            yield Mistake("scattered", clause, None, message, remedy)
        latest[file, pred], previous[file] = clause, pred


def duplicate_clauses(program: ParsedProgram) -> Iterator[Mistake]:
    for pred, clauses in program.definitions.items():
        if pred in program.runtime.linker.dynamic:
            continue  # a stock that is used up by retract/1 may hold a thing twice
        seen: dict[str, ParsedClause] = {}  # by a text in which variables have no names
        for clause in clauses:
            first = seen.setdefault(write_canonical(clause.sentence.term), clause)
            if first is not clause:
                is_here = first.source is clause.source
                where = f"line {first.line}" if is_here else f"{first.source.label}:{first.line}"
                message = f"this clause repeats the one at {where}"
                yield Mistake("duplicate", clause, None, message, "remove it, or correct it")


def self_relations(program: ParsedProgram) -> Iterator[Mistake]:
    """Find rules that can relate a thing to itself, as a `sibling` with no inequality does."""
    for clause in program.clauses:
        if (
            clause.neck != ":-"
            or not 2 <= len(clause.calls) <= MAX_CALLS
            or len(clause.args) > MAX_ARITY
        ):
            continue
        named = dict.fromkeys(each for each in clause.args if isinstance(each, Var))
        for one, other in combinations(named, 2):
            goal = _symmetric_goal(program, clause, one, other)
            if goal and not _is_intended(program, clause, one, other):
                message = f"{one.name} and {other.name} can be the same person or thing"
                remedy = f"if they must differ, add {one.name} \\= {other.name} after this goal"
                yield Mistake("self_relation", clause, goal.term, message, remedy)
                break


def _symmetric_goal(
    program: ParsedProgram, clause: ParsedClause, one: Var, other: Var
) -> Call | None:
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


def _are_unused(clause: ParsedClause, *terms: Term) -> bool:
    parts = list(subterms(clause.sentence.term))
    return all(isinstance(term, Var) and parts.count(term) == 1 for term in terms)


def _is_intended(program: ParsedProgram, clause: ParsedClause, one: Var, other: Var) -> bool:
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


def impossible_dates(program: ParsedProgram) -> Iterator[Mistake]:
    """Find `date/3` terms that name no real day.

    Only one that starts with a year is checked, since a program may have a `date/3` of its own.
    """
    for clause in program.clauses:
        if clause.source.text.find("date", clause.sentence.start, clause.sentence.end) < 0:
            continue
        for part in subterms(clause.sentence.term):
            match part:
                case Compound("date", (int(year), int(month), int(day))) if 999 < year < 10_000:
                    if fault := fault_in(year, month, day):
                        message = f"there is no date{year, month, day}"
                        yield Mistake("impossible_date", clause, part, message, fault)
