"""Builtins that act on the running query: `halt`, time limits, tracing and recording."""

from inference.errors import Halt, type_error
from inference.program.builtin_registry import Result, builtin
from inference.runtime.argument_checks import need_atom, need_integer, need_list
from inference.runtime.runtime import Runtime
from kb.clauses import unqualified
from kb.terms import Term, Var


@builtin("halt")
@builtin("halt(+Status)")
def halt(status: Term = 0) -> Result:
    """The program ends, with Status or 0."""
    raise Halt(need_integer(status))


@builtin("'$few_cases'(+Condition, +Doubts)", pure=True)
def few_cases(runtime: Runtime, condition: Term, doubts: Term) -> Result:
    conditions = map(need_integer, need_list(doubts))
    return runtime.unknowns.has_few_cases(need_integer(condition), conditions)


@builtin("'$guess'(+Conditions, -Condition)", pure=True)
def guess(runtime: Runtime, conditions: Term, _: Term) -> Result:
    return None, runtime.unknowns.guess(*map(need_integer, need_list(conditions)))


@builtin("'$unsure_output'(?Mark, -Conditions)", pure=True)
def unsure_output(runtime: Runtime, mark: Term, _: Term) -> Result:
    """Give a mark, or the conditions of what has been left out or written as unknown since one."""
    conditions = runtime.unknowns.unsure_output
    return (None, [*conditions[mark:]]) if isinstance(mark, int) else (len(conditions), [])


@builtin("'$proved_before'(+Rank, ?Proof)", pure=True)
def proved_before(runtime: Runtime, rank: Term, proof: Term) -> Result:
    """Give the proof of a derived fact that this query has recorded, or else remember one."""
    proofs = runtime.running[-1].derivations
    if not isinstance(proof, Var):
        proofs[rank] = proof
    return rank in proofs and (None, proofs[rank])


@builtin("'$port'(+Port, +Depth, +Goal)", pure=True, finite=False)
def port(runtime: Runtime, name: Term, depth: Term, goal: Term) -> Result:
    if tracer := runtime.running[-1].tracer:
        tracer(need_atom(name), need_integer(depth), unqualified(goal, "user")[1])
    return True


@builtin("'$set_alarm'(+Kind, +Amount, +Ball, -Alarm)", pure=True)
def set_alarm(runtime: Runtime, kind: Term, amount: Term, ball: Term, _: Term) -> Result:
    if not isinstance(amount, int | float):
        raise type_error("number", amount)
    return None, None, None, runtime.running[-1].set_alarm(kind == "time", amount, ball)


@builtin("'$clear_alarm'(+Alarm)", pure=True)
def clear_alarm(runtime: Runtime, alarm: Term) -> Result:
    runtime.running[-1].watchdog.alarms.pop(need_integer(alarm), None)
    return True
