"""Telling a relation, which can list values, from a procedure, which must be given them."""

from inference.kernel.constants.layout import Pred
from inference.program.body_walker import Call
from inference.tools.check.program import MAX_SAMPLED, Program
from kb.terms import Compound, Var

GENERATORS = {("member", 2): 0, ("between", 3): 2, ("is", 2): 0, ("select", 3): 0}  # their outputs
SEARCH_DEPTH = 4  # rules to look through for the facts that give a variable its values


def generates(program: Program, call: Call, variable: Var, depth: int = SEARCH_DEPTH) -> bool:
    """Tell whether a call would list values for a variable, if it had none."""
    pred, place = program.own(call.module, call.key), call.args.index(variable)
    if not pred:
        return GENERATORS.get(call.key) == place
    clauses = program.definitions.get(pred, [])
    # Recursion over a structure is a procedure, though its last case is a plain fact.
    is_procedure = any(
        place < len(each.args) and each.neck and isinstance(each.args[place], Compound | list)
        for each in clauses[:MAX_SAMPLED]
    )
    if is_procedure:
        return False
    live = program.runtime.store.get(pred, Pred.LIVE)
    if live > len(clauses) or not live:
        return True  # it has plain facts, or waits for them
    for clause in clauses[:SEARCH_DEPTH]:
        argument = clause.args[place] if place < len(clause.args) else Var()
        if not clause.neck and not clause.sentence.variables:
            return True
        if depth and isinstance(argument, Var):
            first = next((each for each in clause.goals if argument in each.args), None)
            if first and generates(program, first, argument, depth - 1):
                return True
    return False
