"""Directives that were written as facts, so that they do nothing."""

import os
from collections.abc import Iterator

from inference.runtime.loading.directives import ASKABLE, LOOKALIKES, NEEDS_NECK
from inference.tools.check.program import GOAL, Clause, Finding, Program
from kb.clauses import operands
from kb.terms import Compound, String

SUSPECTS = LOOKALIKES | ASKABLE | {GOAL}


def directives_as_facts(program: Program) -> Iterator[Finding]:
    store = program.runtime.store
    for clause in program.clauses:
        if not clause.neck and clause.pred and store.key(clause.pred) in SUSPECTS:
            is_used = any(caller.pred for caller, _ in program.callers(clause.pred))
            if (
                not is_used
                and not store.is_library(clause.pred)
                and _reads_as_directive(program, clause)
            ):
                message = f"this adds a fact to {program.name(clause.pred)}, and does nothing else"
                yield Finding("directive_as_fact", clause, None, message, NEEDS_NECK)


def _reads_as_directive(program: Program, clause: Clause) -> bool:
    """`table(oak)` and `module(maths, 3)` are honest facts."""
    match clause.head:
        case Compound("askable", (_, question, *_)):
            return isinstance(question, String)
        case Compound("goal", _):
            expertise = program.expertise
            return bool(expertise and expertise.askables and not expertise.goals)
        case Compound("table" | "meta_predicate", (declared,)):
            first = operands(declared, ",")[0]
            return isinstance(first, Compound) and first.functor in ("/", "//")
        case Compound("module", (_, exports)):
            return isinstance(exports, list) and all(
                isinstance(each, Compound) and each.functor in ("/", "//", "op") for each in exports
            )
        case Compound("include", (str(name) | String(name),)):
            path = clause.source.path
            return name.endswith(".pl") or bool(path and os.path.isfile(path.parent / f"{name}.pl"))
        case Compound("include", _):
            return False
    return not clause.sentence.variables
