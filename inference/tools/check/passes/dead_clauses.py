"""Find clauses that have no effect.

These are directives written as facts, and clauses that no call can reach because an earlier one
takes every such call and cuts.
"""

import os
from collections.abc import Hashable, Iterator

from inference.runtime.loading.directives import ASKABLE, LOOKALIKES, NEEDS_NECK
from inference.tools.check.parsed_program import (
    GOAL,
    MAX_SAMPLED,
    Mistake,
    ParsedClause,
    ParsedProgram,
)
from inference.tools.subsumption import subsumes
from kb.clauses import key_of, operands
from kb.terms import Compound, String, Var

DIRECTIVE_NAMES = LOOKALIKES | ASKABLE | {GOAL}

ALWAYS_SUCCEED = {
    ("true", 0),
    ("nl", 0),
    ("write", 1),
    ("writeln", 1),
    ("format", 1),
    ("format", 2),
}


def directives_as_facts(program: ParsedProgram) -> Iterator[Mistake]:
    store = program.runtime.store
    for clause in program.clauses:
        if not clause.neck and clause.pred and store.key(clause.pred) in DIRECTIVE_NAMES:
            is_used = any(caller.pred for caller, _ in program.callers(clause.pred))
            if (
                not is_used
                and not store.is_library(clause.pred)
                and _reads_as_directive(program, clause)
            ):
                message = f"this adds a fact to {program.name(clause.pred)}, and does nothing else"
                yield Mistake("directive_as_fact", clause, None, message, NEEDS_NECK)


def _reads_as_directive(program: ParsedProgram, clause: ParsedClause) -> bool:
    """Tell whether a fact looks like a directive that lacks its `:-`.

    `table(oak)` and `module(maths, 3)` are ordinary facts, despite their names.
    """
    match clause.head:
        case Compound("askable", (_, question, *_)):
            return isinstance(question, String)
        case Compound("goal", _):
            expert_system = program.expert_system
            return bool(expert_system and expert_system.askables and not expert_system.goals)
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


def unreachable_clauses(program: ParsedProgram) -> Iterator[Mistake]:
    cutting = {clause.pred for clause, _ in program.calls_of(("!", 0))}
    cutting |= {clause.pred for clause in program.clauses if clause.neck == "=>"}
    for pred in sorted(cutting - program.runtime.linker.dynamic - program.with_factors - {0}):
        if program.is_test(pred):
            continue  # unit tests are run one by one
        final: dict[Hashable, list[ParsedClause]] = {}
        for clause in program.definitions[pred]:
            index = _first_argument_key(clause)
            rivals = [*final.get(Var, ())[:MAX_SAMPLED], *final.get(index, ())[:MAX_SAMPLED]]
            if earlier := next((each for each in rivals if _covers(each, clause)), None):
                message = (
                    f"this clause is never reached: the one at line {earlier.line} "
                    "takes all its calls, and cuts off the rest"
                )
                remedy = "put this one first, or give that one a condition"
                yield Mistake("unreachable", clause, None, message, remedy)
            elif _always_cuts(clause):
                final.setdefault(index, []).append(clause)


def _first_argument_key(clause: ParsedClause) -> Hashable:
    first = clause.args[0] if clause.args else Var()
    return Var if isinstance(first, Var) else key_of(first) or repr(first)


def _always_cuts(clause: ParsedClause) -> bool:
    if clause.neck == "=>":
        return True
    match clause.sentence.term:
        case Compound(":-", (_, body)):
            uncertain = (goal for goal in operands(body, ",") if key_of(goal) not in ALWAYS_SUCCEED)
            return next(uncertain, None) == "!"
    return False


def _covers(general: ParsedClause, special: ParsedClause) -> bool:
    """Tell whether every call that matches the second head also matches the first."""
    return subsumes([*general.args], [*special.args])
