"""askable/2,3, interview/2,3, and the builtins that the library's interviews and factors call.

Every program imports this module, so it names the rest of the package through the lazy exports.
"""

from typing import Any

from inference import expert
from inference.error_messages import shown
from inference.errors import PrologError
from inference.kernel.constants.layout import Clause, Shape
from inference.program.builtin_registry import Result, builtin
from inference.runtime.argument_checks import need_integer, need_list
from inference.runtime.error_locations import point_at, reread
from inference.runtime.runtime import Runtime
from kb.clauses import key_of, unqualified
from kb.errors import HornbookError
from kb.terms import Compound, Term, compound

# Under a condition, a goal beyond these limits is taken to hold, perhaps.
MOST_SUPPOSED_DEPTH = 100  # of rules
MOST_SUPPOSED_GOALS = 20_000
MOST_SUPPOSED_INFERENCES = 200_000  # for one answer of a goal that the machine runs
TOO_LONG = Compound("error", ("too_long", []))
OWN_ALARM = 0  # that throws it; a program's alarms are numbered from 1
MOST_CIRCLES = 50_000  # times that one goal's evidence may lead back to a goal above it
NAMED_GOALS = 8  # goals of a circle
CIRCLE_FAULTS = {
    "open": "calls itself with the same variables; put the call after goals that give them values",
    "denied": "depends on its own denial, or on a count of itself, so it has no certainty",
    "tangled": f"goes round over {MOST_CIRCLES:,} circles; make the evidence run one way",
}


def _find_system(runtime: Runtime) -> "expert.ExpertSystem | None":
    return expert.ExpertSystem.find(runtime) if runtime.hooks.rule_forms else None


def _own_run(runtime: Runtime) -> "expert.Run | None":
    """Return the run of an interview, if the running query is that run's own."""
    run = expert.Run.current(runtime) if runtime.hooks.rule_forms else None
    return run if run and run.is_own_query() else None


def _place_of(runtime: Runtime, about: Any) -> str:
    """Return `file:line: ` for a clause as `'$clause'/3` describes it, or nothing."""
    place = runtime.origins.cite(about.args[0].args[1]) if about != "none" else None
    return f"{place}: " if place else ""


@builtin("askable(:Goal, +Question)")
@builtin("askable(:Goal, +Question, +Kind)")
def askable(runtime: Runtime, goal: Term, question: Term, kind: Term = "yes_no") -> Result:
    """An interview may put Question to find out about Goal.

    Kind is `one_of(Choices)`, `number(Low, High)` or `text`, or else the answer is yes or no.
    """
    expert.register_explanations(runtime)
    expert.ExpertSystem.of(runtime).add_askable(goal, question, kind)
    return True


@builtin("interview(:Goal, +Answers)")
def interview(runtime: Runtime, goal: Term, answers: Term) -> Result:
    """An interview with Answers concludes Goal.

    Answers is a list of `yes(Fact)`, `no(Fact)` and `unknown(Fact)`. A question that it leaves out
    is an error, unless it has `otherwise(no)` or `otherwise(unknown)`.
    """
    return [(found, None) for found, _ in _concluded(runtime, goal, answers)]


@builtin("interview(:Goal, +Answers, -Certainty)")
def interview_with_certainty(runtime: Runtime, goal: Term, answers: Term, _: Term) -> Result:
    """An interview with Answers concludes Goal with Certainty. The most certain comes first."""
    concluded = _concluded(runtime, goal, answers)
    return [(found, None, runtime.decimals.as_typed(sure)) for found, sure in concluded]


def _concluded(runtime: Runtime, goal: Term, answers: Term) -> list[tuple[Term, float]]:
    module = unqualified(goal, "user")[0]
    found = expert.scripted_conclusions(runtime, goal, need_list(answers))
    return [(Compound(":", (module, each.term)), each.certainty) for each in found]


@builtin("'$voice'(-Voice)", pure=True)
def voice(runtime: Runtime, _: Term) -> Result:
    """Within an interview, a query for a why-not sees the answers, but asks nothing."""
    return ("muted" if _own_run(runtime) else "none",)


