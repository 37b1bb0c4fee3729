"""Variables that are used once, among them capitalised names in facts."""

import re
from collections.abc import Iterator
from itertools import islice

from inference.tools.check.program import MAX_SAMPLED, Clause, Finding, Program
from kb.doc_comments import read_reason
from kb.terms import Var

NEARNESS = 0.75  # how alike two variables' names must be for one to be suggested


def singletons(program: Program) -> Iterator[Finding]:
    for clause in program.clauses:
        if clause.sentence.singletons and clause.pred:
            yield from _in_clause(clause)


def _in_clause(clause: Clause) -> Iterator[Finding]:
    spoken = set(re.findall(r"\w+", read_reason(clause.sentence.comments) or ""))
    named = clause.sentence.variables
    once = [name for name in clause.sentence.singletons if name not in spoken]
    meant = {name: _meant(name, clause) for name in once}
    for name in once:
        variable = named[name]
        if meant[name]:
            remedy = f"did you mean {meant[name]}?"
        elif name in meant.values():
            continue  # the other spelling is reported
        elif _is_taken_for_a_name(variable, clause):
            message = f"{name} is a variable, so this holds for everyone and everything"
            remedy = f"write {name[0].lower()}{name[1:]} or '{name}', or _{name} if that is meant"
            yield Finding("variable_in_fact", clause, variable, message, remedy)
            continue
        else:
            remedy = f"write _{name} if any value will do"
            if len(name) > 2 and name[1:].islower():
                remedy += f", or {name.lower()} if it is a name"
        yield Finding("singleton", clause, variable, f"{name} is used only once", remedy)


def _is_taken_for_a_name(variable: Var, clause: Clause) -> bool:
    """A fact that repeats a variable is a pattern, whose writer knows what variables are."""
    is_pattern = len(clause.sentence.variables) > len(clause.sentence.singletons)
    is_argument = variable in clause.args
    return not clause.neck and not is_pattern and (is_argument or len(variable.name) > 1)


def _meant(name: str, clause: Clause) -> str | None:
    """Return the variable of which this may be a misspelling. Of two lone ones, the first is."""
    from difflib import get_close_matches

    once = clause.sentence.singletons
    if not clause.neck and len(once) == len(clause.sentence.variables):
        return None
    later = once[once.index(name) :]
    others = {
        other.lower(): other
        for other in islice(clause.sentence.variables, MAX_SAMPLED)
        if other not in later and other[0] != "_"
    }
    for lowered, other in others.items():
        if sorted(lowered) == sorted(name.lower()):
            return other
    close = get_close_matches(name.lower(), others, 1, NEARNESS)
    return others[close[0]] if close else None
