"""The builtins with which `rules/library/weighing.pl` and `certainty.pl` consult their engine."""

from typing import TYPE_CHECKING, Any

from inference.error_messages import shown
from inference.errors import PrologError
from inference.expert.expertise import Expertise
from inference.expert.interview_builtins import place_of
from inference.kernel.constants.layout import Clause, Shape
from inference.program.builtin_registry import Result, builtin
from inference.runtime.argument_checks import need_list
from kb.clauses import key_of, unqualified
from kb.errors import HornbookError
from kb.terms import Term

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime

MOST_CIRCLES = 50_000  # times that one goal's evidence may lead back to a goal above it
NAMED = 8  # goals of a circle
CIRCLES = {
    "open": "calls itself with the same variables; put the call after goals that give them values",
    "denied": "depends on its own denial, or on a count of itself, so it has no certainty",
    "tangled": f"goes round over {MOST_CIRCLES:,} circles; make the evidence run one way",
}


def _expertise(runtime: "Runtime") -> "Expertise":
    return Expertise.of(runtime)


@builtin("'$expect_factors'", pure=True)
def expect_factors(runtime: "Runtime") -> Result:
    _expertise(runtime).has_factors = True
    return True


@builtin("'$nature'(+Module, +Name, +Arity, -Nature)", pure=True)
def nature(runtime: "Runtime", module: Any, name: Any, arity: Any, _: Term) -> Result:
    if (expertise := Expertise.find(runtime)) is None:
        return None, None, None, "plain"
    expertise.refresh()
    return None, None, None, expertise.natures.of(module, name, arity)


@builtin("'$forget_tables'", pure=True)
def forget_tables(runtime: "Runtime") -> Result:
    if (expertise := _expertise(runtime)).sitting:
        expertise.natures.forget_tables()
    return True


@builtin("'$threshold'(-Threshold)", pure=True)
def threshold(runtime: "Runtime", _: Term) -> Result:
    expertise = _expertise(runtime)
    expertise.circles = 0
    return (expertise.threshold,)


@builtin("'$generation'(-Generation)", pure=True)
def generation(runtime: "Runtime", _: Term) -> Result:
    return (runtime.own_generation,)


@builtin("'$refuse_factor'(+Factor, +Rule)", pure=True)
def refuse_factor(runtime: "Runtime", factor: Term, rule: Term) -> Result:
    fault = f"a certainty factor is a number from -1 to 1, not {shown(factor)}"
    raise HornbookError(place_of(runtime, rule) + fault)


@builtin("'$combine'(+Weights, -Certainty)", pure=True)
def combine(weights: Any, _: Term) -> Result:
    from inference.expert.certainty import combined

    return None, combined(tuple((float(each.args[0]), each.args[1]) for each in weights))


@builtin("'$decimal'(+Float, -Decimal)", pure=True)
def decimal(runtime: "Runtime", number: Any, _: Term) -> Result:
    return None, runtime.decimals.as_typed(number)


@builtin("'$count_circle'(+Goals)", pure=True)
def count_circle(runtime: "Runtime", goals: Term) -> Result:
    expertise = _expertise(runtime)
    expertise.circles += 1
    return expertise.circles <= MOST_CIRCLES or refuse_circle(runtime, "tangled", goals)


@builtin("'$refuse_circle'(+Fault, +Goals)", pure=True)
def refuse_circle(runtime: "Runtime", fault: Any, goals: Term) -> Result:
    from inference.expert.answers import written

    plain = [unqualified(goal, "user")[1] for goal in reversed(need_list(goals))]
    names = [written(_expertise(runtime), goal) for goal in plain]
    path = " -> ".join(names if len(names) <= NAMED else [*names[: NAMED - 1], "...", names[-1]])
    raise HornbookError(f"the evidence {path} {CIRCLES[fault]}")


@builtin("'$blame'(+Error, +Goal, +Head, +Rule)", pure=True, finite=False)
def blame(runtime: "Runtime", ball: Term, goal: Term, qualified: Term, about: Any) -> Result:
    from inference.runtime.error_locations import point_at, reread

    store, expertise, error = runtime.store, _expertise(runtime), PrologError(ball)
    module, head = unqualified(qualified, "user")
    pred, key = expertise.pred(module, key_of(head)), key_of(unqualified(goal, "user")[1])
    for owner in filter(None, (pred, expertise.weighed.get(pred))):
        for clause in store.clauses(owner, Shape.RULE):
            is_it = store.get(clause, Clause.RANK) == about.args[0].args[0]
            if is_it and key and (found := reread(runtime, clause)):
                error.diagnostic = point_at(error, *found, {key})
    raise error