@builtin("'$questions'(+Goal, -Questions)", pure=True)
def questions(runtime: Runtime, qualified: Term, _: Term) -> Result:
    """Give `Goal-Status` for each question that bears on a goal. See `Run.status`."""
    module, goal = unqualified(qualified, "user")
    if run := _own_run(runtime):
        return None, run.questions_about(module, goal)
    system = _find_system(runtime)
    topics = system.topics(module, goal) if system else ()
    return None, [
        compound(
            "-", compound(":", module, general), compound("open", 0) if question else "unbound"
        )
        for question, general in topics
    ]


@builtin("'$ask'(+Blank, +Rules)", pure=True, finite=False)
def ask(runtime: Runtime, blank: Term, rules: Term) -> Result:
    run = _own_run(runtime)
    assert run is not None
    run.ask(need_integer(blank), need_list(rules))


@builtin("'$not_asked'(+Goal)", pure=True)
def not_asked(runtime: Runtime, goal: Term) -> Result:
    """Note, once, that a query outside an interview has met an askable."""
    system = _find_system(runtime)
    if system and not (system.has_warned or expert.Run.current(runtime) or runtime.db.is_settling):
        system.has_warned = True
        runtime.notify(
            f"note: only an interview asks about {_written(runtime, goal)}, so here just the "
            "stated facts count; see `hornbook interview`"
        )
    return True


@builtin("'$unbound_question'(+Goal, +Rule)", pure=True)
def unbound_question(runtime: Runtime, goal: Term, rule: Term) -> Result:
    raise HornbookError(
        f"{_place_of(runtime, rule)}cannot ask about {_written(runtime, goal)}, since it has a "
        "variable; give that a value first, or declare a menu with one_of([...])"
    )


def _written(runtime: Runtime, goal: Term) -> str:
    plain = unqualified(goal, "user")[1]
    return system.write(plain) if (system := _find_system(runtime)) else shown(plain)


@builtin("'$lacks'(+Condition, +What)", pure=True)
def lacks(runtime: Runtime, condition: Term, what: Term) -> Result:
    """A condition rests only on an interview's `questions`, or only on its unknown `answers`."""
    if (run := expert.Run.current(runtime)) is None:
        return False
    asked, cells = run.sort_out(runtime.unknowns.cells_of([need_integer(condition)]))
    is_answered = what == "questions" or all(each in run.answers for each in asked)
    return bool(asked) and not cells and is_answered


@builtin("'$either'(+First, +Second, -Condition)", pure=True)
def either(runtime: Runtime, first: Term, second: Term, _: Term) -> Result:
    return None, None, runtime.unknowns.either(need_integer(first), need_integer(second))


@builtin("'$renew_budget'", pure=True)
def renew_budget(runtime: Runtime) -> Result:
    expert.ExpertSystem.of(runtime).budget = MOST_SUPPOSED_GOALS
    return True


@builtin("'$may_suppose'(+Depth)", pure=True)
def may_suppose(runtime: Runtime, depth: Term) -> Result:
    """Spend one goal of the budget for those under a condition, and fail if it is used up."""
    system = expert.ExpertSystem.of(runtime)
    system.budget -= 1
    runtime.unknowns.renew_steps()
    return system.budget > 0 and need_integer(depth) < MOST_SUPPOSED_DEPTH


@builtin("'$watch'(+IsOn)", pure=True)
def watch(runtime: Runtime, is_on: Term) -> Result:
    """Start or stop counting the inferences of a goal that runs under a condition."""
    search = runtime.running[-1]
    alarms = search.watchdog.alarms
    alarms.pop(OWN_ALARM, None)
    if is_on == "true":
        alarms[OWN_ALARM] = alarms.pop(search.set_alarm(False, MOST_SUPPOSED_INFERENCES, TOO_LONG))
    return True


@builtin("'$end_of_search'", pure=True)
def end_of_search(runtime: Runtime) -> Result:
    """An interview skips effects in doubt without a note, since it lists what is undecided."""
    runtime.unknowns.skipped_effects.clear()
    return True


@builtin("'$expect_factors'", pure=True)
def expect_factors(runtime: Runtime) -> Result:
    """Note that library(certainty) is loaded."""
    expert.register_explanations(runtime)
    expert.ExpertSystem.of(runtime).has_certainty_library = True
    return True


