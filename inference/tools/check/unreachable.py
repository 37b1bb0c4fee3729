"""Clauses that no call can reach, because an earlier one takes every such call and cuts."""

from collections.abc import Hashable, Iterator

from inference.tools.check.program import MAX_SAMPLED, Clause, Finding, Program
from kb.clauses import key_of, operands, parts
from kb.terms import Compound, Term, Var

CERTAIN = {("true", 0), ("nl", 0), ("write", 1), ("writeln", 1), ("format", 1), ("format", 2)}


def unreachable_clauses(program: Program) -> Iterator[Finding]:
    cutting = {clause.pred for clause, _ in program.calls_of(("!", 0))}
    cutting |= {clause.pred for clause in program.clauses if clause.neck == "=>"}
    for pred in sorted(cutting - program.runtime.linker.dynamic - program.weighed - {0}):
        if program.is_test(pred):
            continue  # unit tests are run one by one
        final: dict[Hashable, list[Clause]] = {}
        for clause in program.definitions[pred]:
            index = _index(clause)
            rivals = [*final.get(Var, ())[:MAX_SAMPLED], *final.get(index, ())[:MAX_SAMPLED]]
            if earlier := next((each for each in rivals if _covers(each, clause)), None):
                message = (
                    f"this clause is never reached: the one at line {earlier.line} "
                    "takes all its calls, and cuts off the rest"
                )
                remedy = "put this one first, or give that one a condition"
                yield Finding("unreachable", clause, None, message, remedy)
            elif _always_cuts(clause):
                final.setdefault(index, []).append(clause)


def _index(clause: Clause) -> Hashable:
    first = clause.args[0] if clause.args else Var()
    return Var if isinstance(first, Var) else key_of(first) or repr(first)


def _always_cuts(clause: Clause) -> bool:
    if clause.neck == "=>":
        return True
    match clause.sentence.term:
        case Compound(":-", (_, body)):
            uncertain = (goal for goal in operands(body, ",") if key_of(goal) not in CERTAIN)
            return next(uncertain, None) == "!"
    return False


def _covers(general: Clause, special: Clause) -> bool:
    """Tell whether every call that matches the second head also matches the first."""
    if len(general.args) != len(special.args):
        return False
    values: dict[Var, Term] = {}
    pending = list(zip(general.args, special.args, strict=True))
    while pending:
        pattern, term = pending.pop()
        if isinstance(pattern, Var):
            if values.setdefault(pattern, term) is not term:
                return False
        elif (outer := parts(pattern)) and (inner := parts(term)):
            if key_of(pattern) != key_of(term):
                return False
            pending += zip(outer[1], inner[1], strict=True)
        elif type(pattern) is not type(term) or pattern != term:
            return False
    return True