@builtin("'$nature'(+Module, +Name, +Arity, -Nature)", pure=True)
def nature(runtime: Runtime, module: Any, name: Any, arity: Any, _: Term) -> Result:
    """Give the way to run a predicate. See `DependencyAnalysis`."""
    if (system := _find_system(runtime)) is None:
        return None, None, None, "plain"
    system.refresh()
    return None, None, None, system.analysis.nature(module, name, arity)


@builtin("'$forget_tables'", pure=True)
def forget_tables(runtime: Runtime) -> Result:
    if expert.Run.current(runtime):
        expert.ExpertSystem.of(runtime).analysis.forget_tables()
    return True


@builtin("'$begin_weighing'(-Threshold)", pure=True)
def begin_weighing(runtime: Runtime, _: Term) -> Result:
    """Give the certainty above which a goal holds, and renew the allowances of a goal."""
    system = expert.ExpertSystem.of(runtime)
    system.circles, system.budget = 0, MOST_SUPPOSED_GOALS
    return (system.threshold,)


@builtin("'$generation'(-Generation)", pure=True)
def generation(runtime: Runtime, _: Term) -> Result:
    return (runtime.own_generation,)


@builtin("'$refuse_factor'(+Factor, +Rule)", pure=True)
def refuse_factor(runtime: Runtime, factor: Term, rule: Term) -> Result:
    fault = f"a certainty factor is a number from -1 to 1, not {shown(factor)}"
    raise HornbookError(_place_of(runtime, rule) + fault)


@builtin("'$totals'(+Rules, -Certainty, -Least, -Most)", pure=True)
def totals(rules: Any, *_: Term) -> Result:
    """Combine the evidence of some rules, as it is and as their doubts could make it."""
    sure, feared, hoped = [], [], []
    for rule in rules:
        factor, premise, doubt = float(rule.args[0]), rule.args[1], rule.args[2]
        is_unsettled = doubt != "none" and doubt.functor == "unsettled"
        sure.append((factor, premise))
        feared.append((factor, 1.0 if factor < 0 and is_unsettled else premise))
        hoped.append((factor, 1.0 if factor > 0 and doubt != "none" else premise))
    return None, *(expert.combined(tuple(each)) for each in (sure, feared, hoped))


@builtin("'$decimal'(+Float, -Decimal)", pure=True)
def decimal(runtime: Runtime, number: Any, _: Term) -> Result:
    return None, runtime.decimals.as_typed(number)


@builtin("'$count_circle'(+Goals)", pure=True)
def count_circle(runtime: Runtime, goals: Term) -> Result:
    """Count a step of evidence that leads back to a goal above it."""
    system = expert.ExpertSystem.of(runtime)
    system.circles += 1
    return system.circles <= MOST_CIRCLES or refuse_circle(runtime, "tangled", goals)


@builtin("'$refuse_circle'(+Fault, +Goals)", pure=True)
def refuse_circle(runtime: Runtime, fault: Any, goals: Term) -> Result:
    plain = [unqualified(goal, "user")[1] for goal in reversed(need_list(goals))]
    names = [expert.ExpertSystem.of(runtime).write(goal) for goal in plain]
    path = " -> ".join(
        names if len(names) <= NAMED_GOALS else [*names[: NAMED_GOALS - 1], "...", names[-1]]
    )
    raise HornbookError(f"the evidence {path} {CIRCLE_FAULTS[fault]}")


@builtin("'$blame'(+Error, +Goal, +Head, +Rule)", pure=True, finite=False)
def blame(runtime: Runtime, ball: Term, goal: Term, qualified: Term, about: Any) -> Result:
    """Raise an error again, with the place of the goal in the rule that was running."""
    store, system, error = runtime.store, expert.ExpertSystem.of(runtime), PrologError(ball)
    module, head = unqualified(qualified, "user")
    pred, key = system.pred(module, key_of(head)), key_of(unqualified(goal, "user")[1])
    for owner in filter(None, (pred, system.factor_holders.get(pred))):
        for clause in store.clauses(owner, Shape.RULE):
            is_it = store.get(clause, Clause.RANK) == about.args[0].args[0]
            if is_it and key and (found := reread(runtime, clause)):
                error.diagnostic = point_at(error, *found, {key})
    raise error
